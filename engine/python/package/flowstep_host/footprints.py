"""What it touches to use an object, or to call a function that is not the user's. See `accesses`."""
import argparse
import collections
import functools
import gc
import math
import queue
import sys
import threading
import time
import types
from typing import Any, Callable, Optional

import numpy as np

import _flowstep as native
from flowstep_host import clocks, locks, sources, threads

MOST_ITEMS = 100  # To look at more would cost more than it saves.
IMMUTABLE = (bool, int, float, complex, str, bytes, range, slice, type(None), type(...), np.generic, np.dtype)
CONTAINERS = {list, dict, set, bytearray, collections.deque, collections.Counter, collections.OrderedDict,
              collections.defaultdict}
_VIEWS: list[Any] = [{}.keys(), {}.values(), {}.items()]
_ITERABLES: list[Any] = [[], (), "", "é", set(), range(0), *_VIEWS]
VIEWS = set(map(type, _VIEWS))
ITERATORS = {enumerate, zip, reversed, type(reversed([])), *(type(iter(sample)) for sample in _ITERABLES)}
# All that these hold is guarded by locks, which tell the director of themselves.
GUARDED = {locks.Lock, type(threading.RLock()), threading.Condition, threading.Semaphore, threading.BoundedSemaphore,
           threading.Event, threading.Barrier, queue.Queue, queue.LifoQueue}
# Methods of containers that do not look into the items, and whether each writes.
SURFACE_METHODS = {
    **dict.fromkeys("add append appendleft clear insert pop popitem popleft reverse setdefault".split(), True),
    **dict.fromkeys("copy get items keys values".split(), False)}
ARRAY_READERS = set("all any argmax argmin astype copy flatten item max mean min ravel reshape sum tolist".split())
# Functions that only read their arguments.
READERS = (abs, all, any, bool, dict, divmod, enumerate, float, format, int, iter, list, max, min, next, range, repr,
           reversed, round, set, sorted, str, sum, tuple, zip, np.array, np.zeros, np.ones)
CLOCK_READERS = {"asctime", "ctime", "gmtime", "localtime", "now", "today", "utcnow"}
# Of the package, by their qualified names. The engine tells the director what a run touches.
SESSION_METHODS = {"BaseSession.run", "Tensor.eval", "Operation.run", "Variable.eval", "Coordinator.should_stop"}


def _cached(test: Callable[[type], bool]) -> Callable[[type], bool]:
    return functools.cache(test)  # mypy does not know that a class is hashable.


def note_anything() -> None:
    native.note_world(True)


def _note(key: str, instance: Any, writes: bool, label: str) -> None:
    native.note_world(False)
    native.note_access(key, id(instance), writes, label)


@_cached
def is_users(kind: type) -> bool:
    """Whether the user has written all of a class that could look into its objects."""
    def is_own(base: type) -> bool:
        path = getattr(sys.modules.get(base.__module__), "__file__", None)
        return path is not None and not sources.is_library(path)

    return is_own(kind) and all(base in (object, threading.Thread) or is_own(base) for base in kind.__mro__)


@_cached
def _is_inert(kind: type) -> bool:
    """Whether nothing that a program sees of such a value can change. The engine notes the building of ops."""
    is_of_graph = kind.__module__.startswith("tensorflow.") and hasattr(kind, "_bound_to")
    is_immutable = issubclass(kind, IMMUTABLE) and kind is not np.void
    return is_of_graph or is_immutable or kind in GUARDED or kind is threading.Thread


def _note_itself(value: Any, label: str, writes: bool) -> Optional[list[Any]]:
    """Gives what the value holds. For one that is not understood it notes nothing, and gives None."""
    kind = type(value)
    if _is_inert(kind):
        return []
    if kind is list and value and not writes and all(isinstance(item, threading.Thread) for item in value):
        # No library keeps such a list to change it later, and the loops that start and join threads read one.
        native.note_access("[]", id(value), False, label)
    elif kind in CONTAINERS:
        _note("[]", value, writes or kind is collections.defaultdict, label)
    elif kind in ITERATORS:
        _note("next", value, True, label)
    elif isinstance(value, types.GeneratorType) and sources.is_users_file(value.gi_code.co_filename):
        _note("next", value, True, label)
        return []
    elif kind is np.ndarray and not value.dtype.hasobject:
        while type(value) is np.ndarray and value.base is not None:
            value = value.base
        _note("[]", value, writes, label)
        return []
    elif isinstance(value, (tuple, frozenset)):
        return list(value) if len(value) <= MOST_ITEMS else None
    elif kind not in VIEWS:
        return None
    return [value]


def note_whole(value: Any, label: str, writes: bool = False) -> None:
    """The value and all that it holds."""
    pending = [value]
    for _ in range(MOST_ITEMS):
        if not pending:
            return
        value = pending.pop()
        contents = _note_itself(value, label, writes)
        if contents is None or (type(value) in CONTAINERS and len(value) > MOST_ITEMS):
            break
        if contents and contents[0] is value:
            contents = gc.get_referents(value)
        pending += (part for part in contents if not _is_inert(type(part)))
    note_anything()


