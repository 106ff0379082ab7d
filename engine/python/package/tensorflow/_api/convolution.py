"""Convolutions and pooling."""
from typing import Any

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.tensors import Tensor


def sliding(strides: Any, padding: Any, data_format: Name = None, dilations: Any = None) -> tuple:
    """The engine's Sliding."""
    is_explicit = not isinstance(padding, str)
    has_channels_first = data_format == "channels_first" or (data_format or "").startswith("NC")
    return (nest.as_list(1 if strides is None else strides), "EXPLICIT" if is_explicit else padding,
            has_channels_first, nest.as_list(1 if dilations is None else dilations),
            nest.flatten(padding) if is_explicit else [])


@export("nn.")
@renamed(input="value")
def conv1d(value: Value, filters: Value, stride: Any, padding: str, use_cudnn_on_gpu: Any = None,
           data_format: Name = None, name: Name = None, dilations: Any = None) -> Tensor:
    return native.conv1d(value, filters, sliding(stride, padding, data_format, dilations), name)


@export("nn.")
@renamed(filters="filter")
def conv2d(input: Value, filter: Value, strides: Any, padding: Any, use_cudnn_on_gpu: bool = True,
           data_format: Name = "NHWC", dilations: Any = None, name: Name = None) -> Tensor:
    return native.conv2d(input, filter, sliding(strides, padding, data_format, dilations), name)


@export("nn.")
@renamed(filters="filter", dilations="dilation_rate")
def convolution(input: Value, filter: Value, padding: str, strides: Any = None, dilation_rate: Any = None,
                name: Name = None, data_format: Name = None) -> Tensor:
    return native.convolution(input, filter, sliding(strides, padding, data_format, dilation_rate), name)


@export("nn.")
def atrous_conv2d(value: Value, filters: Value, rate: int, padding: str, name: Name = None) -> Tensor:
    return convolution(value, filters, padding, dilation_rate=rate, name=name)


@export("nn. nn.deconv2d")
@renamed(input="value", filters="filter")
def conv2d_transpose(value: Value, filter: Value, output_shape: Value, strides: Any, padding: str = "SAME",
                     data_format: Name = "NHWC", name: Name = None, dilations: Any = None) -> Tensor:
    return native.conv2d_transpose(value, filter, output_shape, sliding(strides, padding, data_format, dilations),
                                   name)


@export("nn.")
@renamed(dilations="rate")
def depthwise_conv2d(input: Value, filter: Value, strides: Any, padding: str, rate: Any = None, name: Name = None,
                     data_format: Name = None) -> Tensor:
    return native.depthwise_conv2d(input, filter, sliding(strides, padding, data_format, rate), name)


@export("nn.")
def depthwise_conv2d_native(input: Value, filter: Value, strides: Any, padding: str, data_format: Name = None,
                            dilations: Any = None, name: Name = None) -> Tensor:
    return depthwise_conv2d(input, filter, strides, padding, dilations, name or "DepthwiseConv2dNative", data_format)


@export("nn.")
@renamed(dilations="rate")
def separable_conv2d(input: Value, depthwise_filter: Value, pointwise_filter: Value, strides: Any, padding: str,
                     rate: Any = None, name: Name = None, data_format: Name = None) -> Tensor:
    return native.separable_conv2d(input, depthwise_filter, pointwise_filter,
                                   sliding(strides, padding, data_format, rate), name)


def _add_pooling(places: str, function: Any, op_type: str) -> None:
    def pooled(value: Value, ksize: Any, strides: Any, padding: str, data_format: Name = None,
               name: Name = None) -> Tensor:
        return function(op_type, value, nest.as_list(ksize), sliding(strides, padding, data_format), name)

    export(places)(renamed(input="value")(pooled))


_add_pooling("nn.max_pool nn.max_pool2d", native.pool2d, "MaxPool")
_add_pooling("nn.avg_pool nn.avg_pool2d", native.pool2d, "AvgPool")
_add_pooling("nn.max_pool1d", native.pool1d, "MaxPool")
_add_pooling("nn.avg_pool1d", native.pool1d, "AvgPool")


@export("nn.")
def pool(input: Value, window_shape: Any, pooling_type: str, padding: str, dilation_rate: Any = None,
         strides: Any = None, name: Name = None, data_format: Name = None) -> Tensor:
    return native.pool(pooling_type.title() + "Pool", input, window_shape,
                       sliding(strides, padding, data_format, dilation_rate), name)
