"""Fourier transforms, and the spectrograms that are made of them."""
import math
from typing import Any, Callable

import numpy as np

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, ops
from tensorflow._api.tensors import Tensor, convert_to_tensor

SIGNAL = "signal. contrib.signal."

ops(". signal. spectral.", "input", "fft=FFT fft2d=FFT2D fft3d=FFT3D ifft=IFFT ifft2d=IFFT2D ifft3d=IFFT3D")


def _padded_to(x: Tensor, sizes: Tensor, rank: int) -> Tensor:
    missing = tf.maximum(sizes - tf.shape(x)[-rank:], 0)
    after = tf.concat([tf.zeros([tf.rank(x) - rank], dtypes.int32), missing], 0)
    padded = tf.pad(x, tf.stack([tf.zeros_like(after), after], 1))
    padded.set_shape(x.shape[:-rank].concatenate([None] * rank))
    return padded


def _add_real_transform(public_name: str, rank: int) -> None:
    is_inverse = public_name.startswith("i")

    def transform(input_tensor: Value, fft_length: Value = None, name: Name = None) -> Tensor:
        with NameScope(name, public_name, [input_tensor, fft_length]) as scope:
            x = convert_to_tensor(input_tensor, tf.complex64 if is_inverse else dtypes.float32)
            if fft_length is not None:
                lengths = convert_to_tensor(fft_length, dtypes.int32)
                needed = tf.concat([lengths[:-1], lengths[-1:] // 2 + 1], 0) if is_inverse else lengths
                return build(public_name.upper(), [_padded_to(x, needed, rank), lengths], scope)
            known = x.shape.with_rank_at_least(rank)[-rank:]
            *others, last = known.as_list() if known.is_fully_defined() else tf.unstack(tf.shape(x)[-rank:], rank)
            return build(public_name.upper(), [x, [*others, 2 * (last - 1) if is_inverse else last]], scope)

    export(f"signal.{public_name} spectral.{public_name}")(transform)


for _rank, _suffix in enumerate(("", "2d", "3d"), 1):
    _add_real_transform("rfft" + _suffix, _rank)
    _add_real_transform("irfft" + _suffix, _rank)


def _add_window(public_name: str, middle: float) -> Callable[..., Tensor]:
    def window(window_length: Value, periodic: Value = True, dtype: Any = dtypes.float32, name: Name = None) -> Tensor:
        with NameScope(name, public_name, [window_length, periodic]):
            length = convert_to_tensor(window_length, dtypes.int32)
            period = tf.cast(length + tf.cast(periodic, dtypes.int32) * (1 - length % 2) - 1, dtype)
            angles = 2 * math.pi * tf.cast(tf.range(length), dtype) / period
            return tf.where(tf.equal(length, 1), tf.ones_like(angles), middle - (1 - middle) * tf.cos(angles))

    window.__name__ = public_name
    return export(SIGNAL)(window)


hann_window = _add_window("hann_window", 0.5)
_add_window("hamming_window", 0.54)


@export(SIGNAL)
def frame(signal: Value, frame_length: Value, frame_step: Value, pad_end: bool = False, pad_value: Value = 0,
          axis: int = -1, name: Name = None) -> Tensor:
    with NameScope(name, "frame", [signal, frame_length, frame_step]):
        signal = convert_to_tensor(signal)
        axis_now = axis % (signal.shape.rank or tf.rank(signal))
        length = signal.shape[axis].value if signal.shape and signal.shape[axis].value else tf.shape(signal)[axis_now]
        count = -(-length // frame_step) if pad_end else 1 + (length - frame_length) // frame_step
        count = max(count, 0) if isinstance(count, int) else tf.maximum(count, 0)
        if pad_end:
            missing = tf.maximum(frame_length + frame_step * (count - 1) - length, 0)
            after = tf.one_hot(axis_now, tf.rank(signal), dtype=dtypes.int32) * missing
            padded = tf.pad(signal, tf.stack([tf.zeros_like(after), after], 1), constant_values=pad_value)
            padded.set_shape(signal.shape and [None if place == axis_now else size
                                               for place, size in enumerate(signal.shape)])
            signal = padded
        return tf.gather(signal, tf.range(count)[:, None] * frame_step + tf.range(frame_length), axis=axis_now)


@export(SIGNAL)
def overlap_and_add(signal: Value, frame_step: Value, name: Name = None) -> Tensor:
    with NameScope(name, "overlap_and_add", [signal, frame_step]):
        signal = convert_to_tensor(signal)
        shape = tf.shape(signal)
        count, length = shape[-2], shape[-1]
        places = tf.range(count)[:, None] * frame_step + tf.range(length)
        frames_first = tf.transpose(tf.reshape(signal, [-1, count, length]), [1, 2, 0])
        sums = tf.unsorted_segment_sum(frames_first, places, length + frame_step * (count - 1))
        result = tf.reshape(tf.transpose(sums), tf.concat([shape[:-2], [-1]], 0))
        known, step = signal.shape.with_rank_at_least(2), native.constant_value(convert_to_tensor(frame_step))
        result.set_shape(known[:-2].concatenate([None if step is None else known[-1] + (known[-2] - 1) * int(step)]))
        return result


def _fft_length(given: Value, frame_length: Value) -> Value:
    """By default, the power of two that holds a frame."""
    if given is not None:
        return given
    if (length := native.constant_value(convert_to_tensor(frame_length))) is not None:
        return 1 << (int(length) - 1).bit_length()
    return tf.cast(2 ** tf.ceil(tf.log(tf.cast(frame_length, dtypes.float64) - 0.5) / math.log(2)), dtypes.int32)


@export(SIGNAL)
def stft(signals: Value, frame_length: Value, frame_step: Value, fft_length: Value = None, window_fn: Any = hann_window,
         pad_end: bool = False, name: Name = None) -> Tensor:
    with NameScope(name, "stft", [signals, frame_length, frame_step]):
        frames = frame(signals, frame_length, frame_step, pad_end)
        if window_fn is not None:
            frames *= window_fn(frame_length, dtype=frames.dtype)
        return tf.signal.rfft(frames, [_fft_length(fft_length, frame_length)])


@export(SIGNAL)
def inverse_stft(stfts: Value, frame_length: Value, frame_step: Value, fft_length: Value = None,
                 window_fn: Any = hann_window, name: Name = None) -> Tensor:
    with NameScope(name, "inverse_stft", [stfts]):
        frames = tf.signal.irfft(stfts, [_fft_length(fft_length, frame_length)])
        frames = _padded_to(frames, convert_to_tensor([frame_length]), 1)[..., :frame_length]
        frames.set_shape(frames.shape[:-1].concatenate([native.constant_value(convert_to_tensor(frame_length))]))
        if window_fn is not None:
            frames *= window_fn(frame_length, dtype=frames.dtype)
        return overlap_and_add(frames, frame_step)


@export(SIGNAL)
def inverse_stft_window_fn(frame_step: Value, forward_window_fn: Any = hann_window, name: Name = None) -> Any:
    def window(frame_length: Value, dtype: Any) -> Tensor:
        with NameScope(name, "inverse_stft_window_fn"):
            forward = forward_window_fn(frame_length, dtype=dtype)
            phases = tf.range(frame_length) % frame_step
            return forward / tf.gather(tf.unsorted_segment_sum(forward ** 2, phases, frame_step), phases)
    return window


@export(SIGNAL)
def linear_to_mel_weight_matrix(num_mel_bins: int = 20, num_spectrogram_bins: Value = 129, sample_rate: float = 8000,
                                lower_edge_hertz: float = 125.0, upper_edge_hertz: float = 3800.0,
                                dtype: Any = dtypes.float32, name: Name = None) -> Tensor:
    if num_mel_bins <= 0 or not 0 <= lower_edge_hertz < upper_edge_hertz <= sample_rate / 2:
        raise ValueError("There must be mel bins, and their edges must rise from 0 or more to half the sample rate "
                         "at most.")
    with NameScope(name, "linear_to_mel_weight_matrix"):
        hertz = tf.linspace(tf.constant(0, dtype), sample_rate / 2, num_spectrogram_bins)
        mels = 1127 * tf.log1p(hertz[:, None] / 700)
        lowest, highest = (1127 * math.log1p(edge / 700) for edge in (lower_edge_hertz, upper_edge_hertz))
        edges = np.linspace(lowest, highest, num_mel_bins + 2)
        return tf.maximum(1 - tf.abs(mels - edges[1:-1]) / (edges[1] - edges[0]), 0)


@export(SIGNAL)
def mfccs_from_log_mel_spectrograms(log_mel_spectrograms: Value, name: Name = None) -> Tensor:
    with NameScope(name, "mfccs_from_log_mel_spectrograms", [log_mel_spectrograms]):
        logs = convert_to_tensor(log_mel_spectrograms, dtypes.float32)
        count = tf.cast(logs.shape[-1].value or tf.shape(logs)[-1], dtypes.float32)
        bins = tf.range(count)
        cosines = tf.cos(math.pi / count * (bins[:, None] + 0.5) * bins)
        result = tf.tensordot(logs, cosines * tf.sqrt(2 / count), 1)
        result.set_shape(logs.shape)
        return result
