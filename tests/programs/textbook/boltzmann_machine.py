"""Contrastive divergence, with no optimizer at all."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(26)
data = tf.constant(np.repeat(np.eye(3), 2, axis=1).repeat(4, axis=0), tf.float32)
W = tf.Variable(tf.random_normal([6, 3], 0, 0.1))


def sample(probabilities):
    return tf.floor(probabilities + tf.random_uniform(tf.shape(probabilities)))


def gibbs(count, visible):
    hidden = sample(tf.sigmoid(tf.matmul(visible, W)))
    return count + 1, tf.sigmoid(tf.matmul(hidden, W, transpose_b=True))


_, dream = tf.while_loop(lambda count, visible: count < 2, gibbs, [tf.constant(0), data], parallel_iterations=1,
                         back_prop=False)
pull, push = (tf.matmul(v, tf.sigmoid(tf.matmul(v, W)), transpose_a=True) for v in (data, dream))
update = W.assign_add(0.1 * (pull - push))
error = tf.reduce_mean(tf.square(data - dream))

with tf.Session() as sess:
    sess.run(W.initializer)
    for i in range(31):
        sess.run(update)
        if i % 10 == 0:
            print(i, sess.run(error))
