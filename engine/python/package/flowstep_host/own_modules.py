"""Finds the modules that a program may import from its own folders, without running anything."""
import ast
import contextlib
import importlib.util
import os
import re
import sys
from typing import Any, Callable, Iterator

from flowstep_host import sources

VERSION_TEST = re.compile(r"version_info|sys\.version|python_version|\bPY(THON)?_?[23]\b", re.IGNORECASE)
IMPORTING_CALLS = ("__import__", "import_module")


def imported_by(parts: list[Any], read: Callable[[str, str], Any]) -> Iterator[Any]:
    """`read` makes of a path and a text what the parts are too: something with a `path`, a `text` and a `tree`."""
    folders = [folder for folder in sys.path if not sources.is_library(os.path.abspath(folder) + "/")]
    pending, seen = list(parts), {part.path for part in parts}
    while pending:
        importer = pending.pop(0)
        here = os.path.dirname(importer.path)
        if "sys.path" in importer.text:
            folders += [folder for folder in _folders_added_by(importer.tree, here) if folder not in folders]
        for name, level in _imports_in(importer.tree, any(call in importer.text for call in IMPORTING_CALLS)):
            starts = [os.path.join(here, *[".."] * (level - 1))] if level else [here, *folders]
            for path in next(filter(None, (_files_of_module(start, name) for start in starts)), []):
                if path not in seen and not sources.is_library(path):
                    seen.add(path)
                    with contextlib.suppress(OSError, SyntaxError, ValueError), open(path, "rb") as file:
                        pending.append(read(path, importlib.util.decode_source(file.read())))
                        yield pending[-1]


def _imports_in(tree: ast.AST, may_call: bool) -> Iterator[tuple[str, int]]:
    """Each dotted name with its level, but for those that depend on a test of the version."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import):
            yield from ((alias.name, 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((f"{node.module or ''}.{alias.name}".lstrip("."), node.level) for alias in node.names)
        elif isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant) and (
                sources.called_name(node) in IMPORTING_CALLS):
            yield str(node.args[0].value), 0
        elif not isinstance(node, ast.If) or not _tests_version(node.test):
            pending += (child for child in ast.iter_child_nodes(node) if may_call or not isinstance(child, ast.expr))


def _tests_version(test: ast.expr) -> bool:
    return any(VERSION_TEST.search(getattr(node, "id", None) or "sys." + getattr(node, "attr", ""))
               for node in ast.walk(test))


def _files_of_module(folder: str, name: str) -> list[str]:
    """Those of the packages on the way to it, and its own."""
    files = []
    for part in name.split(".") if name.partition(".")[0] not in ("tensorflow", *sys.builtin_module_names) else ():
        folder = os.path.abspath(os.path.join(folder, part))
        files += [path for path in (folder + "/__init__.py", folder + ".py") if os.path.isfile(path)][:1]
    return files


def _folders_added_by(tree: ast.AST, here: str) -> Iterator[str]:
    """The folders that `sys.path.append(...)` may mean, as far as the strings in it tell."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("sys.path.append", "sys.path.insert"):
            strings = sorted((part.lineno, part.col_offset, part.value) for part in ast.walk(node)
                             if isinstance(part, ast.Constant) and isinstance(part.value, str))
            way = "/".join(string[2] for string in strings)
            yield os.path.abspath(way)
            yield from (os.path.normpath(f"{start}/{way}") for start in (here, os.path.dirname(here)))
