"""A staging area is read before its first value is put, as when the warm-up step is left out."""
import tensorflow as tf

area = tf.contrib.staging.StagingArea([tf.float32], shared_name="stage")
put = area.put([tf.constant(1.)])
print("start")
with tf.Session() as sess:
    sess.run(area.get(name="staged"))
