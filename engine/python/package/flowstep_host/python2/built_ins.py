"""Python 2's built-in names. Only translated code has them, as libraries would take them for a sign of Python 2."""
import ast
import builtins
import importlib.util
import itertools
import sys
import types
from typing import Any, Callable, Optional

import numpy

from flowstep_host import versions
from flowstep_host.python2 import arithmetic, comparisons, helpers, modules, objects, rewriting, syntax, texts

FEATURES = "__features__"  # The global that holds what a module has imported from `__future__`.


def _map(function: Optional[Callable], *sequences: Any) -> list:
    if function is None:
        return list(sequences[0] if len(sequences) == 1 else itertools.zip_longest(*sequences))
    return list(itertools.starmap(texts.converter(function), itertools.zip_longest(*sequences)))


def _filter(function: Optional[Callable], sequence: Any) -> Any:
    kept: Any = filter(function, sequence)
    return "".join(kept) if isinstance(sequence, str) else tuple(kept) if isinstance(sequence, tuple) else list(kept)


def _isinstance(value: Any, kinds: Any) -> bool:
    """Bytes were of the type `str`, and NumPy's usual integers of the type `int`."""
    return (isinstance(value, kinds) or (isinstance(value, numpy.int64) and isinstance(0, kinds))
            or (isinstance(value, bytes) and isinstance("", kinds) and kinds is not Unicode))


class _TypeOfText(type):
    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, str)


class Unicode(metaclass=_TypeOfText):
    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        return texts.text_of(*arguments, **options)


def _evaluate(source: Any, names: Optional[dict], local_names: Any, is_expression: bool, path: str = "<string>") -> Any:
    caller = sys._getframe(2)
    if names is None:
        names, local_names = caller.f_globals, caller.f_locals
    if names.get("__builtins__", vars(builtins)) is vars(builtins):
        names["__builtins__"] = BUILT_INS
    if not isinstance(source, types.CodeType):
        text = texts.decoded(source)
        features = caller.f_globals.get(FEATURES, frozenset()) | versions.features_of(text)
        tree: Any = syntax.parse(text.strip() if is_expression else text, "print_function" in features)
        if is_expression and [type(statement) for statement in tree.body] != [ast.Expr]:
            raise SyntaxError(f"{text!r} is no expression")
        tree = rewriting.rewrite(tree, features)
        source = (compile(ast.Expression(tree.body[0].value), path, "eval") if is_expression
                  else compile(tree, path, "exec"))
    return eval(source, names, local_names)


def _read_source(path: str) -> str:
    with open(path, "rb") as file:
        return importlib.util.decode_source(file.read())


class _BuiltIns(dict):
    def __missing__(self, name: str) -> Any:
        """A program may add names to the real ones later."""
        return vars(builtins)[name]


BUILT_INS = _BuiltIns(vars(builtins))
BUILT_INS.update({
    syntax.HELPERS: helpers,
    "__import__": modules.import_module,
    "StandardError": Exception,
    "apply": lambda function, arguments=(), options=None: function(*arguments, **(options or {})),
    "basestring": str,
    "cmp": comparisons.cmp,
    "eval": lambda source, names=None, local_names=None: _evaluate(source, names, local_names, True),
    "exec": lambda source, names=None, local_names=None: _evaluate(source, names, local_names, False),
    "execfile": lambda path, names=None, local_names=None: _evaluate(
        _read_source(path), names, local_names, False, path),
    "file": open,
    "filter": _filter,
    "input": lambda prompt="": _evaluate(input(prompt), None, None, True),
    "intern": sys.intern,
    "isinstance": _isinstance,
    "long": int,
    "map": _map,
    "ord": lambda letter: letter if isinstance(letter, int) else ord(letter),  # An item of bytes is a number now.
    "print": texts.print_function,
    "range": lambda *bounds: list(range(*bounds)),
    "reload": modules.reload,
    "round": arithmetic.round_away,
    "sorted": lambda items, *given, **named: sorted(items, **objects.sort_options(*given, **named)),
    "unichr": chr,
    "unicode": Unicode,
    "zip": lambda *sequences: list(zip(*sequences)),
})
