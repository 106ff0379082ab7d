"""The gradient of a large convolution for an input with few channels, against the same in float64."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
with tf.Session() as sess:
    for images, size, stride, padding in [((20, 28, 28, 1), (5, 5), (1, 1), "SAME"),
                                          ((2, 70, 45, 3), (3, 4), (2, 3), "SAME"),
                                          ((1, 9, 1100, 2), (2, 7), (1, 1), "VALID"),
                                          ((30, 31, 3, 4), (1, 9), (4, 1), "SAME")]:
        x, w = rng.randn(*images), rng.randn(*size, images[3], 8)
        slopes = []
        for dtype in tf.float32, tf.float64:
            source = tf.constant(x, dtype)
            y = tf.nn.conv2d(source, tf.constant(w, dtype), [1, *stride, 1], padding)
            slopes.append(sess.run(tf.gradients(tf.nn.l2_loss(y), source)[0]))
        print(np.allclose(*slopes, atol=1e-2), np.abs(slopes[0]).mean(), slopes[0][-1, 0, -1, 0])
