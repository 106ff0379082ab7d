"""Datasets whose functions wait, and that work ahead."""
import queue
import threading

import numpy as np
import tensorflow as tf

Dataset = tf.data.Dataset


def drain(sess, element, most=40):
    seen = []
    while len(seen) < most:
        try:
            seen.append(tf.contrib.framework.nest.map_structure(lambda part: part.tolist(), sess.run(element)))
        except tf.errors.OutOfRangeError:
            break
        except tf.errors.OpError as error:
            seen.append(type(error).__name__)
    return seen


def show(title, dataset):
    iterator = dataset.make_initializable_iterator()
    with tf.Session() as sess:
        sess.run(iterator.initializer)
        print(title, drain(sess, iterator.get_next()))


def checked(n):
    return tf.cast(tf.check_numerics(1 / tf.cast(n % 4 - 2, tf.float32), 'two') * 0, tf.int64) + n


numbers = Dataset.range(9).map(lambda n: n + 10)
ahead = numbers.prefetch(2)
show('twice', ahead.map(lambda n: n * 2).prefetch(1).batch(4).prefetch(3).repeat(2))
show('zip', Dataset.zip((ahead, ahead.skip(2), numbers.filter(lambda n: n % 2 > 0))))
show('shard', ahead.shard(3, 1).concatenate(ahead.take(2)))
show('shuffle', ahead.shuffle(4, seed=3).repeat(2).prefetch(1))
show('empty', ahead.filter(lambda n: n < 0).prefetch(1).repeat(3))
show('cache', ahead.cache().repeat(2).padded_batch(5, []))
show('interleave', ahead.take(4).interleave(lambda n: Dataset.range(n - 8).map(lambda k: k + n * 10).prefetch(1), 2, 2))
show('errors', Dataset.range(9).map(checked).prefetch(2))
show('lost rows', Dataset.range(9).map(checked).prefetch(2).batch(3))
show('autotune', numbers.prefetch(tf.data.experimental.AUTOTUNE).take(3))

# Two iterators run one function at the same time, each with its own random numbers.
noisy = Dataset.range(4).map(lambda n: tf.random_uniform([], 0, 1000, tf.int64, seed=5) + n).prefetch(2)
first, second = noisy.make_initializable_iterator(), noisy.make_initializable_iterator()
pair = first.get_next(), second.get_next()
with tf.Session() as sess:
    sess.run([first.initializer, second.initializer])
    print(sess.run(pair))
    sess.run(first.initializer)
    print(drain(sess, pair))

# A function takes from a queue that a runner fills.
extras = tf.train.range_input_producer(3, num_epochs=2, shuffle=False)
mixed = Dataset.range(100).map(lambda n: n * 10 + tf.to_int64(extras.dequeue()))
iterator = mixed.batch(2).make_initializable_iterator()
with tf.Session() as sess:
    sess.run([tf.local_variables_initializer(), iterator.initializer])
    coordinator = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(sess, coordinator)
    print('queue', drain(sess, iterator.get_next(), 3))
    coordinator.request_stop()
    coordinator.join(threads)

# A generator gets each value only when the one before it has been taken.
mail = queue.Queue()
letter = Dataset.from_generator(lambda: iter(mail.get, None), tf.int32).prefetch(4).make_one_shot_iterator().get_next()
with tf.Session() as sess:
    for value in range(3):
        mail.put(value)
        print('mail', sess.run(letter))
    mail.put(None)
    print(drain(sess, letter))

# Several threads share an iterator, and each element goes to one of them.
shared = Dataset.range(30).map(tf.square).batch(2).make_one_shot_iterator().get_next()
taken = []
with tf.Session() as sess:
    takers = [threading.Thread(target=lambda: taken.extend(drain(sess, shared))) for _ in range(3)]
    for taker in takers:
        taker.start()
    for taker in takers:
        taker.join()
print(np.sqrt(sorted(taken)).astype(int).ravel().tolist() == list(range(30)))
