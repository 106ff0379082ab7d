"""Errors are TensorFlow's own exceptions, and a graph may grow between runs."""
import numpy as np
import tensorflow.compat.v1 as tf

tf.disable_eager_execution()


def attempt(fetch, feeds=None, **options):
    try:
        print(repr(np.asarray(sess.run(fetch, feeds, **options)).tolist()))
    except tf.errors.OpError as error:
        print(type(error).__name__, error.op and error.op.name)
    except (ValueError, RuntimeError) as error:
        print(type(error).__name__)


def noisy(x):
    print("in a py_func", x)
    if x > 1:
        raise StopIteration
    return [b"a\0", "é"]


sess = tf.Session()
x = tf.placeholder(tf.float32, [None], name="x")
attempt(x * 2)
attempt(x, {x: [[1]]})
attempt(tf.reshape(x, [2], name="pair"), {x: [1, 2, 3]})
attempt(tf.FIFOQueue(1, tf.int32).dequeue(), options=tf.RunOptions(timeout_in_ms=50))
for number in 1, 2:
    attempt(tf.py_func(noisy, [number], [tf.string, tf.string], name="call")[1])
attempt(tf.math.bessel_i0e(tf.nn.dilation2d(tf.ones([1, 2, 2, 1]), tf.ones([2, 2, 1]), [1] * 4, [1] * 4, "VALID")) > 0)
print(sess.make_callable(x + 1, [x])([1, 2]), sess.run({"text": tf.constant("tea"), "op": tf.no_op()}))
sess.close()
attempt(x, {x: [1]})
