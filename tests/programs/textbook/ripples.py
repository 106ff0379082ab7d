"""A wave equation on a grid, and the Mandelbrot set."""
import numpy as np
import tensorflow as tf

laplace = tf.constant([[0.5, 1.0, 0.5], [1.0, -6., 1.0], [0.5, 1.0, 0.5]])[..., tf.newaxis, tf.newaxis]
drop = np.zeros([9, 9], np.float32)
drop[4, 4] = 1
height, speed = tf.Variable(drop), tf.Variable(tf.zeros_like(drop))
curvature = tf.nn.depthwise_conv2d(height[None, :, :, None], laplace, [1, 1, 1, 1], padding="SAME")[0, :, :, 0]
changes = tf.tuple([height + 0.1 * speed, speed + 0.1 * (curvature - 0.04 * speed)])
advance = tf.group(height.assign(changes[0]), speed.assign(changes[1]))

im, re = np.mgrid[-1.1:1.2:0.55, -2:1:0.37]
c = tf.constant((re + 1j * im).astype(np.complex64))
z, ages = tf.Variable(c), tf.Variable(tf.zeros_like(c, tf.float32))
next_z = z * z + c
iterate = tf.group(z.assign(next_z), ages.assign_add(tf.cast(tf.abs(next_z) < 4, tf.float32)))

with tf.Session():
    tf.global_variables_initializer().run()
    for _ in range(12):
        advance.run()
        iterate.run()
    print(height.eval()[4], ages.eval().astype(int), sep="\n")
