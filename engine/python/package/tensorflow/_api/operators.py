"""Python's operators on tensors and variables."""
import sys
from typing import Any, Callable

import numpy as np

import _flowstep as native
from _flowstep import SubscriptKind
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.tensors import IndexedSlices, Tensor, TensorLike

Binary = Callable[[Value, Value, Name], Tensor]

AS_IT_IS = native.MatrixUse(is_transposed=False, is_adjoint=False, is_sparse=False)


def _one_op(op_type: str) -> Binary:
    return lambda x, y, name: build(op_type, [x, y], name)


def _add_operator(name: str, method: Callable[..., Any]) -> None:
    """IndexedSlices get none, as it would make them dense without a word. A tensor on the other side still can."""
    setattr(TensorLike, f"__{name}__", method)
    setattr(IndexedSlices, f"__{name}__", lambda rows, other: NotImplemented)


def _add_binary(name: str, function: Binary) -> None:
    """A side that is no tensor takes the dtype of the other."""
    def forward(x: Any, y: Value) -> Any:
        x = x._as_tensor()
        with NameScope(name, values=(x, y)) as scope:
            try:
                y = y if isinstance(y, Tensor) else native.convert(y, None if isinstance(y, TensorLike) else x.dtype,
                                                                   "y")
            except TypeError:
                if hasattr(type(y), f"__r{name}__") and not isinstance(y, (int, float, complex, str, list, tuple)):
                    return NotImplemented
                raise
            return function(x, y, scope)

    def reflected(y: Any, x: Value) -> Tensor:
        y = y._as_tensor()
        with NameScope(name, values=(x, y)) as scope:
            return function(native.convert(x, y.dtype, "x"), y, scope)

    _add_operator(name, forward)
    _add_operator("r" + name, reflected)


def _is_mask(key: Any) -> bool:
    return isinstance(key, bool) or (isinstance(key, Tensor) and key.dtype == dtypes.boolean) or (
        isinstance(key, np.ndarray) and key.dtype == bool)


def _bound(index: Any) -> Any:
    """Python 2 stood for a missing bound with the largest integer."""
    return None if isinstance(index, int) and index == sys.maxsize else index


def subscript(tensor: Any, key: Any) -> Tensor:
    if _is_mask(key):
        return native.boolean_mask(tensor._as_tensor(), key, 0, None)
    entries = [_subscript_entry(entry) for entry in (key if isinstance(key, (tuple, list)) else [key])]
    return native.subscript(tensor._as_tensor(), entries)


def _subscript_entry(entry: Any) -> native.Subscript:
    if isinstance(entry, slice):
        return native.Subscript(kind=SubscriptKind.RANGE, start=_bound(entry.start), stop=_bound(entry.stop),
                                step=entry.step)
    if entry is None or entry is ...:
        kind = SubscriptKind.NEW_AXIS if entry is None else SubscriptKind.ELLIPSIS
        return native.Subscript(kind=kind, start=None, stop=None, step=None)
    if hasattr(entry, "__index__") or (isinstance(entry, TensorLike) and entry.dtype.is_integer):
        return native.Subscript(kind=SubscriptKind.INDEX, start=entry, stop=None, step=None)
    raise TypeError("Only integers, slices, ..., tf.newaxis and scalar integer tensors are valid "
                    f"indices, not {entry!r}. Use tf.gather or tf.boolean_mask.")


for _name, _type in {"add": "Add", "sub": "Sub", "mul": "Mul", "mod": "FloorMod", "pow": "Pow",
                     "and": "LogicalAnd", "or": "LogicalOr"}.items():
    _add_binary(_name, _one_op(_type))
_add_binary("truediv", native.true_divide)
_add_binary("div", native.legacy_divide)
_add_binary("floordiv", native.floor_divide)
_add_binary("xor", native.logical_xor)
_add_binary("matmul", lambda x, y, name: native.matmul(x, y, AS_IT_IS, AS_IT_IS, name))
for _name, _type in {"lt": "Less", "le": "LessEqual", "gt": "Greater", "ge": "GreaterEqual"}.items():
    _add_operator(_name, lambda x, y, op_type=_type: build(op_type, [x._as_tensor(), y]))
for _name, _method in {"neg": lambda x: build("Neg", [x._as_tensor()]),
                       "invert": lambda x: build("LogicalNot", [x._as_tensor()]),
                       "abs": lambda x: native.abs(x._as_tensor(), None), "getitem": subscript}.items():
    setattr(TensorLike, f"__{_name}__", _method)
    setattr(IndexedSlices, f"__{_name}__", None)
setattr(IndexedSlices, "__neg__", lambda rows: IndexedSlices(-rows.values, rows.indices, rows.dense_shape))
