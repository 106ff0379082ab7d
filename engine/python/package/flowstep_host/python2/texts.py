"""Printing and formatting. Python 2's strings are bytes, so a session's results are text to it."""
import atexit
import builtins
import numbers
import re
import sys
from typing import Any

import numpy

QUOTED = re.compile(r"""(?:\bb)?('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")

# The files whose last print statement ended in a comma, each with its count of writes at that time.
_open_lines: dict[int, tuple[Any, Any]] = {}


def decoded(value: Any) -> Any:
    """Bytes that are no UTF-8 spell what a literal with the same escapes does."""
    try:
        return value.decode() if isinstance(value, bytes) else value
    except UnicodeDecodeError:
        return value.decode("latin1")


def text_of(value: Any = "", *encoding: str, **options: str) -> str:
    """`str`, which gives a float 12 digits."""
    if encoding or options:
        return value if isinstance(value, str) else str(value, *encoding, **options)
    if type(value) is float:
        text = f"{value:.11e}" if 1e11 <= abs(value) < 1e12 else f"{value:.12g}"
        return text + ".0" if text.lstrip("-").isdigit() else re.sub(r"\.?0*e", "e", text)
    if type(value) in (list, tuple, dict, set, numpy.ndarray):
        return QUOTED.sub(r"\1", str(value))
    return str(decoded(value))


def _str(value: Any = "", *encoding: str, **options: str) -> Any:
    text = text_of(value, *encoding, **options)
    is_binary = isinstance(value, bytes) and not encoding and not options and text.encode() != value
    return value if is_binary else text


def _bytes(value: Any = b"") -> bytes:
    return text_of(value).encode() if isinstance(value, (str, numbers.Number)) else bytes(value)


def converter(function: Any) -> Any:
    """What a call of the name `str` or `bytes` calls. The names themselves must stay the types."""
    return _str if function is str else _bytes if function is bytes else function


class _Float(float):
    def __str__(self) -> str:
        return text_of(float(self))

    def __format__(self, form: str) -> str:
        only_pads = re.fullmatch(r"(.?[<>^])?([1-9]\d*)?", form)
        return format(str(self), form if only_pads[1] else ">" + form) if only_pads else super().__format__(form)


class _List(list):
    def __str__(self) -> str:
        return text_of(list(self))


def _for_formatting(value: Any) -> Any:
    return _Float(value) if type(value) is float else _List(value) if type(value) is list else decoded(value)


def modulo(x: Any, y: Any) -> Any:
    if not isinstance(x, str):
        return x % y
    if type(y) is dict and "%(" in x:
        return x % {key: _for_formatting(item) for key, item in y.items()}
    return x % (tuple(map(_for_formatting, y)) if isinstance(y, tuple) else _for_formatting(y))


def format_text(template: str, /, *values: Any, **named: Any) -> str:
    return template.format(*map(_for_formatting, values), **{key: _for_formatting(named[key]) for key in named})


def print_function(*values: Any, **options: Any) -> None:
    builtins.print(*map(text_of, values), **options)


def print_line(file: Any, *values: Any) -> None:
    _print(sys.stdout if file is None else file, values, True)


def print_items(file: Any, *values: Any) -> None:
    """The statement with a comma at its end."""
    _print(sys.stdout if file is None else file, values, False)


def _writes_to(file: Any) -> Any:
    return getattr(getattr(file, "buffer", None), "write_count", None)


def _print(file: Any, values: tuple, ends_line: bool) -> None:
    needs_space = _open_lines.pop(id(file), None) == (file, _writes_to(file))
    line = ""
    for text in map(text_of, values):
        line += " " * needs_space + text
        needs_space = not text.endswith(tuple("\t\n\v\f\r"))
    file.write(line + "\n" * ends_line)
    if needs_space and not ends_line:
        _open_lines[id(file)] = file, _writes_to(file)


@atexit.register
def _end_open_line() -> None:
    if _open_lines.get(id(sys.stdout)) == (sys.stdout, _writes_to(sys.stdout)):
        sys.stdout.write("\n")
