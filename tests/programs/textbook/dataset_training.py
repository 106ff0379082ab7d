"""One iterator serves a shuffled training set and a test set."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(31)
rng = np.random.RandomState(31)
x = rng.randn(40, 3).astype(np.float32)
y = x.dot([[1.], [-2.], [0.5]]).astype(np.float32)

train = tf.data.Dataset.from_tensor_slices((x[:30], y[:30])).shuffle(30).map(lambda a, b: (2 * a, b)).batch(8)
test = tf.data.Dataset.from_tensor_slices((2 * x[30:], y[30:])).batch(10)
iterator = tf.data.Iterator.from_structure(train.output_types, train.output_shapes)
features, labels = iterator.get_next()
loss = tf.losses.absolute_difference(labels, tf.layers.dense(features, 1))
step = tf.train.GradientDescentOptimizer(0.05).minimize(loss)
use_train, use_test = iterator.make_initializer(train), iterator.make_initializer(test)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for epoch in range(4):
        sess.run(use_train)
        batches = 0
        while True:
            try:
                sess.run(step)
                batches += 1
            except tf.errors.OutOfRangeError:
                break
        sess.run(use_test)
        print(epoch, batches, sess.run(loss))
