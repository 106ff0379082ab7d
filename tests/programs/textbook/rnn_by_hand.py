"""An unrolled recurrent net that echoes its input two steps later."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(16)
bits = np.random.RandomState(16).randint(2, size=(8, 6))
x, y = tf.one_hot(bits, 2), tf.constant(np.roll(bits, 2, axis=1))


def cell(inputs, state):
    with tf.variable_scope("cell", reuse=tf.AUTO_REUSE):
        W = tf.get_variable("W", [2 + 5, 5])
        b = tf.get_variable("b", [5], initializer=tf.zeros_initializer())
    return tf.tanh(tf.matmul(tf.concat([inputs, state], 1), W) + b)


state, losses = tf.zeros([8, 5]), []
readout = tf.layers.Dense(2)
for inputs, label in zip(tf.unstack(x, axis=1), tf.unstack(y, num=6, axis=1)):
    state = cell(inputs, state)
    losses.append(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=label, logits=readout(state)))
loss = tf.reduce_mean(losses)
step = tf.train.AdadeltaOptimizer(1.0, epsilon=1e-3).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(41):
        sess.run(step)
        if i % 10 == 0:
            print(i, sess.run(loss))
