"""Optimizers, averages and schedules build as many nodes as TensorFlow's, under its names, for the same numbers."""
import functools
import zlib

import numpy as np
import tensorflow as tf

train = tf.train


def summary():
    """The count seeds later random ops, and the checksum stands for the names and types."""
    ops = sorted(f"{op.name} {op.type}" for op in tf.get_default_graph().get_operations())
    return len(ops), zlib.crc32(" ".join(ops).encode())


def run_twice(step, result):
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        sess.run(step)
        sess.run(step)
        return np.ravel(sess.run(result)).astype(float).round(4).tolist()


OPTIMIZERS = [
    train.GradientDescentOptimizer, functools.partial(train.MomentumOptimizer, momentum=0.9, use_nesterov=True),
    train.AdagradOptimizer, train.AdadeltaOptimizer, train.RMSPropOptimizer, train.AdamOptimizer,
    functools.partial(train.RMSPropOptimizer, centered=True), tf.contrib.opt.NadamOptimizer,
    functools.partial(train.FtrlOptimizer, accum_name="sum", l2_shrinkage_regularization_strength=0.1),
    functools.partial(train.ProximalGradientDescentOptimizer, l1_regularization_strength=0.2),
    train.ProximalAdagradOptimizer,
]
for make in OPTIMIZERS:
    for is_resource in False, True:
        for is_sparse in False, True:
            with tf.Graph().as_default():
                table = tf.Variable([1.0, 2.0, 3.0], name="table", use_resource=is_resource)
                gradient = tf.constant([0.1, -0.2, 0.3])
                if is_sparse:
                    gradient = tf.IndexedSlices(gradient, tf.constant([2, 0, 2]))
                optimizer = make(0.1)
                step = optimizer.apply_gradients([(gradient, table)], tf.Variable(0, use_resource=is_resource))
                print(optimizer.get_name(), *summary(), run_twice(step, table),
                      [each.name for each in optimizer.variables()])

for is_resource in False, True:
    with tf.Graph().as_default():
        weight = tf.Variable([1.0, 2.0], name="weight", use_resource=is_resource)
        values = [weight, weight * 2]
        averages = train.ExponentialMovingAverage(0.9, num_updates=3, zero_debias=True)
        step = averages.apply(values)
        print(*summary(), run_twice(step, [averages.average(value) for value in values]),
              sorted(averages.variables_to_restore()))

for schedule, settings in [
    (train.exponential_decay, (10, 0.5)), (train.natural_exp_decay, (10, 0.5)),
    (train.inverse_time_decay, (3, 2, True)),
    (train.polynomial_decay, (10,)), (train.polynomial_decay, (3, 0.01, 2.0, True)), (train.cosine_decay, (10, 0.1)),
    (train.cosine_decay_restarts, (2,)), (train.linear_cosine_decay, (10,)), (train.noisy_linear_cosine_decay, (10,)),
]:
    with tf.Graph().as_default():
        tf.set_random_seed(1)
        rate = schedule(0.5, tf.Variable(7), *settings)
        print(schedule.__name__, *summary(), run_twice([], rate))
with tf.Graph().as_default():
    rate = train.piecewise_constant(tf.constant(5, tf.int64), [1, 5], [1.0, 2.0, 3.0])
    print("piecewise_constant", *summary(), run_twice([], rate))
