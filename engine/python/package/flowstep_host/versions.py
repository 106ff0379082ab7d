"""Tells from a program's text, and from that of its own modules, which Python it was written for."""
import ast
import contextlib
import functools
import re
import warnings
from typing import Any, NamedTuple, Optional

from flowstep_host import own_modules

FUTURE_IMPORT = re.compile(r"^from[ \t]+__future__[ \t]+import\b[ \t]*(\([^)]*\)|(?:.*\\\n)*[^#;\n]*)", re.MULTILINE)
SHEBANG = re.compile(r"#!.*python([23])")
PRINT_TO_FILE = re.compile(r"\bprint\s*>>")  # Python 3 parses this as a shift.
NEW_NODES = (ast.JoinedStr, ast.AnnAssign, ast.Nonlocal, ast.AsyncFunctionDef, ast.YieldFrom, ast.NamedExpr,
             ast.MatMult, ast.Match)


class Reading:
    """What a file or a cell shows by itself. `features` are those of earlier cells."""

    def __init__(self, path: str, text: str, features: frozenset[str] = frozenset()) -> None:
        self.path = path
        self.text = text
        self.tree = ast.Module([], [])  # It stays empty if neither version can parse the text.
        self.has_old_syntax = False
        self._has_print_function = "print_function" in features | features_of(text)
        with contextlib.suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            self._parse()

    @functools.cached_property
    def version(self) -> Optional[int]:
        """Set if only one can run it."""
        if any(_is_new(node, self._has_print_function) for node in ast.walk(self.tree)):
            return 3
        return 2 if self.has_old_syntax else None

    def _parse(self) -> None:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.tree = ast.parse(self.text)
            self.has_old_syntax = bool(PRINT_TO_FILE.search(self.text)) and any(
                isinstance(node, ast.BinOp) and _is_name(node.left, "print") for node in ast.walk(self.tree))
        except SyntaxError:
            from flowstep_host.python2 import syntax
            self.tree = syntax.parse(self.text, self._has_print_function)
            self.has_old_syntax = True


class Verdict(NamedTuple):
    version: Optional[int]  # None if nothing tells.
    path: str = ""  # The file that does.


def features_of(text: str) -> frozenset[str]:
    """Those that it imports from `__future__`. The text need not parse."""
    return frozenset(re.findall(r"\w+", " ".join(FUTURE_IMPORT.findall(text))))


def decide(parts: list[Reading], declared: Optional[int]) -> Verdict:
    """The parts are a script, or the cells of a notebook. Their own syntax counts most, and their modules' last."""
    path = parts[0].path if parts else ""
    if declared or any(part.has_old_syntax for part in parts):
        return Verdict(_version_of(parts) or declared, path)
    modules = list(own_modules.imported_by(parts, Reading))
    old = next((module.path for module in modules if module.has_old_syntax), "")
    if old or _needs_old_names(parts):
        return Verdict(_version_of(parts + modules) or 2, old or path)
    return Verdict(None)


def declared_by(script: str) -> Optional[int]:
    found = SHEBANG.match(script)
    return int(found[1]) if found else None


def computes_otherwise(reading: Reading) -> bool:
    """Whether it divides or rounds, as then the version matters to its numbers."""
    divides = "division" not in features_of(reading.text)
    return any((divides and isinstance(node, ast.Div)) or _is_name(node, "round") for node in ast.walk(reading.tree))


def _version_of(readings: list[Reading]) -> Optional[int]:
    return max((reading.version for reading in readings if reading.version), default=None)


def _is_name(node: ast.AST, *names: str) -> bool:
    return isinstance(node, ast.Name) and node.id in names


def _is_new(node: Any, has_print_function: bool) -> bool:
    if isinstance(node, ast.Call):
        if _is_name(node.func, "print") and not has_print_function:
            return bool(node.keywords) or any(isinstance(argument, ast.Starred) for argument in node.args)
        return _is_name(node.func, "super") and not node.args
    if isinstance(node, (ast.List, ast.Tuple, ast.Set)):
        return any(isinstance(item, ast.Starred) for item in node.elts)
    if isinstance(node, ast.ClassDef):
        return bool(node.keywords)
    if isinstance(node, ast.Dict):
        return None in node.keys
    return isinstance(node, NEW_NODES) or any(
        field in vars(node) and getattr(node, field) for field in ("annotation", "returns", "kwonlyargs", "cause"))


def _needs_old_names(parts: list[Reading]) -> bool:
    """Whether it calls what Python 3 lacks, and shows no sign of having been ported."""
    if not any("xrange" in part.text or "raw_input" in part.text for part in parts):
        return False
    text = "\n".join(part.text for part in parts)
    nodes = [node for part in parts for node in ast.walk(part.tree)]
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    bound = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    bound |= {getattr(node, "asname", None) or node.name for node in nodes
              if isinstance(node, (ast.alias, ast.FunctionDef))}
    prints_tuples = "print_function" not in features_of(text) and any(
        _is_name(call.func, "print") and len(call.args) != 1 for call in calls)
    return (any(_is_name(call.func, *{"xrange", "raw_input"} - bound) for call in calls)
            and not prints_tuples and "*" not in bound and "NameError" not in text
            and not own_modules.VERSION_TEST.search(text))
