"""The statements whose names the findings can use for ops, as told by the text of a file alone."""
import ast
from collections import Counter, defaultdict
from typing import Iterator

import _flowstep as native

OPERATORS = ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript
HOLDERS = "Variable", "get_variable", "placeholder"
# These build ops, and are no tensors.
MODELS = "Sequential", "Model", "load_model", "clone_model"


def _root_of(node: ast.AST) -> str:
    """The `tf` of `tf.train.AdamOptimizer().minimize(loss)`."""
    while isinstance(node, (ast.Call, ast.Attribute)):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _imported_from_tensorflow(statement: ast.AST) -> Iterator[str]:
    if isinstance(statement, (ast.Import, ast.ImportFrom)):
        for alias in statement.names:
            if (getattr(statement, "module", None) or alias.name).partition(".")[0] == "tensorflow":
                yield alias.asname or alias.name.partition(".")[0]


def _holders(target: ast.expr, value: ast.expr) -> Iterator[str]:
    """The names of the variables and placeholders in `a, b = ..., ...` or `weights = {"a": ...}`, in their order."""
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        for pair in zip(target.elts, value.elts):
            yield from _holders(*pair)
    elif isinstance(value, ast.Dict):
        for key, item in zip(value.keys, value.values):
            yield from _holders(ast.Subscript(target, key, ast.Load()), item) if key else ()
    elif isinstance(value, ast.Call) and getattr(value.func, "attr", "") in HOLDERS:
        yield ast.unparse(target)


def naming_statements(file: int, statements: list[ast.stmt],
                      targets: dict[int, list[ast.expr]]) -> Iterator[native.NamingStatement]:
    """A line's last op is its value only if TensorFlow makes that. A function of the user's may build more."""
    counts = Counter(ast.unparse(target) for listed in targets.values() for target in listed)
    of_tensorflow: set[str] = set()
    last_names: dict[int, str] = {}
    holders: dict[int, list[str]] = defaultdict(list)
    for statement in sorted(statements, key=lambda each: (each.lineno, each.col_offset)):
        of_tensorflow.update(_imported_from_tensorflow(statement))
        last_names.pop(statement.lineno, None)
        if not isinstance(statement, ast.Assign):
            continue
        holders[statement.lineno] += _holders(statement.targets[0], statement.value)
        if isinstance(statement.targets[0], (ast.Name, ast.Attribute)):
            name = ast.unparse(statement.targets[0])
            if _root_of(statement.value) in of_tensorflow:
                of_tensorflow.add(name)
            if isinstance(statement.value, ast.Call) and ast.unparse(statement.value.func).split(".")[-1] in MODELS:
                continue
            if _root_of(statement.value) in of_tensorflow or isinstance(statement.value, OPERATORS):
                last_names[statement.lineno] = name

    def named(line: int, name: str, part: int = native.NO_ID, part_count: int = 0) -> native.NamingStatement:
        return native.NamingStatement(line=native.SourceLine(file=file, line=line), name=name,
                                      is_only_one=counts[name] <= 1, part=part, part_count=part_count)

    yield from (named(line, name) for line, name in last_names.items())
    for line, names in holders.items():
        yield from (named(line, name, part, len(names)) for part, name in enumerate(names))
