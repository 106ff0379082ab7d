"""Convolutions and pooling."""
import operator
from typing import Any, Optional

import numpy as np

import _flowstep as native
from tensorflow._api import nest, volumes
from tensorflow._api.exports import Name, Value, either, export, refusing, tf, unsupported
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor, is_tensor

# By the number of spatial axes.
FORMATS = {1: ("NWC", "NCW", "NHWC", "NCHW"), 2: ("NHWC", "NCHW"), 3: ("NDHWC", "NCDHW")}


def _sliding(strides: Any, padding: Any, data_format: str, dilations: Any) -> native.SlidingWindow:
    is_explicit = isinstance(padding, (list, tuple))
    return native.SlidingWindow(
        strides=_numbers(strides), padding="EXPLICIT" if is_explicit else padding,
        has_channels_first=data_format.startswith("NC"), dilations=_numbers(dilations),
        explicit_paddings=nest.flatten(padding) if is_explicit else [])


def _numbers(setting: Any) -> list[int]:
    return [1] if setting is None else list(map(int, setting if np.iterable(setting) else [setting]))


def checked_format(data_format: Any, axis_count: int = 2) -> str:
    if axis_count not in FORMATS:
        raise ValueError(f"A window slides over 1 to 3 spatial axes, not over {axis_count}.")
    choices = FORMATS[axis_count]
    text = data_format.decode() if isinstance(data_format, bytes) else data_format
    if text is not None and text not in choices:
        raise ValueError(f"data_format must be one of {', '.join(choices)}, not {data_format!r}.")
    return text or choices[0]


def _checked_sliding(axis_count: int, strides: Any, padding: Any, data_format: Any,
                     dilations: Any = None) -> native.SlidingWindow:
    """For the functions that take no explicit padding."""
    if not isinstance(padding, (str, bytes)):
        raise TypeError(f"padding must be 'SAME' or 'VALID', not {padding!r}.")
    return _sliding(strides, padding, checked_format(data_format, axis_count), dilations)


def _spatial_sliding(axis_count: int, strides: Any, padding: Any, data_format: Any,
                     dilations: Any) -> native.SlidingWindow:
    """For those that take exactly one stride and one dilation for each spatial axis."""
    strides, dilations = ([1] * axis_count if given is None else list(given) for given in (strides, dilations))
    moves = _checked_sliding(axis_count, strides, padding, data_format, dilations)
    if len(strides) != axis_count or len(dilations) != axis_count or min(strides + dilations) < 1:
        raise ValueError(f"strides and dilation_rate need {axis_count} positive numbers each, not {strides} and "
                         f"{dilations}.")
    if max(strides) > 1 and max(dilations) > 1:
        raise ValueError("A window cannot have both a stride and a dilation_rate above 1.")
    return moves


def _spatial_part(setting: Any, axis_count: int, data_format: str) -> list[int]:
    numbers = _numbers(setting)
    if len(numbers) == axis_count + 2:
        return numbers[2:] if data_format.startswith("NC") else numbers[1:-1]
    return numbers * axis_count if len(numbers) == 1 else numbers


def _static_shape(value: Value) -> TensorShape:
    return TensorShape(value.shape if hasattr(value, "shape") else np.shape(value))


@export("nn.")
def conv1d(value: Value = None, filters: Value = None, stride: Any = None, padding: Any = None,
           use_cudnn_on_gpu: Any = None, data_format: Name = None, name: Name = None, input: Value = None,
           dilations: Any = None) -> Tensor:
    return native.conv1d(either(input=input, value=value), filters,
                         _checked_sliding(1, stride, padding, data_format, dilations), name)


