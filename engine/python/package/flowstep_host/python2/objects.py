"""The methods of built-in types, and the special methods of a program's classes."""
import functools
import operator
from collections.abc import Iterator, Mapping, MappingView
from typing import Any, Callable, Optional

from flowstep_host.python2 import comparisons, texts

RENAMED_METHODS = {"__nonzero__": "__bool__", "next": "__next__"}


def sort_options(cmp: Optional[Callable] = None, key: Optional[Callable] = None, reverse: bool = False) -> dict:
    if cmp is None:
        return {"key": key, "reverse": reverse}
    order, key_of = functools.cmp_to_key(cmp), key or (lambda item: item)
    return {"key": lambda item: order(key_of(item)), "reverse": reverse}


def _listing(name: str) -> Callable:
    def method(mapping: Any, *arguments: Any, **options: Any) -> Any:
        found = getattr(mapping, name)(*arguments, **options)
        return list(found) if isinstance(found, MappingView) else found  # type: ignore[call-overload]

    return method


def _get(mapping: dict, key: Any, *default: Any) -> Any:
    if isinstance(key, comparisons.TEXTS) and key not in mapping:
        key = comparisons.other_spelling(key)
    return mapping.get(key, *default)


# By name: the type that has the method, and the method. These take the place of Python 3's.
CHANGED: dict[str, tuple[Any, Callable]] = {
    **{name: (Mapping, _listing(name)) for name in ("keys", "values", "items")},
    "get": (dict, _get),
    "format": (str, texts.format_text),
    "sort": (list, lambda items, *given, **named: items.sort(**sort_options(*given, **named))),
}
# These are used only if the object has nothing of that name.
DROPPED: dict[str, tuple[Any, Callable]] = {
    **{"iter" + name: (Mapping, lambda mapping, name=name: iter(getattr(mapping, name)()))
       for name in ("keys", "values", "items")},
    **{"view" + name: (Mapping, operator.methodcaller(name)) for name in ("keys", "values", "items")},
    "has_key": (Mapping, lambda mapping, key: comparisons.is_in(key, mapping)),
    "next": (Iterator, next),
    "xreadlines": (Iterator, iter),
    "decode": (str, lambda text, *_encoding, **_options: text),
}
METHODS = CHANGED | DROPPED


def attribute(owner: Any, name: str) -> Any:
    kind, method = METHODS[name]
    if not isinstance(owner, kind):
        return getattr(owner, name)
    if name in DROPPED:
        is_ours = not hasattr(owner, name)
    else:  # A subclass may have a method of its own, and a dictionary may show its items as attributes.
        is_ours = callable(getattr(owner, name)) if kind is Mapping else (
            getattr(type(owner), name) is getattr(kind, name))
    return functools.partial(method, owner) if is_ours else getattr(owner, name)


def adapt_class(kind: Any) -> Any:
    own = dict(vars(kind))
    for old, new in RENAMED_METHODS.items():
        if callable(own.get(old)) and new not in own:
            setattr(kind, new, own[old])
    for name in "__lt__", "__le__", "__eq__", "__ne__", "__gt__", "__ge__":
        if "__cmp__" in own and getattr(kind, name) is getattr(object, name):
            setattr(kind, name, _by_cmp(getattr(operator, name)))
    if "__eq__" in own and own.get("__hash__", True) is None:
        del kind.__hash__
    return kind


def _by_cmp(compare: Callable) -> Callable:
    def method(self: Any, other: Any) -> Any:
        order = self.__cmp__(other)
        return order if order is NotImplemented else compare(order, 0)

    return method
