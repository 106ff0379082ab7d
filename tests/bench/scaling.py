"""Tells what ten times the work costs: flowstep run scaling.py"""
import os
import resource
import threading
import time

import tensorflow as tf


def nodes(sess, count):
    y = tf.constant(1.0)
    for _ in range(count):
        y = y + 1.0
    sess.run(y)


def queue_items(sess, count):
    queue = tf.RandomShuffleQueue(count, 0, tf.int32, shapes=[[]])
    sess.run(queue.enqueue_many([tf.range(count)]))
    sess.run(queue.dequeue_many(count))


def threads(sess, count):
    queue = tf.FIFOQueue(1, tf.int32)
    put, take = queue.enqueue(1), queue.dequeue()
    producers = [threading.Thread(target=sess.run, args=[put]) for _ in range(count)]
    for producer in producers:
        producer.start()
    for _ in producers:
        sess.run(take)


def runs(sess, count):
    total = tf.Variable(0)
    add = total.assign_add(1)
    sess.run(total.initializer)
    for _ in range(count):
        sess.run(add)


def ops_between_runs(sess, count):
    one = tf.constant(1)
    for _ in range(count):
        sess.run(one + one)


def default_named_layers(sess, count):
    y = tf.ones([1, 4])
    for _ in range(count):
        y = tf.layers.dense(y, 4)


def cost(work, count):
    """Seconds, and KiB by which the peak of memory grew, in a process of its own."""
    reader, writer = os.pipe()
    if os.fork() == 0:
        before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
        work(tf.Session(), count)
        grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        os.write(writer, f"{time.perf_counter() - start} {grown}".encode())
        os._exit(0)
    os.close(writer)
    os.wait()
    return [float(word) for word in os.read(reader, 100).split()]


for work, count in [(nodes, 10000), (queue_items, 100000), (threads, 400), (runs, 100000), (ops_between_runs, 10000),
                    (default_named_layers, 500)]:
    (seconds, memory), (more_seconds, more_memory) = cost(work, count), cost(work, 10 * count)
    print(f"{work.__name__:22}{count:7} in {seconds:.3f} s; ten times that takes {more_seconds / seconds:.1f} times "
          f"the time and {more_memory / memory:.1f} times the memory", flush=True)
