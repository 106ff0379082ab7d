"""Hovering, watches, conditions and the console, in the frames of a program that is stopped."""
import ast
import functools
import os
import sys
import traceback
import types
from inspect import getattr_static
from typing import Any, Callable, Optional

import _flowstep as native
from flowstep_host import frames, sources, value_parts

Frame = types.FrameType

# What a watch may use of the package: these modules, and these properties and methods of any object.
HARMLESS_MODULES = {"shapes.py", "dtypes.py", "flag_values.py"}
HARMLESS_NAMES = {"name", "shape", "get_shape", "dtype", "op", "type", "graph", "device", "trainable", "__repr__",
                  "__str__", "__hash__", "__eq__", "__ne__", "__bool__"}
TRUSTED_PACKAGES = ("builtins", "numpy", "tensorflow")


class Refused(BaseException):
    """No `except Exception` of the program may swallow it."""


def _is_ours(frame: Optional[Frame]) -> bool:
    return frame is not None and frame.f_code.co_filename.startswith(sources.LIBRARY_FOLDERS[0])


def _refuse_changes(frame: Frame, event: str, _: Any) -> None:
    code = frame.f_code
    is_entry = event == "call" and _is_ours(frame) and (
        not _is_ours(frame.f_back) or frame.f_back.f_code.co_filename == __file__)  # type: ignore[union-attr]
    if is_entry and code.co_filename != __file__ and code.co_name not in HARMLESS_NAMES and \
            os.path.basename(code.co_filename) not in HARMLESS_MODULES:
        raise Refused("This would build or run ops, print, or use a clock or a lock. Only the console may do that.")


def _without_changes(act: Callable[[], Any]) -> Any:
    """Calls it, and refuses whatever of Flowstep's a replay would have to repeat."""
    def guarded() -> Any:
        earlier = sys.getprofile()
        sys.setprofile(_refuse_changes)
        try:
            return act()
        finally:
            sys.setprofile(earlier)

    # The program may be stopped within a trace function, where Python calls no other.
    return sys.call_tracing(guarded, ())


def _names_in(frame: Frame) -> dict[str, Any]:
    """As one dictionary, since a comprehension would not see separate locals."""
    return {**frame.f_globals, **frame.f_locals}


@functools.lru_cache(maxsize=64)
def _compiled(expression: str) -> types.CodeType:
    return compile(expression.strip(), "<expression>", "eval", dont_inherit=True)


def _text(text: str) -> str:
    return text.encode(errors="replace").decode()


def _error_text(error: BaseException) -> str:
    if isinstance(error, Refused):
        return str(error)
    return _text(traceback.format_exception_only(type(error), error)[-1].strip()[:400])


def test(frame: Frame, condition: str) -> bool | str:
    """Gives a text if the condition fails."""
    try:
        code, names = _compiled(condition), _names_in(frame)
        return bool(_without_changes(lambda: bool(eval(code, names))))
    except BaseException as error:
        return _error_text(error)


def _frame_at(stack: list[Frame], index: int) -> Frame:
    if not 0 <= index < len(stack):
        raise Refused("That thread is in none of your code.")
    return stack[index]


