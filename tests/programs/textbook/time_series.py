"""A projected recurrent cell forecasts a wave."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(20)
wave = np.sin(np.arange(60) / 4).astype(np.float32)
windows = np.stack([wave[i:i + 9] for i in range(0, 50, 5)])[..., None]

X, y = tf.constant(windows[:, :-1]), tf.constant(windows[:, 1:])
cell = tf.contrib.rnn.OutputProjectionWrapper(tf.contrib.rnn.BasicRNNCell(8, activation=tf.nn.relu), output_size=1)
with tf.variable_scope("model", initializer=tf.random_uniform_initializer(-0.3, 0.3, seed=1)):
    outputs, _ = tf.nn.dynamic_rnn(cell, X, dtype=tf.float32)
loss = tf.losses.huber_loss(y, outputs, delta=0.5)
step = tf.train.AdamOptimizer(0.01).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(41):
        sess.run(step)
        if i % 10 == 0:
            print(i, loss.eval())
print([v.name for v in tf.trainable_variables()])
