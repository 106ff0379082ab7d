"""The nodes, values and refusals of tf.nn, tf.losses and tf.metrics, at the edges of what they take."""
import numpy as np
import tensorflow as tf

nn, losses, metrics = tf.nn, tf.losses, tf.metrics
feeds = {}


def wave(*shape, dtype=np.float32):
    return tf.constant(np.sin(1.7 * np.arange(np.prod(shape)) + len(shape)).reshape(shape).astype(dtype))


def fed(value, shape=None):
    """A placeholder of unknown rank, unless a shape is given."""
    placeholder = tf.placeholder(tf.float32 if np.asarray(value).dtype.kind == "f" else tf.int32, shape)
    feeds[placeholder] = value
    return placeholder


def show(label, build):
    """Prints the count of nodes too, since it seeds later random ops."""
    feeds.clear()
    stage = "build"
    with tf.Graph().as_default() as graph, tf.Session() as sess:
        try:
            tf.set_random_seed(1)
            result = build()
            print(label, result.name, result.dtype.name, result.shape, len(graph.get_operations()))
            stage = "run"
            sess.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
            values = np.ravel(sess.run(result, feeds)).astype(float)
            print(" ", values.size, *values[:6].round(5), np.dot(values, np.cos(np.arange(values.size))).round(5))
        except Exception as error:
            print(label, stage, type(error).__name__)


def slope(function, x, order=1):
    y = function(x)
    for _ in range(order):
        y, = tf.gradients(y, x, y)
    return y


def images(size=5):
    return wave(1, size, size, 2)


def filters():
    return wave(2, 2, 2, 2)


ONES = [1, 1, 1, 1]
NAN = float("nan")

# Dilated windows move pixels into the batch.
show("atrous", lambda: nn.atrous_conv2d(images(), wave(3, 3, 2, 1), 2, "SAME"))
show("two rates", lambda: nn.convolution(images(7), filters(), "VALID", dilations=[2, 3]))
show("unknown sizes", lambda: nn.convolution(fed(np.ones([1, 5, 4, 2]), [None] * 4), filters(), "SAME", 1, 2))
show("one axis", lambda: nn.convolution(wave(1, 7, 2), wave(3, 2, 1), "SAME", dilation_rate=[3]))
show("depthwise", lambda: nn.depthwise_conv2d(images(), filters(), ONES, "SAME", [2, 2]))
show("its gradient", lambda: slope(lambda x: nn.depthwise_conv2d(x, filters(), ONES, "SAME", [2, 2]), images()))
show("native", lambda: nn.depthwise_conv2d_native(images(), filters(), ONES, "VALID", dilations=[1, 2, 2, 1]))
show("separable", lambda: nn.separable_conv2d(images(), filters(), wave(1, 1, 4, 3), ONES, "SAME", [2, 2]))
show("pool", lambda: nn.pool(images(7), [2, 3], "AVG", "VALID", [2, 2]))
show("stride and rate", lambda: nn.convolution(images(), filters(), "SAME", 2, 2))

# Other windows.
show("format", lambda: nn.conv2d(images(), filters(), 1, "SAME", data_format="NWC"))
show("flat padding", lambda: nn.conv2d(images(), filters(), 1, [0, 0, 1, 1, 1, 1, 0, 0]))
show("three dilations", lambda: nn.conv2d(images(), filters(), 1, "SAME", dilations=[1, 1, 1]))
show("batch stride", lambda: nn.conv2d(images(), filters(), [2, 1, 1, 1], "SAME"))
show("groups", lambda: nn.conv2d(wave(1, 3, 3, 4), filters(), 1, "SAME"))
show("large filter", lambda: nn.conv2d(fed(np.ones([1, 1, 1, 2])), filters(), 1, "VALID"))
show("uneven strides", lambda: nn.depthwise_conv2d(images(), filters(), [1, 1, 2, 1], "SAME"))
show("channels", lambda: nn.max_pool(wave(1, 2, 2, 4), [1, 1, 1, 2], [1, 1, 1, 2], "VALID"))
show("mean of channels", lambda: nn.avg_pool(wave(1, 2, 2, 4), [1, 1, 1, 2], [1, 1, 1, 2], "VALID"))
show("sequence", lambda: nn.max_pool1d(wave(1, 4, 1), 2, 2, "SAME"))
show("long stride", lambda: nn.pool(wave(1, 7, 2), [2], "MAX", "SAME", strides=[3]))
show("pooling gradient", lambda: slope(lambda x: nn.avg_pool(x, 2, 1, "SAME"), images(), 2))

