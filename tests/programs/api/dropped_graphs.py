"""Graphs are freed whatever was built and run on them, and what outlives its graph does no harm."""
import gc
import weakref

import numpy as np
import tensorflow as tf

coordinators = []


def train(sess):
    weight = tf.get_variable("weight", [2], initializer=lambda shape, **_: tf.ones(shape))
    loss = tf.reduce_sum(tf.map_fn(tf.square, weight))
    step = tf.train.AdamOptimizer(0.1).minimize(loss)
    tf.add_to_collection("notes", {"loss": loss})
    sess.run(tf.global_variables_initializer())
    sess.run(step)
    return sess.run(loss)


def call_back(sess):
    x = tf.constant(2.0)
    return sess.run(tf.py_func(lambda value: np.float32(value + len(x.shape)), [x], tf.float32))


def feed_queue(sess):
    queue = tf.FIFOQueue(1, tf.int32)
    tf.train.add_queue_runner(tf.train.QueueRunner(queue, [queue.enqueue(7)]))
    coordinators.append(tf.train.Coordinator())
    threads = tf.train.start_queue_runners(sess, coordinators[-1])
    item = sess.run(queue.dequeue())
    coordinators[-1].request_stop()
    coordinators[-1].join(threads)
    return item


def fail(sess):
    try:
        sess.run(tf.Variable(1.0))
    except tf.errors.FailedPreconditionError:
        return "failed"


def on_own_graph(job):
    with tf.Graph().as_default() as graph, tf.Session() as sess:
        return job(sess), weakref.ref(graph)


for job in [train, call_back, feed_queue, fail] * 3:
    result, watched = on_own_graph(job)
    gc.collect()
    print(job.__name__, result, watched() is None)

print([coordinator.should_stop() for coordinator in coordinators])
survivor, watched = on_own_graph(lambda sess: tf.constant(3) + 4)
gc.collect()
print(watched() is None, tf.Session(graph=survivor.graph).run(survivor))
