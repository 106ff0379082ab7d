"""Control dependencies: y = x builds no op"""
import tensorflow as tf

x = tf.Variable(0, name="x")
x_plus_1 = tf.assign_add(x, 1)

with tf.control_dependencies([x_plus_1]):
    y = x

with tf.Session() as sess:
    sess.run(x.initializer)
    for _ in range(5):
        print(sess.run(y))
