"""The gradient of a lookup stays IndexedSlices through the ops that keep it so in TensorFlow."""
import tensorflow as tf

first = tf.Variable([[1.0, 2.0], [3.0, 4.0]])
second = tf.Variable([[5.0, 6.0], [7.0, 8.0]])
sess = tf.Session()
sess.run(tf.global_variables_initializer())


def show(label, gradient):
    value = sess.run(gradient)
    parts = value if isinstance(gradient, tf.IndexedSlices) else [value]
    print(label, type(gradient).__name__, *(part.tolist() for part in parts))


for label, table, rows in [
    ("rows", tf.concat([first, second], 0), [3, 0, 3]),
    ("columns", tf.concat([first, second], -1), [1, 1]),
    ("cast", tf.cast(first, tf.float64), [1]),
    ("negative", -first, [1]),
    ("add_n", tf.add_n([first, second]), [0]),
    ("identity_n", tf.identity_n([first, second])[0], [0]),
    ("tile", tf.tile(first, [2, 2]), [3, 1]),
    ("product", first * second, [1]),
]:
    picked = tf.gather(table, rows)
    for gradient in tf.gradients(picked * picked, [first, second]):
        if gradient is not None:
            show(label, gradient)
show("tuples of one", tf.gradients(tf.gather_nd(first, [[1], [1]]), first)[0])
show("tuples of two", tf.gradients(tf.gather_nd(first, [[1, 0]]), first)[0])

slices = tf.gradients(tf.gather(first, [0, 0]) * 3, first)[0]
show("cast", tf.cast(slices, tf.int32))
show("scalar_mul", tf.scalar_mul(2, slices))
show("clip_by_global_norm", tf.clip_by_global_norm([slices], 3.0)[0][0])
show("times a tensor", slices * tf.constant(2.0))

# Momentum moves only the rows that a sparse gradient names.
chosen = tf.placeholder(tf.int32, [1])
step = tf.train.MomentumOptimizer(1.0, 0.5).minimize(tf.gather(tf.concat([first, second], 0), chosen))
sess.run(tf.global_variables_initializer())
for row in 0, 1, 2:
    sess.run(step, {chosen: [row]})
print(sess.run(first).tolist(), sess.run(second).tolist())
