"""Array and math functions at their edges: what they give, and what they refuse, when built or when run."""
import numpy as np
import tensorflow as tf

FEEDS = {}
SQUARE = np.array([[2.0, 5.0], [1.0, 2.0]], np.float32)


def fed(value, dtype=np.float32):
    """Nothing of its shape is known."""
    tensor = tf.placeholder(dtype)
    FEEDS[tensor] = np.array(value, dtype)
    return tensor


def rows():
    return tf.IndexedSlices(tf.ones([1, 2]), tf.constant([1]), tf.constant([2, 2]))


def points():
    return tf.SparseTensor([[0, 1]], [4.0], [2, 3])


def outcome(build):
    FEEDS.clear()
    with tf.Graph().as_default(), tf.Session() as sess:
        try:
            result = build()
        except Exception as error:
            return "cannot be built:", type(error).__name__
        try:
            value = sess.run(result, FEEDS)
        except tf.errors.OpError as error:
            return "cannot run:", type(error).__name__
        return (result.shape, *np.ravel(value))


for label, build in [
    ("mean of bytes", lambda: tf.reduce_mean(fed([200, 200, 200], np.uint8))),
    ("largest of none", lambda: tf.reduce_max(fed([], np.int8))),
    ("empty segment", lambda: tf.unsorted_segment_max(fed([1], np.int8), [1], 2)),
    ("infinite segment", lambda: tf.segment_min(fed([np.inf]), [0])),
    ("too few segments", lambda: tf.sparse_segment_sum(fed([1, 2]), [0, 1], [1, 1], num_segments=1)),
    ("large unsigned", lambda: tf.cast(fed(1e19), tf.uint64) > fed(1, np.uint64)),
    ("truncating cast", lambda: tf.bitcast(tf.raw_ops.Cast(x=fed(0.1, np.float64), DstT=tf.float32, Truncate=True),
                                           tf.int32)),
    ("imaginary is true", lambda: tf.where(fed([0, 1j], np.complex64))),
    ("digamma at a pole", lambda: tf.digamma(fed(-1))),
    ("search for NaN", lambda: tf.searchsorted([1.0, 2.0], [np.nan], "right")),
    ("search on no side", lambda: tf.searchsorted([1], [1], "middle")),
    ("sort at an unknown rank", lambda: tf.sort(fed(SQUARE), -2)),
    ("mask from the end", lambda: tf.boolean_mask(SQUARE, [False, True], axis=-2)),
    ("True as an index", lambda: tf.ones([2])[True]),
    ("batch in the op", lambda: tf.raw_ops.GatherV2(params=SQUARE, indices=[[1], [0]], axis=1, batch_dims=1)),
    ("axis within the batch", lambda: tf.gather(SQUARE, [[1], [0]], axis=0, batch_dims=1)),
    ("batches that differ", lambda: tf.batch_gather(SQUARE, [[1], [0], [0]])),
    ("slice too long", lambda: tf.slice(SQUARE, [1, 0], [2, 1])),
    ("negative tiles", lambda: tf.tile([1], [-1])),
    ("split by NumPy", lambda: tf.split(SQUARE, np.int64(2))),
    ("sequences from the end", lambda: tf.reverse_sequence(SQUARE, [2, 1], -1)),
    ("grid indexing", lambda: tf.meshgrid([1], [2], indexing="yx")),
    ("parallel_stack", lambda: tf.parallel_stack([[1], [2]])),
    ("parallel_stack of unknown", lambda: tf.parallel_stack([fed([1])])),
    ("eye of a float", lambda: tf.eye(2.0)),
    ("bincount", lambda: tf.bincount([1, -1], [0.5, 2.0])),
    ("bincount from a tensor", lambda: tf.bincount([1], minlength=fed(3, np.int32))),
    ("add_n of numbers", lambda: tf.add_n([1, 2])),
    ("accumulate_n dtype", lambda: tf.accumulate_n([1, 2], tensor_dtype=tf.float32)),
    ("truediv by an integer", lambda: tf.truediv(fed(1), 2)),
    ("keepdims of 1", lambda: tf.reduce_sum(SQUARE, keepdims=1)),
    ("two axes", lambda: tf.reduce_sum(SQUARE, 0, reduction_indices=0)),
    ("rows times a number", lambda: rows() * 2),
    ("norms of a generator", lambda: tf.global_norm(item for item in [SQUARE])),
    ("Frobenius of a vector", lambda: tf.norm([1.0], "fro")),
    ("one axis twice", lambda: tf.norm(SQUARE, axis=(0, 0))),
    ("spectral norms", lambda: tf.norm(fed(np.arange(12).reshape(2, 3, 2)), 2, (0, -1))),
    ("logdet reads a triangle", lambda: tf.linalg.logdet(SQUARE)),
    ("singular least squares", lambda: tf.matrix_solve_ls([[1.0, 0.0], [2.0, 0.0]], [[1.0], [1.0]])),
    ("singular values of NaN", lambda: tf.svd(fed([[np.nan, 1], [1, 2]]), compute_uv=False)),
    ("tensordot at unknown ranks", lambda: tf.tensordot(fed(SQUARE), fed(SQUARE), 1)),
    ("tensordot by fed axes", lambda: tf.tensordot(SQUARE, SQUARE, fed([[-1], [1]], np.int32))),
    ("tensordot of -1", lambda: tf.tensordot(SQUARE, SQUARE, -1)),
    ("einsum with a digit", lambda: tf.einsum("i1", tf.constant(SQUARE))),
    ("einsum broadcasts", lambda: tf.einsum("ij,ij->ij", tf.constant(SQUARE[:, :1]), tf.constant(SQUARE))),
    ("old batches do not stretch", lambda: tf.raw_ops.BatchMatMul(x=[SQUARE, SQUARE], y=[SQUARE])),
    ("unknown keyword", lambda: tf.raw_ops.Add(x=1, y=2, z=3)),
    ("inferred keyword", lambda: tf.raw_ops.Add(x=1, y=2, T=tf.int32)),
    ("missing keyword", lambda: tf.raw_ops.Add(x=1)),
    ("sparse size", lambda: tf.size(points())),
    ("sparse rank", lambda: tf.rank(points())),
    ("sparse placeholder", lambda: tf.sparse_placeholder(tf.float32, [2, 3]).dense_shape),
    ("too many values", lambda: tf.SparseTensor([[0]], [1, 2], [2])),
    ("too few values", lambda: tf.sparse_to_dense([0, 1], [3], [1.0])),
]:
    print(label + ":", *outcome(build))
