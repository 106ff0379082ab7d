"""A reused variable scope"""
import tensorflow as tf


def scale(x):
    w = tf.get_variable("w", initializer=2.0)
    return w * x


a = tf.placeholder(tf.float32, [], "a")
b = tf.placeholder(tf.float32, [], "b")
with tf.variable_scope("model"):
    left = scale(a)
with tf.variable_scope("model", reuse=True):
    right = scale(b)
gap = right - left
init = tf.global_variables_initializer()

with tf.Session() as sess:
    sess.run(init)
    print(sess.run(gap, {a: 3, b: 5}))
