"""A Python thread and a runner fill queues, and a runner's error reaches its coordinator."""
import threading
import time

import tensorflow.compat.v1 as tf

tf.disable_eager_execution()
value = tf.placeholder(tf.int32, [])
first, second = tf.FIFOQueue(2, tf.int32, [[]]), tf.FIFOQueue(3, tf.int32, [[]])
put, item = first.enqueue(value), first.dequeue()
with tf.control_dependencies([tf.Assert(item < 5, ["too large"])]):
    move = second.enqueue(item * 10)
tf.train.add_queue_runner(tf.train.QueueRunner(second, [move]))
take, size = second.dequeue(), second.size()


def feed():
    for number in range(6):
        sess.run(put, {value: number})


with tf.Session() as sess:
    coordinator = tf.train.Coordinator()
    runners = tf.train.start_queue_runners(sess, coordinator)
    feeder = threading.Thread(target=feed)
    feeder.start()
    while sess.run(size) < 3:
        time.sleep(0.01)
    print([sess.run(take) for _ in range(5)] == [0, 10, 20, 30, 40])
    feeder.join()
    try:
        coordinator.join(runners)
    except tf.errors.InvalidArgumentError as error:
        print("too large" in error.message, coordinator.should_stop(), runners[0].is_alive())
