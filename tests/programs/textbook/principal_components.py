"""Finds the main directions of a cloud in two ways."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(27)
X = tf.constant(rng.randn(50, 2).dot(rng.randn(2, 4)) + 0.05 * rng.randn(50, 4), tf.float32)
mean, variance = tf.nn.moments(X, axes=[0])
centred = X - mean
singular, u, v = tf.svd(centred)
eigenvalues, _ = tf.self_adjoint_eig(tf.matmul(centred, centred, adjoint_a=True))
rebuilt = tf.matmul(u[:, :2] * singular[:2], v[:, :2], transpose_b=True)

with tf.Session() as sess:
    print(sess.run(variance), sess.run(singular), sess.run(tf.sqrt(eigenvalues[::-1][:2])))
    print(sess.run(tf.cumsum(singular ** 2) / tf.reduce_sum(singular ** 2)), sess.run(tf.norm(rebuilt - centred)))
