"""Optimises a picture, not weights, to match the Gram matrix of another."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(28)
rng = np.random.RandomState(28)
kernel = tf.constant(rng.randn(3, 3, 3, 4) * 0.3, tf.float32)
style = tf.constant(rng.rand(1, 8, 8, 3), tf.float32)
picture = tf.Variable(tf.random_uniform([1, 8, 8, 3]))


def gram(image):
    features = tf.nn.avg_pool(tf.nn.relu(tf.nn.conv2d(image, kernel, [1, 1, 1, 1], "SAME")), [1, 2, 2, 1],
                              [1, 2, 2, 1], "VALID")
    flat = tf.reshape(features, [-1, 4])
    return tf.matmul(tf.transpose(flat), flat) / tf.to_float(tf.size(flat))


loss = 100 * tf.nn.l2_loss(gram(picture) - gram(style)) + 1e-3 * tf.image.total_variation(picture)[0]
step = tf.train.GradientDescentOptimizer(2.0).minimize(loss)

with tf.Session() as sess:
    sess.run(picture.initializer)
    for i in range(21):
        if i % 5 == 0:
            print(i, sess.run(loss))
        sess.run(step)
