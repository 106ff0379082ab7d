"""A dtype that the engine lacks is computed, fed and fetched. One that TensorFlow lacks too is an error."""
import numpy as np
import tensorflow as tf

narrow = tf.cast(tf.constant([1.5, 3.14159]), tf.bfloat16)
fed = tf.placeholder(tf.bfloat16, [2])
total = narrow + fed + tf.constant([1, 2], tf.bfloat16)
with tf.Session() as sess:
    print(sess.run(tf.cast(narrow, tf.float32)))
    value = sess.run(total, {fed: [0.25, 100.7]})
    print(value.dtype, value.astype(np.float32))
    try:
        sess.run(tf.py_func(lambda: np.array(["2020"], "datetime64[Y]"), [], tf.float32))
    except tf.errors.OpError:
        print("refused")
