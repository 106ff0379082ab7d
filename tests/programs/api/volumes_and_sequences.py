"""Convolutions along three axes, patches, CTC, and spectrograms, with their gradients."""
import numpy as np
import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


def show(label, result, source=None):
    parts = [result] if source is None else [result, tf.gradients(tf.sin(result), source)[0]]
    print(label, result.shape, [float(np.sum(part * np.cos(np.arange(part.size)).reshape(part.shape)))
                                for part in sess.run(parts)])


def reals(*shape):
    return tf.constant(random.randn(*shape), tf.float32)


random, sess = np.random.RandomState(2), tf.Session()
tf.set_random_seed(1)
volumes, filters = reals(2, 5, 4, 3, 2), reals(2, 3, 2, 2, 3)
for padding in "SAME", "VALID":
    show("conv3d", tf.nn.conv3d(volumes, filters, [1, 2, 1, 1, 1], padding), volumes)
    show("filter", tf.nn.convolution(volumes, filters, padding, dilation_rate=[2, 1, 1]), filters)
    show("max", tf.nn.max_pool3d(volumes, [1, 2, 3, 2, 1], [1, 2, 1, 1, 1], padding), volumes)
    show("mean", tf.nn.avg_pool3d(volumes, 2, 2, padding), volumes)
show("transposed", tf.nn.conv3d_transpose(volumes, reals(2, 2, 2, 1, 2), [2, 10, 4, 3, 1], [1, 2, 1, 1, 1]), volumes)
with tf.variable_scope("net", initializer=tf.random_normal_initializer(seed=4)):
    layers = [tf.layers.conv3d(volumes, 2, 2, activation=tf.nn.relu), tf.layers.conv3d_transpose(volumes, 1, 2, 2),
              tf.layers.max_pooling3d(volumes, 2, 1), tf.layers.average_pooling3d(volumes, 2, 2, "same"),
              tf.contrib.slim.conv3d(volumes, 2, 3, weights_initializer=None), tf.contrib.slim.max_pool3d(volumes, 2)]
sess.run(tf.global_variables_initializer())
print([variable.op.name for variable in tf.global_variables()])
for layer in layers:
    show("layer", layer, volumes)
images = reals(2, 5, 6, 2)
show("patches", tf.extract_image_patches(images, [1, 2, 3, 1], [1, 2, 1, 1], [1, 2, 1, 1], "SAME"), images)
pooled, places = tf.nn.max_pool_with_argmax(images, [1, 2, 2, 1], [1, 2, 3, 1], "SAME")
show("argmax", pooled, images)
print(sess.run(places[1, :, :, 1]))

logits, lengths = reals(6, 3, 4), [6, 5, 3]
labels = tf.SparseTensor([[0, 0], [0, 1], [0, 2], [1, 0], [2, 0], [2, 1]], [1, 1, 2, 0, 2, 0], [3, 3])
for options in {}, {"preprocess_collapse_repeated": True}, {"ctc_merge_repeated": False}:
    show("ctc", tf.nn.ctc_loss(labels, logits, lengths, **options), logits)
print(outcome(lambda: sess.run(tf.nn.ctc_loss(labels, logits, [3, 5, 3]))))
print(sess.run(tf.nn.ctc_loss(labels, logits, [2, 5, 3], ignore_longer_outputs_than_inputs=True)))
print(sess.run(tf.nn.ctc_greedy_decoder(logits, lengths)))
print(sess.run(tf.nn.ctc_beam_search_decoder(logits, lengths, 5, 2)))
print(sess.run(tf.nn.ctc_beam_search_decoder_v2(logits, lengths)))

sound, signal = reals(2, 50), tf.contrib.signal
for options in {}, {"pad_end": True, "fft_length": 12}, {"window_fn": signal.hamming_window, "fft_length": 8}:
    spectra = signal.stft(sound, 10, 4, **options)
    show("stft", tf.abs(spectra))
show("back", signal.inverse_stft(signal.stft(sound, 8, 2), 8, 2, window_fn=signal.inverse_stft_window_fn(2)))
show("frames", signal.frame(images, 3, 2, True, axis=1), images)
show("mel", signal.linear_to_mel_weight_matrix(6, 17))
show("mfcc", signal.mfccs_from_log_mel_spectrograms(sound))
show("fft", tf.spectral.irfft2d(tf.spectral.rfft2d(images)))
clip = tf.Summary.FromString(sess.run(tf.summary.audio("clip", [[0., .5, -2.]], 8000))).value[0]
print(clip.tag, clip.audio.length_frames, list(clip.audio.encoded_audio_string))
