"""Trains a small network from a queue until it is stopped. bench_travel runs it in the window."""
import tensorflow as tf

images, labels = tf.train.batch([tf.random_normal([64]), tf.random_uniform([], 0, 10, tf.int32)], 16)
logits = tf.layers.dense(tf.layers.dense(images, 128, tf.nn.relu), 10)
loss = tf.losses.sparse_softmax_cross_entropy(labels, logits)
train = tf.train.AdamOptimizer().minimize(loss, tf.train.get_or_create_global_step())
sess = tf.Session()
sess.run(tf.global_variables_initializer())
tf.train.start_queue_runners(sess)
while True:
    sess.run(train)
