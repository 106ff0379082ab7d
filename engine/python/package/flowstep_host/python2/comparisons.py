"""Bytes equal the text that they spell, and None is less than anything else."""
import operator
from typing import Any, Callable

import numpy

from flowstep_host.python2.texts import decoded

Comparison = Callable[[Any, Any], Any]
TEXTS = (str, bytes)


def _as_text(value: Any) -> Any:
    if isinstance(value, numpy.ndarray) and value.dtype.kind in "OS":
        return numpy.frompyfunc(decoded, 1, 1)(value)
    return type(value)(map(_as_text, value)) if type(value) in (list, tuple) else decoded(value)


def other_spelling(text: Any) -> Any:
    return decoded(text) if isinstance(text, bytes) else text.encode(errors="replace")


def _equality(compare: Comparison) -> Comparison:
    def comparison(x: Any, y: Any) -> Any:
        has_text = isinstance(x, TEXTS) or isinstance(y, TEXTS)
        if (has_text and type(x) is not type(y)) or (type(x) in (list, tuple) and type(x) is type(y)
                                                     and len(x) == len(y) and x != y):
            return compare(_as_text(x), _as_text(y))
        return compare(x, y)

    return comparison


def _order(compare: Comparison) -> Comparison:
    def comparison(x: Any, y: Any) -> Any:
        return compare(x is not None, y is not None) if x is None or y is None else compare(x, y)

    return comparison


equal, unequal = map(_equality, (operator.eq, operator.ne))
less, at_most, greater, at_least = map(_order, (operator.lt, operator.le, operator.gt, operator.ge))


def is_in(item: Any, container: Any) -> bool:
    if not isinstance(item, TEXTS):
        return item in container
    if isinstance(container, (*TEXTS, numpy.ndarray)):
        return decoded(item) in _as_text(container)
    return item in container or (isinstance(container, (list, tuple, set, frozenset, dict))
                                 and other_spelling(item) in container)


def is_not_in(item: Any, container: Any) -> bool:
    return not is_in(item, container)


def cmp(x: Any, y: Any) -> int:
    return int(greater(x, y)) - int(less(x, y))
