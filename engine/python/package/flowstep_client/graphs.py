"""Keeps Flowstep's copy of each graph up to date."""
import itertools
import sys
import threading
import weakref
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

from flowstep_client import link, places

REF_OFFSET = 100  # A reference to a dtype has that dtype's number plus this.
BFLOAT16 = 14
# It has state, but that lies in this process.
BORROWED_THOUGH_STATEFUL = {"EagerPyFunc"}
VARIABLE_COLLECTIONS = {"variables", "local_variables", "trainable_variables", "model_variables",
                        "moving_average_variables", "global_step", "metric_variables"}

_numbers = itertools.count()
_making_mirror = threading.RLock()
_by_number: "weakref.WeakValueDictionary[int, Any]" = weakref.WeakValueDictionary()


def _module(name: str) -> Any:
    return sys.modules["tensorflow." + name]


def arguments_of(node: Any, declared: Any) -> Iterator[Tuple[str, List[int]]]:
    """The name and the dtypes of each input or output that an op declares."""
    for argument in declared:
        if argument.type_list_attr:
            dtypes = list(node.attr[argument.type_list_attr].list.type)
        else:
            dtype = node.attr[argument.type_attr].type if argument.type_attr else argument.type
            dtypes = [dtype] * (node.attr[argument.number_attr].i if argument.number_attr else 1)
        yield argument.name, [dtype % REF_OFFSET for dtype in dtypes]


def declaration_of(graph: Any, op_type: str) -> Any:
    return (getattr(graph, "op_def_for_type", None) or graph._get_op_def)(op_type)


def _functions_named_by(node: Any) -> Iterator[str]:
    yield node.op
    for value in node.attr.values():
        yield from (function.name for function in [value.func, *value.list.func])


