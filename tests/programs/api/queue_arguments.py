"""The arguments of queues, batches and record files, and the helpers that read words and digits."""
import gzip

import numpy as np
import tensorflow as tf
from tensorflow.examples.tutorials.mnist import input_data


def attempt(label, action):
    try:
        with tf.Graph().as_default():
            print(label, action())
    except Exception as error:
        print(label, type(error).__name__)


def shared_shuffle(seeds):
    tf.set_random_seed(7)
    first, second = (tf.RandomShuffleQueue(9, 0, tf.int32, [[]], seed=seed, shared_name="deck") for seed in seeds)
    with tf.Session() as sess:
        sess.run(first.enqueue_many([list(range(6))]))
        return sess.run(second.dequeue_many(6))


def kept_rows():
    tf.train.maybe_batch([[1, 2], [3, 4]], [True, False], 1, enqueue_many=True)
    return [op.type for op in tf.get_default_graph().get_operations() if op.type != "Const"]


def own_cancel_op():
    tf.train.string_input_producer(["a"], cancel_op=tf.no_op("mine"))
    return tf.get_collection(tf.GraphKeys.QUEUE_RUNNERS)[0].cancel_op.name


attempt("no shapes", lambda: [shape.ndims for shape in tf.FIFOQueue(3, [tf.int32, tf.string]).shapes])
attempt("no name or limit", lambda: tf.FIFOQueue(None, tf.int32, name=None).name)
attempt("no components", lambda: tf.FIFOQueue(3, []))
attempt("one padded shape", lambda: tf.PaddingFIFOQueue(3, tf.int32, [None]))
attempt("too few values", lambda: tf.Session().run(tf.FIFOQueue(3, [tf.int32, tf.int32]).enqueue([1])))
attempt("other names", lambda: tf.QueueBase.from_list(0, [tf.FIFOQueue(1, tf.int32, names=name) for name in "ab"]))
attempt("shared seed", lambda: shared_shuffle([None, None]))
attempt("two seeds", lambda: shared_shuffle([1, 2]))
attempt("producer's name", lambda: tf.train.input_producer([1, 2]).name)
attempt("scalar to produce", lambda: tf.train.string_input_producer("a.txt"))
attempt("cancel_op", own_cancel_op)
attempt("no limit", lambda: tf.train.limit_epochs(5))
attempt("kept rows", kept_rows)
attempt("vector for one example", lambda: tf.train.maybe_batch([1], [True], 2))
attempt("too many shapes", lambda: tf.train.batch([1], 2, shapes=[[], []]))
attempt("first source decides", lambda: tf.train.batch_join([[tf.placeholder(tf.int32, [None])], [[1, 2]]], 2))
attempt("compression", lambda: tf.io.TFRecordOptions("ZIP"))
attempt("text as a record", lambda: tf.io.TFRecordWriter("records").write("text"))

words = tf.contrib.learn.preprocessing.VocabularyProcessor(3)
print([row.tolist() for row in words.transform(["one two", "two three four five"])])
words.fit(["six one"])
print([row.tolist() for row in words.transform(["six seven"])], len(words.vocabulary_))

fake = input_data.read_data_sets("unused", fake_data=True, one_hot=True).train
print(fake.num_examples, [np.sum(part) for part in fake.next_batch(2, fake_data=True)])
for part in "train", "t10k":
    with gzip.open(part + "-images-idx3-ubyte.gz", "wb") as file:
        file.write(np.array([2051, 3, 1, 2], ">u4").tobytes() + bytes([0, 255, 255, 0, 51, 51]))
    with gzip.open(part + "-labels-idx1-ubyte.gz", "wb") as file:
        file.write(np.array([2049, 3], ">u4").tobytes() + bytes([7, 8, 9]))
print([part.tolist() for part in input_data.read_data_sets(".", validation_size=1).train.next_batch(3, shuffle=False)])
attempt("pixels as int32", lambda: input_data.read_data_sets("unused", fake_data=True, dtype=tf.int32))
