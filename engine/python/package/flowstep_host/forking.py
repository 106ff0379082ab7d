"""Prepares a process from which `flowstep explore` forks one for each schedule."""
import ast
import contextlib
import gc
import importlib
import os
import random
import sys
from typing import Any, Iterator

import _flowstep as native

LIBRARIES = {"numpy", "tensorflow", *sys.stdlib_module_names} - {"antigravity", "this"}


def prepare(program: Any) -> None:
    """Does once what every schedule would do alike."""
    state = random.getstate()
    for name in _library_imports(program.text):
        with contextlib.suppress(ImportError):  # The program will meet it again.
            importlib.import_module(name)
    random.setstate(state)
    sys.dont_write_bytecode = True
    exit_now = os._exit

    def report_and_exit(status: int) -> None:
        native.end_abruptly(status % 256)
        exit_now(status)
    vars(os)["_exit"] = report_and_exit
    gc.freeze()  # A collection would touch, and so copy, every page.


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