# Activations and classes.
show("steep leak", lambda: nn.leaky_relu([-2.0, 3.0], 2.0))
show("tensor leak", lambda: nn.leaky_relu([-2.0, 3.0], tf.constant(0.1)))
show("NaN upstream", lambda: tf.is_nan(tf.raw_ops.ReluGrad(gradients=[NAN, 1.0], features=[-1.0, -1.0])))
show("second slope", lambda: slope(nn.relu, wave(4), 2))
show("tensor axis", lambda: nn.softmax(wave(2, 3, 2), fed(-2, [])))
show("no such axis", lambda: nn.softmax(wave(2, 3), 2))
show("bias format", lambda: nn.bias_add(wave(2, 3), wave(3), "NCHW"))
show("unsorted", lambda: nn.top_k(wave(1, 11), 7, sorted=False).indices)
show("top gradient", lambda: slope(lambda x: nn.top_k(x, 2).values, wave(2, 4)))
show("noise shape", lambda: nn.dropout(wave(3, 4), 0.7, [1, None]))
with tf.Graph().as_default():
    tf.set_random_seed(1)
    print("after swish", tf.Session().run([nn.swish(wave(1)), tf.random_uniform([])])[1])

# Cross entropies and normalisation.
show("half", lambda: nn.softmax_cross_entropy_with_logits_v2([0, 1], tf.constant([0, 0], tf.float16)))
show("class axis", lambda: nn.softmax_cross_entropy_with_logits(labels=wave(2, 3), logits=wave(2, 3), dim=0))
show("sparse twice", lambda: slope(
    lambda x: nn.sparse_softmax_cross_entropy_with_logits(labels=[0, 1], logits=x), wave(2, 3), 2))
show("class weights", lambda: nn.weighted_cross_entropy_with_logits(wave(2, 2), wave(2, 2), np.array([1.0, 3.0])))
show("half moments", lambda: nn.moments(tf.constant([60000, 60000], tf.float16), [0])[0])
show("mixed norm", lambda: nn.batch_normalization(tf.constant([1, 3], tf.float16), wave(2), 4.0, None, None, 0.0))
show("needless statistics", lambda: nn.fused_batch_norm(images(), wave(2), wave(2), wave(2), wave(2)))
show("double norm", lambda: nn.fused_batch_norm(wave(1, 1, 1, 2, dtype=np.float64), wave(2), wave(2)))

# Embeddings.
show("tuple", lambda: nn.embedding_lookup((wave(2), -wave(2)), [1]))
show("runs", lambda: nn.embedding_lookup([fed(np.eye(3, 2)), wave(2, 2)], [1, 4, 0, 3], "div"))
show("strategy", lambda: nn.embedding_lookup([wave(3, 2), wave(2, 2)], [1], "rows"))
show("sampled", lambda: nn.nce_loss([wave(5, 2), wave(4, 2)], [wave(5), wave(4)], tf.constant([[1], [3]]), wave(2, 2),
                                    4, 9, partition_strategy="div"))

# Losses.
show("unknown weights", lambda: losses.compute_weighted_loss(wave(2, 3), fed([[1.0], [0.0]])))
show("misfit weights", lambda: losses.compute_weighted_loss(wave(2, 3), fed([1.0, 0.0, 2.0])))
show("unknown ranks", lambda: losses.sparse_softmax_cross_entropy(fed([[0], [1]]), fed(np.eye(2)), fed([[1.0], [2.0]])))
show("no axis", lambda: losses.cosine_distance(wave(2, 3), wave(2, 3)))
show("reduction", lambda: losses.mean_squared_error(wave(2), wave(2), reduction=None))

# Metrics.
LABELS, SCORES = [0, 1, 1, 0], [0.1, 0.8, 0.4, 0.5]
show("short weights", lambda: metrics.mean(wave(2, 3), fed([1.0, 2.0]))[1])
show("weighted recall", lambda: metrics.recall(LABELS, [1, 1, 0, 0], [1.0, 2.0, 3.0, 4.0])[1])
for curve in "ROC", "PR":
    for method in "trapezoidal", "careful_interpolation", "minoring", "majoring", "other":
        show(method, lambda: metrics.auc(LABELS, tf.constant(SCORES), None, 4, curve=curve, summation_method=method)[1])
show("thresholds", lambda: metrics.auc(LABELS, tf.constant(SCORES), thresholds=[0.6, 0.3])[1])
show("no probability", lambda: metrics.auc(LABELS, 2 * tf.constant(SCORES))[1])
show("overlap", lambda: metrics.mean_iou(tf.constant(LABELS), tf.constant([0, 1, 2, 2]), 3)[1])
show("per class", lambda: metrics.mean_per_class_accuracy(tf.constant(LABELS), tf.constant([0, 1, 2, 2]), 3)[1])
show("confusions", lambda: tf.confusion_matrix(fed(LABELS), fed([0, 1, 2, 2]), weights=[1, 2, 3, 4]))
show("one weight", lambda: tf.confusion_matrix(LABELS, LABELS, weights=2))