@export("nn.")
def conv2d(input: Value, filter: Value = None, strides: Any = None, padding: Any = None,
           use_cudnn_on_gpu: bool = True, data_format: Name = "NHWC", dilations: Any = (1, 1, 1, 1),
           name: Name = None, filters: Value = None) -> Tensor:
    if isinstance(padding, (list, tuple)):
        if not all(isinstance(pair, (list, tuple)) and len(pair) == 2 for pair in padding):
            raise ValueError(f"Explicit padding needs a pair of numbers for each axis, not {padding}.")
        moves = _sliding(strides, padding, checked_format(data_format), dilations)
    else:
        moves = _checked_sliding(2, strides, padding, data_format, dilations)
    return native.conv2d(input, either(filters=filters, filter=filter), moves, name)


class Convolution:
    """A convolution in two stages, as a layer needs it. Its constants are built once, and the rest in each call."""

    def __init__(self, input_shape: Any, filter_shape: Any, padding: str, strides: Any = None,
                 dilation_rate: Any = None, name: Name = None, data_format: Name = None) -> None:
        input_shape, filter_shape = TensorShape(input_shape), TensorShape(filter_shape)
        rank = _common_rank(input_shape, filter_shape)
        self._sliding = _spatial_sliding(rank - 2, strides, padding, data_format, dilation_rate)
        channels = input_shape.with_rank(rank).dims[1 if self._sliding.has_channels_first else -1]
        if not channels.is_compatible_with(filter_shape.with_rank(rank).dims[-2]):
            raise ValueError(f"The input has {channels} channel(s), which a filter of shape {filter_shape} is not "
                             "made for.")
        self._name, self._volume_format = name, checked_format(data_format, 3) if rank == 5 else None
        if self._volume_format:
            native.convert(list(self._sliding.dilations), None, "dilation_rate")  # The seeds of later ops count it.
        else:
            sizes = filter_shape.as_list() if filter_shape.is_fully_defined() else None
            self._dilation = native.prepare_dilation(input_shape, sizes, self._sliding)

    def __call__(self, inp: Value, filter: Value) -> Tensor:
        if self._volume_format:
            return volumes.conv3d(inp, filter, self._sliding.strides, self._sliding.padding, self._volume_format,
                                  self._sliding.dilations, self._name)
        return native.dilated_convolution(self._dilation, inp, filter, self._sliding, self._name)


def _common_rank(input_shape: TensorShape, filter_shape: TensorShape) -> int:
    rank: Optional[int] = input_shape.rank if filter_shape.rank is None else filter_shape.rank
    if rank is None:
        raise ValueError("A convolution must know the rank of its input or of its filter.")
    return rank


@export("nn.")
def convolution(input: Value, filter: Value, padding: str, strides: Any = None, dilation_rate: Any = None,
                name: Name = None, data_format: Name = None, filters: Value = None, dilations: Any = None) -> Tensor:
    filter = either(filters=filters, filter=filter)
    rates = _numbers(either(dilations=dilations, dilation_rate=dilation_rate))
    shapes = _static_shape(input), _static_shape(filter)
    axis_count = _common_rank(*shapes) - 2
    data_format = checked_format(data_format, axis_count)
    with NameScope(name, "convolution", [input, filter]) as scope:
        if set(rates) == {1} and axis_count < 3:
            convolve = native.conv1d if axis_count == 1 else native.conv2d
            return convolve(input, filter, _checked_sliding(axis_count, strides, padding, data_format, rates), scope)
        return Convolution(*shapes, padding, _spatial_part(strides, axis_count, data_format),
                           _spatial_part(rates, axis_count, data_format), scope, data_format)(input, filter)


@export("nn.")
def atrous_conv2d(value: Value, filters: Value, rate: Any, padding: str, name: Name = None) -> Tensor:
    return convolution(value, filters, padding, dilation_rate=np.broadcast_to(rate, 2), name=name)


@export("nn. nn.deconv2d")
def conv2d_transpose(value: Value = None, filter: Value = None, output_shape: Value = None, strides: Any = None,
                     padding: str = "SAME", data_format: Name = "NHWC", name: Name = None, input: Value = None,
                     filters: Value = None, dilations: Any = None) -> Tensor:
    return native.conv2d_transpose(either(input=input, value=value), either(filters=filters, filter=filter),
                                   output_shape, _checked_sliding(2, strides, padding, data_format, dilations), name)


