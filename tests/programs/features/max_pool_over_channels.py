"""Max pooling can run across the channels."""
import tensorflow as tf

pixel = tf.reshape([1.0, 4.0, 3.0, 2.0], [1, 1, 1, 4])
print(tf.Session().run(tf.nn.max_pool(pixel, [1, 1, 1, 2], [1, 1, 1, 2], "VALID")))
