"""`tf.Variable`, in its two kinds."""
import enum
import inspect
from typing import Any, Optional

import _flowstep as native
from flowstep_host import sources
from tensorflow._api import creators, messages, operators
from tensorflow._api.exports import SYMBOLS, Name, Value, export, unsupported
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.graphs import get_default_graph, init_scope
from tensorflow._api.scoped_names import with_scope, without_scope
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import IndexedSlices, Operation, Tensor, TensorLike


@export()
class VariableSynchronization(enum.Enum):
    AUTO, NONE, ON_WRITE, ON_READ = range(4)


@export()
class VariableAggregation(enum.Enum):
    NONE, SUM, MEAN, ONLY_FIRST_REPLICA = range(4)
    ONLY_FIRST_TOWER = 3


def check_training(trainable: Any, synchronization: Any, aggregation: Any) -> tuple[Any, Any, Any]:
    """Fills in the defaults of the three arguments, which depend on each other."""
    synchronization = VariableSynchronization(synchronization or 0)
    is_per_replica = synchronization is VariableSynchronization.ON_READ
    if trainable and is_per_replica:
        raise ValueError("A variable whose synchronization is ON_READ cannot be trainable.")
    trainable = not is_per_replica if trainable is None else trainable
    return trainable, synchronization, VariableAggregation(aggregation or 0)


class SaveSliceInfo:
    """Where a part of a partitioned variable lies in the whole."""

    def __init__(self, full_name: Name = None, full_shape: Any = None, var_offset: Any = None, var_shape: Any = None,
                 save_slice_info_def: Any = None, import_scope: Name = None) -> None:
        self.full_name, self.full_shape, self.var_offset, self.var_shape = full_name, full_shape, var_offset, var_shape
        if (given := save_slice_info_def) is not None:
            self.full_name = with_scope(given.full_name, import_scope)
            self.full_shape, self.var_offset, self.var_shape = map(
                list, (given.full_shape, given.var_offset, given.var_shape))

    @property
    def spec(self) -> str:
        box = ":".join(f"{offset},{size}" for offset, size in zip(self.var_offset, self.var_shape))
        return " ".join([*map(str, self.full_shape), box])

    def to_proto(self, export_scope: Name = None) -> Any:
        if not str(self.full_name).startswith(export_scope or ""):
            return None
        return messages.message_class("SaveSliceInfoDef")(
            **{**vars(self), "full_name": without_scope(str(self.full_name), export_scope)})


