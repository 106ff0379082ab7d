"""Fails on a parameter of the Python package that is accepted and never used.

Three kinds may go unused: those that docs/programs.md lists as unable to change a result, those that
`@refusing` names, and those that a method has only because its base class declares them. A function
that hands on its `locals()` uses them all.
"""
import ast
import pathlib
import re
import sys
from typing import Iterator, Optional

ROOT = pathlib.Path(__file__).parent.parent
Classes = dict[str, ast.ClassDef]


def harmless_names() -> set[str]:
    page = (ROOT / "docs/programs.md").read_text()
    section = page.split("## Arguments with no effect\n")[1].split("\n## ")[0]
    first_cells = (line.split("|")[1] for line in section.splitlines() if line.startswith("|"))
    return {name for cell in first_cells for name in re.findall(r"`([\w.]+)`", cell)}


def parameters_of(function: ast.FunctionDef) -> list[str]:
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [parameter.arg for parameter in every if parameter is not None]


def refused_by(function: ast.FunctionDef) -> Iterator[str]:
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and ast.unparse(decorator.func).endswith("refusing"):
            yield from map(ast.literal_eval, decorator.args)


def inherited_by(function: ast.FunctionDef, owner: Optional[ast.ClassDef], classes: Classes) -> Iterator[str]:
    if owner is None or function.name == "__init__":
        return
    for base in filter(None, (classes.get(ast.unparse(name).rpartition(".")[2]) for name in owner.bases)):
        for member in base.body:
            if isinstance(member, ast.FunctionDef) and member.name == function.name:
                yield from parameters_of(member)
        if base is not owner:
            yield from inherited_by(function, base, classes)


def is_for_overriding(function: ast.FunctionDef, owner: Optional[ast.ClassDef]) -> bool:
    """Whether it only raises, or is a method that has only its docstring."""
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return all(isinstance(statement, ast.Raise) for statement in body) and bool(body or owner)


def unused_in(tree: ast.Module, classes: Classes, harmless: set[str]) -> Iterator[tuple[int, str, str]]:
    owners = {member: node for node in ast.walk(tree) if isinstance(node, ast.ClassDef) for member in node.body}
    for function in ast.walk(tree):
        if not isinstance(function, ast.FunctionDef) or is_for_overriding(function, owners.get(function)):
            continue
        owner = owners.get(function)
        title = owner.name if owner and function.name == "__init__" else function.name
        known = {node.id for statement in function.body for node in ast.walk(statement)
                 if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
        known |= {"self", "cls", *refused_by(function), *inherited_by(function, owner, classes)}
        for name in () if "locals" in known else parameters_of(function):
            if name not in known and not name.startswith("_") and not {name, f"{title}.{name}"} & harmless:
                yield function.lineno, title, name


def main() -> int:
    trees = {path: ast.parse(path.read_text()) for path in sorted((ROOT / "engine/python/package").rglob("*.py"))}
    classes = {node.name: node for tree in trees.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    harmless = harmless_names()
    faults = [f"{path.relative_to(ROOT)}:{line}: {title} never uses its parameter '{name}'"
              for path, tree in trees.items() for line, title, name in unused_in(tree, classes, harmless)]
    print(*faults, sep="\n", end="\n" * bool(faults))
    return 1 if faults else 0


sys.exit(main())
