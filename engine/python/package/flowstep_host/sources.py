"""The user's own files: their statements, and the names that each statement binds."""
import ast
import linecache
import os
import sys
import types
from typing import Any, Iterator, Optional

import _flowstep as native
from flowstep_host import naming

NOT_THE_USERS = native.NO_ID
LONGEST_NAMED_LIST = 16
# The functions and methods that a thread may call while it only waits for something.
POLLS = {"all", "any", "done", "empty", "exists", "full", "is_alive", "is_set", "isAlive", "isSet", "join", "len",
         "locked", "poll", "qsize", "ready", "should_stop", "sleep", "wait", "wait_for_stop"}
LIBRARY_FOLDERS = (os.path.dirname(os.path.dirname(__file__)), os.path.dirname(os.__file__))


class Source:
    def __init__(self, number: int, text: str) -> None:
        self.number = number
        self.statement_of_line = list(range(text.count("\n") + 2))
        self.targets: dict[int, list[ast.expr]] = {}
        self.loop_targets: dict[int, list[ast.expr]] = {}
        self.statements: list[ast.stmt] = []  # Those without a block.
        self.functions: list[ast.FunctionDef | ast.AsyncFunctionDef] = []  # Outer ones first.
        self.polling_lines: list[int] = []
        self.comprehending_lines: list[int] = []  # The first ones of the statements with a comprehension.
        self.interruptible_lines: set[int] = set()  # Those in a `try` that names KeyboardInterrupt.
        try:
            tree = _parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return  # Then each line counts as a statement.
        # Outer statements come first, and inner ones take their own lines from them.
        for node in ast.walk(tree):
            if isinstance(node, (ast.stmt, ast.ExceptHandler)):
                last = node.end_lineno or node.lineno
                self.statement_of_line[node.lineno:last + 1] = [node.lineno] * (last + 1 - node.lineno)
                self.targets.setdefault(node.lineno, []).extend(_targets_of(node))
                if isinstance(node, ast.stmt) and not hasattr(node, "body"):
                    self.statements.append(node)
                if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
                    self.functions.append(node)
                if isinstance(node, ast.For):
                    self.loop_targets[node.lineno] = list(_targets_of(node.target))
                if isinstance(node, ast.While) and all(map(_only_polls, ast.walk(node))):
                    self.polling_lines += range(node.lineno, last + 1)
                if isinstance(node, ast.Try) and any(handler.type and "KeyboardInterrupt" in ast.unparse(handler.type)
                                                     for handler in node.handlers):
                    self.interruptible_lines.update(range(node.lineno, node.handlers[0].lineno))
            elif isinstance(node, (ast.ListComp, ast.SetComp, ast.DictComp)):
                self.comprehending_lines.append(self.first_line_of(node.lineno))

    def functions_around(self, line: int) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
        return [node for node in self.functions if node.lineno <= line <= (node.end_lineno or 0)]

    def first_line_of(self, line: int) -> int:
        return self.statement_of_line[line] if line < len(self.statement_of_line) else line


_sources: dict[str, Source] = {}
_by_number: list[Source] = []
_reported: dict[str, native.NameBound] = {}
translated: set[str] = set()  # The files that run as Python 2. Their lines keep their numbers, but not their columns.


