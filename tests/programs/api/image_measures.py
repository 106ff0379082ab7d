"""Colour spaces, edges, similarity, rarer convolutions and moments, and stateless draws."""
import numpy as np
import tensorflow as tf


def show(label, *results):
    print(label, [(each.shape.as_list(), float(np.sum(value * np.cos(np.arange(value.size)).reshape(value.shape))))
                  for each, value in zip(results, sess.run(results))])


def reals(*shape):
    return tf.constant(random.rand(*shape), tf.float32)


random, sess = np.random.RandomState(3), tf.Session()
images, others = reals(2, 12, 13, 3), reals(2, 12, 13, 3)
for name in "rgb_to_yuv yuv_to_rgb rgb_to_yiq yiq_to_rgb sobel_edges".split():
    show(name, getattr(tf.image, name)(images))
show("gradients", *tf.image.image_gradients(images))
print(sess.run([tf.image.ssim(images, others, 1.), tf.image.ssim(tf.cast(images[0] * 255, tf.uint8),
                                                                 tf.cast(images[0] * 200, tf.uint8), 255)]))
show("atrous", tf.nn.atrous_conv2d_transpose(images, reals(3, 3, 1, 3), [2, 12, 13, 1], 2, "SAME"))
show("conv1d", tf.nn.conv1d_transpose(images[:, 0], reals(3, 2, 3), [2, 26, 2], 2))
show("moments", *tf.nn.weighted_moments(images, [0, 1], reals(12, 1, 1)))
print(sess.run([tf.random.stateless_normal([2], [1, 2], 5.), tf.random.stateless_truncated_normal([2], [1, 2]),
                tf.random.stateless_uniform([2], [1, 2], 2, 3),
                tf.random.stateless_uniform([3], [4, 2], 0, 9, tf.int32)]))
cell = tf.contrib.rnn.InputProjectionWrapper(tf.nn.rnn_cell.BasicRNNCell(2), 4)
cell(images[:, 0, 0], cell.zero_state(2, tf.float32))
print([(variable.op.name, variable.shape.as_list()) for variable in tf.global_variables()])
