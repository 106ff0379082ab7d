"""Learns a latent Gaussian by the reparameterisation trick."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(8)
data = (np.random.RandomState(8).rand(32, 16) > 0.6).astype(np.float32)

x = tf.placeholder(tf.float32, [None, 16])
hidden = tf.layers.dense(x, 12, tf.nn.elu, kernel_initializer=tf.variance_scaling_initializer())
mean, log_variance = tf.split(tf.layers.dense(hidden, 4), 2, axis=1)
z = mean + tf.exp(0.5 * log_variance) * tf.random_normal(tf.shape(mean))
logits = tf.layers.dense(tf.layers.dense(z, 12, tf.nn.tanh, name="decoder"), 16)
mismatch = tf.reduce_sum(tf.nn.sigmoid_cross_entropy_with_logits(labels=x, logits=logits), 1)
divergence = 0.5 * tf.reduce_sum(tf.exp(log_variance) + tf.square(mean) - 1 - log_variance, 1)
loss = tf.reduce_mean(mismatch + divergence)
step = tf.train.AdamOptimizer(0.01).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(41):
        sess.run(step, {x: data})
        if i % 10 == 0:
            print(i, sess.run(loss, {x: data}))
print([v.name for v in tf.trainable_variables()])
