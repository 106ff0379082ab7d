"""A cache with a file name is read by a later dataset."""
import tensorflow as tf


def items(dataset):
    item, found = dataset.cache("./store").make_one_shot_iterator().get_next(), []
    with tf.Session() as sess:
        try:
            while True:
                found.append(sess.run(item))
        except tf.errors.OutOfRangeError:
            return found


print(items(tf.data.Dataset.range(3)), items(tf.data.Dataset.range(10, 13)))
