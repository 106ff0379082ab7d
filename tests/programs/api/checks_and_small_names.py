"""Assertions on arguments, the gradient checker, and some small functions."""
import numpy as np
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


sess = tf.InteractiveSession()
x, open_shape = tf.constant([[1., 2., 4.], [0., -1., 3.]], tf.float64), tf.placeholder(tf.float32)
claimed, measured = tf.test.compute_gradient(x, [2, 3], tf.reduce_sum(x ** 2, 0), [3], x.eval())
print(claimed, np.abs(claimed - measured).max() < 1e-6)
print(tf.test.compute_gradient_error([x], [[2, 3]], tf.gather(x, [1, 1]), [2, 3]) < 1e-6)
print(tf.test.compute_gradient_error(x, [2, 3], x + tf.stop_gradient(x), [2, 3]))
print(sess.run([tf.is_non_decreasing([1, 1, 2]), tf.is_strictly_increasing([1, 1, 2]), tf.is_non_decreasing([])]))
for check in (lambda: tf.assert_integer(x), lambda: tf.assert_scalar(x), lambda: tf.assert_proper_iterable(x),
              lambda: tf.assert_same_float_dtype([x, open_shape]), lambda: tf.assert_same_float_dtype([x]).name):
    print(outcome(check))
for shapes in ({x: "NM", x[0]: "M"}, {x: "NN"}, {x: (2, None, 1)}, {x: (..., 3), open_shape: "*3"}, {open_shape: "NN"},
               {x: "N.", open_shape: (None, "N")}, {tf.constant(1): (1,)}):
    print(outcome(lambda: sess.run(tf.debugging.assert_shapes(shapes), {open_shape: np.ones([4, 3])})))
print(sess.run([tf.unsorted_segment_sqrt_n(x, [1, 1], 3), tf.math.reduce_euclidean_norm(x, 1), tf.guarantee_const(x)]))
print(sess.run(tf.tensor_scatter_add(x, [[0, 1]], [5.])), tf.GRAPH_DEF_VERSION, tf.TensorShape([2, None]).as_proto())
print(x.op.op_def.name, [each.name for each in (x + x).op.op_def.input_arg], x.op.traceback[0][1] > 0)
print(tf.contrib.framework.strip_name_scope("^a/b", "a"), tf.contrib.framework.prepend_name_scope("loc:@b", "a"))
array = tf.TensorArray(tf.float32, 1).write(0, 1.)
print(sess.run(array.grad("gradients").write(0, 2.).read(0)))
config = tf.ConfigProto()
config.CopyFrom(tf.ConfigProto(operation_timeout_in_ms=5))
config.session_inter_op_thread_pool.add().num_threads = 2
with tf.compat.forward_compatibility_horizon(2030, 1, 2):
    print(config.operation_timeout_in_ms, tf.compat.forward_compatible(2030, 1, 1))
print([tf.compat.forward_compatible(2019, month, 1) for month in range(5, 10)])
