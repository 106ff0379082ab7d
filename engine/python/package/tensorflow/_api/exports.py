"""The table of public names, which `namespaces` turns into modules."""
import functools
import inspect
import os
import shlex
import sys
from typing import Any, Callable, Optional, TypeVar

Value = Any  # A tensor, or whatever can become one.
Name = Optional[str]
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

SYMBOLS: dict[str, Any] = {}


def export(places: str = ".") -> Callable[[T], T]:
    """Places are dotted names, parted by spaces. One that ends in a dot takes the object's own name."""
    def add(symbol: Any) -> Any:
        for place in places.split():
            path = (place + symbol.__name__).lstrip(".") if place.endswith(".") else place
            if SYMBOLS.setdefault(path, symbol) is not symbol:
                raise ImportError(f"Two things are exported as tf.{path}.")
        return symbol
    return add


class Lazy:
    """A symbol that is slow to make, and so is made on first use."""

    def __init__(self, make: Callable[[], Any]) -> None:
        self.make = functools.cache(make)


class _Public:
    """Reaches the public names, whatever a program has since put in their places."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    def __getattr__(self, name: str) -> Any:
        symbol = SYMBOLS.get(self._prefix + name, None)
        if symbol is None:
            return _Public(f"{self._prefix}{name}.")
        return symbol.make() if isinstance(symbol, Lazy) else symbol


tf: Any = _Public("")  # For functions that are made of other public ones.


def renamed(**new_names: str) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Also accepts keyword arguments under the names that they had before TensorFlow 1.0."""
    def wrap(function: Callable[..., T]) -> Callable[..., T]:
        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> T:
            for old in new_names.keys() & kwargs.keys():
                if (value := kwargs.pop(old)) is not None:
                    kwargs[new_names[old]] = either(**{new_names[old]: kwargs.get(new_names[old]), old: value})
            return function(*args, **kwargs)
        return call
    return wrap


def either(**spellings: Any) -> Any:
    """The value of an argument that has two names, as in `either(axis=axis, dim=dim)`, or None."""
    given = [name for name, value in spellings.items() if value is not None]
    if len(given) > 1:
        raise ValueError(f"'{given[0]}' and '{given[1]}' are two names of one argument. Give only one.")
    return spellings[given[0]] if given else None


def refusing(*names: str) -> Callable[[F], F]:
    """Raises NotImplementedError, with the parameter's name, unless each of these has its default."""
    def wrap(function: Any) -> Any:
        parameters = inspect.signature(function).parameters
        places = [(name, list(parameters).index(name), parameters[name]) for name in names]

        @functools.wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            for name, position, parameter in places:
                is_positional = position < len(args) and parameter.kind != parameter.KEYWORD_ONLY
                value = args[position] if is_positional else kwargs.get(name, parameter.default)
                if not _is_default(value, parameter.default):
                    raise unsupported(f"the argument '{name}' of {function.__qualname__.removesuffix('.__init__')}, "
                                      f"other than its default, {parameter.default!r}")
            return function(*args, **kwargs)
        return call
    return wrap


def _is_default(value: Any, default: Any) -> bool:
    if value is None and default is False:
        return True
    return value is default or (isinstance(value, (int, float, str, tuple)) and value == default)


def advice() -> str:
    """For whatever the built-in package leaves out."""
    return ("With a Python that has TensorFlow, run: "
            f"flowstep run --python PATH/TO/python {shlex.quote(os.path.basename(sys.argv[0]))}")


def unsupported(what: str) -> NotImplementedError:
    return NotImplementedError(f"Flowstep does not support {what}. {advice()}")
