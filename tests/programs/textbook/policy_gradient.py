"""Picks among slot machines, and gathers gradients before applying them."""
import tensorflow as tf

tf.set_random_seed(25)
preferences = tf.Variable(tf.zeros([1, 4]))
pull = tf.squeeze(tf.multinomial(preferences, 1))
arm, reward = tf.placeholder(tf.int32, []), tf.placeholder(tf.float32, [])
loss = -tf.nn.log_softmax(preferences)[0, arm] * reward
optimizer = tf.train.GradientDescentOptimizer(0.2)
[(gradient, variable)] = optimizer.compute_gradients(loss)
gathered = tf.placeholder(tf.float32, gradient.get_shape())
update = optimizer.apply_gradients([(tf.clip_by_value(gathered, -1, 1), variable)])

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for episode in range(12):
        arms = [sess.run(pull) for _ in range(5)]
        total = sum(sess.run(gradient, {arm: a, reward: [0.1, -0.5, 1.0, 0.2][a]}) for a in arms)
        sess.run(update, {gathered: total})
    print(arms, sess.run(tf.nn.softmax(preferences)))
