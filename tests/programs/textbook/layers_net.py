"""A residual net from `tf.layers`, judged by `tf.metrics`."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(13)
rng = np.random.RandomState(13)
labels = rng.randint(2, size=16)
images = rng.rand(2, 8, 8, 2)[labels] + 0.2 * rng.randn(16, 8, 8, 2)

x, y = tf.placeholder(tf.float32, [None, 8, 8, 2]), tf.placeholder(tf.int32, [None])
training = tf.placeholder(tf.bool)
net = tf.layers.conv2d(inputs=x, filters=4, kernel_size=[3, 3], padding="same", activation=tf.nn.relu,
                       kernel_regularizer=tf.contrib.layers.l2_regularizer(0.01))
net += tf.layers.separable_conv2d(net, 4, 3, padding="same", depth_multiplier=2)
net = tf.layers.average_pooling2d(tf.layers.max_pooling2d(net, 2, 2), 2, 1)
net = tf.layers.dropout(tf.layers.dense(tf.layers.flatten(net), 10, tf.nn.relu), rate=0.3, training=training)
logits = tf.layers.dense(net, 2)
tf.losses.sparse_softmax_cross_entropy(labels=y, logits=logits)
loss = tf.losses.get_total_loss()
step = tf.train.MomentumOptimizer(0.05, 0.5).minimize(loss, tf.train.get_or_create_global_step())
accuracy, count_in = tf.metrics.accuracy(y, tf.argmax(logits, 1))

with tf.Session() as sess:
    sess.run(tf.group(tf.global_variables_initializer(), tf.local_variables_initializer()))
    for i in range(10):
        sess.run(step, {x: images, y: labels, training: True})
        value, _ = sess.run([loss, count_in], {x: images, y: labels, training: False})
        print(value, sess.run(accuracy))
print([(v.name, v.shape.as_list()) for v in tf.trainable_variables()])