def _names_at(stack: list[Frame], first: int, line: native.SourceLine) -> dict[str, Any]:
    """What the names on a line stand for: the locals of the call that has it, or else its module's globals."""
    path = sources.path_of(line.file)
    source = sources.source_of(path)
    functions = source.functions_around(line.line) if source else []
    calls = [frame for frame in stack[first:] + stack[:first] if frame.f_code.co_filename == path]
    if functions:
        start = min(node.lineno for node in [functions[-1], *functions[-1].decorator_list])
        for frame in calls:
            if (frame.f_code.co_firstlineno, frame.f_code.co_name) == (start, functions[-1].name):
                return _names_in(frame)
    modules = [frame.f_globals for frame in calls] + [
        value_parts.attributes_of(module) for module in list(sys.modules.values())
        if issubclass(type(module), types.ModuleType) and value_parts.attributes_of(module).get("__file__") == path]
    # A local of a function that is not being called has no value, whatever a global of its name has.
    hidden = {node.arg if isinstance(node, ast.arg) else node.id
              for function in functions for node in ast.walk(function)
              if isinstance(node, ast.arg) or isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return {name: value for name, value in modules[0].items() if name not in hidden}


def _look_up(names: dict[str, Any], dotted: str) -> Any:
    first, *rest = dotted.split(".")
    value = names[first]
    for name in rest:
        found = getattr_static(value, name, Refused)
        if found is not Refused and not hasattr(type(found), "__get__"):
            value = found
        elif type(value).__module__.partition(".")[0] in TRUSTED_PACKAGES:
            value = _without_changes(functools.partial(getattr, value, name))
        else:
            value = dict(value_parts.parts_of(value)[0])[name]
    return value


def _describe(name: str, value: Any) -> native.ValueDescription:
    binding = value._bound_to(name) if hasattr(type(value), "_bound_to") else None
    if binding is not None and binding.kind == native.SubjectKind.SESSION:
        binding = None
    return native.ValueDescription(
        name=_text(name), text=_text(frames.brief(value)), has_parts=value_parts.has_parts(value),
        graph=binding.graph if binding else native.NO_ID, node=binding.id if binding else native.NO_ID,
        output=binding.output if binding else 0)


def _as_tensor(value: Any) -> Any:
    kinds = "biufc" if frames.hides_texts() else "biufcSU"
    return value if value_parts.is_array(value) and value.dtype.kind in kinds else None


def inspect(stack: list[Frame], index: int, expression: str, line: native.SourceLine,
            path: list[int]) -> native.InspectedValue:
    value = None
    try:
        if line.line > 0:
            value = _look_up(_names_at(stack, index, line), expression)
        elif expression:
            code, names = _compiled(expression), _names_in(_frame_at(stack, index))
            value = _without_changes(lambda: eval(code, names))
        for place in path:
            value = value_parts.parts_of(value)[0][place][1]
        parts, count = value_parts.parts_of(value)
        if not expression:
            parts = frames.locals_of(_frame_at(stack, index))
            parts, count = parts[-frames.MOST_LOCALS:], len(parts)
        return native.InspectedValue(value=_describe(expression, value), parts=[_describe(*part) for part in parts],
                                     part_count=count, array=_as_tensor(value), error="")
    except BaseException as error:
        return native.InspectedValue(value=_describe(expression, None), parts=[], part_count=0, array=None,
                                     error=_error_text(error))


def _run(code: str, names: dict[str, Any]) -> None:
    """As Python's own prompt does, it prints the value of an expression at the end."""
    tree = ast.parse(code, "<console>")
    last = tree.body[-1].value if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    if last is not None:
        del tree.body[-1]
    exec(compile(tree, "<console>", "exec", dont_inherit=True), names)
    if last is not None:
        value = eval(compile(ast.Expression(last), "<console>", "eval", dont_inherit=True), names)
        if value is not None:
            _print(native.Stream.OUTPUT, repr(value))


def _print(stream: native.Stream, text: str) -> None:
    """Not through sys.stdout, which the program may have sent into a file."""
    native.print(stream, f"{text}\n".encode(errors="backslashreplace"))


def evaluate(stack: list[Frame], index: int, given: bytes, may_wait: bool) -> Optional[Frame]:
    """Gives the frame if its locals have changed."""
    code = given.decode(errors="replace").strip()
    _print(native.Stream.OUTPUT, f">>> {code}")
    frame, before, names = None, {}, {}
    try:
        frame = _frame_at(stack, index)
        before = _names_in(frame)
        names = frame.f_globals if frame.f_locals is frame.f_globals else dict(before)
        _run(code, names)
    except BaseException as error:
        _print(native.Stream.ERROR, _error_text(error))
        if not may_wait and "in the midst of a step" in str(error):
            _print(native.Stream.ERROR, "Go to the next line with F10 first.")
    if frame is None or names is frame.f_globals:
        return None
    changed = {name: value for name, value in names.items() if name not in before or before[name] is not value}
    own = frame.f_locals
    local_names = {*own, *frame.f_code.co_varnames, *frame.f_code.co_cellvars, *frame.f_code.co_freevars}
    for name, value in changed.items():
        (frame.f_globals if name in frame.f_globals and name not in local_names else own)[name] = value
    return frame if changed else None
