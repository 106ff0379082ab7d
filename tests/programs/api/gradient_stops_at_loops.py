# stop_gradients holds for the results of a loop, each on its own.
import tensorflow as tf

x = tf.constant(2.)
first, second = tf.while_loop(lambda a, b: a < 30, lambda a, b: (a * x, b * x), [x, x])
product = tf.foldl(lambda a, b: a * b, tf.stack([x, x]), 3.)
with tf.Session() as sess:
    print(sess.run(tf.gradients(first, [x, first], stop_gradients=[first], unconnected_gradients="zero")))
    print(sess.run(tf.gradients(first * x, x, stop_gradients=[first])))
    print(sess.run(tf.gradients(first + second * 3, [x, first], stop_gradients=[first])))
    print(sess.run(tf.gradients(product * x, x, stop_gradients=product)))
    print(sess.run(tf.gradients(product * x, x)))
