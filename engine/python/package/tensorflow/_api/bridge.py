"""What the native module calls to make Python objects and to take them apart."""
from typing import Any, Optional

import numpy as np

import _flowstep as native
from _flowstep import OperandForm
from tensorflow._api import callbacks, dtypes, errors, graphs, nest, runners, tensors, variables
from tensorflow._api.shapes import Dimension, TensorShape

call_function = callbacks.call_function
find_runner = runners.QueueRunner._find
make_dtype = dtypes.BY_NUMBER.__getitem__
make_error = errors.make
make_operation = tensors.make_operation
make_slices = tensors.IndexedSlices
make_variable = variables.wrap


def make_graph() -> graphs.Graph:
    return graphs.Graph.__new__(graphs.Graph)


def dtype_number(value: Any) -> int:
    return dtypes.as_dtype(value).as_datatype_enum % dtypes.REF_OFFSET


def make_shape(sizes: Optional[list[int]]) -> TensorShape:
    return TensorShape(None if sizes is None else [None if size < 0 else size for size in sizes])


def shape_sizes(shape: Any) -> Optional[list[int]]:
    shape = TensorShape(shape)
    return [-1 if size is None else size for size in shape.as_list()] if shape else None


def make_array(shape: list[int], dtype: int) -> np.ndarray:
    return np.empty(shape, dtypes.BY_NUMBER[dtype]._numpy)


def make_text_array(shape: list[int], texts: list[bytes]) -> np.ndarray:
    return np.array(texts, object).reshape(shape)


def array_parts(value: Any) -> native.ArrayParts:
    array = np.asarray(value)
    if array.dtype.kind in "OSU":
        return native.ArrayParts(dtype_number=dtypes.string.as_datatype_enum, shape=array.shape,
                                 elements=array.ravel().tolist())
    dtype = dtypes.BY_NUMPY.get(array.dtype) or dtypes.as_dtype(array.dtype)
    return native.ArrayParts(dtype_number=dtype.as_datatype_enum, shape=array.shape,
                             elements=np.ascontiguousarray(array, dtype._numpy))


def describe_operand(value: Any) -> native.DescribedOperand:
    form, content = _form_and_content(value)
    return native.DescribedOperand(form=form, value=content)


def _form_and_content(value: Any) -> tuple[OperandForm, object]:
    if value is None:
        raise ValueError("None values not supported: a tensor or a plain value is needed here.")
    if isinstance(value, (str, bytes)):
        return OperandForm.SCRIPT, np.array(value, object)
    if isinstance(value, (np.ndarray, np.generic)):
        is_mixed = value.dtype.kind == "O" and not all(isinstance(item, (str, bytes)) for item in value.flat)
        return (OperandForm.OTHER, value.tolist()) if is_mixed else (OperandForm.ARRAY, value)
    if hasattr(value, "_as_operand"):
        return OperandForm.OTHER, value._as_operand()
    if isinstance(value, nest.Items):
        return OperandForm.LIST, value
    if isinstance(value, (list, tuple, range)):
        return _describe_list(value)
    if isinstance(value, int) and not -2 ** 63 <= value < 2 ** 64:
        return OperandForm.SCRIPT, float(value)  # No tensor of integers can hold it.
    if isinstance(value, (int, float, complex)):
        return OperandForm.SCRIPT, value
    if hasattr(value, "__array__"):
        return OperandForm.OTHER, np.asarray(value)
    hint = " Give it the tensor that an op makes, not the op." if isinstance(value, tensors.Operation) else ""
    raise TypeError(f"Cannot convert {value!r}, of type {type(value).__name__}, to a tensor.{hint}")


def _describe_list(items: Any) -> tuple[OperandForm, object]:
    try:
        array = np.array(items)
    except UnicodeDecodeError:  # It mixes text and bytes.
        array = np.array(items, object)
    except ValueError:  # Its rows differ in length, or only some are tensors.
        return OperandForm.LIST, items
    if array.dtype.kind not in "OSU":
        return OperandForm.SCRIPT, array
    array = np.array(items, object)
    if all(isinstance(leaf, (str, bytes)) for leaf in array.flat):
        return OperandForm.SCRIPT, array
    if any(isinstance(leaf, tensors.TensorLike) for leaf in array.flat):
        return OperandForm.LIST, items
    sizes = [leaf.value if isinstance(leaf, Dimension) else leaf for leaf in array.flat]
    if not all(isinstance(size, (int, float, np.number)) for size in sizes):
        raise TypeError(f"Cannot convert {items!r} to a tensor: its elements must be all numbers or all "
                        "strings. In a shape, write -1 for an unknown size.")
    dtype = float if any(isinstance(size, float) for size in sizes) else np.int64
    return OperandForm.SCRIPT, np.array(sizes, dtype).reshape(array.shape)
