"""Each link of a `tf.data` chain."""
import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset
sess = tf.InteractiveSession()
with open("lines.txt", "w") as file:
    file.write("head\n1,a\n2,b\n")
options = tf.python_io.TFRecordOptions(tf.python_io.TFRecordCompressionType.GZIP)
with tf.python_io.TFRecordWriter("r.gz", options) as out:
    for size in 1, 2:
        numbers = tf.train.Feature(float_list=tf.train.FloatList(value=[0.5] * size))
        out.write(tf.train.Example(features=tf.train.Features(feature={"v": numbers})).SerializeToString())


def drain(element):
    values = []
    try:
        while True:
            values.append(tf.contrib.framework.nest.map_structure(lambda v: np.array(v).tolist(), sess.run(element)))
    except tf.errors.OutOfRangeError:
        return values


def counting():
    for size in range(1, 4):
        yield size, [1] * size


numbers = Dataset.range(6)
records = tf.data.TFRecordDataset(["r.gz"], "GZIP")
for dataset in [
        numbers.skip(1).take(3).repeat(2), numbers.batch(4), numbers.batch(4, drop_remainder=True), numbers.shard(2, 1),
        numbers.shuffle(4, seed=1).repeat(2), numbers.shuffle(4, seed=1).batch(3).repeat(2).prefetch(1),
        numbers.filter(lambda n: tf.equal(n % 2, 0)).cache().concatenate(Dataset.range(7, 9)),
        Dataset.zip((numbers, Dataset.from_tensors({"k": [1., 2.]}).repeat(2))),
        numbers.take(3).flat_map(Dataset.range), Dataset.range(1, 4).interleave(lambda n: Dataset.range(n), 2),
        numbers.take(4).map(lambda n: tf.fill([n], n), num_parallel_calls=2).padded_batch(2, [None]),
        numbers.take(2).map(lambda n: tf.py_func(lambda v: v * 10, [n], tf.int64)),
        numbers.take(3).map(lambda n: tf.cond(n > 0, lambda: n, lambda: n - 5)),
        Dataset.from_generator(counting, (tf.int32, tf.float32), ([], [None])).repeat(2),
        tf.data.TextLineDataset("lines.txt").skip(1).map(lambda line: tf.decode_csv(line, [[0], [""]])),
        tf.data.FixedLengthRecordDataset("lines.txt", 4, header_bytes=5), Dataset.list_files("*.txt"),
        records.map(lambda r: tf.parse_single_example(r, {"v": tf.VarLenFeature(tf.float32)})["v"].values),
        records.batch(2).map(lambda r: tf.parse_example(r, {"v": tf.FixedLenSequenceFeature([], tf.float32, True),
                                                            "w": tf.FixedLenFeature([], tf.int64, 7)}))]:
    print(dataset, drain(dataset.make_one_shot_iterator().get_next()))

limit, scale = tf.placeholder(tf.int64, []), tf.placeholder(tf.int64, [])
iterator = Dataset.range(limit).map(lambda n: n * scale).make_initializable_iterator()
handle = tf.placeholder(tf.string, [])
chosen = tf.data.Iterator.from_string_handle(handle, tf.int64, []).get_next()
try:
    sess.run(iterator.get_next())
except tf.errors.FailedPreconditionError:
    print("not initialised")
sess.run(iterator.initializer, {limit: 4, scale: 3})
print(sess.run(chosen, {handle: sess.run(iterator.string_handle())}), drain(iterator.get_next()))
