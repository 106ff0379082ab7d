"""A network and its lagging copy learn to walk down a corridor."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(24)
rng = np.random.RandomState(24)


def network(name, states):
    with tf.variable_scope(name) as scope:
        return tf.layers.dense(tf.layers.dense(tf.one_hot(states, 5), 8, tf.nn.relu), 2), scope.trainable_variables()


state, action, after = (tf.placeholder(tf.int32, [None]) for _ in range(3))
values, online = network("online", state)
later, lagging = network("target", after)
arrived = tf.to_float(tf.equal(after, 4))
goal = tf.stop_gradient(arrived + 0.8 * (1 - arrived) * tf.reduce_max(later, axis=1))
chosen = tf.gather_nd(values, tf.stack([tf.range(tf.shape(action)[0]), action], axis=1))
step = tf.train.AdamOptimizer(0.02).minimize(tf.reduce_mean(tf.squared_difference(goal, chosen)))
copy = [old.assign(new) for old, new in zip(lagging, online)]

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(120):
        if i % 20 == 0:
            sess.run(copy)
        s, a = rng.randint(4, size=16), rng.randint(2, size=16)
        sess.run(step, {state: s, action: a, after: np.maximum(s + 2 * a - 1, 0)})
    print(sess.run(values, {state: range(4)}).round(2))
