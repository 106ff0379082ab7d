"""Python's operators on tensors and variables."""
from typing import Any, Callable

import _flowstep as native
from tensorflow._api.exports import Name, Value
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor, TensorLike

Binary = Callable[[Value, Value, Name], Tensor]

# Values of the engine's Subscript::Kind.
RANGE, INDEX, NEW_AXIS, ELLIPSIS = range(4)


def _one_op(op_type: str) -> Binary:
    return lambda x, y, name: build(op_type, [x, y], name)


def apply_binary(function: Binary, name: str, x: Value, y: Value) -> Tensor:
    """A side that is no tensor takes the dtype of the other."""
    if isinstance(x, TensorLike):
        x = x._as_tensor()
    else:
        y = y._as_tensor()
    with NameScope(name, values=(x, y)) as scope:
        if not isinstance(x, Tensor):
            x = native.convert(x, y.dtype, "x")
        elif not isinstance(y, Tensor):
            y = native.convert(y, x.dtype, "y")
        return function(x, y, scope)


def _add_binary(name: str, function: Binary) -> None:
    setattr(TensorLike, f"__{name}__", lambda x, y: apply_binary(function, name, x, y))
    setattr(TensorLike, f"__r{name}__", lambda y, x: apply_binary(function, name, x, y))


def subscript(tensor: Any, key: Any) -> Tensor:
    entries: list[tuple] = []
    for entry in key if isinstance(key, (tuple, list)) else [key]:
        if isinstance(entry, slice):
            entries.append((RANGE, entry.start, entry.stop, entry.step))
        elif entry is None or entry is ...:
            entries.append((NEW_AXIS if entry is None else ELLIPSIS, None, None, None))
        elif hasattr(entry, "__index__") or (isinstance(entry, TensorLike) and entry.dtype.is_integer):
            entries.append((INDEX, entry, None, None))
        else:
            raise TypeError("Only integers, slices, ..., tf.newaxis and scalar integer tensors are valid "
                            f"indices, not {entry!r}. Use tf.gather or tf.boolean_mask.")
    return native.subscript(tensor._as_tensor(), entries)


for _name, _type in {"add": "Add", "sub": "Sub", "mul": "Mul", "mod": "FloorMod", "pow": "Pow",
                     "and": "LogicalAnd", "or": "LogicalOr"}.items():
    _add_binary(_name, _one_op(_type))
_add_binary("truediv", native.true_divide)
_add_binary("div", native.legacy_divide)
_add_binary("floordiv", native.floor_divide)
_add_binary("xor", native.logical_xor)
_add_binary("matmul", lambda x, y, name: native.matmul(x, y, (False, False), (False, False), name))
for _name, _type in {"lt": "Less", "le": "LessEqual", "gt": "Greater", "ge": "GreaterEqual", "neg": "Neg",
                     "invert": "LogicalNot"}.items():
    setattr(TensorLike, f"__{_name}__", lambda x, *y, op_type=_type: build(op_type, [x._as_tensor(), *y]))
setattr(TensorLike, "__abs__", lambda x: native.abs(x._as_tensor(), None))
setattr(TensorLike, "__getitem__", subscript)
