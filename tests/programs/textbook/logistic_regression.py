"""Two clouds of points, told apart by a sigmoid."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(2)
rng = np.random.RandomState(2)
points = np.vstack([rng.randn(50, 2) + 1, rng.randn(50, 2) - 1])
labels = np.repeat([[1.], [0.]], 50, axis=0)

x, y = tf.placeholder(tf.float32, [None, 2]), tf.placeholder(tf.float32, [None, 1])
W, b = tf.Variable(tf.random_uniform([2, 1], -1, 1)), tf.Variable(tf.zeros([1]))
logits = tf.nn.xw_plus_b(x, W, b)
loss = tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(logits=logits, labels=y))
accuracy = tf.reduce_mean(tf.to_float(tf.equal(tf.round(tf.sigmoid(logits)), y)))
step = tf.train.AdagradOptimizer(0.5).minimize(loss)

with tf.Session(config=tf.ConfigProto(allow_soft_placement=True)) as sess, tf.device("/cpu:0"):
    sess.run(tf.global_variables_initializer())
    for i in range(60):
        rows = rng.choice(100, size=20)
        sess.run(step, {x: points[rows], y: labels[rows]})
        if i % 20 == 19:
            print(i, sess.run([loss, accuracy], {x: points, y: labels}))
