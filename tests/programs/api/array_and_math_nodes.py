"""Array and math functions, and their gradients, build the nodes that later random ops count for their seeds."""
import zlib

import numpy as np
import tensorflow as tf

FEEDS = {}


def fed(*shape):
    """Its first size is left unknown in the second round."""
    count = int(np.prod(shape))
    tensor = tf.placeholder(tf.float64, shape if KNOWS_SIZES else [None] + list(shape[1:]))
    FEEDS[tensor] = (np.arange(count) * 7 % 11 / 13 + 0.1).reshape(shape)
    return tensor


def positive_definite():
    root = fed(3, 3)
    return tf.matmul(root, root, transpose_b=True) + np.eye(3)


def report(label, build):
    FEEDS.clear()
    with tf.Graph().as_default() as graph, tf.Session() as sess:
        y = build()
        forward = len(graph.get_operations())
        gradients = tf.gradients(y, list(FEEDS), tf.sin(y))
        ops = graph.get_operations()
        digest = zlib.crc32(" ".join(sorted(op.type for op in ops)).encode())
        values = sess.run([tf.convert_to_tensor(item) for item in [y] + gradients if item is not None], FEEDS)
        print(label, y.shape, forward, len(ops), digest,
              *("%.4f" % np.sum(value.ravel() * np.cos(np.arange(value.size))) for value in values))


CASES = [(name, lambda name=name: getattr(tf, name)(fed(2, 3))) for name in (
    "abs square sqrt rsqrt exp expm1 log log1p sigmoid tanh sign sin cos tan asin acos atan asinh atanh erf digamma "
    "reduce_sum reduce_mean reduce_max reduce_prod reduce_logsumexp cumprod norm transpose matrix_diag_part").split()]
CASES += [(name + str(shape), lambda name=name, shape=shape: getattr(tf, name)(fed(2, 3), fed(*shape) + 1))
          for name in "add subtract multiply realdiv div_no_nan pow maximum squared_difference floormod".split()
          for shape in ((2, 3), (3,))]
CASES += [
    ("sum of rows", lambda: tf.reduce_sum(fed(2, 3), 1)),
    ("product of columns", lambda: tf.reduce_prod(fed(2, 3), -2, True)),
    ("batch product", lambda: tf.matmul(fed(2, 2, 3), fed(2, 3), transpose_b=True)),
    ("product with zeros", lambda: tf.matmul(fed(2, 3), fed(3, 2), a_is_sparse=True)),
    ("where", lambda: tf.where([True, False], fed(2, 3), fed(2, 3))),
    ("where_v2", lambda: tf.where_v2([True, False], fed(2, 1), fed(2))),
    ("concat", lambda: tf.concat([fed(2, 3), fed(2, 1)], -1)),
    ("concat of many", lambda: tf.concat([fed(2, 1)] * 17, 1)),
    ("slice", lambda: tf.slice(fed(3, 3), [1, 0], [1, -1])),
    ("subscript", lambda: fed(3, 3)[1:, 0]),
    ("mask", lambda: fed(3, 2)[np.array([True, False, True])]),
    ("tile", lambda: tf.tile(fed(2, 3), [2, 2])),
    ("pad", lambda: tf.pad(fed(2, 3), [[1, 0], [0, 2]])),
    ("broadcast_to", lambda: tf.broadcast_to(fed(3), [2, 3])),
    ("gather", lambda: tf.gather(fed(3, 2), [2, 2, 0])),
    ("gather columns", lambda: tf.gather(fed(2, 3), [2, 2], axis=1)),
    ("batch_gather", lambda: tf.batch_gather(fed(2, 3, 2), [[1], [2]])),
    ("gather by batches", lambda: tf.gather(fed(2, 3, 2), [[1], [0]], axis=2, batch_dims=1)),
    ("gather_nd by batches", lambda: tf.gather_nd(fed(2, 3, 2), [[1], [2]], batch_dims=1)),
    ("segment_mean", lambda: tf.segment_mean(fed(3, 2), [0, 0, 1])),
    ("segment_max", lambda: tf.segment_max(fed(3, 2), [0, 0, 1])),
    ("unsorted mean", lambda: tf.unsorted_segment_mean(fed(3, 2), [1, -1, 1], 2)),
    ("sparse mean", lambda: tf.sparse_segment_mean(fed(3, 2), [2, 0, 2], [0, 0, 2], num_segments=4)),
    ("tensordot", lambda: tf.tensordot(fed(2, 3, 2), fed(2, 3), [[1, 2], [1, 0]])),
    ("einsum", lambda: tf.einsum("bij,jk->kbi", fed(2, 2, 3), fed(3, 2))),
    ("einsum without a sum", lambda: tf.einsum("i,j", fed(2), fed(3))),
    ("einsum of three", lambda: tf.einsum("ji,j,jk->ki", fed(3, 2), fed(3), fed(3, 2))),
    ("clip_by_norm", lambda: tf.clip_by_norm(fed(2, 3), 0.5)),
    ("inverse", lambda: tf.matrix_inverse(fed(2, 2), adjoint=True)),
    ("logdet", lambda: tf.linalg.logdet(positive_definite())),
    ("eigenvalues", lambda: tf.self_adjoint_eigvals(positive_definite())),
    ("least squares", lambda: tf.matrix_solve_ls(tf.reshape(fed(3, 2), [3, 2]), fed(3, 1), 0.1)),
]

for KNOWS_SIZES in True, False:
    for case in CASES:
        report(*case)
