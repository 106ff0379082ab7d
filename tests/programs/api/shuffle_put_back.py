"""Closing a shuffle queue gives back the items of a half-filled batch, which shows in the later order."""
import threading
import time

import tensorflow as tf

queue = tf.RandomShuffleQueue(20, 2, tf.int32, shapes=[()], seed=3)
batch, item, close = queue.dequeue_many(9), queue.dequeue(), queue.close()
sess = tf.Session()
sess.run(queue.enqueue_many([list(range(7))]))


def wait_for_batch():
    try:
        sess.run(batch)
    except tf.errors.OutOfRangeError:
        print("too few")


waiter = threading.Thread(target=wait_for_batch)
waiter.start()
time.sleep(1)
print(sess.run(queue.size()))
sess.run(close)
waiter.join()
print([sess.run(item) for _ in range(sess.run(queue.size()))])