@export("nn.")
def atrous_conv2d_transpose(value: Value, filters: Value, output_shape: Value, rate: int, padding: str,
                            name: Name = None) -> Tensor:
    return conv2d_transpose(value, filters, output_shape, 1, padding, name=name or "atrous_conv2d_transpose",
                            dilations=rate)


@export("nn. contrib.nn.")
def conv1d_transpose(input: Value, filters: Value, output_shape: Value, strides: Any, padding: str = "SAME",
                     data_format: Name = "NWC", dilations: Any = None, name: Name = None) -> Tensor:
    layout = checked_format(data_format, 1)
    axis = 2 if layout.startswith("NC") else 1
    with NameScope(name, "conv1d_transpose", [input, filters, output_shape]) as scope:
        sizes = [output_shape[place] for place in range(3)]
        images = conv2d_transpose(tf.expand_dims(input, axis), tf.expand_dims(filters, 0),
                                  [*sizes[:axis], 1, *sizes[axis:]], [1, *_spatial_part(strides, 1, layout)], padding,
                                  "NCHW" if axis == 2 else "NHWC", scope,
                                  dilations=[1, *_spatial_part(dilations, 1, layout)])
        return tf.squeeze(images, [axis])


def _depthwise_sliding(strides: Any, padding: str, data_format: Name, rate: Any) -> native.SlidingWindow:
    if not isinstance(strides, (list, tuple)):
        raise TypeError(f"The strides of a depthwise convolution must be a list, not {strides!r}.")
    if is_tensor(rate):
        raise unsupported("a tensor as the rate of a depthwise convolution")
    if len(strides) != 4 or (rate is not None and np.ndim(rate) != 1):
        raise ValueError("A depthwise convolution needs a stride for each of the 4 axes, and a list as its rate.")
    return _checked_sliding(2, strides, padding, data_format, [1, 1] if rate is None else rate)


@export("nn.")
def depthwise_conv2d(input: Value, filter: Value, strides: Any, padding: str, rate: Any = None, name: Name = None,
                     data_format: Name = None, dilations: Any = None) -> Tensor:
    moves = _depthwise_sliding(strides, padding, data_format, either(dilations=dilations, rate=rate))
    return native.depthwise_conv2d(input, filter, moves, name)


@export("nn.")
def depthwise_conv2d_native(input: Value, filter: Value, strides: Any, padding: str, data_format: Name = "NHWC",
                            dilations: Any = (1, 1, 1, 1), name: Name = None) -> Tensor:
    """TensorFlow 1.14 ignores `dilations`. They stay out of the op, which obeys them in a file of a later version."""
    moves = _depthwise_sliding(strides, padding, data_format, None)
    return build("DepthwiseConv2dNative", [input, filter], name, strides=moves.strides, padding=moves.padding,
                 data_format=data_format)


@export("nn.")
def separable_conv2d(input: Value, depthwise_filter: Value, pointwise_filter: Value, strides: Any, padding: str,
                     rate: Any = None, name: Name = None, data_format: Name = None, dilations: Any = None) -> Tensor:
    moves = _depthwise_sliding(strides, padding, data_format, either(dilations=dilations, rate=rate))
    return native.separable_conv2d(input, depthwise_filter, pointwise_filter, moves, name)


def _pool2d(op_type: str, value: Value, ksize: Any, strides: Any, padding: str, data_format: Name,
            name: Name) -> Tensor:
    return native.pool2d(op_type, value, _numbers(ksize), _checked_sliding(2, strides, padding, data_format), name)


@export("nn.")
def max_pool(value: Value, ksize: Any, strides: Any, padding: str, data_format: Name = "NHWC", name: Name = None,
             input: Value = None) -> Tensor:
    return _pool2d("MaxPool", either(input=input, value=value), ksize, strides, padding, data_format, name)


