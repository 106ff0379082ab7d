"""A bidirectional net over sequences of different lengths."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(19)
rng = np.random.RandomState(19)
data, lengths = rng.randn(4, 6, 3), [6, 2, 4, 5]
tags = (data.sum(2) > 0).astype(int)

x, length = tf.placeholder(tf.float32, [None, None, 3]), tf.placeholder(tf.int32, [None])
(forward, backward), states = tf.nn.bidirectional_dynamic_rnn(
    tf.nn.rnn_cell.GRUCell(4), tf.contrib.rnn.LSTMCell(5, use_peepholes=True, num_proj=4), x, length, dtype=tf.float32)
logits = tf.layers.dense(tf.concat([forward, backward], 2), 2)
mask = tf.sequence_mask(length)
loss = tf.reduce_mean(tf.boolean_mask(tf.nn.sparse_softmax_cross_entropy_with_logits(labels=tags, logits=logits), mask))
step = tf.train.AdamOptimizer(0.05).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    feed = {x: data, length: lengths}
    for i in range(16):
        sess.run(step, feed)
        if i % 5 == 0:
            print(i, sess.run(loss, feed))
    print(sess.run(backward, feed)[1, :3])
print([v.name for v in tf.trainable_variables()])