@export()
class Variable(TensorLike):
    """The engine makes the nodes, and `wrap` then fills in the object and gives it its kind."""

    SaveSliceInfo = SaveSliceInfo

    _storage: Tensor
    _snapshot: Tensor
    _name: str
    # Programs replace these three, above all to start a variable from a checkpoint.
    _initializer_op: Operation
    _initial_value: Tensor
    _trainable: bool
    _as_built: tuple  # The same three, as the engine has them.
    synchronization = VariableSynchronization.AUTO
    aggregation = VariableAggregation.NONE
    _constraint: Any = None
    _is_assignment = False
    _is_resource: Optional[bool] = None
    _is_shareable = False
    _save_slice_info: Any = None

    name = property(lambda self: self._name)
    initializer = property(lambda self: self._initializer_op)
    initial_value = property(lambda self: self._initial_value)
    trainable = property(lambda self: self._trainable)

    def __new__(cls, *args: Any, **kwargs: Any) -> Any:
        if cls is not Variable or not creators.are_open():
            return super().__new__(cls)
        given = inspect.signature(cls.__init__).bind(None, *args, **kwargs)
        given.apply_defaults()
        del given.arguments["self"]
        return creators.create(given.arguments, lambda **request: new_variable(False, **request))

    def __init__(self, initial_value: Value = None, trainable: Optional[bool] = None, collections: Any = None,
                 validate_shape: bool = True, caching_device: Any = None, name: Name = None,
                 variable_def: Any = None, dtype: Any = None, expected_shape: Any = None,
                 import_scope: Name = None, constraint: Any = None, use_resource: Optional[bool] = None,
                 synchronization: Any = VariableSynchronization.AUTO, aggregation: Any = VariableAggregation.NONE,
                 shape: Any = None) -> None:
        if "_storage" in vars(self):  # A creator has made it.
            return
        if (initial_value is None) == (variable_def is None):
            raise ValueError("A variable needs either an initial_value or a variable_def.")
        if variable_def is not None:
            self._adopt(variable_def, import_scope)
            return
        keys = [GraphKeys.GLOBAL_VARIABLES] if collections is None else collections
        if not isinstance(keys, (list, tuple, set)):
            raise ValueError(f"collections must be a list of keys, not {collections!r}.")
        if constraint is not None and not callable(constraint):
            raise ValueError(f"A constraint must be a function, not {constraint!r}.")
        self._constraint = constraint
        trainable, self.synchronization, self.aggregation = check_training(trainable, synchronization, aggregation)
        value, make_value = (None, initial_value) if callable(initial_value) else (initial_value, None)
        named_keys = [key for key in dict.fromkeys(keys) if isinstance(key, str)]
        self._become(native.create_variable(native.VariableOptions(
            initial_value=value, make_initial_value=make_value, name=name, dtype=dtype, is_trainable=bool(trainable),
            collections=named_keys, validates_shape=validate_shape, shape=None if shape is None else TensorShape(shape),
            is_resource=use_resource if self._is_resource is None else self._is_resource,
            is_shareable=self._is_shareable, is_cached=caching_device is not None)))
        self.graph.add_to_collections([key for key in keys if not isinstance(key, str)], self)
        if sources.is_checked_call(1):
            native.check_variable(self)

    def _become(self, handle: native.VariableHandle) -> None:
        vars(native.storage_of(handle))["_unfinished_variable"] = self
        native.wrap_variable(handle)

    def _adopt(self, definition: Any, import_scope: Name) -> None:
        def find(name: str) -> Any:
            return get_default_graph().as_graph_element(f"{import_scope.rstrip('/')}/{name}" if import_scope else name)

        storage = find(definition.variable_name)
        if self._is_resource and not definition.is_resource:
            raise ValueError(f"{storage.name} is a reference variable, and cannot become a resource variable.")
        initial_value = find(definition.initial_value_name) if definition.initial_value_name else None
        self._become(native.adopt_variable(
            storage, initializer=find(definition.initializer_name), initial_value=initial_value,
            snapshot=find(definition.snapshot_name), is_trainable=definition.trainable))
        if definition.HasField("save_slice_info_def"):
            self._save_slice_info = SaveSliceInfo(save_slice_info_def=definition.save_slice_info_def,
                                                  import_scope=import_scope)

    def _set_save_slice_info(self, save_slice_info: Any) -> None:
        self._save_slice_info = save_slice_info

    def _get_save_slice_info(self) -> Any:
        return self._save_slice_info

    @staticmethod
    def from_proto(variable_def: Any, import_scope: Name = None) -> "Variable":
        return Variable(variable_def=variable_def, import_scope=import_scope)

    def to_proto(self, export_scope: Name = None) -> Any:
        if not self._storage.name.startswith(export_scope or ""):
            return None
        parts: dict[str, Any] = {"variable_name": self._storage, "initializer_name": self.initializer,
                                 "snapshot_name": self._snapshot, "initial_value_name": self.initial_value}
        prefix = export_scope.rstrip("/") + "/" if export_scope else ""
        names = {field: part.name.removeprefix(prefix) for field, part in parts.items() if part is not None}
        return messages.message_class("VariableDef")(
            is_resource=self._is_resource, trainable=self.trainable, **names,
            save_slice_info_def=self._save_slice_info and self._save_slice_info.to_proto(export_scope))

    @property
    def _is_redefined(self) -> bool:
        return self._as_built != (self._initializer_op, self._initial_value, self._trainable)

    @property
    def constraint(self) -> Any:
        return self._constraint

    @property
    def shape(self) -> Any:
        return self._as_graph_element().shape

    def set_shape(self, shape: Any) -> None:
        self._storage.set_shape(shape)
        self._snapshot.set_shape(shape)

    def value(self) -> Tensor:
        return native.convert(self, None, None)

    _as_tensor = value

    def read_value(self) -> Tensor:
        return native.read_value(self)

    def initialized_value(self) -> Tensor:
        if not self._is_redefined:
            return native.initialized_value(self)
        with init_scope():
            return SYMBOLS["cond"](SYMBOLS["is_variable_initialized"](self), self.read_value,
                                   lambda: self.initial_value)

    def eval(self, session: Any = None) -> Any:  # type: ignore[override]
        return super().eval(session=session)

    def load(self, value: Any, session: Any = None) -> None:
        self.graph._session_for(session).run(self.initializer, {self.initializer.inputs[1]: value})

    def assign(self, value: Value, use_locking: Any = False, name: Name = None, read_value: bool = True) -> Any:
        return write("Assign", [self, value], name, read_value, use_locking=use_locking)

    def assign_add(self, delta: Value, use_locking: Any = False, name: Name = None, read_value: bool = True) -> Any:
        return write("AssignAdd", [self, delta], name, read_value, use_locking=use_locking)

    def assign_sub(self, delta: Value, use_locking: Any = False, name: Name = None, read_value: bool = True) -> Any:
        return write("AssignSub", [self, delta], name, read_value, use_locking=use_locking)

    def count_up_to(self, limit: int) -> Tensor:
        return native.count_up_to(self, limit, None)

    def __getitem__(self, key: Any) -> Tensor:
        part: Any = operators.subscript(self, key)
        part.assign = lambda val, name=None: native.assign_slice(self, part, val, name)
        return part

    def _ref(self) -> Tensor:
        return self._storage

    def _as_graph_element(self) -> Tensor:
        return self._snapshot if self._is_resource else self._storage

    def _bound_to(self, name: str) -> native.NameBound:
        return self.op._bound_to(name, native.SubjectKind.OP if self._is_assignment else native.SubjectKind.VARIABLE)

    def __repr__(self) -> str:
        return f"<tf.Variable '{self.name}' shape={self.shape} dtype={self.dtype.name}>"


