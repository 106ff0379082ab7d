"""What a value consists of, found without running any of the program's code."""
import collections
import itertools
import sys
import types
from typing import Any, Iterable

from flowstep_host import frames

MOST_PARTS = 100
Parts = tuple[list[tuple[str, Any]], int]


def is_array(value: Any) -> bool:
    return "numpy" in sys.modules and issubclass(type(value), sys.modules["numpy"].ndarray)


def attributes_of(value: Any) -> dict[str, Any]:
    kind = type(value)
    found = dict(object.__getattribute__(value, "__dict__")) if kind.__dictoffset__ else {}
    for base in kind.__mro__:
        for name, slot in vars(base).items() if "__slots__" in vars(base) else ():
            if isinstance(slot, types.MemberDescriptorType):
                try:
                    found[name] = slot.__get__(value)
                except AttributeError:  # It has no value yet.
                    continue
    return found


def _numbered(items: Iterable[Any], count: int) -> Parts:
    return [(f"[{index}]", item) for index, item in enumerate(itertools.islice(items, MOST_PARTS))], count


def parts_of(value: Any) -> Parts:
    """The first of them with their labels, and how many there are."""
    kind = type(value)
    if kind in frames.PLAIN or hasattr(kind, "_bound_to") or issubclass(kind, frames.DEFINITIONS):
        return [], 0
    if is_array(value):
        plain = sys.modules["numpy"].asarray(value)
        return _numbered(plain, len(plain)) if plain.ndim > 0 else ([], 0)
    if issubclass(kind, dict):
        pairs = itertools.islice(dict.items(value), MOST_PARTS)
        return [(f"[{frames.brief(key)}]", item) for key, item in pairs], dict.__len__(value)
    if issubclass(kind, tuple) and type(getattr(kind, "_fields", None)) is tuple:
        return list(zip(getattr(kind, "_fields"), tuple.__iter__(value))), tuple.__len__(value)
    containers: tuple[Any, ...] = list, tuple, set, frozenset, collections.deque
    for container in containers:
        if issubclass(kind, container):
            return _numbered(container.__iter__(value), container.__len__(value))
    named = [(name, item) for name, item in attributes_of(value).items()
             if type(name) is str and not name.startswith("__")]
    return named[:MOST_PARTS], len(named)


def has_parts(value: Any) -> bool:
    return parts_of(value)[1] > 0
