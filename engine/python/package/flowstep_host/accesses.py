"""Tells the director of a schedule what each statement of the user's touches, so that only those that share something
are tried in both orders.

Names come from the bytecode, and objects from the helpers that `instrumenting` puts into the code. Whatever is not
known to be harmless counts as a write to the world, which conflicts with all but plain names."""
import builtins
import dis
import functools
import sys
import threading
import types
from typing import Any, Iterator

import _flowstep as native
from flowstep_host import footprints, frames, sources
from flowstep_host.footprints import note_anything

HELPER = "__flowstep_{}__"
# With these a program can reach its names and attributes unseen, or can tell when the last reference to an object goes.
REFLECTION = {"__del__", "__dict__", "delattr", "eval", "exec", "getattr", "globals", "locals", "setattr", "vars",
              "weakref"}
# Parts of the names of instructions that run code which no helper sees.
OPAQUE = ("IMPORT", "BUILD_CLASS", "MATCH", "SEND", "ANEXT")
ANYTHING = ("", 0, True)

# For each code of the user's, by its id, and each of its lines: the names, each with 1 for a closure's and whether it
# is written.
_names: dict[int, dict[int, set[tuple[str, int, bool]]]] = {}
_registered: list[types.CodeType] = []  # So that no id is used again.
_reflecting_files: set[str] = set()
_plain_lines: set[tuple[int, int]] = set()  # Each with the id of its code.


def register(code: types.CodeType, has_finalizers: bool, plain_lines: set[int]) -> None:
    """For a module that was instrumented, with all that it defines. The plain lines do nothing unseen."""
    parts = list(_parts_of(code))
    _registered.append(code)
    instructions = [list(dis.get_instructions(part)) for part in parts]
    stored = {str(step.argval) for steps in instructions for step in steps if "STORE" in step.opname}
    for part, steps in zip(parts, instructions):
        if has_finalizers or REFLECTION.intersection(part.co_names):
            _reflecting_files.add(code.co_filename)
        lines = _names[id(part)] = {}
        _plain_lines.update((id(part), line) for _, _, line in part.co_lines() if line and line in plain_lines)
        for step in steps:
            entries = lines.setdefault(step.positions and step.positions.lineno or 0, set())
            if any(word in step.opname for word in OPAQUE):
                entries.add(ANYTHING)
            elif step.opname.endswith(("_GLOBAL", "_GLOBALS", "_NAME", "DEREF")):
                if step.argval in stored or not hasattr(builtins, step.argval):  # The helpers are built in too.
                    entries.add((step.argval, int("DEREF" in step.opname), "LOAD" not in step.opname))


def _parts_of(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _parts_of(constant)


def _note_names(frame: types.FrameType) -> None:
    lines = _names.get(id(frame.f_code))
    if lines is None:  # It was compiled in some other way, and may share its names with any code.
        _reflecting_files.add(frame.f_code.co_filename)
        lines = {}
    if _reflecting_files and (id(frame.f_code), frame.f_lineno) not in _plain_lines:
        note_anything()
    for entry in lines.get(frame.f_lineno, ()):
        if entry is ANYTHING:
            note_anything()
        else:
            native.note_access(entry[0], entry[1], entry[2], entry[0])


def use(value: Any, label: str) -> Any:
    if native.wants_accesses():
        footprints.note_whole(value, label)
    return value


def look(value: Any, label: str) -> Any:
    if native.wants_accesses():
        footprints.note_surface(value, label)
    return value


def update(current: Any, label: str, operand: Any) -> Any:
    """`+=` and the like may change an object in place."""
    if native.wants_accesses():
        footprints.note_whole(current, label, writes=True)
    return operand


def item(owner: Any, label: str, mode: str) -> Any:
    if native.wants_accesses():
        (footprints.note_whole if mode == "update" else footprints.note_surface)(owner, label, mode != "read")
    return owner


def attribute(owner: Any, label: str, name: str, mode: str) -> Any:
    if native.wants_accesses():
        footprints.note_attribute(owner, label, name, mode)
    return owner


def each(iterable: Any, label: str, is_unpacked: bool) -> Any:
    """A loop looks at its container again for each item."""
    if type(iterable) in (range, str, bytes):
        return iterable
    iterator = iter(look(iterable, label))
    # A class of the user's may give out an iterator over something else.
    source = look(iterator, label) if footprints.is_users(type(iterable)) else iterable
    return _steps(iterator, source, label, is_unpacked)


def _steps(iterator: Iterator[Any], source: Any, label: str, is_unpacked: bool) -> Iterator[Any]:
    for value in iterator:
        yield use(value, label) if is_unpacked else value
        del value
        look(source, label)


def enter(manager: Any, _label: str) -> Any:
    if not footprints.is_transparent_context(manager):
        # Its `__exit__` comes later, when the statement's first lines are reached again.
        frame = sys._getframe(1)
        lines = _names.get(id(frame.f_code), {})
        for line in sources.statement_of(frame), frame.f_lineno:
            lines.setdefault(line, set()).add(ANYTHING)
        note_anything()
    return manager


def call(function: Any, owner_label: str, label: str, /, *arguments: Any, **keywords: Any) -> Any:
    """Gives what makes the call when it is called with nothing."""
    if footprints.reads_clock(function):
        native.note_doubt(native.Doubt.CLOCK)
    if native.wants_accesses() and not _is_traced(function):
        footprints.note_call(function, owner_label, label, arguments, keywords)
    return functools.partial(function, *arguments, **keywords) if callable(function) else function


def _is_traced(function: Any) -> bool:
    plain = function.__func__ if isinstance(function, types.MethodType) else function
    return isinstance(plain, types.FunctionType) and id(plain.__code__) in _names


def begin_main_thread(frame: types.FrameType) -> None:
    """The code of that frame has started the first thread."""
    native.begin_tracing(list(frames.outwards_from(frame))[::-1])


def begin_thread(thread: Any) -> None:
    """Until this, a new thread counts as running unknown code."""
    runs_target = getattr(thread.run, "__func__", None) is threading.Thread.run
    function = getattr(thread, "_target", None) if runs_target else thread.run
    if _is_traced(function):
        native.trust_thread_start()
    elif runs_target and all(hasattr(thread, name) for name in ("_args", "_kwargs")):
        native.trust_thread_start()
        footprints.note_call(function, "", "", tuple(thread._args), thread._kwargs)


def install() -> None:
    native.connect_names(_note_names)
    helpers: list[Any] = [attribute, call, each, enter, item, look, update, use]
    vars(builtins).update({HELPER.format(helper.__name__): helper for helper in helpers})
