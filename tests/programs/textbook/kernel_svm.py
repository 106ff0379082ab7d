"""A support vector machine with a Gaussian kernel, in its dual form."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(5)
rng = np.random.RandomState(5)
points = rng.randn(30, 2)
signs = np.where((points ** 2).sum(1) < 1.2, 1., -1.).reshape(-1, 1)

x, y = tf.placeholder(shape=[None, 2], dtype=tf.float32), tf.placeholder(shape=[None, 1], dtype=tf.float32)
b = tf.Variable(tf.random_normal(shape=[1, 30]))
norms = tf.reshape(tf.reduce_sum(tf.square(x), 1), [-1, 1])
kernel = tf.exp(-5.0 * tf.abs(norms - 2. * tf.matmul(x, tf.transpose(x)) + tf.transpose(norms)))
pairs = tf.matmul(tf.transpose(b), b) * tf.matmul(y, tf.transpose(y))
loss = tf.negative(tf.reduce_sum(b) - tf.reduce_sum(kernel * pairs))
output = tf.matmul(tf.transpose(y) * b, kernel)
prediction = tf.sign(output - tf.reduce_mean(output))
step = tf.train.GradientDescentOptimizer(0.02).minimize(loss)

sess = tf.Session()
sess.run(tf.global_variables_initializer())
for i in range(100):
    sess.run(step, {x: points, y: signs})
print(sess.run(loss, {x: points, y: signs}), (sess.run(prediction, {x: points, y: signs}) == signs.T).sum())
