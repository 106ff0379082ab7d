"""Fits a line to noisy points, one example at a time."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
xs = np.linspace(-1, 1, 20)
ys = 2 * xs + 0.5 + rng.randn(20) * 0.1

X, Y = tf.placeholder("float"), tf.placeholder("float")
w = tf.Variable(rng.randn(), name="weight")
b = tf.Variable(rng.randn(), name="bias")
cost = tf.reduce_sum(tf.pow(tf.add(tf.multiply(X, w), b) - Y, 2)) / (2 * len(xs))
step = tf.train.GradientDescentOptimizer(0.5).minimize(cost)

with tf.Session() as sess:
    sess.run(tf.initialize_all_variables())
    for epoch in range(20):
        for x, y in zip(xs, ys):
            sess.run(step, feed_dict={X: x, Y: y})
        if epoch % 5 == 4:
            print("epoch", epoch, "cost {:.6f}".format(sess.run(cost, {X: xs, Y: ys})), w.eval(), b.eval())
