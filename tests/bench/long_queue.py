"""A queue of 100,000 items, which go round for ever."""
import tensorflow as tf

queue = tf.FIFOQueue(100_000, tf.int32, [()])
step = queue.enqueue(queue.dequeue())
with tf.Session() as sess:
    sess.run(queue.enqueue_many(tf.range(100_000)))
    while True:
        sess.run(step)
