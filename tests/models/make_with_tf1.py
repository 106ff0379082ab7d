"""Writes the files in `tf1`, with what TensorFlow 1.14 computes from them. See docs/testing.md."""
import os
import pathlib

import numpy as np
import tensorflow as tf

from cases import Cases

FOLDER = pathlib.Path(__file__).resolve().parent / "tf1"
RANDOM = np.random.RandomState(0)
raw = tf.raw_ops


def reals(*shape):
    return RANDOM.uniform(-1, 1, shape).astype("f")


def signal_ops():
    waves = tf.complex(reals(2, 3, 6), reals(2, 3, 6))
    for transform in ("fft", "ifft", "fft2d", "ifft2d", "fft3d", "ifft3d", "irfft", "irfft2d"):
        yield getattr(tf.signal, transform)(waves)
    for length in (5, 7, 12):
        yield tf.signal.rfft(reals(2, 7), [length])
        yield tf.signal.irfft(waves, [length])
    yield tf.signal.rfft2d(reals(2, 5, 4), [4, 6])
    yield tf.signal.rfft3d(reals(2, 3, 4))
    with tf.Graph().as_default(), tf.Session() as session:
        wav = session.run(tf.audio.encode_wav(reals(400, 2), 16000))
    yield raw.DecodeWav(contents=wav, desired_channels=3, desired_samples=410)[0][390:]
    sound, rate = raw.DecodeWav(contents=wav, desired_channels=1)
    yield raw.AudioSpectrogram(input=sound, window_size=30, stride=100)
    powers = raw.AudioSpectrogram(input=sound, window_size=200, stride=90, magnitude_squared=True)
    yield raw.Mfcc(spectrogram=powers, sample_rate=rate)
    yield raw.Mfcc(spectrogram=powers, sample_rate=rate, filterbank_channel_count=12, dct_coefficient_count=7,
                   lower_frequency_limit=300, upper_frequency_limit=7000)


def quantization_ops():
    # In 1.14 the top codes of qint32 overflow an int, which 2.19 has mended. They are among its cases.
    for dtype, low, high in ((tf.quint8, 0, 255), (tf.qint8, -128, 127), (tf.quint16, 0, 65535),
                             (tf.qint16, -32768, 32767), (tf.qint32, -2 ** 31, 2 ** 31 - 128)):
        codes = tf.constant([(code,) for code in (low, high, *RANDOM.randint(low, high, 4))], dtype)
        for mode in ("MIN_COMBINED", "MIN_FIRST", "SCALED"):
            yield tf.dequantize(codes, -1.3, 2.9, mode)
    yield tf.fake_quant_with_min_max_args(reals(9), -0.7, 0.9, num_bits=3)
    yield tf.fake_quant_with_min_max_vars(reals(9), 0.1, 0.9, num_bits=4, narrow_range=True)
    yield tf.fake_quant_with_min_max_vars_per_channel(reals(4, 2), [-1, -0.2], [0.5, 0.3], num_bits=5)


def other_ops():
    volumes = reals(2, 4, 5, 3, 2)
    for padding in ("SAME", "VALID"):
        yield tf.nn.conv3d(volumes, reals(2, 3, 2, 2, 3), [1, 2, 1, 1, 1], padding)
        yield raw.MaxPool3D(input=volumes, ksize=[1, 3, 2, 2, 1], strides=[1, 2, 2, 1, 1], padding=padding)
        yield raw.AvgPool3D(input=volumes, ksize=[1, 3, 2, 2, 1], strides=[1, 2, 2, 1, 1], padding=padding)
    corners = RANDOM.uniform(0, 0.5, (9, 2)).astype("f")
    boxes = dict(boxes=np.hstack([corners, corners + 0.4]), scores=reals(9), max_output_size=8, iou_threshold=0.3)
    yield raw.NonMaxSuppression(**boxes)
    yield raw.NonMaxSuppressionV2(**boxes)
    yield from raw.NonMaxSuppressionV4(score_threshold=0.0, pad_to_max_output_size=True, **boxes)
    seed = tf.constant([5, 6], tf.int64)
    yield raw.StatelessRandomUniform(shape=[5], seed=seed)
    yield raw.StatelessRandomNormal(shape=[5], seed=seed)
    yield raw.StatelessTruncatedNormal(shape=[5], seed=seed)
    yield raw.StatelessRandomUniformInt(shape=[5], seed=seed, minval=3, maxval=70)
    elements = dict(output_types=[tf.int64], output_shapes=[[None]])
    numbers = raw.RangeDataset(start=0, stop=5, step=1, output_types=[tf.int64], output_shapes=[[]])
    iterator = raw.Iterator(shared_name="", container="", **elements)
    with tf.control_dependencies([raw.MakeIterator(
            dataset=raw.BatchDataset(input_dataset=numbers, batch_size=3, **elements), iterator=iterator)]):
        yield raw.IteratorGetNext(iterator=iterator, **elements)[0]


def add_checkpoint(cases, name, parts, **saver_options):
    """A model whose saved weights are not its initial ones."""
    devices = tf.ConfigProto(device_count={"CPU": 2})
    with tf.Graph().as_default(), tf.Session(config=devices) as session:
        with tf.device("/cpu:1"):
            bias = tf.get_variable("bias", [4], initializer=tf.zeros_initializer())
        weights = tf.get_variable("weights", [5, 4], initializer=tf.zeros_initializer(),
                                  partitioner=parts and tf.fixed_size_partitioner(*parts))
        tf.Variable(["a", "bc"], trainable=False, name="words")
        y = tf.add(tf.placeholder(tf.float32, [None, 5], "x") @ tf.convert_to_tensor(weights), bias, "y")
        session.run(tf.global_variables_initializer())
        for variable in tf.trainable_variables():
            variable.load(reals(*variable.shape.as_list()))
        os.mkdir(name)
        tf.train.Saver(save_relative_paths=True, **saver_options).save(session, name + "/model.ckpt")
        x = reals(2, 5)
        cases.add(name + "/model.ckpt.meta", ["--fetch y"], [session.run(y, {"x:0": x})], x, 24)


def main():
    cases = Cases(FOLDER)
    os.chdir(str(FOLDER))
    for ops in (signal_ops, quantization_ops, other_ops):
        with tf.Graph().as_default():
            cases.add_graph(ops.__name__, list(ops()))
    v1 = tf.train.SaverDef.V1
    add_checkpoint(cases, "v1", None, write_version=v1)
    add_checkpoint(cases, "v1_sharded", (2, 0), write_version=v1, sharded=True)
    add_checkpoint(cases, "v2_sliced", (3, 1), sharded=True)


main()