class Mirror:
    """What Flowstep has been told of one graph. The graph holds it."""

    def __init__(self, graph: Any) -> None:
        self.number = next(_numbers)
        self._lock = threading.RLock()
        self._version = 0, 0
        self._op_count = 0
        self._item_counts: Dict[str, int] = {}
        self._runners: List[Any] = []
        self._names: Dict[str, str] = {}
        self._files: Dict[str, Tuple[int, List[int]]] = {}  # A file's number, and the statement of each line.
        self.borrowable: List[bytes] = []  # Serialized nodes, by the number in their tokens.
        self.kernels: Dict[int, Any] = {}
        _by_number[self.number] = graph
        weakref.finalize(graph, link.postpone, "drop_graph", self.number)

    def update(self, graph: Any, runner: Any = None) -> None:
        with self._lock:
            version = graph.version, len(graph._collections.get("queue_runners", ()))
            if version == self._version and (runner is None or runner in self._runners):
                return
            with graph._group_lock.group(1):  # As for a run, no op may be half built.
                self._version, ops = version, graph.get_operations()[self._op_count:]
                more = _module("core.protobuf.meta_graph_pb2").MetaGraphDef()
                self._add_ops(graph, ops, more.graph_def)
            self._op_count += len(ops)
            self._add_collections(graph, runner, more.collection_def)
            link.ask("extend_graph", self.number, more.SerializeToString(), self._new_names(graph))

    def number_of(self, runner: Any) -> int:
        return self._runners.index(runner)

    def _add_ops(self, graph: Any, ops: List[Any], definition: Any) -> None:
        definition.versions.CopyFrom(graph.graph_def_versions)
        for op in ops:
            node = definition.node.add()
            node.CopyFrom(op.node_def)
            self._annotate(graph, node, op)
            node.attr["_output_shapes"].list.shape.extend(tensor.shape.as_proto() for tensor in op.outputs)
        added: Set[str] = set()
        pending = list(definition.node) if graph._functions else []
        while pending:
            for name in set(_functions_named_by(pending.pop())) - added:
                if name in graph._functions:
                    added.add(name)
                    pending += self._add_function(graph, graph._functions[name], definition.library.function.add())

    def _add_function(self, graph: Any, function: Any, copy: Any) -> List[Any]:
        copy.CopyFrom(function.definition)
        ops = {op.name: op for op in (getattr(function, "graph", None) or graph).get_operations()}
        starts = {}
        for node in copy.node_def:
            self._annotate(graph, node, ops.get(node.name))
            count = 0
            for name, dtypes in arguments_of(node, declaration_of(graph, node.op).output_arg):
                starts[node.name, name], count = count, count + len(dtypes)

        def flat(tensor: str) -> str:
            """Flowstep does not know the names of the outputs of an op that it lacks."""
            if ":" not in tensor:
                return tensor
            node, name, index = tensor.split(":")
            return f"{node}::{starts[node, name] + int(index)}"

        for node in copy.node_def:
            node.input[:] = map(flat, list(node.input))
        for key in list(copy.ret):
            copy.ret[key] = flat(copy.ret[key])
        return list(copy.node_def)

    def _annotate(self, graph: Any, node: Any, op: Any) -> None:
        """Adds the attributes that engine/formats/attr_proto.h lists."""
        declared = declaration_of(graph, node.op)
        for attribute in declared.attr:
            if attribute.name not in node.attr and attribute.HasField("default_value"):
                node.attr[attribute.name].CopyFrom(attribute.default_value)
        has_state = declared.is_stateful or any(argument.is_ref for argument in declared.input_arg)
        is_ours = node.op == "Const" and node.attr["dtype"].type != BFLOAT16
        if not is_ours and (not has_state or node.op in BORROWED_THOUGH_STATEFUL):
            self.borrowable.append(node.SerializeToString())
            node.attr["_borrow_token"].s = f"op {self.number} {len(self.borrowable) - 1}".encode()
        dtypes = [dtype for _, some in arguments_of(node, declared.output_arg) for dtype in some]
        node.attr["_output_types"].list.type.extend(dtypes)
        place = op and places.innermost(getattr(op, "_traceback", None) or op.traceback or ())
        if place:
            if place[0] not in self._files:
                self._files[place[0]] = link.ask("describe_file", place[0])
            file, statements = self._files[place[0]]
            node.attr["_source_line"].list.i.extend([file, statements[min(place[1], len(statements) - 1)]])

    def _add_collections(self, graph: Any, runner: Any, collections: Any) -> None:
        tf = sys.modules["tensorflow"]
        for key in graph.get_all_collection_keys():
            items = graph.get_collection(key)
            new, self._item_counts[key] = items[self._item_counts.get(key, 0):], len(items)
            for item in new:
                if key == "queue_runners":
                    self._add_runner(item, collections)
                elif key in VARIABLE_COLLECTIONS and hasattr(item, "to_proto"):
                    collections[key].bytes_list.value.append(item.to_proto().SerializeToString())
                elif key not in VARIABLE_COLLECTIONS and isinstance(item, (tf.Tensor, tf.Operation)):
                    collections[key].node_list.value.append(item.name)
        if runner is not None:
            self._add_runner(runner, collections)

    def _add_runner(self, runner: Any, collections: Any) -> None:
        if runner not in self._runners and is_plain_runner(runner):
            self._runners.append(runner)
            collections["queue_runners"].bytes_list.value.append(runner.to_proto().SerializeToString())

    def _new_names(self, graph: Any) -> Dict[str, str]:
        """What the calling code calls the graph's tensors, ops, variables and queues."""
        frame, new = places.users_frame(), {}
        for label, value in {**frame.f_globals, **frame.f_locals}.items() if frame else ():
            name = _name_in(graph, value) if label != "_" else None
            if name and self._names.get(label) != name:
                new[label] = self._names[label] = name
        return new


def _name_in(graph: Any, value: Any) -> Optional[str]:
    kind = type(value)
    if not kind.__module__.startswith("tensorflow.python."):
        return None
    tf = sys.modules["tensorflow"]
    if issubclass(kind, tf.queue.QueueBase):
        value = value.queue_ref
    elif not issubclass(kind, (tf.Tensor, tf.Operation, tf.Variable)):
        return None
    return value.name if getattr(value, "graph", None) is graph else None


def is_plain_runner(runner: Any) -> bool:
    """One whose class does no more than run its ops over and over."""
    plain = _module("python.training.queue_runner_impl").QueueRunner
    return all(getattr(type(runner), name, None) is getattr(plain, name) for name in ("_run", "create_threads"))


def mirror_of(graph: Any) -> Mirror:
    with _making_mirror:
        if not hasattr(graph, "flowstep_mirror"):
            graph.flowstep_mirror = Mirror(graph)
    return graph.flowstep_mirror


def graph_numbered(number: int) -> Any:
    return _by_number.get(number)
