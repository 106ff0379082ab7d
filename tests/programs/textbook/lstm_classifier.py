"""Reads pictures row by row, with `static_rnn` in one and in both directions."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import rnn

tf.set_random_seed(17)
rng = np.random.RandomState(17)
labels = rng.randint(3, size=12)
X = tf.constant(rng.randn(3, 5, 4)[labels] + 0.3 * rng.randn(12, 5, 4), tf.float32)

rows = tf.unstack(X, 5, 1)
outputs, state = rnn.static_rnn(rnn.BasicLSTMCell(6, forget_bias=1.0), rows, dtype=tf.float32)
both, _, _ = rnn.static_bidirectional_rnn(rnn.GRUCell(3), rnn.BasicRNNCell(3), rows, dtype=tf.float32,
                                          sequence_length=[5, 4, 3] * 4)
logits = tf.matmul(outputs[-1] + both[2], tf.Variable(tf.random_normal([6, 3])))
loss = tf.losses.sparse_softmax_cross_entropy(labels, logits)
step = tf.train.GradientDescentOptimizer(0.3).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(21):
        sess.run(step)
        if i % 5 == 0:
            print(i, sess.run(loss))
    print(type(sess.run(state)).__name__, sess.run(state.c)[0])
print([v.name for v in tf.trainable_variables()])
