"""Times a batch of 100 rows of 784 reals from four kinds of dataset, with no model behind them."""
import time

import numpy as np
import tensorflow as tf


def measure(name, dataset, count):
    batch = dataset.make_one_shot_iterator().get_next()
    with tf.Session() as sess:
        sess.run(batch)
        start = time.perf_counter()
        for _ in range(count):
            sess.run(batch)
        print(name, round((time.perf_counter() - start) / count * 1e3, 3), "ms")


def generate():
    while True:
        yield from rows


rows = np.random.rand(5000, 784).astype(np.float32)
shuffled = tf.data.Dataset.from_tensor_slices(rows).shuffle(1000).repeat()
mapped = shuffled.map(lambda row: row * 2 + 1).batch(100)
measure("shuffle", shuffled.batch(100), 500)
measure("map", mapped, 300)
measure("prefetch", mapped.prefetch(2), 300)
measure("generator", tf.data.Dataset.from_generator(generate, tf.float32).batch(100), 50)
