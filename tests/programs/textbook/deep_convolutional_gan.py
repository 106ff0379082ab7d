"""Transposed convolutions and batch normalisation make small pictures."""
import tensorflow as tf

tf.set_random_seed(10)
training = tf.placeholder_with_default(True, [])
z = tf.random_normal([4, 6])
x = tf.reshape(tf.layers.dense(z, 2 * 2 * 8), [-1, 2, 2, 8])
x = tf.nn.relu(tf.layers.batch_normalization(x, training=training, momentum=0.9))
x = tf.layers.conv2d_transpose(x, 4, 3, strides=2, padding="same", use_bias=False)
x = tf.nn.relu(tf.layers.batch_normalization(x, training=training))
pictures = tf.layers.conv2d_transpose(x, 1, [2, 2], (2, 2), activation=tf.tanh)
verdict = tf.layers.dense(tf.layers.flatten(tf.layers.conv2d(pictures, 3, 3, 2, activation=tf.nn.leaky_relu)), 1)
loss = tf.losses.sigmoid_cross_entropy(tf.ones_like(verdict), verdict, label_smoothing=0.1)
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(4):
        sess.run(step)
        print(pictures.shape, sess.run(loss, {training: False}))
    for variable in tf.global_variables():
        if "moving" in variable.name:
            print(variable.name, sess.run(variable)[:3])