def note_surface(value: Any, label: str, writes: bool = False) -> None:
    """The value without its items, as for its length or one subscript."""
    kind = type(value)
    if isinstance(value, (tuple, frozenset)) or is_users(kind):
        return
    if _note_itself(value, label, writes) is None:
        note_anything()
    elif kind in VIEWS or kind in ITERATORS:
        for source in gc.get_referents(value):
            note_surface(source, label)


def note_attribute(owner: Any, label: str, name: str, mode: str) -> None:
    """`mode` is "read", "write", "update" for `+=` and the like, or "call"."""
    if type(owner) is super:
        owner = getattr(owner, "__self__")
    kind, writes = type(owner), mode in ("write", "update")
    # The attributes of modules and classes share their keys with global names.
    is_namespace = isinstance(owner, (types.ModuleType, type))
    if mode != "call":  # No library replaces a method.
        native.note_world(False)
    if not writes and (_is_inert(kind) and kind not in GUARDED or isinstance(owner, tuple)):
        return
    native.note_access(name, 0, writes and is_namespace, label)
    if not is_namespace:
        native.note_access(name, id(owner), writes, label)
    is_plain = is_users(kind) or kind in (types.SimpleNamespace, argparse.Namespace) or (
        is_namespace and (not writes or _is_users_namespace(owner)))
    if kind is np.ndarray and not writes:
        note_surface(owner, label)
    elif not is_plain and mode != "call":
        note_anything()
    elif mode == "update":
        note_whole(getattr(owner, "__dict__", {}).get(name, NotImplemented), label, writes=True)


def _is_users_namespace(owner: Any) -> bool:
    return is_users(owner) if isinstance(owner, type) else sources.is_users_file(vars(owner).get("__file__") or "")


def is_transparent_context(manager: Any) -> bool:
    return type(manager) in GUARDED or is_users(type(manager))


def reads_clock(function: Any) -> bool:
    if isinstance(function, types.BuiltinFunctionType):
        return function.__name__ in CLOCK_READERS or function is time.strftime
    return type(function) is clocks.TimeFunction and function is not time.sleep


def note_call(function: Any, owner_label: str, label: str, arguments: tuple, keywords: dict[str, Any]) -> None:
    is_method = isinstance(function, (types.MethodType, types.BuiltinFunctionType))
    owner = function.__self__ if is_method else None
    plain = getattr(function, "__func__", function) if is_method else function
    if plain is threading.Thread.__init__ or (isinstance(function, type) and _makes_thread(function)):
        return native.note_access(threads.NUMBERING, 0, True, "")
    if plain is threading.Thread.start or plain is threading.Thread.join:  # These tell of themselves.
        return
    if function is len:
        return note_surface(arguments[0] if arguments else None, label)
    if type(owner) in CONTAINERS and function.__name__ in SURFACE_METHODS:
        return note_surface(owner, owner_label, SURFACE_METHODS[function.__name__])
    if type(owner) is threading.Event:  # Its flag is read without its lock.
        return _note("is_set", owner, function.__name__ in ("set", "clear"), owner_label)
    if isinstance(owner, queue.Queue) or function is print or _is_session_method(function):
        native.note_world(False)
    if type(owner) in GUARDED and function.__name__ != "wait_for" or _looks_at_nothing(function):
        return

    if type(owner) in CONTAINERS:
        note_whole(owner, owner_label, writes=function.__name__ not in ("count", "index"))
    elif type(owner) is np.ndarray and function.__name__ in ARRAY_READERS and "out" not in keywords:
        note_whole(owner, owner_label)
    elif not _only_reads_arguments(function, owner, keywords):
        for value in arguments:
            if type(value) is list:
                note_surface(value, "", writes=True)
        return note_anything()
    note_whole((*arguments, *keywords.values()), label)


def _makes_thread(kind: type) -> bool:
    return kind is threading.Thread or (issubclass(kind, threading.Thread) and is_users(kind))


def _looks_at_nothing(function: Any) -> bool:
    if isinstance(function, type):
        return function in GUARDED or is_users(function) or issubclass(function, BaseException)
    return any(function is known for known in (isinstance, time.sleep, threading.current_thread, threading.get_ident,
                                               threading.RLock))


def _only_reads_arguments(function: Any, owner: Any, keywords: dict[str, Any]) -> bool:
    # Flowstep's own output tells the director of itself.
    if function is print:
        return sys.stdout is sys.__stdout__ and "file" not in keywords
    if owner is not None and (owner is math or owner is sys.__stdout__ or isinstance(owner, IMMUTABLE)):
        return True
    return _is_session_method(function) or any(function is reader for reader in READERS)


def _is_session_method(function: Any) -> bool:
    return (isinstance(function, types.MethodType) and getattr(function, "__qualname__", "") in SESSION_METHODS
            and function.__module__.startswith("tensorflow."))
