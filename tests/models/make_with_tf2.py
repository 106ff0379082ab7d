"""Writes the files in `tf2`, with what TensorFlow 2.19 computes from them. See docs/testing.md."""
import pathlib
import shutil

import keras
import numpy as np
import tensorflow as tf
from keras import layers
from tensorflow.python.saved_model import fingerprinting_utils

from cases import Cases

FOLDER = pathlib.Path(__file__).parent / "tf2"
RANDOM = np.random.RandomState(0)
raw = tf.raw_ops


def reals(*shape):
    return RANDOM.uniform(-1, 1, shape).astype("f")


def later_ops():
    """The results of ops and attributes that TensorFlow 1.14 lacks."""
    images, four = reals(2, 5, 6, 4), reals(4) + 2
    border = [0, 0, 1, 0, 1, 1, 0, 0]
    for training in (True, False):
        yield from raw.FusedBatchNormV3(x=images, scale=four, offset=reals(4), mean=reals(4), variance=four,
                                        exponential_avg_factor=0.25, is_training=training)[:3]
    yield tf.nn.conv2d(images, reals(3, 2, 2, 6), 1, "SAME")
    yield raw.Conv2D(input=images, filter=reals(2, 2, 4, 3), strides=[1, 2, 1, 1], padding="EXPLICIT",
                     explicit_paddings=border)
    yield raw.DepthwiseConv2dNative(input=images, filter=reals(2, 2, 4, 2), strides=[1] * 4, padding="EXPLICIT",
                                    explicit_paddings=border)
    yield raw.MaxPool(input=images - 2, ksize=[1, 2, 2, 1], strides=[1] * 4, padding="EXPLICIT",
                      explicit_paddings=border)
    yield tf.gather(images, [[0, 2], [4, 1]], batch_dims=1)
    for equation in ("abcd,de->abce", "abcd,ed->ea", "...d,de->e...", "abcd,dd->b"):
        yield raw.Einsum(inputs=[images, reals(4, 4)], equation=equation)
    yield raw.Einsum(inputs=[reals(1, 3, 2), reals(4, 2, 5)], equation="...ij,...jk->...ik")
    for align in ("RIGHT_LEFT", "LEFT_RIGHT", "LEFT_LEFT", "RIGHT_RIGHT"):
        band = tf.linalg.diag_part(reals(2, 3, 4), k=(-1, 2), padding_value=9, align=align)
        yield band
        yield tf.linalg.diag(band, k=(-1, 2), num_rows=3, num_cols=4, padding_value=7, align=align)
        yield tf.linalg.set_diag(reals(2, 3, 4), band, k=(-1, 2), align=align)
    yield tf.signal.rfft(reals(2, 7).astype("d"), [10])
    seed = [3, 4]
    yield tf.random.stateless_uniform([2, 3], seed)
    yield tf.random.stateless_uniform([5], seed, dtype=tf.float64)
    yield tf.random.stateless_uniform([5], seed, 2, 90, tf.int32)
    yield tf.random.stateless_uniform([5], seed, None, None, tf.int64)
    yield tf.random.stateless_normal([7], seed)
    yield tf.random.stateless_truncated_normal([7], seed)
    yield tf.random.stateless_categorical(reals(2, 5), 6, seed)
    for other in (reals(3), reals(1)):
        yield raw.Equal(x=four, y=other, incompatible_shape_error=False)
        yield raw.NotEqual(x=four, y=other, incompatible_shape_error=False)
    corners = RANDOM.uniform(0, 0.5, (9, 2)).astype("f")
    yield from raw.NonMaxSuppressionV5(boxes=np.hstack([corners, corners + 0.4]), scores=reals(9), max_output_size=8,
                                       iou_threshold=0.3, score_threshold=-0.5, soft_nms_sigma=0.0,
                                       pad_to_max_output_size=True)
    codes = tf.constant(RANDOM.randint(-127, 127, (2, 3)), tf.qint8)
    yield raw.Dequantize(input=codes, min_range=[-1, -2, -3.0], max_range=[1, 4, 2.0], mode="SCALED", axis=1,
                         narrow_range=True)
    yield raw.Dequantize(input=tf.constant(np.int32([2 ** 31 - 1]), tf.qint32), min_range=-1.3, max_range=2.9)


class Flow(tf.Module):
    """Cases, loops within loops, a branch with state, and tensor lists."""

    def __init__(self):
        self.weights = tf.Variable([1.0, 2.0, 3.0])
        self.count = tf.Variable(0, trainable=False)

    @tf.function(input_signature=[tf.TensorSpec([None, 3], name="x")])
    def serve(self, x):
        a = tf.switch_case(tf.shape(x)[0], [lambda: x + 1, lambda: x * 2, lambda: x * self.weights])
        b = tf.switch_case(tf.shape(x)[0] + 7, [lambda: x + 1, lambda: x * 7])
        rows = tf.TensorArray(tf.float32, 0, dynamic_size=True)
        for i in tf.range(4):
            for j in tf.range(i):
                self.count.assign_add(1)
                if j % 2 == 0:
                    a += self.weights
            rows = rows.write(i, a + tf.cast(self.count, tf.float32))
        return {"joined": rows.concat(), "scanned": tf.scan(tf.add, tf.map_fn(tf.cumsum, b)), "stacked": rows.stack()}


def attention():
    words = keras.Input((6,), dtype="int32", name="x")
    state = layers.Embedding(10, 4, mask_zero=True)(words)
    state = layers.LayerNormalization()(state + layers.MultiHeadAttention(2, 3)(state, state, use_causal_mask=True))
    state = layers.GRU(3, dropout=0.2)(state)
    return keras.Model(words, layers.Dense(2, activation="softmax")(state))


def audio():
    return keras.Sequential([
        keras.Input((300,), name="x"), layers.MelSpectrogram(64, 32, num_mel_bins=6), layers.Reshape((6, -1, 1)),
        layers.Conv2D(4, 3), layers.BatchNormalization(), layers.Conv2D(2, 1, groups=2), layers.Flatten()])


def trace_log():
    function = tf.function(lambda x: tf.nn.relu(x @ tf.ones([3, 2])))
    writer = tf.summary.create_file_writer(str(FOLDER / "trace_log"))
    tf.summary.trace_on(graph=True)
    function(reals(2, 3))
    with writer.as_default():
        tf.summary.trace_export("model", step=0)
    writer.close()
    next((FOLDER / "trace_log").iterdir()).rename(FOLDER / "trace_log/events.out.tfevents")


def main():
    # A fingerprint is optional, and conda-forge's build crashes as it writes one.
    fingerprinting_utils.write_fingerprint = lambda folder: None
    keras.utils.set_random_seed(1)
    cases = Cases(FOLDER)
    with tf.Graph().as_default():
        cases.add_graph("later_ops", list(later_ops()))

    flow, x = Flow(), reals(2, 3)
    tf.saved_model.save(flow, FOLDER / "flow", signatures=flow.serve)
    results = flow.serve(x)
    cases.add("flow", ["--signature", "serving_default"], [results[key] for key in sorted(results)], x, 3)
    for name, model, x in (("attention", attention(), RANDOM.randint(0, 10, (2, 6)).astype("i")),
                           ("audio", audio(), reals(2, 300))):
        model.export(FOLDER / name, verbose=False)
        cases.add(name, ["--signature", "serving_default"], [model(x)], x,
                  sum(int(np.prod(weight.shape)) for weight in model.trainable_weights))
    trace_log()
    for folder in list(FOLDER.glob("*/assets")):
        shutil.rmtree(folder)


main()
