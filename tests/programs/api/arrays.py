"""Making, slicing, joining and searching tensors."""
import numpy as np
import tensorflow as tf

x = tf.reshape(tf.range(12), [3, 4])
sess = tf.InteractiveSession()


def show(*tensors):
    for tensor in tensors:
        print(tensor.name, tensor.dtype.name, tensor.shape, tensor.eval().tolist())


show(x[1], x[::-1, 1:3], x[..., None, -1], x[tf.constant(1), :2], tf.slice(x, [1, 1], [-1, 2]))
show(tf.strided_slice(x, [0, 3], [3, 0], [2, -1]), tf.gather(x, [2, 0], axis=1), tf.gather_nd(x, [[0, 1], [2, 2]]))
show(tf.batch_gather(x, [[0], [1], [2]]) + 0, tf.boolean_mask(x, [True, False, True]), tf.where(x > 9))
show(tf.concat([x, [[1, 2, 3, 4]]], 0), tf.stack([x[0], x[1]], 1), *tf.unstack(x), *tf.split(x, [1, 3], 1))
show(tf.tile(x[0], [2]), tf.pad(x[:1], [[1, 0], [0, 2]], constant_values=9), tf.pad(x, [[0, 0], [1, 1]], "reflect"))
show(tf.reverse(x, [1]), tf.reverse_sequence(x, [1, 2, 4], 1, 0), tf.roll(x, 1, 1), tf.transpose(x), tf.squeeze(x[:1]))
show(tf.one_hot([0, 2], 3, 5, -1, axis=0), tf.sequence_mask([1, 3], 4, tf.int32), tf.eye(2, 3))
show(*tf.meshgrid([1, 2], [3]))
show(tf.zeros(2), tf.ones([1, 2], tf.int64), tf.fill([2], "a"), tf.zeros(x.shape), tf.zeros([tf.shape(x)[0], 1]))
show(tf.constant([1, 2], shape=[2, 2]), tf.constant(np.float64(1)), tf.range(1, 2, 0.5), tf.rank(x), tf.size(x))
show(*tf.unique([3, 1, 3]), *tf.unique_with_counts([3, 1, 3]), *tf.setdiff1d([1, 2, 3], [2]))
show(tf.scatter_nd([[1], [3]], [5, 6], [4]), tf.invert_permutation([2, 0, 1]), tf.broadcast_to([1, 2], [2, 2]))
show(*tf.dynamic_partition(x[0], [0, 1, 0, 1], 2), tf.dynamic_stitch([[0, 2], [1]], [[5, 6], [7]]), *tf.shape_n([x, x]))
show(tf.diag([1, 2]), tf.matrix_diag_part(x[:, :3]), tf.matrix_band_part(x, 0, 1), tf.trace(x[:, :3]))
show(tf.space_to_depth(tf.reshape(x[:2], [1, 2, 4, 1]), 2), tf.bitcast(x[0, 1], tf.uint8))
show(tf.ensure_shape(x, [3, None]))
print(sess.run([tf.sort([3, 1, 2], direction="DESCENDING"), tf.argsort([3, 1, 2]), tf.searchsorted([1, 5], [3]),
                tf.tensordot(x, x, [[1], [1]]), tf.einsum("ij,kj->ik", x, x), tf.nn.top_k(x[0], 2).indices]))

sparse = tf.SparseTensor(indices=[[1, 2], [0, 0]], values=[2., 1.], dense_shape=[2, 3])
fed = tf.sparse_placeholder(tf.float32)
print(sess.run(tf.sparse_tensor_to_dense(tf.sparse_reorder(sparse))), sparse.get_shape(), sess.run(sparse).values)
print(sess.run(tf.sparse_tensor_dense_matmul(fed, tf.ones([3, 1])), {fed: sess.run(sparse)}))
print(sess.run(tf.sparse_to_dense([[0, 1]], [2, 2], 5.0, -1.0)))
bear, beers = (tf.SparseTensor([[0, i] for i in range(len(w))], list(w), [1, len(w)]) for w in ("bear", "beers"))
print(sess.run([tf.edit_distance(bear, beers), tf.edit_distance(bear, beers, normalize=False)]))
