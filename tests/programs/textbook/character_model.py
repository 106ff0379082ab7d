"""Stacked LSTMs predict the next letter, with clipped gradients and a carried state."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(18)
text = "to be or not to be that is the question "
letters = sorted(set(text))
ids = np.array([letters.index(letter) for letter in text]).reshape(2, -1)

x, y = tf.placeholder(tf.int32, [2, None]), tf.placeholder(tf.int32, [2, None])
keep = tf.placeholder_with_default(1.0, [])
cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.DropoutWrapper(tf.nn.rnn_cell.LSTMCell(10), output_keep_prob=keep,
                                                                  seed=layer) for layer in range(2)])
start = cell.zero_state(2, tf.float32)
outputs, end = tf.nn.dynamic_rnn(cell, tf.nn.embedding_lookup(tf.get_variable("table", [len(letters), 7]), x),
                                 initial_state=start)
logits = tf.layers.dense(outputs, len(letters))
loss = tf.contrib.seq2seq.sequence_loss(logits, y, tf.ones_like(y, tf.float32))
gradients, norm = tf.clip_by_global_norm(tf.gradients(loss, tf.trainable_variables()), 0.3)
step = tf.train.AdamOptimizer(0.03).apply_gradients(zip(gradients, tf.trainable_variables()))

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for epoch in range(8):
        state = sess.run(start)
        for at in 0, 9:
            feed = {x: ids[:, at:at + 9], y: ids[:, at + 1:at + 10], start: state}
            value, size, state = sess.run([loss, norm, end], feed)
            sess.run(step, feed)
        print(epoch, value, size)
    print(sess.run(tf.multinomial(logits[:, -1], 6, seed=3), feed))
print([v.name for v in tf.trainable_variables()])
