"""tf.layers and slim: their nodes, variables, collections and numbers, and what they refuse."""
import copy
import zlib

import numpy as np
import tensorflow as tf

layers, slim = tf.layers, tf.contrib.slim


def data(*shape):
    value = np.sin(np.arange(np.prod(shape)) * 1.7).reshape(shape).astype(np.float32)
    return tf.placeholder_with_default(value, [None, *shape[1:]])


def show(title, build):
    """The checksum stands for the names and types of all nodes, and the last number for the next seed."""
    with tf.Graph().as_default() as graph, tf.Session() as sess:
        tf.set_random_seed(1)
        try:
            outputs = build()
        except (TypeError, ValueError) as error:
            print(title, type(error).__name__)
            return
        nodes = sorted(op.name + " " + op.type for op in graph.get_operations())
        later = tf.random_uniform([])
        print(title, outputs.shape, len(nodes), zlib.crc32(" ".join(nodes).encode()))
        print(" ", *(key + " " + str(len(tf.get_collection(key)))
                     for key in ("trainable_variables", "model_variables", "update_ops", "regularization_losses")))
        sess.run(tf.global_variables_initializer())
        result = sess.run(outputs)
        sess.run(tf.get_collection("update_ops") + tf.get_collection("mine"))
        print(" ", np.abs(result).sum(), *(np.abs(value).sum() for value in sess.run(tf.global_variables())),
              sess.run(later))


def penalty(weights):
    return tf.reduce_sum(weights * weights)


def flag(value):
    return tf.placeholder_with_default(value, [])


def jitter(shape):
    return tf.random_uniform(shape[-1:], 0.5, 1.5), tf.random_uniform(shape[-1:])


def called_again(layer, first, second):
    layer(first)
    return layer(second)


class Scaling(layers.Layer):
    def build(self, input_shape):
        self.factor = self.add_variable("factor", input_shape[-1:], regularizer=penalty)
        self.calls = self.add_weight("calls", None, tf.int32, trainable=False)

    def call(self, inputs, scope=None):
        self.add_update(tf.assign_add(self.calls, len(scope.name)))
        return inputs * self.factor


show("dense", lambda: layers.dense(data(2, 3, 2), 4, "selu", kernel_regularizer=penalty, activity_regularizer=penalty))
for name in "ones", "uniform", "he_normal", "TruncatedNormal", "unheard_of":
    show(name, lambda: layers.dense(data(2, 3), 2, kernel_initializer=name))
show("integers", lambda: layers.dense(tf.ones([2, 3], tf.int32), 2))
show("vector", lambda: layers.dense(data(3), 2))
show("other depth", lambda: called_again(layers.Dense(2), data(2, 3), data(2, 4)))
show("own layer", lambda: called_again(Scaling(), data(2, 3), data(2, 3)))
show("copy", lambda: copy.deepcopy(layers.Dense(2, kernel_initializer=tf.ones_initializer()))(data(2, 3)))
show("unknown option", lambda: layers.Dense(2, colour="red"))
show("dropout", lambda: layers.dropout(data(4, 3), 0.3, training=flag(True)))
show("flatten", lambda: layers.flatten(data(2, 3, 2), data_format="channels_first"))
show("bad format", lambda: layers.conv2d(data(1, 4, 4, 1), 2, 2, data_format="NCHW"))
show("dilated", lambda: called_again(layers.Conv2D(2, 2, padding="same", dilation_rate=2), *[data(1, 5, 5, 1)] * 2))
show("causal", lambda: layers.conv1d(data(2, 5, 2), 3, 3, padding="causal"))
show("transposed", lambda: layers.conv2d_transpose(data(2, 3, 3, 2), 3, 3, 2))
show("separable", lambda: layers.separable_conv2d(data(2, 5, 5, 2), 3, 2, depth_multiplier=2))
show("pooling", lambda: layers.average_pooling1d(data(2, 5, 2), 3, 1, "same"))

for training in lambda: True, lambda: flag(False):
    for shape in (4, 3), (4, 2, 2, 3):
        for options in ({}, {"trainable": False}, {"virtual_batch_size": 2}, {"adjustment": jitter},
                        {"renorm": True, "renorm_clipping": {"rmax": 1.1, "dmax": 0.2}}):
            show("batch norm " + " ".join(sorted(options)),
                 lambda: layers.batch_normalization(data(*shape), momentum=0.6, training=training(), **options))
        for options in ({}, {"updates_collections": None}, {"updates_collections": "mine", "fused": False},
                        {"batch_weights": [1.0, 2.0, 0.0, 1.0]}):
            show("slim batch norm " + " ".join(sorted(options)),
                 lambda: slim.batch_norm(data(*shape), 0.6, is_training=training(), **options))
show("axis out of range", lambda: layers.batch_normalization(data(4, 3), 2))

show("slim dense", lambda: slim.fully_connected(data(2, 3), 4, normalizer_fn=slim.batch_norm,
                                                weights_regularizer=penalty))
show("slim rank", lambda: slim.conv2d(data(2, 4, 2), 3, 3))
show("slim stack", lambda: slim.stack(data(2, 3), slim.linear, [2, 3]))
show("slim softmax", lambda: slim.softmax(data(2, 3, 2)))
show("layer norm", lambda: slim.layer_norm(data(2, 3, 2), begin_norm_axis=-1))
show("unique ids", lambda: tf.contrib.layers.embed_sequence([[1, 2, 1]], 4, 2, unique=True))
show("not for arg_scope", lambda: slim.arg_scope([tf.nn.relu]).__enter__())
