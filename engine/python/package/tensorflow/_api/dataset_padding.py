"""The shapes and values with which `Dataset.padded_batch` pads."""
from typing import Any

import numpy as np

import _flowstep as native
from tensorflow._api import dtypes, elements
from tensorflow._api.elements import Form
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor, is_tensor


def padded_sizes(form: Form, padded_shapes: Any) -> tuple[list[Tensor], list[TensorShape]]:
    """For each component a vector of sizes, with -1 for the longest in the batch, and what is known of it."""
    vectors = [_sizes(shape) for shape in elements.flatten_up_to(form.types, padded_shapes)]
    shapes = [native.constant_value_as_shape(vector) for vector in vectors]
    for padded, own in zip(shapes, form.flat_shapes):
        if padded and own and (len(padded) != len(own) or any(
                None not in sizes and sizes[0] < sizes[1] for sizes in zip(padded.as_list(), own.as_list()))):
            raise ValueError(f"Elements of shape {own} cannot be padded to {padded}.")
    return vectors, shapes


def _sizes(shape: Any) -> Tensor:
    if not is_tensor(shape) and not (isinstance(shape, (list, tuple)) and any(map(is_tensor, shape))):
        if isinstance(shape, (list, tuple, np.ndarray)):
            shape = [None if size == -1 else size for size in shape]
        return native.convert([-1 if size is None else size for size in TensorShape(shape).as_list()],
                              dtypes.int64, None)
    vector = native.convert_preferring(shape, dtypes.int64, None)
    vector.shape.assert_has_rank(1)
    if vector.dtype != dtypes.int64:
        raise TypeError(f"A padded shape that is a tensor must be int64, not {vector.dtype.name}.")
    return vector


def padding_tensors(form: Form, padding_values: Any) -> list[Tensor]:
    kinds = elements.flatten(form.types)
    values = ["" if kind == dtypes.string else kind.as_numpy_dtype() for kind in kinds] \
        if padding_values is None else elements.flatten_up_to(form.types, padding_values)
    tensors = [native.convert(value, None, "padding_value") for value in values]
    for tensor, kind in zip(tensors, kinds):
        if not tensor.shape.is_compatible_with([]):
            raise ValueError(f"A padding value must be a scalar, not of shape {tensor.shape}.")
        if tensor.dtype != kind:
            raise TypeError(f"A component of {kind.name} cannot be padded with a value of {tensor.dtype.name}.")
    return tensors