@export("nn.")
def max_pool2d(input: Value, ksize: Any, strides: Any, padding: str, data_format: Name = "NHWC",
               name: Name = None) -> Tensor:
    return _pool2d("MaxPool", input, ksize, strides, padding, data_format, name or "MaxPool2d")


@export("nn. nn.avg_pool2d")
def avg_pool(value: Value, ksize: Any, strides: Any, padding: str, data_format: Name = "NHWC", name: Name = None,
             input: Value = None) -> Tensor:
    return _pool2d("AvgPool", either(input=input, value=value), ksize, strides, padding, data_format, name)


@export("nn.")
@refusing("data_format")
def max_pool_with_argmax(input: Value, ksize: Any, strides: Any, padding: str, data_format: str = "NHWC",
                         Targmax: Any = None, name: Name = None, output_dtype: Any = None,
                         include_batch_in_index: bool = False) -> Any:
    return tf.raw_ops.MaxPoolWithArgmax(
        input=input, ksize=ksize, strides=strides, padding=padding, include_batch_in_index=include_batch_in_index,
        Targmax=either(output_dtype=output_dtype, Targmax=Targmax), name=name)


@export(". image.")
def extract_image_patches(images: Value, ksizes: Any = None, strides: Any = None, rates: Any = None,
                          padding: Name = None, name: Name = None, sizes: Any = None) -> Tensor:
    return build("ExtractImagePatches", [images], name, ksizes=either(sizes=sizes, ksizes=ksizes), strides=strides,
                 rates=rates, padding=padding)


def _add_pool1d(public_name: str, op_type: str, default_name: str) -> None:
    def pooled(input: Value, ksize: Any, strides: Any, padding: str, data_format: Name = "NWC",
               name: Name = None) -> Tensor:
        # TensorFlow 1.14 adds the axis of size 1 in this place for both formats. With NWC the window then
        # slides along that axis, and not along the sequence. `pool` has no such fault.
        is_nwc = data_format in (None, "NWC")
        window, steps = ([1, *(numbers if len(numbers) != 1 else [1, *numbers, 1] if is_nwc else [1, 1, *numbers])]
                         for numbers in map(_numbers, (ksize, strides)))
        with NameScope(name, default_name, [input]) as scope:
            images = build(op_type, [build("ExpandDims", [input, 2])], scope, ksize=window, strides=steps,
                           padding=padding, data_format="NHWC" if is_nwc else "NCHW")
            return build("Squeeze", [images], squeeze_dims=[2])

    export("nn." + public_name)(pooled)


_add_pool1d("max_pool1d", "MaxPool", "MaxPool1d")
_add_pool1d("avg_pool1d", "AvgPool", "AvgPool1D")


@export("nn.")
def pool(input: Value, window_shape: Any, pooling_type: str, padding: str, dilation_rate: Any = None,
         strides: Any = None, name: Name = None, data_format: Name = None, dilations: Any = None) -> Tensor:
    window = list(window_shape)
    moves = _spatial_sliding(len(window), strides, padding, data_format,
                             either(dilations=dilations, dilation_rate=dilation_rate))
    _static_shape(input).with_rank(len(window) + 2)
    if pooling_type not in ("MAX", "AVG"):
        raise ValueError(f"pooling_type must be 'MAX' or 'AVG', not {pooling_type!r}.")
    if len(window) == 1 and data_format not in (None, "NWC", "NCW"):
        raise ValueError(f"data_format must be NWC or NCW, not {data_format!r}.")
    if padding == "SAME" and max(moves.dilations) > 1:
        raise ValueError("Dilated pooling needs VALID padding.")
    if any(map(operator.gt, moves.strides, window)):
        raise ValueError(f"The strides {moves.strides} cannot be larger than the window, {window}.")
    if len(window) == 3:
        if max(moves.dilations) > 1:
            raise unsupported("dilated pooling along three axes")
        return getattr(tf.nn, pooling_type.lower() + "_pool3d")(input, window, moves.strides, padding, data_format,
                                                                name or pooling_type.lower() + "_pool")
    return native.pool(pooling_type.title() + "Pool", input, window, moves, name)
