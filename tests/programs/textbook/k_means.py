"""Moves centroids to the means of their points."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(4)
rng = np.random.RandomState(4)
points = tf.constant(np.concatenate([rng.randn(40, 2) + shift for shift in (-4, 0, 5)]), tf.float32)
k = 3
centroids = tf.Variable(tf.slice(tf.random_shuffle(points), [0, 0], [k, -1]))
distances = tf.reduce_sum(tf.square(tf.expand_dims(points, 0) - tf.expand_dims(centroids, 1)), 2)
assignments = tf.argmin(distances, 0)
means = tf.concat([tf.reduce_mean(tf.gather(points, tf.reshape(tf.where(tf.equal(assignments, c)), [1, -1])), [1])
                   for c in range(k)], 0)
sizes = tf.unsorted_segment_sum(tf.ones_like(assignments), assignments, k)
update = tf.assign(centroids, means)

with tf.Session() as sess:
    sess.run(centroids.initializer)
    for _ in range(5):
        print(sess.run(update).round(3).tolist(), sess.run(sizes))
