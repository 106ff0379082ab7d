"""What `tf.contrib.slim` has besides the layers of `tf.contrib.layers`."""
