"""Classifies by the vote of the closest examples."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(3)
centres = rng.randn(3, 4) * 2
labels = rng.randint(3, size=60)
data = centres[labels] + rng.randn(60, 4)

known, query = tf.placeholder(tf.float32, [None, 4]), tf.placeholder(tf.float32, [None, 4])
distance = tf.reduce_sum(tf.abs(tf.subtract(known, tf.expand_dims(query, 1))), reduction_indices=2)
nearest = tf.arg_min(distance, 1)
closeness, indices = tf.nn.top_k(tf.negative(distance), k=5)
votes = tf.reduce_sum(tf.gather(tf.one_hot(labels[:50], 3), indices), axis=1)

with tf.Session() as sess:
    feed = {known: data[:50], query: data[50:]}
    print(sess.run(nearest, feed), sess.run(tf.argmax(votes, axis=1), feed), labels[50:])
    print(sess.run(closeness, feed)[0])
