"""Makes NumPy 2 behave as the NumPy 1 that TensorFlow 1 programs were written for. All that differs is here."""
import functools
import math
from typing import Any, Callable, Optional

import numpy as np

import _flowstep as native

RENAMED = {"Inf": "inf", "Infinity": "inf", "infty": "inf", "PINF": "inf", "NaN": "nan", "NAN": "nan",
           "alltrue": "all", "sometrue": "any", "product": "prod", "cumproduct": "cumprod", "round_": "round",
           "row_stack": "vstack", "trapz": "trapezoid", "mat": "asmatrix", "float_": "float64",
           "complex_": "complex128", "cfloat": "complex128", "singlecomplex": "complex64", "longfloat": "longdouble",
           "string_": "bytes_", "unicode_": "str_"}
EXCEPTIONS = "AxisError", "ComplexWarning", "RankWarning", "VisibleDeprecationWarning"
SCALAR_CODES = "bhilqBHIQefd"


def install() -> None:
    old = {name: getattr(np, new) for name, new in RENAMED.items()}
    old |= {name: getattr(vars(np)["exceptions"], name) for name in EXCEPTIONS}
    old |= {"NINF": -math.inf, "PZERO": 0.0, "NZERO": -0.0, "math": math, "asfarray": _as_real_array,
            "in1d": lambda ar1, *rest, **options: np.isin(np.ravel(ar1), *rest, **options),
            "msort": functools.partial(np.sort, axis=0),
            "cast": _Casts()}
    vars(np).update({name: value for name, value in old.items() if name not in vars(np)})
    vars(np).update(fromstring=_with_binary_mode(np.fromstring), array=_copying_if_needed(np.array),
                    reshape=_with_newshape(np.reshape))
    for name, method in ("tostring", _to_string), ("ptp", _peak_to_peak), ("itemset", _set_item):
        native.add_method(np.ndarray, name, method)
    native.add_method(np.generic, "tostring", _to_string)
    native.rename_bool(np.bool_)
    options: Any = {"legacy": "1.25"}  # A scalar shows as 2.5, and not as np.float32(2.5).
    np.set_printoptions(**options)
    native.intercept_operators([np.ndarray, *(np.dtype(code).type for code in SCALAR_CODES)], _promoted_as_before)


def _promoted_as_before(left: Any, right: Any) -> Optional[tuple[Any, Any]]:
    """NumPy 1 let a scalar take the type of an array, whichever its own was, and took a Python number beside another
    scalar for 64 bits wide. NumPy 2 does the first only for Python's numbers, and never the second."""
    if getattr(right, "ndim", 0):
        pair = _beside_array(right, left)
        return pair and (pair[1], pair[0])
    if getattr(left, "ndim", 0):
        return _beside_array(left, right)
    wide_left, wide_right = _widened(left), _widened(right)
    return None if wide_left is left and wide_right is right else (wide_left, wide_right)


def _widened(scalar: Any) -> Any:
    if type(scalar) is float:
        return np.float64(scalar)
    return np.int64(scalar) if type(scalar) is int and abs(scalar) < 2 ** 63 else scalar


def _beside_array(array: Any, scalar: Any) -> Optional[tuple[Any, Any]]:
    number = scalar if type(scalar) in (int, float) else scalar.item()
    if type(number) is float and array.dtype.kind != "f":
        return None
    if type(number) is int and abs(number) < 2 ** 63:
        wider = _type_with(array.dtype, number)
        if wider != array.dtype:
            return array.astype(wider), number
    return None if number is scalar or type(number) not in (int, float) else (array, number)


@functools.lru_cache
def _type_with(dtype: Any, number: int) -> Any:
    """A whole number counted as the smallest type that holds it, and beside a signed type as a signed one."""
    return np.promote_types(dtype, np.min_scalar_type(-number - 1 if dtype.kind == "i" and number > 0 else number))


class _Casts:
    def __getitem__(self, dtype: Any) -> Callable[[Any], Any]:
        return lambda value: np.asarray(value).astype(dtype)


def _as_real_array(a: Any, dtype: Any = float) -> Any:
    return np.asarray(a, dtype if np.issubdtype(dtype, np.inexact) else float)


def _to_string(array: Any, order: str = "C") -> bytes:
    return array.tobytes(order)


def _peak_to_peak(array: Any, *arguments: Any, **options: Any) -> Any:
    return np.ptp(array, *arguments, **options)


def _set_item(array: Any, *arguments: Any) -> None:
    *index, value = arguments
    place = index[0] if len(index) == 1 else tuple(index) or 0
    (array if isinstance(place, tuple) else array.flat)[place] = value


def _with_binary_mode(from_text: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(from_text)
    def fromstring(string: Any, dtype: Any = float, count: int = -1, sep: str = "") -> Any:
        if sep:
            return from_text(string, dtype=dtype, count=count, sep=sep)
        return np.frombuffer(string.encode() if isinstance(string, str) else string, dtype, count).copy()
    return fromstring


def _copying_if_needed(make: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(make)
    def array(*arguments: Any, **options: Any) -> Any:
        if options.get("copy") is False:
            options["copy"] = None
        return make(*arguments, **options)
    return array


def _with_newshape(reshape_to: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(reshape_to)
    def reshape(a: Any, *arguments: Any, **options: Any) -> Any:
        if "newshape" in options:
            arguments = (options.pop("newshape"), *arguments)
        return reshape_to(a, *arguments, **options)
    return reshape
