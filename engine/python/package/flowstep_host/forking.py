"""Prepares a process from which `flowstep explore` forks one for each schedule."""
import ast
import contextlib
import gc
import importlib
import os
import pickle
import random
import sys
from typing import Any, Callable, Iterator

import numpy as np

import _flowstep as native
from flowstep_host import dialect

LIBRARIES = {"numpy", "tensorflow", *sys.stdlib_module_names} - {"antigravity", "this"}

# For each generator that Flowstep has seeded and the program has not: whether it has been drawn from.
_draw_tests: dict[str, Callable[[], bool]] = {}


def prepare(program: Any) -> None:
    """Does once what every schedule would do alike."""
    state = random.getstate()
    for name in _library_imports(program.text):
        with contextlib.suppress(ImportError):  # The program will meet it again.
            importlib.import_module(name)
    random.setstate(state)
    _watch_generator(random, random.getstate)
    _watch_generator(np.random, lambda: pickle.dumps(np.random.get_state()))
    with contextlib.suppress(SyntaxError, ValueError, RecursionError):  # The program will meet these again too.
        dialect.compile_for_schedule(program.text, program.path, 0, "<module>")
    sys.dont_write_bytecode = True
    exit_now = os._exit

    def report_and_exit(status: int) -> None:
        note_unseeded_draws()
        native.end_abruptly(status % 256)
        exit_now(status)
    vars(os)["_exit"] = report_and_exit
    gc.freeze()  # A collection would touch, and so copy, every page.


def _watch_generator(module: Any, read_state: Callable[[], Any]) -> None:
    first_state, seed = read_state(), module.seed
    _draw_tests[module.__name__] = lambda: read_state() != first_state

    def note_and_seed(*arguments: Any, **keywords: Any) -> None:
        has_drawn = _draw_tests.pop(module.__name__, bool)
        if has_drawn() or all(value is None for value in (*arguments, *keywords.values())):
            native.note_doubt(native.Doubt.RANDOMNESS)
        seed(*arguments, **keywords)
    module.seed = note_and_seed


def note_unseeded_draws() -> None:
    """With another seed, a program that has drawn such numbers may do what no schedule shows."""
    if any(has_drawn() for has_drawn in _draw_tests.values()):
        native.note_doubt(native.Doubt.RANDOMNESS)


def _library_imports(text: str) -> Iterator[str]:
    yield "tensorflow"
    try:
        statements = ast.parse(text).body
    except SyntaxError:
        return
    for statement in statements:
        names = ([alias.name for alias in statement.names] if isinstance(statement, ast.Import)
                 else [statement.module or ""] if isinstance(statement, ast.ImportFrom) else [])
        for name in names:
            top = name.partition(".")[0]
            if top in LIBRARIES and not os.path.exists(os.path.join(sys.path[0], top + ".py")):
                yield name
