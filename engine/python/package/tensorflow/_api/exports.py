"""The table of public names, which `namespaces` turns into modules."""
import functools
from typing import Any, Callable, Optional, TypeVar

Value = Any  # A tensor, or whatever can become one.
Name = Optional[str]
T = TypeVar("T")

SYMBOLS: dict[str, Any] = {}


def export(places: str = ".") -> Callable[[T], T]:
    """Places are dotted names, parted by spaces. One that ends in a dot takes the object's own name."""
    def add(symbol: Any) -> Any:
        for place in places.split():
            SYMBOLS[(place + symbol.__name__).lstrip(".") if place.endswith(".") else place] = symbol
        return symbol
    return add


def renamed(**new_names: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Also accepts keyword arguments under their older names."""
    def wrap(function: Callable[..., T]) -> Callable[..., T]:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> T:
            for old in new_names.keys() & kwargs.keys():
                if (value := kwargs.pop(old)) is not None:
                    kwargs[new_names[old]] = value
            return function(*args, **kwargs)
        return call
    return wrap


def unsupported(what: str) -> NotImplementedError:
    return NotImplementedError(f"Flowstep does not support {what}.")
