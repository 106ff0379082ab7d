"""Branches, loops, arrays of tensors and Python functions, with their gradients."""
import collections

import tensorflow as tf

Pair = collections.namedtuple("Pair", "low high")
x = tf.placeholder_with_default([1., 2., 3.], [3])
sess = tf.InteractiveSession()

print(sess.run(tf.cond(x[0] > 0, lambda: {"a": x, "b": Pair(1, 2.)}, lambda: {"a": -x, "b": Pair(3, 4.)})))
print(sess.run(tf.case({x[0] > 5: lambda: x, x[1] > 1: lambda: 2 * x}, default=lambda: 0 * x, exclusive=True)))
_, pair = tf.while_loop(lambda i, p: i < 5, lambda i, p: (i + 1, Pair(p.high, p.low + p.high)), (0, Pair(x[0], x[1])))
print(sess.run([pair, tf.gradients(pair.high, x)]))
grown = tf.while_loop(lambda v: tf.size(v) < 9, lambda v: tf.concat([v, v * 2], 0), [x], [tf.TensorShape([None])])
print(grown.shape, sess.run([grown, tf.gradients(grown, x)]))
print(sess.run(tf.while_loop(lambda i: True, lambda i: i + 2, [0], maximum_iterations=4)))

_, squares = tf.while_loop(lambda i, a: i < 3, lambda i, a: (i + 1, a.write(i, x[i] ** 2)),
                           [0, tf.TensorArray(tf.float32, 0, dynamic_size=True)])
print(sess.run([squares.stack(), squares.size(), tf.gradients(squares.read(2), x)]))
mapped = tf.map_fn(lambda row: (row[0] * row[1], tf.to_int32(row[0])), (x, x + 1), (tf.float32, tf.int32))
folds = [tf.scan(lambda a, b: a * b, x), tf.scan(lambda a, b: a + b, x, 10., reverse=True),
         tf.foldl(lambda a, b: a - b, x), tf.foldr(lambda a, b: a / b, x, 1.)]
print(sess.run([mapped, folds, tf.gradients(folds, x)]))
print(sess.run([tf.hessians(tf.reduce_sum(x ** 3), x), tf.gradients(x * x, x, grad_ys=[x]),
                tf.gradients(x * tf.stop_gradient(x), x)]), tf.gradients(tf.constant(1.), x))


@tf.custom_gradient
def clipped(value):
    return tf.identity(value), lambda upstream: tf.minimum(upstream, 3.)


@tf.RegisterGradient("Tenfold")
def tenfold(op, upstream):
    return 10 * upstream


with sess.graph.gradient_override_map({"Sign": "Tenfold", "Round": "Identity"}):
    signs = tf.sign(x) + tf.round(x)
print(sess.run(tf.gradients(clipped(x) ** 2, x) + tf.gradients(signs, x)))

print(sess.run(tf.py_func(lambda v: (v.sum(), "n=%d" % len(v)), [x], [tf.float32, tf.string])))
for function in (lambda: 1 / 0), (lambda: int("x")), (lambda: next(iter([]))), (lambda: 1.5):
    try:
        sess.run(tf.py_func(function, [], tf.float32))
    except tf.errors.OpError as error:
        print(type(error).__name__)
for check in tf.assert_greater(x, 2.), tf.assert_non_negative(x), tf.assert_near(x, x + 1), tf.assert_rank(x, 1):
    try:
        print(sess.run(check))
    except tf.errors.InvalidArgumentError:
        print("fails")
