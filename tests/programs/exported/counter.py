"""A TensorFlow 1 program, exported from Flowstep."""
import tensorflow as tf

counter = tf.get_variable("counter", initializer=0.0)
one = tf.constant(1.0, name="one")
increment = tf.assign_add(counter, one, name="increment")
with tf.control_dependencies([increment]):
    seen = tf.identity(one, name="seen")

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(3):
        print("seen:", sess.run(seen))
    print("counter:", sess.run(counter))
