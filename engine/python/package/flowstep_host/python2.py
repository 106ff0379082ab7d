"""Runs programs from Python 2, which their print statements give away. Lines keep their numbers."""
import ast
import builtins
import functools
import importlib.machinery
import importlib.util
import numbers
import sys
import types
import warnings
from typing import Any, Optional

FIXES = "print except raise ne numliterals repr dict has_key imports map zip filter xrange".split()


def compile_any(text: str, path: str) -> types.CodeType:
    try:
        return compile(text, path, "exec", dont_inherit=True)
    except SyntaxError:
        tree = _translate(text, path)
        if tree is None:
            raise
    _give_notice(path)
    # Only now, as libraries take these names for a sign that they run on Python 2.
    vars(builtins).update(unicode=str, basestring=str, long=int, __old_divide__=_divide)
    return compile(tree, path, "exec", dont_inherit=True)


@functools.cache
def _give_notice(path: str) -> None:
    print(f"flowstep: {path} is written for Python 2, and runs translated.", file=sys.stderr)


def _translate(text: str, path: str) -> Optional[ast.Module]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from lib2to3 import refactor
        from lib2to3.pgen2 import parse, tokenize
    tool = refactor.RefactoringTool([f"lib2to3.fixes.fix_{name}" for name in FIXES])
    try:
        tree = ast.parse(str(tool.refactor_string(text + "\n", path)), path)
    except (parse.ParseError, tokenize.TokenError, SyntaxError):
        return None
    if any(isinstance(node, ast.ImportFrom) and node.module == "__future__"
           and any(alias.name == "division" for alias in node.names) for node in tree.body):
        return tree
    return ast.fix_missing_locations(_OldDivision().visit(tree))


class _OldDivision(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        call = ast.Call(ast.Name("__old_divide__", ast.Load()), [node.left, node.right], [])
        return ast.copy_location(call, node)


def _divide(x: Any, y: Any) -> Any:
    if isinstance(x, numbers.Integral) and isinstance(y, numbers.Integral):
        return x // y
    return x.__div__(y) if hasattr(x, "__div__") else x / y


def install() -> None:
    """Brings back the old built-in names, and translates the modules that a program imports too."""
    vars(builtins).update(xrange=range, raw_input=input, reduce=functools.reduce)
    loader: Any = importlib.machinery.SourceFileLoader
    compile_new = loader.source_to_code

    def source_to_code(self: Any, data: bytes, path: str, **options: Any) -> types.CodeType:
        try:
            return compile_new(self, data, path, **options)
        except SyntaxError:
            sys.dont_write_bytecode = True  # Python itself must not find the translation.
        return compile_any(importlib.util.decode_source(data), path)

    loader.source_to_code = source_to_code
