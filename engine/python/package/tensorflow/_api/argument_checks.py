"""Assertions that mostly look at what is known when the graph is built."""
from collections.abc import Iterable
from typing import Any, Optional

import numpy as np

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.tensors import Operation, Tensor, convert_to_tensor, is_tensor

BOTH = ". debugging."


@export(BOTH)
def assert_proper_iterable(values: Any) -> None:
    if is_tensor(values) or isinstance(values, (str, bytes, np.ndarray)) or not isinstance(values, Iterable):
        raise TypeError(f"A list or the like is needed here, not a {type(values).__name__}.")


@export(BOTH)
def assert_integer(x: Value, message: Name = None, name: Name = None) -> Operation:
    with NameScope(name, "assert_integer", [x]):
        if not (x := convert_to_tensor(x, name="x")).dtype.is_integer:
            raise TypeError(f"{message or ''} {x.name} must hold integers, not {x.dtype.name}.".lstrip())
        return tf.no_op("statically_determined_was_integer")


@export(BOTH + " contrib.framework.")
def assert_scalar(tensor: Value, name: Name = None, message: Name = None) -> Tensor:
    with NameScope(name, "assert_scalar", [tensor]) as scope:
        if (tensor := convert_to_tensor(tensor, name=scope)).shape.rank != 0:
            raise ValueError(f"{message or ''} {tensor.name} must be a scalar, not of shape {tensor.shape}.".lstrip())
        return tensor


@export(BOTH + " contrib.framework.")
def assert_same_float_dtype(tensors: Any = None, dtype: Any = None) -> Any:
    kinds = {tensor.dtype.base_dtype for tensor in tensors or () if tensor is not None} | ({dtype} - {None})
    if len(kinds) > 1 or not all(kind.is_floating for kind in kinds):
        raise ValueError(f"One floating-point dtype is needed, not {sorted(kind.name for kind in kinds)}.")
    return kinds.pop() if kinds else dtypes.float32


@export(BOTH)
def is_numeric_tensor(tensor: Any) -> bool:
    return isinstance(tensor, Tensor) and (tensor.dtype.is_floating or tensor.dtype.is_integer
                                           or tensor.dtype.is_complex or tensor.dtype.is_quantized)


def _add_order(public_name: str, relation: str) -> None:
    def holds(x: Value, name: Name = None) -> Tensor:
        with NameScope(name, public_name, [x]):
            if not is_numeric_tensor(flat := tf.reshape(x, [-1])):
                raise TypeError(f"Only numbers have an order, not {flat.dtype.name}.")
            return tf.reduce_all(getattr(tf, relation)(flat[:-1], flat[1:]))

    export(f"{public_name} math.{public_name} debugging.{public_name}")(holds)


_add_order("is_non_decreasing", "less_equal")
_add_order("is_strictly_increasing", "less")


def _symbols_of(wanted: Any) -> tuple[list[Any], bool]:
    """The sizes, and whether they are those of the last axes only."""
    if not isinstance(wanted, Iterable) or is_tensor(wanted):
        raise ValueError(f"A shape to assert is a list of sizes or of names for them, not {wanted!r}.")
    symbols = list(wanted)
    is_open = bool(symbols) and symbols[0] in (..., "*")
    if any(symbol in (..., "*") for symbol in symbols[1:]):
        raise ValueError(f"Only the first entry of {wanted!r} can stand for any number of axes.")
    return symbols[is_open:], is_open


@export("debugging.")
def assert_shapes(shapes: Any, data: Any = None, summarize: Optional[int] = None, message: Name = None,
                  name: Name = None) -> Operation:
    """A name stands for the same size wherever it occurs. A scalar counts as a vector of one."""
    checks = []
    sizes: dict[Any, Value] = {}
    with NameScope(name, "assert_shapes"):
        for given, wanted in shapes.items():
            if wanted is None:
                continue
            x, (symbols, is_open) = convert_to_tensor(given), _symbols_of(wanted)
            if len(symbols) > 1 or not is_open:
                ranks = [0, 1] if len(symbols) <= 1 else [len(symbols)]
                checks.append(tf.assert_rank_at_least(x, len(symbols), data, summarize, message) if is_open
                              else tf.assert_rank_in(x, ranks, data, summarize, message))
            with tf.control_dependencies(checks):
                shape = tf.concat([[1], tf.shape(x)], 0)
            for axis, symbol in enumerate(symbols or [1] * (not is_open), -max(len(symbols), 1)):
                if symbol is None or symbol == ".":
                    continue
                size = [1, *x.shape.as_list()][axis] if x.shape else None
                size = shape[axis] if size is None else size
                expected = int(symbol) if str(symbol).isdigit() else sizes.setdefault(symbol, size)
                complaint = f"{message or ''} Axis {axis} of {x.name} must have the size {symbol!r}.".lstrip()
                if isinstance(size, int) and isinstance(expected, int) and size != expected:
                    raise ValueError(f"{complaint} That is {expected}, but it has {size}.")
                checks.append(tf.assert_equal(size, expected, data, summarize, complaint))
        return tf.group(checks)
