"""Functions that a program puts between a request for a variable and its making."""
import contextlib
import functools
import threading
from typing import Any, Callable, Iterator

from tensorflow._api.exports import export
from tensorflow._api.graphs import get_default_graph


class _Creators(threading.local):
    outermost_first: tuple[Callable[..., Any], ...] = ()


def _open() -> Any:
    return vars(get_default_graph()).get("_variable_creators", _Creators).outermost_first


def are_open() -> bool:
    return bool(_open())


def create(request: dict[str, Any], make: Callable[..., Any]) -> Any:
    """The innermost is asked first, and is handed the way to the next."""
    return functools.reduce(lambda inner, creator: functools.partial(creator, inner), _open(), make)(**request)


@export()
@contextlib.contextmanager
def variable_creator_scope(variable_creator: Callable[..., Any]) -> Iterator[None]:
    creators = vars(get_default_graph()).setdefault("_variable_creators", _Creators())
    outer = creators.outermost_first
    creators.outermost_first = *outer, variable_creator
    try:
        yield
    finally:
        creators.outermost_first = outer
