"""A deadlock at min_after_dequeue"""
import tensorflow as tf

q = tf.RandomShuffleQueue(
    capacity=8, min_after_dequeue=2,
    dtypes=tf.int32)
fill = q.enqueue_many([[1, 2, 3, 4, 5, 6]])
draw = q.dequeue()

with tf.Session() as sess:
    sess.run(fill)
    for _ in range(6):
        print(sess.run(draw))
