"""Element-wise arithmetic, comparisons and casts."""
from collections.abc import Sequence
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import dtypes, nest
from tensorflow._api.exports import SYMBOLS, Name, Value, either, export, renamed
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op, ops
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.tensors import IndexedSlices, Tensor, TensorLike

BOTH = ". math."

ops(BOTH, "x", "acos acosh asin asinh atan atanh ceil cos cosh digamma erfc exp expm1 floor is_finite is_inf "
               "is_nan lgamma log log1p=Log1p logical_not reciprocal rint rsqrt sin sinh tan")
ops(". math. nn.", "x", "sigmoid")
ops(BOTH, "x y", "add equal floormod=FloorMod greater greater_equal less less_equal logical_and "
                 "logical_or maximum minimum mod=FloorMod multiply=Mul not_equal pow squared_difference "
                 "subtract=Sub xdivy xlogy")
ops(".", "x y", "floor_div mul realdiv=RealDiv sub truncatediv=TruncateDiv truncatemod=TruncateMod")
ops(".", "x", "inv=Reciprocal neg")
ops(BOTH, "y x", "atan2")
ops(BOTH, "a x", "igamma igammac polygamma")
ops(BOTH, "x q", "zeta")
ops("bitwise.", "x y", "bitwise_and bitwise_or bitwise_xor left_shift right_shift")
ops("bitwise.", "x", "invert")
ops("debugging.", "x", "is_finite is_inf is_nan")
op("bitcast", "Bitcast", "input type")
op("check_numerics debugging.check_numerics", "CheckNumerics", "tensor message")
op("linspace lin_space", "LinSpace", "start stop num")


def _keeping_zeros(places: str, op_type: str) -> None:
    """An op that turns 0 into 0 also works on a sparse tensor."""
    def function(x: Value, name: Name = None) -> Any:
        return x._with_values(function(x.values, name)) if isinstance(x, SparseTensor) else build(op_type, [x], name)

    function.__name__ = function.__qualname__ = places.split()[0]
    export(places)(function)


def _unary(places: str, function: Callable[[Value, Name], Tensor]) -> None:
    export(places)(renamed(input="x")(lambda x, name=None: function(x, name)))


def _part_of_complex(places: str, function: Callable[[Value, Name], Tensor]) -> None:
    export(places)(lambda input, name=None: function(input, name))


def _binary(places: str, function: Callable[[Value, Value, Name], Tensor]) -> None:
    export(places)(lambda x, y, name=None: function(x, y, name))


def _abs(x: Value, name: Name) -> Any:
    return x._with_values(native.abs(x.values, name)) if isinstance(x, SparseTensor) else native.abs(x, name)


for _name in "erf", "sign", "sqrt", "square":
    _keeping_zeros(f"{_name} math.", _name.title())
_keeping_zeros("negative math.", "Neg")
_keeping_zeros("tanh math. nn.", "Tanh")
TANH = SYMBOLS["tanh"]
_unary("abs math.abs complex_abs", _abs)
_unary("round math.round", native.round)
_unary("log_sigmoid math.log_sigmoid", native.log_sigmoid)
_unary("conj math.conj", native.conj)
_part_of_complex("real math.real", native.real_part)
_part_of_complex("imag math.imag", native.imag_part)
_part_of_complex("angle math.angle", native.angle)
_binary("truediv math.truediv", native.true_divide)
_binary("div", native.legacy_divide)
_binary("floordiv math.floordiv", native.floor_divide)


@export(BOTH)
def logical_xor(x: Value, y: Value, name: Name = "LogicalXor") -> Tensor:
    return native.logical_xor(x, y, name)


@export(BOTH)
def divide(x: Value, y: Value, name: Name = None) -> Any:
    return x / y if name is None else native.true_divide(x, y, name)


def _in_dtype_of_x(op_type: str, x: Value, y: Value, name: str) -> Tensor:
    with NameScope(name, values=[x, y]) as scope:
        x = native.convert(x, None, "x")
        return build(op_type, [x, native.convert(y, x.dtype, "y")], scope)


@export(". math.divide_no_nan")
def div_no_nan(x: Value, y: Value, name: Name = None) -> Tensor:
    return _in_dtype_of_x("DivNoNan", x, y, name or "div_no_nan")


@export("math.")
def multiply_no_nan(x: Value, y: Value, name: Name = None) -> Tensor:
    return _in_dtype_of_x("MulNoNan", x, y, name or "multiply_no_nan")


def _values_of(x: Any) -> Value:
    return x.values if isinstance(x, IndexedSlices) else x


def _laid_out_as(original: Any, values: Any) -> Any:
    """IndexedSlices again, if the original was."""
    if isinstance(original, IndexedSlices):
        return IndexedSlices(values, original.indices, original.dense_shape)
    return values


@export("complex dtypes.complex")
def make_complex(real: Value, imag: Value, name: Name = None) -> Tensor:
    return native.complex(real, imag, name)


