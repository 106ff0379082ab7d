"""Datasets whose functions lie in the graph's library, with a generator, tables and buckets."""
import numpy as np
import tensorflow.compat.v1 as tf

tf.disable_eager_execution()
Dataset, more = tf.data.Dataset, tf.data.experimental


def show(dataset):
    iterator = tf.data.make_initializable_iterator(dataset)
    element, found = iterator.get_next(), []
    sess.run(iterator.initializer)
    try:
        while True:
            found.append(tf.nest.map_structure(lambda value: np.asarray(value).tolist(), sess.run(element)))
    except tf.errors.OutOfRangeError:
        print(found)


def words():
    yield from ("a b", "c", "b c d", "d a")


with open("words.txt", "w") as file:
    file.write("a\nb\nc\n")
table = tf.lookup.StaticHashTable(tf.lookup.TextFileInitializer("words.txt", tf.string, -2, tf.int64, -1), -1)
sess = tf.Session()
sess.run(tf.tables_initializer())
ids = Dataset.from_generator(words, tf.string, []).map(lambda line: table.lookup(tf.string_split([line]).values))
show(ids.repeat(2).skip(3).padded_batch(2, [None]))
show(ids.apply(more.bucket_by_sequence_length(tf.size, [2, 3], [2, 2, 2])))
show(Dataset.range(7).batch(3).apply(more.unbatch()).apply(more.take_while(lambda x: x < 5)))
show(Dataset.range(5).apply(more.scan(np.int64(10), lambda total, x: (total + x, total * x))))
show(Dataset.from_tensor_slices([1.0, np.inf, 2.0]).map(lambda x: tf.check_numerics(x, "")).apply(more.ignore_errors()))
show(Dataset.range(3).interleave(lambda x: Dataset.range(x + 1), 2).filter(lambda x: x < 2).cache().prefetch(1))
show(Dataset.range(4).map(lambda x: tf.cond(x > 1, lambda: x * 2, lambda: -x), num_parallel_calls=2))
show(Dataset.range(6).shuffle(6, seed=3).repeat(2))
show(Dataset.from_tensor_slices(["a b", "c"]).map(lambda line: tf.string_split([line])).batch(2)
     .map(lambda words: tf.sparse.to_dense(words, "")))
