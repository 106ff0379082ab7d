"""How tensors, ops, variables, shapes and dtypes print and compare."""
import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 2], name="x")
v = tf.Variable([1.0], name="v")
r = tf.get_variable("r", [2], use_resource=True)
print(x, repr(x), repr(x.op), tf.placeholder(tf.int8), v, r, v.value(), v.initializer.name, v.initial_value, sep="\n")
print(v.assign([2.0]), r.assign([1, 2]).op.type, r.handle.dtype, v.op.type, r.op.type, x.consumers(), x.value_index)
print(x.shape, repr(x.shape), x.shape.as_list(), x.shape[1], repr(x.shape[0]), x.shape[1:], x.shape.ndims, len(x.shape))
print(x.shape[1] * 3, x.shape[0] + 1, int(x.shape[1]), x.shape[1] == 2, x.shape.num_elements(), tf.TensorShape(None))
print(x.shape.merge_with([3, None]), x.shape.concatenate([5]), x.shape.is_compatible_with([1, 3]), v.shape == [1])
print(tf.float32, repr(tf.int64), tf.string.name, tf.float32 == np.float32, v.dtype, v.dtype.base_dtype, tf.uint8.max)
print(tf.as_dtype("float"), tf.as_dtype(np.int16), tf.bool.as_numpy_dtype(1), tf.float16.size, tf.complex64.real_dtype)
print(tf.__version__, tf.AUTO_REUSE, tf.GraphKeys.UPDATE_OPS, tf.executing_eagerly(), tf.is_tensor(v), tf.newaxis)
product = tf.matmul(x, x, transpose_b=True)
print(product.op.get_attr("transpose_b"), product.op.get_attr("T"), [t.name for t in product.op.inputs])
print(product.op.node_def, tf.constant([1.5, 2]).op.node_def.attr["value"].tensor.tensor_shape)
print(tf.get_static_value(tf.constant([1, 2])), tf.make_ndarray(tf.make_tensor_proto([[1.5]])))
for mistake in (lambda: bool(x), lambda: list(x), lambda: x + tf.constant(1), lambda: tf.matmul(x, tf.ones([3, 1])),
                lambda: tf.reshape(x, [None, 1]), lambda: tf.constant([[1], [2, 3]]), lambda: tf.add(x, None),
                lambda: tf.constant(0.5, tf.int32), lambda: tf.placeholder(tf.float32, [-1]), lambda: x[0.5],
                lambda: tf.constant(x), lambda: tf.Variable(x), lambda: x.eval(), lambda: tf.Session().run(3),
                lambda: tf.Session().run(x, {x: v}), lambda: tf.Session().run(x, {x: [1, 2]}), lambda: tf.nothing,
                lambda: tf.Session().run("y:0"), lambda: tf.name_scope("a b").__enter__(), lambda: tf.assign(x, x),
                lambda: tf.train.AdamOptimizer().minimize(tf.reduce_sum(x)), lambda: tf.constant([1, "a"])):
    try:
        mistake()
    except Exception as error:
        print(type(error).__name__)