@export(". dtypes.")
def cast(x: Value, dtype: Any, name: Name = None) -> Any:
    dtype = dtypes.as_dtype(dtype).base_dtype
    if isinstance(x, (SparseTensor, IndexedSlices)):
        with NameScope(name, "Cast", [x.values]) as scope:
            return type(x)(indices=x.indices, values=cast(x.values, dtype, scope), dense_shape=x.dense_shape)
    if isinstance(x, TensorLike) and x.dtype == dtype:
        return x
    return native.cast(x, dtype, name)


@export(". dtypes.")
def saturate_cast(value: Value, dtype: Any, name: Name = None) -> Tensor:
    return native.saturate_cast(value, dtype, name)


def _add_cast(kind: str) -> None:
    export("to_" + kind)(lambda x, name="To" + kind.title(): cast(x, kind, name))


for _kind in "float", "double", "int32", "int64", "complex64", "complex128":
    _add_cast(_kind)


def _require_terms(inputs: Any) -> None:
    if not isinstance(inputs, (list, tuple)) or not inputs:
        raise ValueError("There is nothing to add. Give a list of tensors that have one dtype and shape.")


@export(BOTH)
def add_n(inputs: Any, name: Name = None) -> Tensor:
    _require_terms(inputs)
    return native.add_n(nest.Items(inputs), name)


@export(BOTH)
def accumulate_n(inputs: Any, shape: Any = None, tensor_dtype: Any = None, name: Name = None) -> Tensor:
    _require_terms(inputs)
    if any(isinstance(item, IndexedSlices) for item in inputs):
        raise ValueError("accumulate_n takes no IndexedSlices. Use tf.add_n.")
    terms = [native.convert(item, None, None) for item in inputs]
    shape = TensorShape(shape)
    for term in terms:
        if term.dtype != terms[0].dtype:
            raise ValueError(f"The inputs must have one dtype, not {terms[0].dtype.name} and {term.dtype.name}.")
        shape = shape.merge_with(term.shape)
    if tensor_dtype is not None and terms[0].dtype != tensor_dtype:
        raise TypeError(f"tensor_dtype is {tensor_dtype}, but the inputs are {terms[0].dtype.name}.")
    return add_n(terms, name) if len(terms) == 1 else build("AccumulateNV2", [terms], name, shape=shape)


@export(BOTH)
def scalar_mul(scalar: Value, x: Any, name: Name = None) -> Any:
    scalar = native.convert(scalar, x.dtype, "scalar")
    if scalar.shape.ndims != 0:
        raise ValueError(f"The factor must be known to be a scalar, but has the shape {scalar.shape}.")
    return _laid_out_as(x, build("Mul", [scalar, _values_of(x)], name))


@export("math.")
def polyval(coeffs: Any, x: Value, name: Name = None) -> Tensor:
    return native.polyval(coeffs, x, name)


@export(". debugging.assert_all_finite")
def verify_tensor_all_finite(t: Value = None, msg: Any = None, name: Name = None, x: Value = None,
                             message: Any = None) -> Tensor:
    return native.verify_finite(either(x=x, t=t), either(message=message, msg=msg), name)


@export()
def clip_by_value(t: Value, clip_value_min: Value, clip_value_max: Value, name: Name = None) -> Any:
    return _laid_out_as(t, native.clip_by_value(_values_of(t), clip_value_min, clip_value_max, name))


@export()
def clip_by_norm(t: Value, clip_norm: Value, axes: Value = None, name: Name = None) -> Any:
    return _laid_out_as(t, native.clip_by_norm(_values_of(t), clip_norm, axes, name))


@export()
def clip_by_average_norm(t: Value, clip_norm: Value, name: Name = None) -> Tensor:
    return native.clip_by_average_norm(t, clip_norm, name)


def _values_of_each(t_list: Any) -> list[Value]:
    if not isinstance(t_list, Sequence) or isinstance(t_list, str):
        raise TypeError(f"t_list must be a list or a tuple, not a {type(t_list).__name__}.")
    return list(map(_values_of, t_list))


@export(". linalg.")
def global_norm(t_list: Any, name: Name = None) -> Tensor:
    return native.global_norm(_values_of_each(t_list), name)


@export()
def clip_by_global_norm(t_list: Any, clip_norm: Value, use_norm: Value = None, name: Name = None) -> tuple:
    values = _values_of_each(t_list)
    norm = global_norm(values, name) if use_norm is None else use_norm
    return list(map(_laid_out_as, t_list, native.clip_by_global_norm(values, clip_norm, norm, name))), norm


@export(BOTH)
def bincount(arr: Value, weights: Value = None, minlength: Value = None, maxlength: Value = None,
             dtype: Any = dtypes.int32) -> Tensor:
    return native.bincount(arr, native.BincountOptions(weights=weights, min_length=minlength, max_length=maxlength,
                                                       dtype=dtype))
