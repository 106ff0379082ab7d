"""Division and rounding."""
import decimal
import math
import numbers
import operator
from typing import Any

import numpy

ARRAYS = (numpy.ndarray, numpy.generic)


def are_whole(x: Any, y: Any) -> bool:
    if not isinstance(x, ARRAYS) and not isinstance(y, ARRAYS):
        return isinstance(x, numbers.Integral) and isinstance(y, numbers.Integral)
    return (all(isinstance(side, (*ARRAYS, int, list, tuple)) for side in (x, y))
            and numpy.result_type(numpy.asarray(x), numpy.asarray(y)).kind in "biu")


def _by_methods(*candidates: tuple[str, Any, Any]) -> Any:
    for name, owner, other in candidates:
        method = getattr(type(owner), name, None)
        if method is not None and (result := method(owner, other)) is not NotImplemented:
            return result
    return NotImplemented


def divide(x: Any, y: Any) -> Any:
    if type(x) in (int, float) and type(y) in (int, float):
        return x // y if type(x) is type(y) is int else x / y
    result = _by_methods(("__div__", x, y), ("__rdiv__", y, x))
    if result is not NotImplemented:
        return result
    return x // y if are_whole(x, y) else x / y


def divide_in_place(x: Any, y: Any) -> Any:
    result = _by_methods(("__idiv__", x, y), ("__div__", x, y), ("__rdiv__", y, x))
    if result is not NotImplemented:
        return result
    return operator.ifloordiv(x, y) if are_whole(x, y) else operator.itruediv(x, y)


def divide_arrays(x: Any, y: Any, *rest: Any, **options: Any) -> Any:
    """`numpy.divide`."""
    is_whole = numpy.dtype(options.get("dtype") or int).kind in "biu" and are_whole(
        x if isinstance(x, ARRAYS) or not isinstance(x, (int, list, tuple)) else numpy.asarray(x), y)
    function: Any = numpy.floor_divide if is_whole else numpy.true_divide
    return function(x, y, *rest, **options)


class _Dividend:
    def __init__(self, value: Any) -> None:
        self._value = value

    def __itruediv__(self, divisor: Any) -> Any:
        return divide_in_place(self._value, divisor)


class DividedOwner:
    """Stands for `owner` in `owner.name /= n` and `owner[index] /= n`."""

    def __init__(self, owner: Any) -> None:
        object.__setattr__(self, "owner", owner)

    def __getattribute__(self, name: str) -> _Dividend:
        return _Dividend(getattr(_owner_of(self), name))

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(_owner_of(self), name, value)

    def __getitem__(self, index: Any) -> _Dividend:
        return _Dividend(_owner_of(self)[index])

    def __setitem__(self, index: Any, value: Any) -> None:
        _owner_of(self)[index] = value


def _owner_of(stand_in: DividedOwner) -> Any:
    return object.__getattribute__(stand_in, "owner")


def round_away(number: Any, ndigits: int = 0) -> float:
    """`round`: a half goes away from zero, and the result is a float."""
    number, ndigits = math.ldexp(number, 0), operator.index(ndigits)
    if not math.isfinite(number) or ndigits > 323:
        return number
    context = decimal.Context(prec=700, rounding=decimal.ROUND_HALF_UP)
    return float(context.quantize(decimal.Decimal(number), context.scaleb(1, -ndigits)))
