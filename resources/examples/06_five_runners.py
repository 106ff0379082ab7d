"""Five runner threads on one queue"""
import tensorflow as tf

q = tf.FIFOQueue(6, tf.int32, shapes=[()])
die = tf.random_uniform([], 1, 7, tf.int32)
put = q.enqueue(die)
hand = q.dequeue_many(3)
runner = tf.train.QueueRunner(q, [put] * 5)
tf.train.add_queue_runner(runner)

with tf.Session() as sess:
    coord = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(
        sess, coord)
    for _ in range(4):
        print(sess.run(hand))
    coord.request_stop()
    coord.join(threads)
