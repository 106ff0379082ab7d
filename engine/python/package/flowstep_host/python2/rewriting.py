"""Turns what means something else in Python 2 into calls of `helpers`."""
import ast
from typing import Any, Iterator

from flowstep_host.python2 import objects
from flowstep_host.python2.syntax import HELPERS

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
COMPARISONS = {ast.Eq: "equal", ast.NotEq: "unequal", ast.In: "is_in", ast.NotIn: "is_not_in",
               ast.Lt: "less", ast.LtE: "at_most", ast.Gt: "greater", ast.GtE: "at_least"}


def rewrite(tree: ast.Module, features: frozenset[str]) -> ast.Module:
    """`features` are those that were imported from `__future__`."""
    _leak_loop_variables(tree)
    return ast.fix_missing_locations(_Rewriter(features).visit(tree))


def _helper(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(HELPERS, ast.Load()), name, ast.Load())


def _call(name: str, place: ast.AST, *arguments: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(_helper(name), list(arguments), []), place)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, features: frozenset[str]) -> None:
        self._has_old_division = "division" not in features
        self._has_print_statement = "print_function" not in features

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Div) and self._has_old_division:
            return _call("divide", node, node.left, node.right)
        if isinstance(node.op, ast.Mod) and not _is_number(node.right):
            return _call("modulo", node, node.left, node.right)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div) or not self._has_old_division:
            return node
        if isinstance(node.target, ast.Name):
            value = _call("divide_in_place", node, ast.Name(node.target.id, ast.Load()), node.value)
            return ast.copy_location(ast.Assign([node.target], value), node)
        owner: Any = node.target  # The owner and the index must be computed only once.
        owner.value = _call("DividedOwner", owner, owner.value)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        name, right = COMPARISONS.get(type(node.ops[0])), node.comparators[0]
        if name is None or len(node.ops) > 1 or (name.endswith("equal") and _is_number(right)):
            return node
        return _call(name, node, node.left, right)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if node.attr in objects.METHODS and isinstance(node.ctx, ast.Load):
            return _call("attribute", node, node.value, ast.Constant(node.attr))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.func, ast.Name) and node.func.id in ("str", "bytes"):
            node.func = _call("converter", node, node.func)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if self._has_print_statement and isinstance(node.value, ast.Name) and node.value.id == "print":
            node.value = _call("print_line", node, ast.Constant(None))
        return self.generic_visit(node)

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        for statement in node.body:
            if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "__metaclass__":
                node.keywords = [ast.keyword("metaclass", statement.value)]
        node.decorator_list.append(ast.copy_location(_helper("adapt_class"), node))
        return node


def _is_number(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, (int, float))


def _leak_loop_variables(tree: ast.Module) -> None:
    """The variables of a list comprehension are those of the code around it."""
    for comprehension in list(_list_comprehensions(tree, False)):
        for loop in comprehension.generators:
            for target in ast.walk(loop.target):
                if isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store):
                    name, target.id = target.id, f"__loop_{target.id}__"
                    binding = ast.NamedExpr(ast.Name(name, ast.Store()), ast.Name(target.id, ast.Load()))
                    loop.ifs.insert(0, ast.List([binding], ast.Load()))  # A list with an item is true.


def _list_comprehensions(node: ast.AST, is_in_class: bool) -> Iterator[ast.ListComp]:
    """Those in which Python 3 lets `:=` bind a name."""
    if isinstance(node, ast.ListComp) and not is_in_class:
        yield node
    if isinstance(node, COMPREHENSIONS):
        return
    for field, children in ast.iter_fields(node):
        if field == "body" and isinstance(node, (ast.ClassDef, ast.FunctionDef, ast.Lambda)):
            is_inside = isinstance(node, ast.ClassDef)
        else:
            is_inside = is_in_class
        for child in children if isinstance(children, list) else [children]:
            if isinstance(child, ast.AST):
                yield from _list_comprehensions(child, is_inside)
