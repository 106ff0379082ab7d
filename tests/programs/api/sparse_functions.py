"""The functions on sparse tensors, and their gradients."""
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def show(label, build):
    print(label, outcome(lambda: sess.run(build())))


sess = tf.Session()
values = tf.constant([1., -2., 3., 4.])
a = tf.SparseTensor([[0, 1], [0, 3], [2, 0], [2, 3]], values, [4, 5])
b = tf.SparseTensor([[0, 3], [1, 1], [2, 3]], [2., 5., -9.], [4, 5])
ids = tf.SparseTensor([[0, 0], [0, 1], [2, 0]], tf.constant([3, 1, -1], tf.int64), [3, 2])
dense = tf.reshape(tf.range(1., 6.), [5])
show("add", lambda: [tf.sparse_add(a, b), tf.sparse_add(a, b, thresh=0.5), tf.sparse.add(tf.ones([4, 5]), b)])
show("add shapes", lambda: tf.sparse_add(a, tf.sparse_reset_shape(b, [5, 5])))
show("extremes", lambda: [tf.sparse.maximum(a, b), tf.sparse.minimum(a, b)])
show("scaled", lambda: [(a * dense).values, (a / 2.).values, (ids / 2).values])
show("too wide", lambda: a * tf.ones([2, 4, 5]))
for axis in None, 0, [1], -1:
    show("sums", lambda: [tf.sparse.reduce_sum(a, axis), tf.sparse.reduce_max(a, axis, True)])
show("sparse sums", lambda: [tf.sparse_reduce_sum_sparse(a, 1), tf.sparse_reduce_max_sparse(a, 0, True)])
show("softmax", lambda: tf.sparse.softmax(a))
show("concat", lambda: [tf.sparse.concat(1, [a, b]), tf.sparse_concat(-2, [a, b])])
show("widened", lambda: tf.sparse_concat(0, [a, tf.sparse_reset_shape(b, [4, 7])], expand_nonconcat_dim=True))
show("reshape", lambda: tf.sparse.reshape(a, [2, -1, 2]))
print(tf.sparse.reshape(a, [-1, 2]).shape, tf.sparse.transpose(a, [1, 0]).shape,
      outcome(lambda: tf.sparse.reshape(a, [3, 3])))
show("transpose", lambda: tf.sparse.transpose(a))
show("slice", lambda: tf.sparse.slice(a, [1, 2], [9, 2]))
show("split", lambda: tf.sparse_split(sp_input=a, num_split=2, axis=1))
show("retain", lambda: tf.sparse.retain(a, [True, False, False, True]))
show("reset", lambda: tf.sparse.reset_shape(b))
show("fill", lambda: tf.sparse.fill_empty_rows(a, 7))
show("expand", lambda: [tf.sparse.expand_dims(b, 1), tf.sparse.expand_dims(b), tf.sparse.eye(2, 3)])
words = tf.sparse_retain(ids, [True, True, False])
show("indicator", lambda: tf.sparse.to_indicator(words, 4))
show("merge", lambda: tf.sparse.merge(words, tf.SparseTensor(words.indices, [.5, .25], [3, 2]), 4))
show("mask", lambda: tf.sparse.mask(tf.IndexedSlices(values, [5, 6, 7, 8]), [6, 8]).values)
show("packed", lambda: tf.deserialize_many_sparse(tf.serialize_many_sparse(a), tf.float32))
show("from dense", lambda: tf.contrib.layers.dense_to_sparse([[1, 0], [0, 2]]))
table = tf.reshape(tf.range(8.), [4, 2])
weights = tf.SparseTensor(ids.indices, [2., .5, 1.], ids.dense_shape)
for combiner in "sum", "mean", "sqrtn":
    show(combiner, lambda: [tf.nn.embedding_lookup_sparse(table, words, None, combiner=combiner),
                            tf.nn.safe_embedding_lookup_sparse(table, ids, weights, combiner),
                            tf.nn.safe_embedding_lookup_sparse(table, ids, None, combiner, default_id=2)])
for result in (tf.sparse_add(a, b).values, (a * dense).values, (a / dense).values, tf.sparse.reduce_sum(a, 0),
               tf.sparse.softmax(a).values, tf.sparse.slice(a, [0, 3], [4, 1]).values,
               tf.sparse.fill_empty_rows(a, dense[0])[0].values):
    show("gradients", lambda: [each for each in tf.gradients(result ** 2, [values, dense]) if each is not None])
