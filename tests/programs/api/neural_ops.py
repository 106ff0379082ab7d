"""Activations, losses, normalisation, convolutions and their gradients."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
x, image, wave = (tf.constant(rng.randn(*shape), tf.float32) for shape in [(3, 4), (2, 5, 5, 2), (2, 7, 2)])
kernel, taps = tf.constant(rng.randn(3, 3, 2, 2), tf.float32), tf.constant(rng.randn(3, 2, 4), tf.float32)
classes, chances = tf.constant([0, 3, 1], tf.int64), tf.nn.softmax(x[::-1])
ones = [1, 1, 1, 1]
sess = tf.InteractiveSession()


def digest(tensor):
    value = np.asarray(tf.convert_to_tensor(tensor).eval(), float)
    return "%s %.4f" % (value.shape, value.ravel().dot(np.cos(np.arange(value.size))))


for result in [
        *(getattr(tf.nn, name)(x) for name in "crelu elu leaky_relu log_softmax relu relu6 selu softmax softplus "
                                              "softsign l2_loss l2_normalize".split()),
        tf.nn.softmax(x, axis=0), tf.nn.dropout(x, rate=0.4, seed=1), tf.nn.dropout(x, 0.5, [3, 1], seed=2),
        tf.nn.weighted_cross_entropy_with_logits(chances, x, 2.0), tf.nn.log_poisson_loss(chances, x),
        tf.nn.batch_normalization(x, *tf.nn.moments(x, [0]), 0.5, 2.0, 1e-3),
        tf.nn.relu_layer(x, tf.ones([4, 1]), [1.]),
        tf.nn.fused_batch_norm(image, [1., 2.], [0., 1.])[0], tf.nn.lrn(image), tf.nn.conv1d(wave, taps, 2, "VALID"),
        tf.nn.conv2d(image, kernel, [1, 2, 2, 1], "SAME"), tf.nn.atrous_conv2d(image, kernel, 2, "SAME"),
        tf.nn.convolution(image, kernel, "VALID"), tf.nn.depthwise_conv2d(image, kernel, ones, "VALID"),
        tf.nn.conv2d_transpose(image, kernel, [2, 10, 10, 2], [1, 2, 2, 1]),
        tf.nn.separable_conv2d(image, kernel, tf.ones([1, 1, 4, 3]), ones, "SAME"),
        tf.nn.avg_pool(image, [1, 3, 3, 1], [1, 2, 2, 1], "SAME"), tf.nn.pool(wave, [2], "MAX", "VALID", strides=[2]),
        tf.nn.embedding_lookup([x, -x], [0, 3, 5]), tf.nn.embedding_lookup(x, [1], max_norm=1.0),
        tf.nn.sampled_softmax_loss(x, x[:, 0], classes[:1, None], x[:1], 2, 3, seed=1),
        tf.losses.absolute_difference(chances, x, [[1], [0], [2]]), tf.losses.hinge_loss(tf.round(chances), x),
        tf.losses.huber_loss(chances, x, reduction=tf.losses.Reduction.NONE),
        tf.losses.log_loss(chances, tf.sigmoid(x)),
        tf.losses.cosine_distance(chances, x, axis=1), tf.losses.softmax_cross_entropy(chances, x, label_smoothing=0.2),
        tf.losses.sparse_softmax_cross_entropy(classes, x, reduction=tf.losses.Reduction.SUM),
        tf.contrib.layers.l1_l2_regularizer(0.1, 0.2)(x), tf.norm(x, 1, axis=1), tf.qr(x[:, :3])[1] ** 2]:
    weighted = result * np.cos(np.arange(result.eval().size)).reshape(result.eval().shape)
    gradients = [g for g in tf.gradients(weighted, [x, image, wave, kernel, taps]) if g is not None]
    print(result.shape, digest(result), *map(digest, gradients))
