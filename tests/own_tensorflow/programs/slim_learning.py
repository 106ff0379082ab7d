"""slim's training loop runs a Supervisor, with its threads, its saver and its summaries."""
import tensorflow as tf

slim = tf.contrib.slim
x = tf.train.batch([tf.constant([1.0, 2.0])], 4)
guess = slim.fully_connected(x, 1, None, weights_initializer=tf.zeros_initializer())
loss = tf.losses.mean_squared_error(tf.ones([4, 1]), guess)
tf.summary.scalar("loss", loss)
step = slim.learning.create_train_op(loss, tf.train.GradientDescentOptimizer(0.05))
print("%.5f" % slim.learning.train(step, "logs", number_of_steps=5))
print(tf.train.load_variable("logs", "global_step"))
