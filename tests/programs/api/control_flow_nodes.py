"""Asserts, branches, loops and their gradients build TensorFlow's nodes, which later seeds count."""
import collections

import numpy as np
import tensorflow as tf


def real(*shape):
    return tf.placeholder(tf.float32, shape)


def flag():
    return tf.placeholder(tf.bool, [])


def plus(*terms):
    return tf.add_n(terms)


def loop(body, *starts, **options):
    return tf.while_loop(lambda i, *rest: i < 3, lambda i, *rest: [i + 1, *body(*rest)], [0, *starts], **options)[1]


def count(label, build):
    with tf.Graph().as_default() as graph:
        build()
        types = collections.Counter(op.type for op in graph.get_operations())
        print(label, *("{} {}".format(*pair) for pair in sorted(types.items())))


for name in "equal none_equal less less_equal greater greater_equal near".split():
    count(name, lambda: getattr(tf, "assert_" + name)(real(2), real(2)))
for name in "positive negative non_negative non_positive".split():
    count(name, lambda: getattr(tf, "assert_" + name)(real(2)))
for label, build in [
    ("known rank", lambda: tf.assert_rank(real(2), 1)),
    ("unknown rank", lambda: tf.assert_rank_in(tf.placeholder(tf.float32), (1, 2))),
    ("fed rank", lambda: tf.assert_rank_at_least(real(2), tf.placeholder(tf.int32, []))),
    ("case", lambda: tf.case([(flag(), lambda: 1), (flag(), lambda: 2)])),
    ("exclusive case", lambda: tf.case([(flag(), lambda: 1), (flag(), lambda: 2)], lambda: 3, exclusive=True)),
    ("tuple", lambda: tf.tuple([real(), None, tf.no_op(), 1.0], control_inputs=[real()])),
    ("scan", lambda: tf.scan(plus, real(None, 2), reverse=True)),
    ("foldl", lambda: tf.foldl(plus, np.ones(3, np.float32), 1.0)),
    ("foldr", lambda: tf.foldr(plus, real(None))),
    ("hessians", lambda: [tf.hessians(tf.tanh(x), x) for x in [real(2)]]),
]:
    count(label, build)

for label, model in [
    ("cond", lambda x: tf.cond(flag(), lambda: tf.cond(flag(), lambda: tf.tanh(x), lambda: x), lambda: tf.ones([2]))),
    ("loop", lambda x: loop(lambda a, b, c: [plus(tf.tanh(a), x), tf.tanh(b), tf.tanh(c)], x, x, 1.0)),
    ("serial loop", lambda x: loop(lambda a: [tf.tanh(a)], x, parallel_iterations=1)),
    ("stopped loop", lambda x: plus(x, loop(lambda a: [tf.tanh(a)], x, back_prop=False))),
    ("cond in loop", lambda x: loop(lambda a: [tf.cond(a[0] > 0, lambda: tf.tanh(a), lambda: tf.tanh(x))], x)),
    ("loop in cond", lambda x: tf.cond(flag(), lambda: loop(lambda a: [plus(tf.tanh(a), x)], x), lambda: x)),
    ("nested", lambda x: loop(lambda a: [loop(lambda b: [plus(tf.tanh(b), a, x)], a)], x)),
    ("lookup in loop", lambda x: loop(lambda a: [plus(a, tf.gather(x, [0, 1]))], tf.ones([2]))),
    ("lookup in cond", lambda x: tf.cond(flag(), lambda: tf.gather(x, [0, 1]), lambda: tf.ones([2]))),
    ("map", lambda x: tf.map_fn(tf.tanh, x)),
]:
    for size in 2, None:
        count("{} of {}".format(label, size),
              lambda: [tf.gradients(model(x), x, gate_gradients=True) for x in [real(size)]])

with tf.Graph().as_default(), tf.Session() as sess:
    tf.set_random_seed(1)
    tf.switch_case(tf.constant(0), [lambda: tf.ones([]) + 1, lambda: tf.ones([])])
    print(sess.run(tf.random_uniform([])))

with tf.Graph().as_default() as graph:
    weight = tf.Variable(tf.constant(0.5, shape=[2, 2]), name="weight")
    tf.constant([True, False])
    tf.constant([1, 2], tf.float16)
    tf.constant([1, 2])
    tf.cond(flag(), lambda: -weight, lambda: tf.zeros([2, 2]))
    print(graph.as_graph_def())
