"""Factorises a table of ratings, with sparse updates."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(23)
rng = np.random.RandomState(23)
users, items, ratings = rng.randint(6, size=30), rng.randint(8, size=30), rng.randint(1, 6, size=30)

U, V = tf.Variable(tf.truncated_normal([6, 3], stddev=0.3)), tf.Variable(tf.truncated_normal([8, 3], stddev=0.3))
guess = tf.einsum("nk,nk->n", tf.nn.embedding_lookup(U, users), tf.nn.embedding_lookup(V, items)) + 3
loss = tf.sqrt(tf.reduce_mean(tf.square(guess - ratings)))
print(type(tf.gradients(loss, U)[0]).__name__)

for optimizer in (tf.train.AdagradOptimizer(0.3), tf.train.AdamOptimizer(0.05), tf.train.MomentumOptimizer(0.2, 0.9),
                  tf.train.RMSPropOptimizer(0.05), tf.train.FtrlOptimizer(0.5)):
    step = optimizer.minimize(loss)
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        for _ in range(15):
            sess.run(step)
        print(optimizer.get_name(), loss.eval())
