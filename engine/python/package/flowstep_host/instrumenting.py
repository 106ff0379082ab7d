"""Rewrites the user's code, under a schedule, so that it tells `accesses` which objects it uses.

`total = items[n] + 1` becomes roughly `total = use(item(items)[use(n)]) + 1`, where each helper gives back what it
gets. Lines and their order stay as they are, and a call gets no extra frame."""
import ast
from typing import Any

from flowstep_host import accesses, sources

# Their values are new, and made from operands that have been noted.
FRESH = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.Compare, ast.JoinedStr)
LONGEST_LABEL = 40
# What these give is written out or deleted when it is dropped.
OPENERS = {"open", "fdopen", "NamedTemporaryFile", "TemporaryDirectory", "TemporaryFile"}


def instrument(tree: ast.Module) -> ast.Module:
    return _Instrumenter().visit(tree)


def has_finalizers(tree: ast.Module) -> bool:
    """Whether it keeps a file or a generator that acts when it is dropped. Any line may do that."""
    nodes = list(ast.walk(tree))
    short_lived = {node.context_expr if isinstance(node, ast.withitem) else node.value
                   for node in nodes if isinstance(node, (ast.withitem, ast.Attribute))}

    def is_kept_file(node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and node not in short_lived and sources.called_name(node) in OPENERS

    def guards_yield(node: ast.AST) -> bool:
        return ((isinstance(node, ast.With) or bool(getattr(node, "finalbody", None)))
                and any(isinstance(part, (ast.Yield, ast.YieldFrom)) for part in ast.walk(node)))

    return any(is_kept_file(node) or guards_yield(node) for node in nodes)


def thread_keeping_lines(tree: ast.Module) -> set[int]:
    """Those with nothing but `t.start()`, `t.join()` and the loops around these."""
    def keeps_threads(node: ast.AST) -> bool:
        if isinstance(node, ast.For):
            return isinstance(node.iter, ast.Name) and all(map(keeps_threads, node.body + node.orelse))
        if isinstance(node, ast.Expr):
            return keeps_threads(node.value)
        if isinstance(node, ast.ListComp):
            return keeps_threads(node.elt) and all(isinstance(loop.iter, ast.Name) and not loop.ifs
                                                   for loop in node.generators)
        return (isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and not node.args
                and not node.keywords and node.func.attr in ("start", "join") and isinstance(node.func.value, ast.Name))

    statements = [node for node in ast.walk(tree) if isinstance(node, ast.stmt)]
    return ({node.lineno for node in statements if keeps_threads(node)}
            - {node.lineno for node in statements if not keeps_threads(node)})


def _helper(name: str, at: ast.expr, *arguments: Any) -> ast.Call:
    """An argument that is no node is passed as a constant."""
    nodes = [item if isinstance(item, ast.expr) else ast.copy_location(ast.Constant(item), at) for item in arguments]
    function = ast.copy_location(ast.Name(accesses.HELPER.format(name), ast.Load()), at)
    return ast.copy_location(ast.Call(function, nodes, []), at)


def _label(node: ast.AST) -> str:
    """What the user would call the value, or nothing."""
    while isinstance(node, ast.Subscript):
        node = node.value
    if isinstance(node, ast.Attribute):
        owner = _label(node.value)
        return (owner and f"{owner}.{node.attr}")[:LONGEST_LABEL]
    return node.id if isinstance(node, ast.Name) else ""


def _unpacks(target: ast.expr) -> bool:
    return isinstance(target, (ast.Tuple, ast.List))


class _Instrumenter(ast.NodeTransformer):
    def _noted(self, helper: str, node: Any) -> Any:
        """The node, rewritten, with its value going through `use` or `look`."""
        if node is None:
            return None
        if isinstance(node, ast.Slice):
            node.lower, node.upper, node.step = (self._noted(helper, part)
                                                 for part in (node.lower, node.upper, node.step))
            return node
        if isinstance(node, ast.Tuple):
            node.elts = [self._noted(helper, item) for item in node.elts]
            return node
        label = _label(node)
        new = self.visit(node)
        return new if isinstance(node, (*FRESH, ast.Starred)) else _helper(helper, node, new, label)

    def _visit_with(self, node: Any, **helpers: str) -> Any:
        """Has the values of the named fields go through those helpers."""
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "returns", "pattern"):  # These must stay as they were written.
                continue
            items = [item if not isinstance(item, ast.AST) else
                     self._noted(helpers[field], item) if field in helpers else self.visit(item)
                     for item in (value if isinstance(value, list) else [value])]
            setattr(node, field, items if isinstance(value, list) else items[0])
        return node

    def generic_visit(self, node: ast.AST) -> Any:
        return self._visit_with(node, **_CONSUMED.get(type(node), {}))

    def visit_Constant(self, node: ast.Constant) -> Any:
        return node

    def visit_Compare(self, node: ast.Compare) -> Any:
        if all(isinstance(operator, (ast.Is, ast.IsNot)) for operator in node.ops):
            return self._visit_with(node)
        return self._visit_with(node, left="use", comparators="use")

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        return self._visit_with(node, operand="look" if isinstance(node.op, ast.Not) else "use")

    def visit_Starred(self, node: ast.Starred) -> Any:
        return self._visit_with(node, value="use") if isinstance(node.ctx, ast.Load) else self._visit_with(node)

    def visit_Assign(self, node: ast.Assign) -> Any:
        return self._visit_with(node, value="use") if any(map(_unpacks, node.targets)) else self._visit_with(node)

    def visit_Dict(self, node: ast.Dict) -> Any:
        node.values = [self.visit(value) if key else self._noted("look", value)
                       for key, value in zip(node.keys, node.values)]
        node.keys = [key and self.visit(key) for key in node.keys]
        return node

    def visit_keyword(self, node: ast.keyword) -> Any:
        return self._visit_with(node) if node.arg else self._visit_with(node, value="look")

    def visit_withitem(self, node: ast.withitem) -> Any:
        return self._visit_with(node, context_expr="enter")

    def visit_For(self, node: Any) -> Any:
        source, label = node.iter, _label(node.iter)
        self._visit_with(node)
        node.iter = _helper("each", source, node.iter, label, _unpacks(node.target))
        return node

    def visit_comprehension(self, node: ast.comprehension) -> Any:
        source, label = node.iter, _label(node.iter)
        self._visit_with(node, ifs="look")
        if not node.is_async:
            node.iter = _helper("each", source, node.iter, label, _unpacks(node.target))
        return node

    def visit_Attribute(self, node: ast.Attribute, mode: str = "") -> Any:
        mode = mode or ("read" if isinstance(node.ctx, ast.Load) else "write")
        node.value = _helper("attribute", node.value, *self._label_after(node.value, node), node.attr, mode)
        return node

    def visit_Subscript(self, node: ast.Subscript, mode: str = "") -> Any:
        mode = mode or ("read" if isinstance(node.ctx, ast.Load) else "write")
        node.value = _helper("item", node.value, *self._label_after(node.value, node), mode)
        node.slice = self._noted("use", node.slice)
        return node

    def _label_after(self, owner: ast.expr, whole: ast.expr) -> tuple[ast.expr, str]:
        label = _label(whole)  # Rewriting changes the nodes in place.
        return self.visit(owner), label

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        target, value = node.target, self._noted("use", node.value)
        if isinstance(target, ast.Name):
            current = ast.copy_location(ast.Name(target.id, ast.Load()), target)
            node.value = _helper("update", target, current, target.id, value)
        else:
            visit: Any = self.visit_Attribute if isinstance(target, ast.Attribute) else self.visit_Subscript
            node.target, node.value = visit(target, "update"), value
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        function = node.func
        if isinstance(function, ast.Name) and function.id == "super":
            return self._visit_with(node)
        first = next((item for item in node.args if not isinstance(item, ast.Constant)), node)
        labels = _label(function.value) if isinstance(function, ast.Attribute) else "", _label(first)
        callee = self.visit_Attribute(function, "call") if isinstance(function, ast.Attribute) else self.visit(function)
        bound = _helper("call", node, callee, *labels, *map(self.visit, node.args))
        bound.keywords = [self.visit(keyword) for keyword in node.keywords]
        return ast.copy_location(ast.Call(bound, [], []), node)


# The fields whose values a node looks into: `use` at all that they hold, and `look` only at the value itself.
_CONSUMED: dict[type, dict[str, str]] = {
    ast.BinOp: {"left": "use", "right": "use"},
    ast.BoolOp: {"values": "look"},
    ast.FormattedValue: {"value": "use"},
    ast.Assert: {"test": "look"},
    ast.If: {"test": "look"},
    ast.IfExp: {"test": "look"},
    ast.While: {"test": "look"},
    # A built-in function may be at the other end of these.
    ast.GeneratorExp: {"elt": "use"},
    ast.Yield: {"value": "use"},
    # These call code unseen.
    ast.Match: {"subject": "use"},
    ast.FunctionDef: {"decorator_list": "use"},
    ast.AsyncFunctionDef: {"decorator_list": "use"},
}
