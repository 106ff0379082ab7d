"""Ops that check or print values during a run."""
import pprint
import sys
from typing import Any, Optional

import _flowstep as native
from _flowstep import Relation
from tensorflow._api import dtypes, nest
from tensorflow._api.exports import SYMBOLS, Name, Value, export, unsupported
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, Tensor, is_tensor

BOTH = ". debugging."
SIGNS = {"positive": Relation.GREATER, "negative": Relation.LESS, "non_negative": Relation.GREATER_EQUAL,
         "non_positive": Relation.LESS_EQUAL}


@export(BOTH + " python.ops.control_flow_ops.")
def Assert(condition: Value, data: Any, summarize: Optional[int] = None, name: Name = None) -> Operation:
    return native.assert_true(condition, data, _shown(summarize), name)


def _shown(summarize: Optional[int]) -> int:
    return 3 if summarize is None else summarize


def _options(data: Any, summarize: Optional[int], message: Name) -> native.AssertOptions:
    return native.AssertOptions(message=message or "", data=data, shown_elements=_shown(summarize))


def _add_relation(relation: Relation) -> None:
    def check(x: Value, y: Value, data: Any = None, summarize: Optional[int] = None, message: Name = None,
              name: Name = None) -> Operation:
        return native.assert_relation(relation, x, y, _options(data, summarize, message), name)

    export(f"assert_{relation.name.lower()} debugging.assert_{relation.name.lower()}")(check)


def _add_sign(sign: str) -> None:
    def check(x: Value, data: Any = None, summarize: Optional[int] = None, message: Name = None,
              name: Name = None) -> Operation:
        return native.assert_sign(SIGNS[sign], x, _options(data, summarize, message), name or "assert_" + sign)

    export(f"assert_{sign} debugging.assert_{sign}")(check)


def _add_rank(public_name: str, relation: Relation) -> None:
    def check(x: Value, rank: Value, data: Any = None, summarize: Optional[int] = None, message: Name = None,
              name: Name = None) -> Operation:
        return native.assert_rank(relation, x, [rank], _options(data, summarize, message), name or public_name)

    export(f"{public_name} debugging.{public_name}")(check)


for _relation in Relation:
    _add_relation(_relation)
for _name in SIGNS:
    _add_sign(_name)
_add_rank("assert_rank", Relation.EQUAL)
_add_rank("assert_rank_at_least", Relation.GREATER_EQUAL)


@export(BOTH)
def assert_rank_in(x: Value, ranks: Any, data: Any = None, summarize: Optional[int] = None, message: Name = None,
                   name: Name = None) -> Operation:
    return native.assert_rank(Relation.EQUAL, x, ranks, _options(data, summarize, message), name or "assert_rank_in")


@export(BOTH)
def assert_near(x: Value, y: Value, rtol: Value = None, atol: Value = None, data: Any = None,
                summarize: Optional[int] = None, message: Name = None, name: Name = None) -> Operation:
    return native.assert_near(x, y, relative=rtol, absolute=atol, options=_options(data, summarize, message), name=name)


@export(BOTH)
def assert_type(tensor: Value, tf_type: Any, message: Name = None, name: Name = None) -> Operation:
    return native.assert_type(tensor, dtypes.as_dtype(tf_type), message or "", name)


@export()
def Print(input_: Value, data: Any, message: Name = None, first_n: Optional[int] = None,
          summarize: Optional[int] = None, name: Name = None) -> Tensor:
    return build("Print", [input_, data], name, message=message, first_n=first_n, summarize=summarize)


def _stream_name(stream: Any) -> str:
    log = {"INFO": "info", "info": "info", "WARN": "warning", "warn": "warning", "warning": "warning",
           "ERROR": "error", "error": "error"}
    streams = [(sys.stdout, "stdout"), (sys.stderr, "stderr"),
               *((SYMBOLS["logging." + key], f"log({level})") for key, level in log.items())]
    if isinstance(stream, str) and stream.startswith("file://"):
        raise unsupported("a file as the output_stream of tf.print")
    for known, name in streams:
        if stream == known:
            return name
    raise ValueError(f"output_stream must be sys.stdout, sys.stderr or a level of tf.logging, not {stream!r}.")


def _format(inputs: tuple, summarize: int, sep: str, name: Name) -> Tensor:
    mark = "{}"
    while mark in repr(nest.map_structure(lambda leaf: "" if is_tensor(leaf) else leaf, inputs)):
        mark += "0"
    tensors: list[Any] = []

    def marked(leaf: Any) -> Any:
        if not is_tensor(leaf):
            return leaf
        if not hasattr(leaf, "_with_values"):
            tensors.append(leaf)
            return mark
        tensors.extend(leaf._components())
        return f"SparseTensor(indices={mark}, values={mark}, shape={mark})"

    texts = [item if isinstance(item, str) else pprint.pformat(nest.map_structure(marked, item)) for item in inputs]
    return build("StringFormat", [nest.Items(tensors)], name, template=sep.join(texts).replace(repr(mark), mark),
                 placeholder=mark, summarize=summarize)


@export("print")
def print_op(*inputs: Any, output_stream: Any = None, summarize: int = 3, sep: str = " ", end: str = "\n",
             name: Name = None, **unknown: Any) -> Operation:
    if unknown:
        raise ValueError(f"tf.print has no argument named {min(unknown)}.")
    stream = _stream_name(sys.stderr if output_stream is None else output_stream)
    is_text = len(inputs) == 1 and isinstance(inputs[0], Tensor) and inputs[0].dtype == dtypes.string \
        and inputs[0].shape.rank == 0
    text = inputs[0] if is_text else _format(inputs, summarize, sep, name and name + "_format")
    return build("PrintV2", [text], name, output_stream=stream, end=end)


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
