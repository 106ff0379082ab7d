"""The layers of `tf.contrib`, with defaults from an `arg_scope`."""
import numpy as np
import tensorflow as tf

slim = tf.contrib.slim
tf.set_random_seed(14)
images = tf.constant(np.random.RandomState(14).rand(6, 8, 8, 1), tf.float32)

with slim.arg_scope([slim.conv2d, slim.fully_connected], weights_regularizer=slim.l2_regularizer(0.01),
                    weights_initializer=tf.truncated_normal_initializer(stddev=0.3, seed=1)):
    net = slim.repeat(images, 2, slim.conv2d, 3, [3, 3], scope="conv1")
    net = slim.max_pool2d(net, [2, 2], scope="pool1")
    net = tf.contrib.layers.convolution2d(net, 4, 2, padding="VALID", normalizer_fn=slim.batch_norm,
                                          weights_initializer=tf.contrib.layers.variance_scaling_initializer(seed=2))
    net = slim.stack(tf.contrib.layers.flatten(net), slim.fully_connected, [8, 5], scope="fc")
    logits = tf.contrib.layers.fully_connected(net, 3, activation_fn=None)
tf.losses.softmax_cross_entropy(tf.one_hot([0, 1, 2, 0, 1, 2], 3), logits)
loss = tf.losses.get_total_loss()
step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(4):
        print(sess.run(loss))
        sess.run(step)
print([v.op.name for v in tf.model_variables()], len(tf.get_collection(tf.GraphKeys.UPDATE_OPS)))
