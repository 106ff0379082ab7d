"""Ops that check or print values during a run."""
import sys
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes, nest
from tensorflow._api.exports import Name, Value, export, unsupported
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, Tensor, is_tensor

BOTH = ". debugging."
RELATIONS = "equal none_equal less less_equal greater greater_equal".split()  # As the engine's Relation.
SIGNS = {"positive": "greater", "negative": "less", "non_negative": "greater_equal", "non_positive": "less_equal"}


@export(BOTH + " python.ops.control_flow_ops.")
def Assert(condition: Value, data: Any, summarize: Optional[int] = None, name: Name = None) -> Operation:
    return native.assert_true(condition, data, summarize or 3, name)


def _complaint(data: Any, summarize: Optional[int], message: Name) -> tuple:
    return message or "", data, summarize or 3


def _add_relation(relation: str) -> None:
    def check(x: Value, y: Value, data: Any = None, summarize: Optional[int] = None, message: Name = None,
              name: Name = None) -> Operation:
        return native.assert_relation(RELATIONS.index(relation), x, y, _complaint(data, summarize, message), name)

    export(f"assert_{relation} debugging.assert_{relation}")(check)


def _add_sign(sign: str) -> None:
    def check(x: Value, data: Any = None, summarize: Optional[int] = None, message: Name = None,
              name: Name = None) -> Operation:
        return native.assert_sign(RELATIONS.index(SIGNS[sign]), x, _complaint(data, summarize, message),
                                  name or "assert_" + sign)

    export(f"assert_{sign} debugging.assert_{sign}")(check)


def _add_rank(public_name: str, relation: str) -> None:
    def check(x: Value, rank: Any, data: Any = None, summarize: Optional[int] = None, message: Name = None,
              name: Name = None) -> Operation:
        return native.assert_rank(RELATIONS.index(relation), x, nest.as_list(rank),
                                  _complaint(data, summarize, message), name or public_name)

    export(f"{public_name} debugging.{public_name}")(check)


for _name in RELATIONS:
    _add_relation(_name)
for _name in SIGNS:
    _add_sign(_name)
_add_rank("assert_rank", "equal")
_add_rank("assert_rank_in", "equal")
_add_rank("assert_rank_at_least", "greater_equal")


@export(BOTH)
def assert_near(x: Value, y: Value, rtol: Value = None, atol: Value = None, data: Any = None,
                summarize: Optional[int] = None, message: Name = None, name: Name = None) -> Operation:
    return native.assert_near(x, y, rtol, atol, _complaint(data, summarize, message), name)


@export(BOTH)
def assert_type(tensor: Value, tf_type: Any, message: Name = None, name: Name = None) -> Operation:
    tensor = native.convert(tensor, None, None)
    if tensor.dtype.base_dtype != tf_type:
        raise TypeError(f"{message or ''} {tensor.name} must be {dtypes.as_dtype(tf_type).name}.".lstrip())
    return build("NoOp", [], name)


@export()
def Print(input_: Value, data: Any, message: Name = None, first_n: Optional[int] = None,
          summarize: Optional[int] = None, name: Name = None) -> Tensor:
    return build("Print", [input_, data], name, message=message, first_n=first_n, summarize=summarize)


@export("print")
def print_op(*inputs: Any, output_stream: Any = None, summarize: int = 3, sep: str = " ", end: str = "\n",
             name: Name = None) -> Operation:
    if output_stream not in (None, sys.stdout, sys.stderr):
        raise unsupported("printing to anything but sys.stdout and sys.stderr")
    mark = "<tensor>"
    tensors = [leaf for leaf in nest.flatten(inputs) if is_tensor(leaf)]
    marked = nest.map_structure(lambda leaf: mark if is_tensor(leaf) else leaf, inputs)
    template = sep.join(map(str, marked)).replace(repr(mark), mark)
    text = build("StringFormat", [tensors], template=template, placeholder=mark, summarize=summarize)
    return build("PrintV2", [text], name, output_stream="stdout" if output_stream is sys.stdout else "stderr",
                 end=end)


@export()
def add_check_numerics_ops() -> Operation:
    checks: list[Tensor] = []
    graph = native.default_graph()
    for tensor in [output for op in graph.get_operations() for output in op.outputs if output.dtype.is_floating]:
        if not graph.is_fetchable(tensor):
            raise ValueError("tf.add_check_numerics_ops cannot look into a cond or a loop.")
        with graph.control_dependencies(checks[-1:]):  # So that the first bad tensor is the one named.
            checks.append(build("CheckNumerics", [tensor], message=tensor.name))
    return native.group(checks[-1:], None)
