"""The transformations of tf.data.experimental."""
import numpy as np
import tensorflow as tf


def show(dataset):
    items, element = [], dataset.make_one_shot_iterator().get_next()
    try:
        while True:
            items.append(sess.run(element))
    except tf.errors.OpError as error:
        print(dataset.output_shapes, items, type(error).__name__)


sess, more, numbers = tf.Session(), tf.data.experimental, tf.data.Dataset.range(1, 8)
show(numbers.batch(3).apply(more.unbatch()))
show(numbers.map(lambda n: tf.check_numerics(1 / tf.cast(n % 3, tf.float32), "")).apply(more.ignore_errors()))
show(numbers.apply(more.take_while(lambda n: n < 4)).apply(more.enumerate_dataset(5)))
show(more.Counter(3, 2).take(3))
show(numbers.apply(more.scan((np.int64(0), 1.), lambda state, n: ((state[0] + n, state[1] * 2), state))))
show(numbers.take(3).apply(more.scan(tf.constant([0], tf.int64), lambda seen, n: (tf.concat([seen, [n]], 0), seen))))
show(numbers.apply(tf.contrib.data.group_by_window(lambda n: n % 3, lambda _, window: window.batch(2), 2)))
show(numbers.take(3).apply(tf.contrib.data.parallel_interleave(lambda n: tf.data.Dataset.range(n), 2)))
rows = numbers.map(lambda n: tf.fill([n], n))
show(rows.apply(more.bucket_by_sequence_length(tf.size, [3, 6], [2, 3, 1])))
show(rows.apply(more.bucket_by_sequence_length(tf.size, [3, 6], [2, 2, 1], pad_to_bucket_boundary=True)))
with open("table.csv", "w", newline="") as file:
    file.write('id,text,size\r\n1,"two\nlines, ""quoted""",2.5\r\n2,,NA\r\n')
show(more.CsvDataset("table.csv", [tf.int32, ["none"], [0.]], header=True, na_value="NA"))
show(more.CsvDataset(["table.csv"], [tf.string], select_cols=[2]))
with open("open.csv", "w") as file:
    file.write('1,a\n2,"b\n')
show(more.CsvDataset("open.csv", [tf.int32, tf.string]))
