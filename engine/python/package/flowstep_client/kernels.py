"""Computes for Flowstep what it cannot: the program's `py_func`s, and ops that it borrows."""
import sys
import traceback
from typing import Any, Callable, List

from flowstep_client import graphs, link, sessions, threads
from flowstep_client.channel import Channel, pack, unpack

UNKNOWN = 2
# The status that an exception of a `py_func` becomes.
CODES = {ValueError: 3, TypeError: 3, StopIteration: 11, MemoryError: 8, NotImplementedError: 12}


def _build_kernel(serialized: bytes, inputs: List[Any]) -> Callable[[List[Any]], List[Any]]:
    """A real session that has only that op."""
    tf = sys.modules["tensorflow"].compat.v1
    node = tf.NodeDef.FromString(serialized)
    with tf.Graph().as_default() as graph:
        declared = graphs.declaration_of(graph, node.op)
        dtypes = [dtype for _, some in graphs.arguments_of(node, declared.input_arg) for dtype in some]
        feeds = [tf.placeholder(dtype) for dtype in dtypes[:len(inputs)]]
        attributes = {name: value for name, value in node.attr.items() if not name.startswith("_")}
        results = [tf.as_dtype(dtype) for _, some in graphs.arguments_of(node, declared.output_arg) for dtype in some]
        op = graph.create_op(node.op, feeds, results, name=node.op, attrs=attributes)
    with sessions.really():
        session = tf.Session(graph=graph)
    return lambda values: session.run([op, op.outputs], dict(zip(feeds, values)))[1]


def _call(token: str, inputs: List[Any]) -> List[Any]:
    if token.startswith("op "):
        graph, number = map(int, token.split()[1:])
        mirror = graphs.mirror_of(graphs.graph_numbered(graph))
        if number not in mirror.kernels:
            mirror.kernels[number] = _build_kernel(mirror.borrowable[number], inputs)
        return mirror.kernels[number](inputs)
    registry = sys.modules["tensorflow.python.ops.script_ops"]._py_funcs
    returned = registry(token, None, [value if value.ndim else value[()] for value in inputs])
    if isinstance(returned, list):
        return returned
    return [] if returned.dtype.kind == "O" and returned.ndim == 0 and returned[()] is None else [returned]


def serve(channel: Channel) -> None:
    """The function may print or run a session, so its thread has the same channel for its own requests."""
    link.connect(channel)
    try:
        while True:
            token, inputs, number = channel.receive()
            threads.take_number(number)
            try:
                outcome: Any = (None, "", pack(_call(token, unpack(inputs))))
            except BaseException as error:
                if token.startswith("op ") and hasattr(error, "error_code"):
                    outcome = getattr(error, "error_code"), getattr(error, "message"), []
                else:
                    code = next((code for kind, code in CODES.items() if isinstance(error, kind)), UNKNOWN)
                    frames = "".join(traceback.format_tb(error.__traceback__)[3:])
                    outcome = code, f"{type(error).__name__}: {error}\n{frames}".rstrip(), []
            channel.send(("return", outcome, None, []))
    except (EOFError, ConnectionError):
        link.end_without_flowstep()
