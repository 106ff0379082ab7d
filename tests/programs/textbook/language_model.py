"""The older sequence helpers, which take a list with a tensor for each step."""
import numpy as np
import tensorflow as tf
from tensorflow.contrib import legacy_seq2seq

tf.set_random_seed(22)
words = np.random.RandomState(22).randint(9, size=(3, 5))
cell = tf.contrib.rnn.BasicLSTMCell(6, state_is_tuple=False)
with tf.variable_scope("model"):
    table, W = tf.get_variable("table", [9, 6]), tf.get_variable("W", [6, 9])
steps = [tf.squeeze(part, [1]) for part in tf.split(tf.nn.embedding_lookup(table, words[:, :4]), 4, 1)]
outputs, state = legacy_seq2seq.rnn_decoder(steps, cell.zero_state(3, tf.float32), cell, scope="model")
logits = tf.matmul(tf.reshape(tf.concat(outputs, 1), [-1, 6]), W)
cost = tf.reduce_sum(legacy_seq2seq.sequence_loss_by_example([logits], [words[:, 1:].ravel()], [tf.ones([12])])) / 12
rate = tf.Variable(0.0, trainable=False)
step = tf.train.GradientDescentOptimizer(rate).minimize(cost)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for epoch in range(5):
        sess.run(tf.assign(rate, 2.0 * 0.9 ** epoch))
        for _ in range(5):
            sess.run(step)
        print(epoch, np.exp(cost.eval()), state.shape)