class RefVariable(Variable):
    _is_resource = False

    @property
    def _variable(self) -> Tensor:
        return self._storage


@export("python.ops.resource_variable_ops.")
class ResourceVariable(Variable):
    _is_resource = True

    def __init__(self, initial_value: Value = None, trainable: Optional[bool] = None, collections: Any = None,
                 validate_shape: bool = True, caching_device: Any = None, name: Name = None, dtype: Any = None,
                 variable_def: Any = None, import_scope: Name = None, constraint: Any = None,
                 distribute_strategy: Any = None, synchronization: Any = None, aggregation: Any = None,
                 shape: Any = None) -> None:
        if distribute_strategy is not None:
            raise unsupported("a variable's distribute_strategy")
        super().__init__(initial_value, trainable, collections, validate_shape, caching_device, name, variable_def,
                         dtype, None, import_scope, constraint, True, synchronization, aggregation, shape)

    @property
    def handle(self) -> Tensor:
        return self._storage

    @property
    def create(self) -> Operation:
        return self.initializer

    def set_shape(self, shape: Any) -> None:
        raise NotImplementedError("A resource variable keeps the shape that it was made with.")

    def is_initialized(self, name: Name = None) -> Tensor:
        return native.is_variable_initialized(self, name)

    def sparse_read(self, indices: Value, name: Name = None) -> Tensor:
        return native.gather(self, indices, 0, name)

    def gather_nd(self, indices: Value, name: Name = None) -> Tensor:
        return native.gather_nd(self, indices, name)

    def assign(self, value: Value, use_locking: Any = None, name: Name = None, read_value: bool = True) -> Any:
        return super().assign(value, use_locking, name, read_value)

    def assign_add(self, delta: Value, use_locking: Any = None, name: Name = None, read_value: bool = True) -> Any:
        return super().assign_add(delta, use_locking, name, read_value)

    def assign_sub(self, delta: Value, use_locking: Any = None, name: Name = None, read_value: bool = True) -> Any:
        return super().assign_sub(delta, use_locking, name, read_value)

    def _refuse_in_place(self, other: Any) -> Any:
        raise RuntimeError("An operator such as += would not change a resource variable. Use its assign methods to "
                           "change it, or `x = x + y` for a new tensor.")

    __iadd__ = __isub__ = __imul__ = __idiv__ = __itruediv__ = __ipow__ = _refuse_in_place


def new_variable(is_shareable: bool, **arguments: Any) -> Variable:
    variable = object.__new__(Variable)
    variable._is_shareable = is_shareable
    Variable.__init__(variable, **arguments)
    return variable


def wrap(parts: native.VariableParts) -> Variable:
    storage, written_by = parts.storage, parts.written_by
    kind: Any = ResourceVariable if storage.dtype.name == "resource" else RefVariable
    variable = vars(storage).pop("_unfinished_variable", None)
    if variable is None:
        variable = object.__new__(kind)
    elif type(variable) is Variable:
        variable.__class__ = kind
    vars(variable).update(
        _handle=parts.handle, _storage=storage, _snapshot=parts.snapshot, _initializer_op=parts.initializer,
        _trainable=parts.is_trainable, _initial_value=parts.initial_value,
        _as_built=(parts.initializer, parts.initial_value, parts.is_trainable),
        dtype=(parts.snapshot if kind._is_resource else storage).dtype, op=written_by or storage.op,
        _name=(written_by or storage).name, _is_resource=kind._is_resource, _is_assignment=written_by is not None)
    return variable


def write(op_type: str, inputs: Any, name: Name, read_value: bool = True, **flags: Any) -> Any:
    """Builds an op that writes to the first input. `op_type` and `flags` are those for a reference variable."""
    op = native.write_op(op_type, inputs, flags, name)
    return native.value_after(op, inputs[0]) if read_value else op


def _add_scatter_methods(kind: str) -> None:
    def scatter(self: Variable, sparse_delta: Any, use_locking: Any = False, name: Name = None) -> Any:
        if not isinstance(sparse_delta, IndexedSlices):
            raise ValueError(f"sparse_delta must be tf.IndexedSlices, not {sparse_delta!r}.")
        return write("Scatter" + kind.title(), [self, sparse_delta.indices, sparse_delta.values], name,
                     use_locking=use_locking)

    def scatter_nd(self: Variable, indices: Value, updates: Value, name: Name = None) -> Any:
        return write("ScatterNd" + kind.title(), [self, indices, updates], name, use_locking=True)

    setattr(Variable, "scatter_" + kind, scatter)
    setattr(Variable, "scatter_nd_" + kind, scatter_nd)


for _kind in "update", "add", "sub":
    _add_scatter_methods(_kind)