def _parse(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except SyntaxError:
        from flowstep_host.python2 import syntax
        return syntax.parse(text, "print_function" in text)


def called_name(call: ast.Call) -> str:
    """The `f` of `f()` or `owner.f()`, and else nothing."""
    return getattr(call.func, "attr", getattr(call.func, "id", ""))


def _only_polls(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return called_name(node) in POLLS
    if isinstance(node, ast.stmt):  # A `for` may go through the threads that are waited for.
        return isinstance(node, (ast.While, ast.For, ast.If, ast.Expr, ast.Pass, ast.Continue, ast.Break, ast.Return))
    return not isinstance(node, (ast.NamedExpr, ast.Yield, ast.YieldFrom, ast.Await))


def is_library(path: str) -> bool:
    return path.startswith(tuple(folder + "/" for folder in LIBRARY_FOLDERS)) or "-packages/" in path


def is_users_file(path: str) -> bool:
    return path in _sources or describe(path).number != NOT_THE_USERS


def add(path: str, text: str) -> None:
    source = _sources[path] = Source(len(_by_number), text)
    _by_number.append(source)
    native.report_file(native.FileLoaded(file=source.number, path=os.path.normpath(path), text=text))
    if native.can_explain():
        native.note_names(list(naming.naming_statements(source.number, source.statements, source.targets)))


def source_of(path: str) -> Optional[Source]:
    return _sources.get(path)


def describe(path: str) -> native.SourceFile:
    """The number of a file, and the first line of the statement that each of its lines is in."""
    if path not in _sources and not is_library(path) and os.path.isfile(path):
        add(path, "".join(linecache.getlines(path)))
    source = _sources.get(path)
    return native.SourceFile(number=source.number if source else NOT_THE_USERS,
                             statement_of_line=source.statement_of_line if source else [],
                             polling_lines=source.polling_lines if source else [],
                             comprehending_lines=source.comprehending_lines if source else [])


def statement_of(frame: types.FrameType) -> int:
    """The first line of the statement that a frame is in."""
    source = _sources.get(frame.f_code.co_filename)
    return source.first_line_of(frame.f_lineno) if source else frame.f_lineno


def catches_interrupt(frame: types.FrameType) -> bool:
    source = _sources.get(frame.f_code.co_filename)
    return source is not None and frame.f_lineno in source.interruptible_lines


def path_of(number: int) -> str:
    return list(_sources)[number]


def is_recorded_call(depth: int) -> bool:
    """Whether a recording wants to hear of the call that the user's code made, that far up."""
    return native.is_recording() and sys._getframe(depth + 1).f_code.co_filename in _sources


def is_checked_call(depth: int) -> bool:
    """The same for the checks, which look for mistakes only in the user's own code."""
    return native.is_checking() and is_users_file(sys._getframe(depth + 1).f_code.co_filename)


def report_names(frame: types.FrameType, file: int, line: int) -> None:
    for target in _by_number[file].targets.get(line, ()):
        for name, value in _named_values(_label_of(target, frame), value_of(target, frame), line):
            binding = value._bound_to(name)
            if _reported.get(name) != binding:
                _reported[name] = binding
                native.report_name(binding)


def _targets_of(node: Any) -> Iterator[ast.expr]:
    if isinstance(node, (ast.Tuple, ast.List)):
        for item in node.elts:
            yield from _targets_of(item)
    elif isinstance(node, ast.Assign):
        for item in node.targets:
            yield from _targets_of(item)
    elif isinstance(node, (ast.AugAssign, ast.AnnAssign)):
        yield node.target
    elif isinstance(node, ast.With):
        for clause in node.items:
            yield from _targets_of(clause.optional_vars)
    elif isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)) and ast.unparse(node) != "_":
        yield node


def _label_of(target: ast.expr, frame: types.FrameType) -> str:
    """A function's own `x` must not take the name from the program's."""
    label = ast.unparse(target)
    outer = frame.f_globals.get(label)
    is_shadow = hasattr(type(outer), "_bound_to") and frame.f_locals.get(label, outer) is not outer
    return f"{frame.f_code.co_name}.{label}" if is_shadow else label


def value_of(target: ast.expr, frame: types.FrameType, default: Any = None) -> Any:
    """Looks a target up without running any of the program's code."""
    if isinstance(target, ast.Name):
        return frame.f_locals.get(target.id, frame.f_globals.get(target.id, default))
    if isinstance(target, ast.Attribute):
        owner = value_of(target.value, frame)
        return vars(owner).get(target.attr, default) if type(owner).__dictoffset__ else default
    if isinstance(target, ast.Subscript) and isinstance(target.slice, ast.Constant):
        owner = value_of(target.value, frame)
        return owner.get(target.slice.value, default) if type(owner) is dict else default
    return default


def _was_made_earlier(item: Any, line: int) -> bool:
    """A variable that is only listed, as in a `var_list`, keeps the name that it has."""
    is_variable = hasattr(type(item), "_bound_to") and hasattr(type(item), "_is_assignment")
    return is_variable and native.line_of(item.op).line != line


def _named_values(name: str, value: Any, line: int) -> Iterator[tuple[str, Any]]:
    items: Any = [(name, value)]
    if type(value) in (list, tuple, dict) and len(value) <= LONGEST_NAMED_LIST:
        pairs = value.items() if type(value) is dict else enumerate(value)
        items = [(f"{name}[{key!r}]", item) for key, item in pairs
                 if type(key) in (int, str) and not _was_made_earlier(item, line)]
    return ((label, item) for label, item in items if hasattr(type(item), "_bound_to"))
