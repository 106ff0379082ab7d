"""The arguments of datasets and iterators, and when bad ones are refused."""
import numpy as np
import tensorflow as tf

Dataset, Iterator = tf.data.Dataset, tf.data.Iterator
for name, text in ("a.txt", "a1\na2\na3\n"), ("b.txt", "b1\n"):
    with open(name, "w") as file:
        file.write(text)


def ragged():
    return Dataset.range(1, 4).map(tf.range)


def pairs():
    return Dataset.zip((Dataset.range(2), Dataset.range(2)))


def show(label, make):
    stage, seen = "build", []
    try:
        with tf.Graph().as_default(), tf.Session() as sess:
            dataset = make()
            iterator = dataset.make_initializable_iterator()
            element = iterator.get_next()
            stage = "initialize"
            sess.run(iterator.initializer)
            stage = "run"
            while True:
                seen.append(np.asarray(sess.run(element)).tolist())
    except tf.errors.OutOfRangeError:
        print(label, dataset, seen)
    except Exception as error:
        print(label, seen, stage, type(error).__name__)


show("four bounds", lambda: Dataset.range(1, 2, 3, 4))
show("vector count", lambda: Dataset.range(3).repeat([2]))
show("no components", lambda: Dataset.from_tensors(()))
show("tensor seed", lambda: Dataset.range(6).shuffle(6, tf.constant(5, tf.int64)))
show("no calls", lambda: Dataset.range(3).map(tf.negative, 0))
show("too many calls", lambda: Dataset.range(3).interleave(Dataset.range, 2, 1, 3))
show("parallel interleave", lambda: Dataset.range(4).interleave(Dataset.range, 2, 1, 2))
show("both parallelisms", lambda: Dataset.range(3).apply(
    tf.data.experimental.map_and_batch(tf.negative, 2, 1, num_parallel_calls=1)))
show("no passes", lambda: Dataset.range(3).apply(tf.data.experimental.shuffle_and_repeat(2, 0)))
show("map to None", lambda: Dataset.range(3).map(lambda _: None))
show("vector predicate", lambda: Dataset.range(3).filter(lambda x: tf.stack([x > 0])))
show("apply", lambda: Dataset.range(3).apply(len))
show("generator object", lambda: Dataset.from_generator(iter([1]), tf.int32))
show("pad to a tensor", lambda: ragged().padded_batch(2, tf.constant([3], tf.int64), np.int64(-1), True))
show("pad to a number", lambda: ragged().padded_batch(3, 4))
show("pad too short", lambda: ragged().padded_batch(2, [2]))
show("pad another rank", lambda: ragged().padded_batch(2, [None, None]))
show("pad another dtype", lambda: ragged().padded_batch(2, [None], -1))
show("pad by a list", lambda: pairs().padded_batch(2, [[], []]))
show("cache without folder", lambda: Dataset.range(2).cache("absent/kept"))
show("files in order", lambda: Dataset.list_files(["b*.txt", "a*.txt"], shuffle=0))
show("no files", lambda: Dataset.list_files("*.absent", shuffle=False))
show("lines of a dataset", lambda: tf.data.TextLineDataset(Dataset.list_files("*.txt", shuffle=False)))
show("lines in turns", lambda: tf.data.TextLineDataset(["a.txt", "b.txt"], num_parallel_reads=2))
show("numbers for names", lambda: tf.data.TFRecordDataset(Dataset.range(2)))
show("negative buffer", lambda: tf.data.TextLineDataset("a.txt", buffer_size=-1))
show("header beyond the end", lambda: tf.data.FixedLengthRecordDataset("b.txt", 3, 30))
show("another structure", lambda: Iterator.from_structure(tf.int64).make_initializer(pairs()))

with tf.Session() as sess:
    numbers = Dataset.range(2).make_one_shot_iterator()
    print(numbers.string_handle("named").name, numbers.output_classes is tf.Tensor)
    handle = sess.run(numbers.string_handle())
    for element in (Iterator.from_string_handle(handle, tf.int32).get_next(), numbers.get_next(),
                    Dataset.list_files("*.absent").make_one_shot_iterator().get_next()):
        try:
            print(sess.run(element))
        except tf.errors.OpError as error:
            print(type(error).__name__)
