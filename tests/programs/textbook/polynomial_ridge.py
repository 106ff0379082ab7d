"""A polynomial built term by term, with a penalty on its weights."""
import numpy as np
import tensorflow as tf

tf.set_random_seed(1)
xs = np.linspace(-2, 2, 40).astype(np.float32)
X, Y = tf.placeholder(tf.float32), tf.placeholder(tf.float32)
prediction = tf.Variable(tf.random_normal([1]), name="bias")
for power in range(1, 4):
    weight = tf.Variable(tf.random_normal([1]), name="weight_%d" % power)
    tf.add_to_collection("penalties", tf.nn.l2_loss(weight))
    prediction = tf.add(tf.multiply(tf.pow(X, power), weight), prediction)
cost = tf.reduce_mean(tf.squared_difference(prediction, Y)) + 0.01 * tf.add_n(tf.get_collection("penalties"))
step = tf.train.MomentumOptimizer(0.01, 0.9, use_nesterov=True).minimize(cost)

sess = tf.InteractiveSession()
tf.global_variables_initializer().run()
for i in range(101):
    step.run({X: xs, Y: np.sin(xs)})
    if i % 25 == 0:
        print(i, cost.eval({X: xs, Y: np.sin(xs)}))
for variable in tf.trainable_variables():
    print(variable.name, variable.eval())
