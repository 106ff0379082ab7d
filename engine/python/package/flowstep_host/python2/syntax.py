"""Parses Python 2. Lines keep their numbers."""
import ast
import functools
import importlib
import importlib.machinery
import importlib.util
import re
import site
import sys
from typing import Any


def _import_fissix() -> list[Any]:
    """This is lib2to3, which Python has dropped. Its `__init__` is left out, as that would keep the grammar in the
    user's home, and fail where that cannot be written."""
    package = importlib.machinery.PathFinder.find_spec("fissix", site.getsitepackages())  # Not yet on the path.
    if package is None:
        raise ImportError("Python 2 programs need the package fissix, which is not installed.", name="fissix")
    sys.modules.setdefault("fissix", importlib.util.module_from_spec(package))
    driver, generator = (importlib.import_module("fissix.pgen2." + name) for name in ("driver", "pgen"))
    vars(driver)["load_packaged_grammar"] = lambda _package, source: generator.generate_grammar(source)
    return [importlib.import_module("fissix." + name)
            for name in ("pygram", "pytree", "refactor", "pgen2.parse", "pgen2.token", "pgen2.tokenize")]


pygram, pytree, refactor, parsing, token, tokenize = _import_fissix()

FIXES = "except exec ne numliterals paren raise repr".split()
HELPERS = "__python2__"  # The built-in name by which translated code reaches `helpers`.
SYMBOLS: Any = pygram.python_symbols


def parse(text: str, has_print_function: bool = False) -> ast.Module:
    """Raises SyntaxError."""
    code = text.lstrip("\n")
    lines_before = len(text) - len(code)
    try:
        translated, patterns = _translate(code, has_print_function)
    except parsing.ParseError as error:
        line, column = error.context[1]
        raise SyntaxError("invalid syntax", (None, lines_before + line, column + 1, None)) from None
    except tokenize.TokenError as error:
        raise SyntaxError(error.args[0], (None, lines_before + error.args[1][0] - 2, 1, None)) from None
    tree = ast.parse("\n" * lines_before + translated)
    for function in ast.walk(tree):
        if isinstance(function, (ast.FunctionDef, ast.Lambda)):
            _unpack_parameters(function, patterns)
    return tree


@functools.cache
def _tool(has_print_function: bool) -> Any:
    return refactor.RefactoringTool([f"fissix.fixes.fix_{name}" for name in FIXES],
                                    {"print_function": has_print_function})


@functools.cache
def _translate(text: str, has_print_function: bool) -> tuple[str, dict[str, str]]:
    """Also gives the tuples that stood among parameters, by the names that have taken their places."""
    tool = _tool(has_print_function)
    tree = tool.driver.parse_string(text + "\n\n")
    tree.future_features = frozenset()
    tool.refactor_tree(tree, "")
    patterns: dict[str, str] = {}
    for node in list(tree.post_order()):
        if node.type == SYMBOLS.print_stmt:
            _call_print(node)
        elif node.type in (SYMBOLS.tfpdef, SYMBOLS.vfpdef) and node.parent.type not in (
                SYMBOLS.tfpdef, SYMBOLS.vfpdef, SYMBOLS.tfplist, SYMBOLS.vfplist):
            name, prefix = f"__tuple{len(patterns)}__", node.prefix
            node.prefix = ""
            patterns[name] = str(node)
            node.replace(pytree.Leaf(token.NAME, name + "\n" * patterns[name].count("\n"), prefix=prefix))
        elif node.type == token.STRING:
            node.value = re.sub("^[uU][rR]", "r", node.value)
    for leaf in tree.leaves():  # To Python 2 a tab reaches the next multiple of eight.
        leaf.prefix = leaf.prefix.expandtabs()
        if leaf.type == token.INDENT:
            leaf.value = leaf.value.expandtabs()
    return str(tree), patterns


def _call_print(statement: Any) -> None:
    keyword, first, last = statement.children[0], statement.children[1], statement.children[-1]
    keyword.value = HELPERS + (".print_items(" if last.type == token.COMMA else ".print_line(")
    if first.type == token.RIGHTSHIFT:
        first.value = ""
    else:
        keyword.value += "None,"
    statement.append_child(pytree.Leaf(token.RPAR, ")"))


def _unpack_parameters(function: Any, patterns: dict[str, str]) -> None:
    for name in (parameter.arg for parameter in function.args.args if parameter.arg in patterns):
        is_lambda = isinstance(function, ast.Lambda)
        unpacking: Any = ast.parse(f"[0 for {patterns[name]} in [{name}]][0]" if is_lambda
                                   else f"{patterns[name]} = {name}").body[0]
        for node in ast.walk(unpacking):
            vars(node).update(lineno=function.lineno, end_lineno=function.lineno, col_offset=0, end_col_offset=0)
        if is_lambda:
            unpacking.value.value.elt, function.body = function.body, unpacking.value
        else:
            function.body.insert(int(ast.get_docstring(function) is not None), unpacking)
