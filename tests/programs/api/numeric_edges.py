"""Gradients that are masked out, carriage returns within lines, and a softmax along an axis from NumPy."""
import os
import tempfile

import numpy as np
import tensorflow as tf


def show(label, numbers):
    print(label, ["%.4f" % (number + 0) for number in np.ravel(numbers)])


with tf.Session() as sess:
    for dtype in tf.float32, tf.float64:
        x = tf.constant([0, -1, np.nan, 4, 0], dtype)
        for label, y in ("sqrt", tf.sqrt(x)), ("rsqrt", tf.rsqrt(x)), ("reciprocal", tf.reciprocal(x)):
            show(label, sess.run(tf.gradients(y, x, tf.constant([0, 0, 0, 1, 1], dtype))))

    points = tf.constant([[0.0, 0.0], [3.0, 4.0]])
    distances = tf.norm(points[:, None] - points[None], axis=2)
    show("distances", sess.run(tf.gradients(distances * (1 - tf.eye(2)), points)))

    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "lines.txt")
        with open(path, "wb") as file:
            file.write(b"one\rtwo\r\nthree\r\r\n\rfour\nfive\r")
        queue = tf.FIFOQueue(1, tf.string)
        sess.run(queue.enqueue(path))
        sess.run(queue.close())
        print(sess.run(tf.TextLineReader().read_up_to(queue, 9))[1].tolist())
        print(sess.run(tf.data.TextLineDataset(path).batch(9).make_one_shot_iterator().get_next()).tolist())

for axis in 1, np.int64(1), np.int32(0), np.int64(-2), np.int64(2):
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(1)
        tf.nn.softmax(tf.zeros([2, 3, 4]), axis)
        show("draw", sess.run(tf.random_uniform([])))
