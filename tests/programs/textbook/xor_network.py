"""A hidden layer learns exclusive or, with summaries for TensorBoard."""
import os

import tensorflow as tf

tf.set_random_seed(777)
X = tf.constant([[0, 0], [0, 1], [1, 0], [1, 1]], tf.float32)
Y = tf.constant([[0], [1], [1], [0]], tf.float32)


def layer(inputs, width, name):
    with tf.name_scope(name):
        W = tf.Variable(tf.random_normal([inputs.get_shape()[1].value, width]), name="W")
        tf.summary.histogram("weights", W)
        return tf.sigmoid(tf.matmul(inputs, W) + tf.Variable(tf.random_normal([width]), name="b"))


guess = layer(layer(X, 4, "hidden"), 1, "output")
cost = -tf.reduce_mean(Y * tf.log(guess) + (1 - Y) * tf.log(1 - guess))
tf.summary.scalar("cost", cost)
step = tf.train.AdamOptimizer(0.1).minimize(cost)
merged = tf.summary.merge_all()

with tf.Session() as sess:
    writer = tf.summary.FileWriter("logs", sess.graph)
    sess.run(tf.global_variables_initializer())
    for i in range(121):
        if i % 40 == 0:
            writer.add_summary(sess.run(merged), i)
        sess.run(step)
    writer.close()
    print(sess.run(guess > 0.5).ravel())
for event in tf.train.summary_iterator(os.path.join("logs", os.listdir("logs")[0])):
    for value in event.summary.value:
        print(event.step, value.tag, round(value.simple_value, 4), value.histo.num, round(value.histo.sum, 2))
