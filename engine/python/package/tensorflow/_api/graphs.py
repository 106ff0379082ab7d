"""Graphs, the default graph, and the blocks that a program opens on one."""
import contextlib
import re
import threading
from typing import Any, Iterator, Optional

import _flowstep as native
from flowstep_host import sources
from tensorflow._api import messages, nest
from tensorflow._api.devices import device_block
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import CollectionMethods
from tensorflow._api.tensors import Operation, Tensor, is_tensor

SCOPE_NAME = re.compile(r"[A-Za-z0-9_.\-/]*")
ROOT_SCOPE_NAME = re.compile(r"[A-Za-z0-9.][A-Za-z0-9_.\-/]*")


class _Defaults(threading.local):
    def __init__(self) -> None:
        self.sessions: list[Any] = []


defaults = _Defaults()
ALL_NODES = 2 ** 31 - 1


@export()
class Graph(CollectionMethods):
    _id: int  # The native module sets this and `_handle`.
    _functions: list[Any]  # Those of its py_func ops.
    _gradient_overrides: list[list[Any]]  # An op type, its first node, the end, and a rule or a rule's name.
    _runners: dict[int, Any]
    _unfeedable: set[Tensor]
    _unfetchable: set[Operation]
    building_function = False

    def __new__(cls, *_: Any, **_keywords: Any) -> "Graph":
        # All that belongs to a graph hangs on this object, so that it is freed with it.
        graph = super().__new__(cls)
        vars(graph).update(_operations={}, _variables={}, _runners={}, _foreign_items={}, _live_collections={},
                           _key_names={}, _functions=[], _gradient_overrides=[], _unfeedable=set(),
                           _unfetchable=set())
        return graph

    def __init__(self) -> None:
        native.create_graph(self)

    def __reduce__(self) -> Any:
        raise TypeError("A Graph cannot be copied or pickled. Use its as_graph_def().")

    @property
    def seed(self) -> Optional[int]:
        return native.graph_seed(self)

    @seed.setter
    def seed(self, seed: Optional[int]) -> None:
        native.set_graph_seed(self, seed)

    @property
    def version(self) -> int:
        return native.node_count(self)

    @property
    def finalized(self) -> bool:
        return native.is_finalized(self)

    def finalize(self) -> None:
        native.finalize(self)

    def _unsafe_unfinalize(self) -> None:
        native.unfinalize(self)

    def get_operations(self) -> list[Operation]:
        return [native.node_at(self, number) for number in native.listing_order(self)]

    def get_operation_by_name(self, name: str) -> Operation:
        return native.node_named(self, name)

    def get_tensor_by_name(self, name: str) -> Tensor:
        return native.output_named(self, name)

    def as_graph_element(self, obj: Any, allow_tensor: bool = True, allow_operation: bool = True) -> Any:
        if not allow_tensor and not allow_operation:
            raise ValueError("allow_tensor and allow_operation cannot both be False.")
        if isinstance(obj, (str, bytes)):
            name = obj.decode() if isinstance(obj, bytes) else obj
            is_tensor = not allow_operation or (allow_tensor and ":" in name)
            return self.get_tensor_by_name(name) if is_tensor else self.get_operation_by_name(name)
        obj = obj._as_graph_element() if hasattr(obj, "_as_graph_element") else obj
        if not (allow_tensor and isinstance(obj, Tensor) or allow_operation and isinstance(obj, Operation)):
            raise TypeError(f"{obj!r} has invalid type {type(obj).__name__}: it is no tensor"
                            + " or op" * allow_operation + ", nor the name of one.")
        if obj.graph is not self:
            raise ValueError(f"{obj.name} is not an element of this graph.")
        return obj

    def as_graph_def(self, from_version: Any = None, add_shapes: bool = False) -> Any:
        return messages.parse("GraphDef", native.serialize_graph(self, add_shapes))

    def prevent_feeding(self, tensor: Tensor) -> None:
        self._unfeedable.add(tensor)

    def prevent_fetching(self, op: Operation) -> None:
        self._unfetchable.add(op)

    def is_feedable(self, tensor: Tensor) -> bool:
        return tensor not in self._unfeedable and not native.lies_in_loop(tensor)

    def is_fetchable(self, tensor_or_op: Any) -> bool:
        return native.is_fetchable(tensor_or_op) and getattr(tensor_or_op, "op", tensor_or_op) not in self._unfetchable

    def unique_name(self, name: str, mark_as_used: bool = True) -> str:
        scope = self.get_name_scope()
        return native.unique_name(self, f"{scope}/{name}" if scope else name, mark_as_used)

    def get_name_scope(self) -> str:
        return native.name_scope(self)

    @contextlib.contextmanager
    def as_default(self) -> Iterator["Graph"]:
        native.push_graph(self)
        try:
            yield self
        finally:
            native.pop_graph(self)

    def name_scope(self, name: Name) -> "NameScope":
        return NameScope(name or "", _graph=self)

    def control_dependencies(self, control_inputs: Any) -> "ControlBlock":
        return ControlBlock(self, control_inputs)

    def device(self, device_name_or_function: Any) -> Any:
        return device_block(self, device_name_or_function)

    def switch_to_thread_local(self) -> None:
        """Each thread has its own open blocks from the start."""

    @contextlib.contextmanager
    def container(self, container_name: str) -> Iterator[str]:
        with _released(native.enter_container(self, container_name)):
            yield container_name

    @contextlib.contextmanager
    def colocate_with(self, op: Any, ignore_existing: bool = False) -> Iterator[None]:
        if op is None and not ignore_existing:
            raise ValueError("colocate_with(None) needs ignore_existing=True.")
        if op is not None and not isinstance(op, Operation):
            op = getattr(op, "_storage", op).op if is_tensor(op) else native.convert(op, None, None).op
        with _released(native.enter_colocation(self, op, ignore_existing)):
            yield

    @contextlib.contextmanager
    def gradient_override_map(self, op_type_map: dict[str, str]) -> Iterator[None]:
        if not isinstance(op_type_map, dict) or not all(
                isinstance(name, str) for pair in op_type_map.items() for name in pair):
            raise TypeError("gradient_override_map takes a dict from op types to the names of gradients.")
        with self._overriding_gradients(op_type_map):
            yield

    @contextlib.contextmanager
    def _overriding_gradients(self, rules: dict[str, Any]) -> Iterator[None]:
        spans = [[op_type, self.version, ALL_NODES, rule] for op_type, rule in rules.items()]
        self._gradient_overrides += spans
        try:
            yield
        finally:
            for span in spans:
                span[2] = self.version

    def _session_for(self, given: Any) -> Any:
        session = given or get_default_session()
        if session is None:
            raise ValueError("No default session is registered. Use `with sess.as_default():`, or pass "
                             "session=sess.")
        if session.graph is not self:
            raise ValueError("The session has another graph than this tensor or op.")
        return session

    def __hash__(self) -> int:
        return self._id


