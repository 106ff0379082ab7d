"""5,000 variables, which are written for ever."""
import tensorflow as tf

steps = [tf.assign_add(tf.Variable(0.0, name="v%d" % index), 1.0) for index in range(5000)]
step = tf.group(*steps)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    while True:
        sess.run(step)
