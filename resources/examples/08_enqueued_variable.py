"""An enqueued variable changes in the queue"""
import tensorflow as tf

n = tf.Variable(1, name="n")
q = tf.FIFOQueue(3, tf.int32)
put = q.enqueue(n)
jump = tf.assign(n, 7)
take = q.dequeue()

with tf.Session() as sess:
    sess.run(n.initializer)
    sess.run(put)
    sess.run(jump)
    print(sess.run(take))