@contextlib.contextmanager
def _released(guard: object) -> Iterator[None]:
    try:
        yield
    finally:
        native.release(guard)


@export("name_scope")
class NameScope:
    def __init__(self, name: Name, default_name: Name = None, values: Any = None, *, _graph: Any = None) -> None:
        if not isinstance(default_name, (str, type(None))):
            raise TypeError(f"default_name must be a string, not {default_name!r}. Write values=...")
        if name is None and default_name is None and values:
            raise ValueError("A name scope needs a name or a default_name.")
        self.name = default_name if name is None else name
        self._graph = _graph or graph_of(values)

    def __enter__(self) -> str:
        self._open_graph = graph = self._graph or get_default_graph()
        check_scope_name(graph, self.name)
        self._guard = native.enter_name_scope(graph, self.name)
        path = native.name_scope_path(self._guard)
        native.push_graph(graph)
        if sources.is_recorded_call(1):
            native.report_scope(native.ScopeEntered(graph=graph._id, path=path.rstrip("/"), is_variable_scope=False,
                                                    reuse=native.Reuse.NO))
        return path

    def __exit__(self, *_error: Any) -> None:
        native.pop_graph(self._open_graph)
        native.release(self._guard)


class ControlBlock:
    def __init__(self, graph: Graph, control_inputs: Any) -> None:
        self._graph = graph
        self._ops = None if control_inputs is None else [op_of(item, graph) for item in control_inputs]

    def __enter__(self) -> None:
        self._guard = (native.leave_control_blocks(self._graph) if self._ops is None
                       else native.enter_control_block(self._graph, self._ops))
        self._node_count = native.node_count(self._graph)
        if self._ops != [] and sources.is_recorded_call(1):
            native.report_control_block(
                native.ControlBlockEntered(graph=self._graph._id, dependencies=[op._id - 1 for op in self._ops or ()]))

    def __exit__(self, *error: Any) -> None:
        native.release(self._guard)
        is_empty = not any(error) and native.node_count(self._graph) == self._node_count
        if self._ops and is_empty and sources.is_checked_call(1):
            native.check_empty_block(self._ops)


def check_scope_name(graph: Graph, name: Name) -> None:
    if name and not (SCOPE_NAME if graph.get_name_scope() else ROOT_SCOPE_NAME).fullmatch(name):
        raise ValueError(f"'{name}' is not a valid scope name: use letters, digits and _ . - / alone.")


def op_of(item: Any, graph: Any = None) -> Operation:
    """The op that must run for a tensor, variable or op."""
    if nest.is_composite(item) or getattr(item, "_is_assignment", False):
        return item.op
    if getattr(item, "_is_resource", False):  # Its handle, since a read would need it to be initialized.
        item = item.op
    element = (graph or graph_of([item]) or get_default_graph()).as_graph_element(item)
    return element.op if isinstance(element, Tensor) else element


def graph_of(values: Any) -> Optional[Graph]:
    graphs = (getattr(value, "graph", None) for value in values or ())
    return next((graph for graph in graphs if isinstance(graph, Graph)), None)


@export()
def get_default_graph() -> Graph:
    return native.default_graph()


@export()
def reset_default_graph() -> None:
    if not native.reset_default_graph():
        raise AssertionError("tf.reset_default_graph cannot be used inside `with graph.as_default()` or "
                             "`with tf.Session()`, or while an InteractiveSession is open.")


@export()
def get_default_session() -> Any:
    return defaults.sessions[-1] if defaults.sessions else None


@export()
def control_dependencies(control_inputs: Any) -> ControlBlock:
    return ControlBlock(get_default_graph(), control_inputs)


@export()
@contextlib.contextmanager
def init_scope() -> Iterator[None]:
    with control_dependencies(None):
        yield


@export()
def device(device_name_or_function: Any) -> Any:
    return get_default_graph().device(device_name_or_function)


@export()
def container(container_name: str) -> Any:
    return get_default_graph().container(container_name)


@export()
def colocate_with(op: Any, ignore_existing: bool = False) -> Any:
    return get_default_graph().colocate_with(op, ignore_existing)


@export()
def op_scope(values: Any, name: Name, default_name: Name = None) -> NameScope:
    return NameScope(name, default_name, values)


@export("contrib.framework. get_name_scope")
def get_name_scope() -> str:
    return get_default_graph().get_name_scope()
