"""Trains a softmax classifier and a CNN on Debian's dataset-fashion-mnist, and prints their test accuracy."""
import time

import numpy as np
import tensorflow as tf
from tensorflow.examples.tutorials.mnist import input_data


def softmax_classifier(x):
    return tf.matmul(x, tf.Variable(tf.zeros([784, 10]))) + tf.Variable(tf.zeros([10]))


def convolutional_net(x):
    net = tf.reshape(x, [-1, 28, 28, 1])
    for filters in 16, 32:
        net = tf.layers.max_pooling2d(tf.layers.conv2d(net, filters, 5, padding="same", activation=tf.nn.relu), 2, 2)
    return tf.layers.dense(tf.layers.dense(tf.layers.flatten(net), 128, tf.nn.relu), 10)


for model, optimizer, steps in ((softmax_classifier, tf.train.GradientDescentOptimizer(0.1), 3000),
                                (convolutional_net, tf.train.AdamOptimizer(), 1100)):
    with tf.Graph().as_default(), tf.Session() as sess:
        tf.set_random_seed(1)
        data = input_data.read_data_sets("/usr/share/datasets/fashion-mnist", one_hot=True)
        x, y = tf.placeholder(tf.float32, [None, 784]), tf.placeholder(tf.float32, [None, 10])
        logits = model(x)
        step = optimizer.minimize(tf.losses.softmax_cross_entropy(y, logits))
        sess.run(tf.global_variables_initializer())
        start = time.time()
        for _ in range(steps):
            sess.run(step, dict(zip((x, y), data.train.next_batch(100))))
        seconds = time.time() - start
        guesses = np.concatenate([sess.run(logits, {x: part}) for part in np.split(data.test.images, 20)])
        accuracy = np.mean(guesses.argmax(1) == data.test.labels.argmax(1))
        print(f"{model.__name__}: accuracy {accuracy:.4f} after {steps} steps in {seconds:.1f} s")
