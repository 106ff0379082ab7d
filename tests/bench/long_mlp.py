"""The net of `mlp_training` in workloads.py, for 10,000 iterations."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 784], name="x")
logits = tf.layers.dense(tf.layers.dense(x, 256, tf.nn.relu, name="hidden"), 10, name="logits")
loss = tf.losses.sparse_softmax_cross_entropy(rng.randint(0, 10, 128), logits)
train = tf.train.AdamOptimizer(1e-4).minimize(loss, tf.train.get_or_create_global_step())
batch = (rng.randn(128, 784) * 0.05).astype(np.float32)
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(10_000):
        sess.run(train, {x: batch})
