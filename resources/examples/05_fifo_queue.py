"""A queue: dequeue, add one, enqueue"""
import tensorflow as tf

q = tf.FIFOQueue(3, tf.float32)
fill = q.enqueue_many([[0.1, 0.2, 0.3]])
x = q.dequeue()
y = x + 1
put_back = q.enqueue(y)

with tf.Session() as sess:
    sess.run(fill)
    for _ in range(2):
        sess.run(put_back)
    for _ in range(3):
        print(sess.run(x))
