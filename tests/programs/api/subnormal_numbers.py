"""Kernels take numbers below the normal range for zero, and NumPy beside them does not."""
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32)
wide = tf.placeholder(tf.float64)
with tf.Session() as sess:
    print(sess.run(x * 1e-10, {x: 1e-30}) == 0)
    print(sess.run(x * 1e30, {x: 1e-40}) == 0)
    print(sess.run(tf.identity(x), {x: 1e-40}) == 0)
    print(sess.run(x > 0, {x: 1e-40}))
    print(sess.run(wide * 1e-10, {wide: 1e-300}) == 0)
    print(np.count_nonzero(sess.run(x * 1e-10, {x: np.full(1000000, 1e-30)})))
print(np.float32(1e-30) * np.float32(1e-10) == 0)
