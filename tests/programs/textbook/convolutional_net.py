"""Two convolutions, pooling and dropout, from `tf.nn` alone."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(12)
rng = np.random.RandomState(12)
labels = rng.randint(3, size=24)
images = rng.rand(3, 144)[labels] + 0.3 * rng.randn(24, 144)


def block(x, shape):
    kernel, bias = tf.Variable(tf.truncated_normal(shape, stddev=0.1)), tf.Variable(tf.constant(0.1, shape=shape[-1:]))
    x = tf.nn.relu(tf.nn.bias_add(tf.nn.conv2d(x, kernel, strides=[1, 1, 1, 1], padding="SAME"), bias))
    return tf.nn.max_pool(x, ksize=[1, 2, 2, 1], strides=[1, 2, 2, 1], padding="SAME")


x, y = tf.placeholder(tf.float32, [None, 144]), tf.placeholder(tf.float32, [None, 3])
keep = tf.placeholder(tf.float32)
net = tf.nn.lrn(block(tf.reshape(x, [-1, 12, 12, 1]), [5, 5, 1, 4]), 2, bias=1.0, alpha=0.01, beta=0.75)
net = tf.nn.dropout(tf.reshape(block(net, [3, 3, 4, 8]), [-1, 3 * 3 * 8]), keep)
logits = tf.matmul(net, tf.Variable(tf.truncated_normal([72, 3], stddev=0.1)))
loss = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(labels=y, logits=logits))
accuracy = tf.reduce_mean(tf.cast(tf.equal(tf.argmax(logits, 1), tf.argmax(y, 1)), "float"))
step = tf.train.AdamOptimizer(1e-2).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(16):
        step.run(feed_dict={x: images, y: np.eye(3)[labels], keep: 0.7})
        if i % 5 == 0:
            print(i, sess.run([loss, accuracy], {x: images, y: np.eye(3)[labels], keep: 1.0}))
