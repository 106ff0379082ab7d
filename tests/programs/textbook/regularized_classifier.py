"""Weight decay, a falling rate and moving averages, all at once."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(6)
rng = np.random.RandomState(6)
labels = rng.randint(4, size=200)
data = rng.randn(4, 10)[labels] + rng.randn(200, 10)


def inference(x, regularizer):
    for name, width in ("layer1", 16), ("layer2", 4):
        with tf.variable_scope(name):
            w = tf.get_variable("weights", [x.shape[1], width], initializer=tf.truncated_normal_initializer(stddev=0.1))
            tf.add_to_collection("losses", regularizer(w))
            x = tf.matmul(x, w) + tf.get_variable("biases", [width], initializer=tf.constant_initializer(0.0))
            x = tf.nn.relu(x) if width > 4 else x
    return x


x, y = tf.placeholder(tf.float32, [None, 10]), tf.placeholder(tf.int64, [None])
logits = inference(x, tf.contrib.layers.l2_regularizer(0.001))
global_step = tf.Variable(0, trainable=False)
averages = tf.train.ExponentialMovingAverage(0.99, global_step)
loss = tf.reduce_mean(tf.nn.sparse_softmax_cross_entropy_with_logits(logits=logits, labels=y))
loss += tf.add_n(tf.get_collection("losses"))
rate = tf.train.exponential_decay(0.5, global_step, 10, 0.9, staircase=True)
with tf.control_dependencies([tf.train.GradientDescentOptimizer(rate).minimize(loss, global_step)]):
    train = tf.group(averages.apply(tf.trainable_variables()))

with tf.Session() as sess:
    tf.global_variables_initializer().run()
    for i in range(40):
        sess.run(train, {x: data, y: labels})
    print(sess.run([loss, rate, global_step], {x: data, y: labels}))
    print(tf.nn.in_top_k(logits, y, 1).eval({x: data, y: labels}).sum())
    print(sorted(averages.variables_to_restore()))
