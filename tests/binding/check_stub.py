"""Prints each way in which the native module's stub is untrue or vague, and each function that nobody calls."""
import ast
import enum
import pathlib
import re
import sys

import _flowstep as native

PACKAGE = pathlib.Path(__file__).parents[2] / "engine/python/package"


def name_of(statement):
    return statement.target.id if isinstance(statement, ast.AnnAssign) else getattr(statement, "name", "_")


stub = native.stub()
declared = {name_of(statement): statement for statement in ast.parse(stub).body}
used = {name for path in PACKAGE.rglob("*.py") for name in re.findall(r"\bnative\.(\w+)", path.read_text())}
for name in sorted(declared.keys() ^ vars(native).keys()):
    if not name.startswith("_"):
        print(name, "is in only one of the module and its stub")
if re.search(r"\bAny\b", stub):
    print("The stub uses Any")
for name, statement in declared.items():
    if isinstance(statement, ast.FunctionDef):
        if name not in used and name != "stub":
            print(name, "is never called by the package")
        if sum(ast.unparse(parameter.annotation) == "bool" for parameter in statement.args.posonlyargs) > 1:
            print(name, "takes several booleans by position")
    elif isinstance(getattr(native, name, None), enum.EnumType):
        members = {member.targets[0].id: member.value.value for member in statement.body}
        if members != {member.name: member.value for member in getattr(native, name)}:
            print(name, "has other members than its stub says")
print(len(declared), "compared", file=sys.stderr)
