"""Element-wise arithmetic, comparisons and casts."""
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op, ops
from tensorflow._api.operators import apply_binary
from tensorflow._api.tensors import IndexedSlices, Tensor, TensorLike

BOTH = ". math."

ops(BOTH, "x", "acos acosh asin asinh atan atanh ceil cos cosh digamma erf erfc exp expm1 floor is_finite is_inf "
               "is_nan lgamma log log1p=Log1p logical_not negative=Neg reciprocal rint rsqrt sign sin sinh sqrt "
               "square tan")
ops(". math. nn.", "x", "sigmoid tanh")
ops(BOTH, "x y", "add equal floormod=FloorMod greater greater_equal less less_equal logical_and "
                 "logical_or maximum minimum mod=FloorMod multiply=Mul not_equal pow squared_difference "
                 "subtract=Sub xdivy xlogy")
ops(".", "x y", "floor_div mul realdiv=RealDiv sub truncatediv=TruncateDiv truncatemod=TruncateMod")
ops(".", "x", "inv=Reciprocal neg")
ops(BOTH, "y x", "atan2")
ops(BOTH, "a x", "igamma igammac polygamma")
ops(BOTH, "x q", "zeta")
op("div_no_nan math.divide_no_nan", "DivNoNan", "x y", name="div_no_nan")
op("math.multiply_no_nan", "MulNoNan", "x y", name="multiply_no_nan")
ops("bitwise.", "x y", "bitwise_and bitwise_or bitwise_xor left_shift right_shift")
ops("bitwise.", "x", "invert")
ops("debugging.", "x", "is_finite is_inf is_nan")
op("bitcast", "Bitcast", "input type")
op("check_numerics debugging.check_numerics", "CheckNumerics", "tensor message")
op("linspace lin_space", "LinSpace", "start stop num")


def _unary(places: str, function: Any) -> None:
    export(places)(renamed(input="x")(lambda x, name=None: function(x, name)))


def _binary(places: str, function: Any) -> None:
    export(places)(lambda x, y, name=None: function(x, y, name))


_unary("abs math.abs complex_abs", native.abs)
_unary("round math.round", native.round)
_unary("log_sigmoid math.log_sigmoid", native.log_sigmoid)
_unary("real math.real", native.real_part)
_unary("imag math.imag", native.imag_part)
_unary("angle math.angle", native.angle)
_unary("conj math.conj", native.conj)
_binary("truediv math.truediv", native.true_divide)
_binary("div", native.legacy_divide)
_binary("floordiv math.floordiv", native.floor_divide)
_binary("logical_xor math.logical_xor", native.logical_xor)


@export(BOTH)
def divide(x: Value, y: Value, name: Name = None) -> Any:
    if not isinstance(x, TensorLike) and not isinstance(y, TensorLike):
        return x / y if name is None else native.true_divide(x, y, name)
    return apply_binary(native.true_divide, name or "truediv", x, y)


@export("complex dtypes.complex")
def make_complex(real: Value, imag: Value, name: Name = None) -> Tensor:
    return native.complex(real, imag, name)


@export(". dtypes.")
def cast(x: Value, dtype: Any, name: Name = None) -> Any:
    if hasattr(x, "_with_values"):
        return x._with_values(cast(x.values, dtype, name))
    return native.cast(x, dtypes.as_dtype(dtype), name)


@export(". dtypes.")
def saturate_cast(value: Value, dtype: Any, name: Name = None) -> Tensor:
    return native.saturate_cast(value, dtype, name)


def _add_cast(kind: str) -> None:
    export("to_" + kind)(lambda x, name="To" + kind.title(): cast(x, kind, name))


for _kind in "float", "double", "int32", "int64", "complex64", "complex128":
    _add_cast(_kind)


@export(BOTH)
def add_n(inputs: Any, name: Name = None) -> Tensor:
    if not inputs or not all(isinstance(item, TensorLike) for item in inputs):
        raise ValueError("inputs must be a list of at least one tensor, all of one dtype and shape.")
    return native.add_n(list(inputs), name)


@export(BOTH)
def accumulate_n(inputs: Any, shape: Any = None, tensor_dtype: Any = None, name: Name = None) -> Tensor:
    tensors = [native.convert(item, tensor_dtype, None) for item in inputs]
    return build("AccumulateNV2", [tensors], name, shape=tensors[0].shape.merge_with(shape))


@export(BOTH)
def scalar_mul(scalar: Value, x: Any, name: Name = None) -> Any:
    scalar = native.convert(scalar, x.dtype, "scalar")
    scalar.shape.assert_has_rank(0)
    if isinstance(x, IndexedSlices):
        return IndexedSlices(build("Mul", [scalar, x.values], name), x.indices, x.dense_shape)
    return build("Mul", [scalar, x], name)


@export("math.")
def polyval(coeffs: Any, x: Value, name: Name = None) -> Tensor:
    return native.polyval(coeffs, x, name)


@export(". debugging.assert_all_finite")
def verify_tensor_all_finite(t: Value, msg: str, name: Name = None) -> Tensor:
    return native.verify_finite(t, msg, name)


@export()
def clip_by_value(t: Value, clip_value_min: Value, clip_value_max: Value, name: Name = None) -> Tensor:
    return native.clip_by_value(t, clip_value_min, clip_value_max, name)


@export()
def clip_by_norm(t: Value, clip_norm: Value, axes: Value = None, name: Name = None) -> Any:
    if isinstance(t, IndexedSlices):
        return IndexedSlices(clip_by_norm(t.values, clip_norm, axes, name), t.indices, t.dense_shape)
    return native.clip_by_norm(t, clip_norm, axes, name)


@export()
def clip_by_average_norm(t: Value, clip_norm: Value, name: Name = None) -> Tensor:
    return native.clip_by_average_norm(t, clip_norm, name)


@export(". linalg.")
def global_norm(t_list: Any, name: Name = None) -> Tensor:
    return native.global_norm(t_list, name)


@export()
def clip_by_global_norm(t_list: Any, clip_norm: Value, use_norm: Value = None, name: Name = None) -> tuple:
    norm = global_norm(t_list, name) if use_norm is None else use_norm
    return native.clip_by_global_norm(t_list, clip_norm, norm, name), norm


@export(BOTH)
def bincount(arr: Value, weights: Value = None, minlength: Value = None, maxlength: Value = None,
             dtype: Any = dtypes.int32) -> Tensor:
    with NameScope("bincount", values=[arr]):
        arr = native.convert(arr, dtypes.int32, "arr")
        size = build("Maximum", [native.reduce("Max", arr, None, False, None) + 1, minlength or 0])
        if maxlength is not None:
            size = build("Minimum", [size, maxlength])
        return build("Bincount", [arr, size, native.convert([], dtype, None) if weights is None else weights])
