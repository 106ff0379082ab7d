"""Squeezes twelve numbers through three, with tied weights and noise."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(7)
rng = np.random.RandomState(7)
data = 1 / (1 + np.exp(-rng.randn(64, 3).dot(rng.randn(3, 12))))

X = tf.placeholder("float", [None, 12])
W = tf.get_variable("W", [12, 3], initializer=tf.contrib.layers.xavier_initializer())
code = tf.nn.softplus(tf.matmul(X + 0.05 * tf.random_normal(tf.shape(X)), W) + tf.Variable(tf.zeros([3])))
decoded = tf.nn.sigmoid(tf.matmul(code, W, transpose_b=True) + tf.Variable(tf.zeros([12])))
loss = tf.losses.mean_squared_error(X, decoded)
optimizer = tf.train.RMSPropOptimizer(0.02)
step = optimizer.minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(101):
        sess.run(step, {X: data})
        if i % 25 == 0:
            print("Step %i: loss %f" % (i, sess.run(loss, {X: data})))
print(optimizer.get_slot_names(), optimizer.get_slot(W, "rms").name)
