"""Convolutions and pooling along three axes. The ops take the channels last, so another layout is turned round."""
from typing import Any, Callable

import numpy as np

from tensorflow._api.exports import Name, Value, either, export, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor

TO_CHANNELS_LAST, TO_CHANNELS_FIRST = [0, 2, 3, 4, 1], [0, 4, 1, 2, 3]


def _is_turned(data_format: Name) -> bool:
    if data_format not in (None, "NDHWC", "NCDHW"):
        raise ValueError(f"data_format must be NDHWC or NCDHW, not {data_format!r}.")
    return data_format == "NCDHW"


def _five(setting: Any, data_format: Name) -> list[int]:
    """From a number for all spatial axes, for each of them, or for each axis."""
    numbers = list(map(int, np.ravel(1 if setting is None else setting)))
    if len(numbers) not in (1, 3, 5):
        raise ValueError(f"A setting for volumes needs 1, 3 or 5 numbers, not {setting}.")
    if len(numbers) < 5:
        return [1, *numbers * (3 // len(numbers)), 1]
    return [numbers[axis] for axis in TO_CHANNELS_LAST] if _is_turned(data_format) else numbers


def _in_format(data_format: Name, volumes: Value, apply: Callable[[Value], Tensor]) -> Tensor:
    if not _is_turned(data_format):
        return apply(volumes)
    return tf.transpose(apply(tf.transpose(volumes, TO_CHANNELS_LAST)), TO_CHANNELS_FIRST)


@export("nn.")
def conv3d(input: Value, filter: Value = None, strides: Any = None, padding: Any = None, data_format: Name = "NDHWC",
           dilations: Any = (1, 1, 1, 1, 1), name: Name = None, filters: Value = None) -> Tensor:
    return _in_format(data_format, input, lambda volumes: build(
        "Conv3D", [volumes, either(filters=filters, filter=filter)], name, strides=_five(strides, data_format),
        padding=padding, dilations=_five(dilations, data_format)))


@export("nn.")
def conv3d_transpose(value: Value, filter: Value = None, output_shape: Value = None, strides: Any = None,
                     padding: str = "SAME", data_format: Name = "NDHWC", name: Name = None, input: Value = None,
                     filters: Value = None, dilations: Any = None) -> Tensor:
    with NameScope(name, "conv3d_transpose", [value, filter, output_shape]) as scope:
        sizes = tf.gather(output_shape, TO_CHANNELS_LAST) if _is_turned(data_format) else output_shape
        return _in_format(data_format, either(input=input, value=value), lambda volumes: build(
            "Conv3DBackpropInputV2", [sizes, either(filters=filters, filter=filter), volumes], scope,
            strides=_five(strides, data_format), padding=padding, dilations=_five(dilations, data_format)))


def _add_pooling(public_name: str, op_type: str) -> None:
    def pooled(input: Value, ksize: Any, strides: Any, padding: str, data_format: Name = "NDHWC",
               name: Name = None) -> Tensor:
        return _in_format(data_format, input, lambda volumes: build(
            op_type, [volumes], name, ksize=_five(ksize, data_format), strides=_five(strides, data_format),
            padding=padding))

    export("nn." + public_name)(pooled)


_add_pooling("max_pool3d", "MaxPool3D")
_add_pooling("avg_pool3d", "AvgPool3D")
