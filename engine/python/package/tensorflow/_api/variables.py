"""Variables, and the ops that write to them."""
from typing import Any, Optional

import _flowstep as native
from flowstep_host import sources
from tensorflow._api import operators
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.op_table import build
from tensorflow._api.tensors import VARIABLE, Operation, Tensor, TensorLike

SCATTERS = "update add sub mul div min max nd_update nd_add nd_sub".split()


@export()
class Variable(TensorLike):
    """Calling it makes the variable in the engine, which hands it back through `wrap`."""

    _storage: Tensor
    _snapshot: Tensor
    initializer: Operation
    initial_value: Tensor
    name: str
    trainable: bool
    constraint: Any = None
    _is_assignment = False
    _is_resource = False

    def __new__(cls, initial_value: Value = None, trainable: Optional[bool] = None, collections: Any = None,
                validate_shape: bool = True, caching_device: Any = None, name: Name = None,
                variable_def: Any = None, dtype: Any = None, expected_shape: Any = None,
                import_scope: Any = None, constraint: Any = None, use_resource: Optional[bool] = None,
                synchronization: Any = None, aggregation: Any = None, shape: Any = None) -> "Variable":
        if initial_value is None:
            raise ValueError("initial_value must be specified.")
        if collections is not None and not isinstance(collections, (list, tuple, set)):
            raise ValueError(f"collections must be a list of keys, not {collections!r}.")
        value, make_value = (None, initial_value) if callable(initial_value) else (initial_value, None)
        variable = native.create_variable((
            value, make_value, name, dtype, trainable is None or trainable, collections, validate_shape, shape,
            cls._is_resource or use_resource, False))
        variable.constraint = constraint
        if sources.is_checked_call(1):
            native.check_variable(variable)
        return variable

    @property
    def shape(self) -> Any:
        return self._as_graph_element().shape

    def set_shape(self, shape: Any) -> None:
        self._as_graph_element().set_shape(shape)
        self._snapshot.set_shape(shape)

    def value(self) -> Tensor:
        return native.convert(self, None, None)

    _as_tensor = value

    def read_value(self) -> Tensor:
        return native.read_value(self)

    def initialized_value(self) -> Tensor:
        return native.initialized_value(self)

    def is_initialized(self, name: Name = None) -> Tensor:
        return native.is_variable_initialized(self)

    def eval(self, session: Any = None) -> Any:  # type: ignore[override]
        return super().eval(session=session)

    def load(self, value: Any, session: Any = None) -> None:
        self.graph._session_for(session).run(self.initializer, {self.initializer.inputs[1]: value})

    def assign(self, value: Value, use_locking: Any = None, name: Name = None, read_value: bool = True) -> Any:
        return native.assign(self, value, True, name)[bool(read_value)]

    def assign_add(self, delta: Value, use_locking: Any = None, name: Name = None,
                   read_value: bool = True) -> Any:
        return native.assign_add(self, delta, name)[bool(read_value)]

    def assign_sub(self, delta: Value, use_locking: Any = None, name: Name = None,
                   read_value: bool = True) -> Any:
        return native.assign_sub(self, delta, name)[bool(read_value)]

    def count_up_to(self, limit: int) -> Tensor:
        return native.count_up_to(self, limit, None)

    def sparse_read(self, indices: Value, name: Name = None) -> Tensor:
        return native.gather(self, indices, 0, name)

    def __getitem__(self, key: Any) -> Tensor:
        part: Any = operators.subscript(self, key)
        part.assign = lambda val, name=None: native.assign_slice(self, part, val, name)[1]
        return part

    def _ref(self) -> Tensor:
        return self._storage

    def _as_graph_element(self) -> Tensor:
        return self._snapshot if self._is_resource else self._storage

    def _subject(self) -> tuple[int, ...]:
        if self._is_assignment:
            return self.op._subject()
        return VARIABLE, self.graph._id, self.op._id - 1, 0

    def __repr__(self) -> str:
        return f"<tf.Variable '{self.name}' shape={self.shape} dtype={self.dtype.name}>"


class RefVariable(Variable):
    pass


@export("python.ops.resource_variable_ops.")
class ResourceVariable(Variable):
    _is_resource = True

    @property
    def handle(self) -> Tensor:
        return self._storage


def wrap(handle: Any, storage: Tensor, snapshot: Tensor, initializer: Operation, initial_value: Tensor,
         trainable: bool, written_by: Optional[Operation]) -> Variable:
    is_resource = storage.dtype.name == "resource"
    variable = object.__new__(ResourceVariable if is_resource else RefVariable)
    vars(variable).update(
        _handle=handle, _storage=storage, _snapshot=snapshot, initializer=initializer, trainable=trainable,
        initial_value=initial_value, dtype=(snapshot if is_resource else storage).dtype,
        op=written_by or storage.op, name=(written_by or storage).name, _is_assignment=written_by is not None)
    return variable


@export()
def assign(ref: Any, value: Value, validate_shape: Optional[bool] = None, use_locking: Any = None,
           name: Name = None) -> Any:
    if isinstance(ref, Tensor) and "assign" in vars(ref):  # A slice of a variable.
        return vars(ref)["assign"](value, name)
    return native.assign(_writable(ref), value, validate_shape is None or validate_shape, name)[1]


@export()
def assign_add(ref: Any, value: Value, use_locking: Any = None, name: Name = None) -> Any:
    return native.assign_add(_writable(ref), value, name)[1]


@export()
def assign_sub(ref: Any, value: Value, use_locking: Any = None, name: Name = None) -> Any:
    return native.assign_sub(_writable(ref), value, name)[1]


def _writable(ref: Any) -> Any:
    if not isinstance(ref, Variable) and not (isinstance(ref, Tensor) and ref.dtype._is_ref_dtype):
        raise AttributeError(f"{ref!r} has no attribute 'assign': only a variable can be written to.")
    return ref


def _add_scatter(kind: str) -> None:
    op_type = "Scatter" + kind.title().replace("_", "")

    def scatter(ref: Any, indices: Value, updates: Value, use_locking: Any = None, name: Name = None) -> Any:
        return native.scatter(op_type, ref, indices, updates, name)[1]

    def scatter_slices(self: Variable, sparse_delta: Any, use_locking: Any = None, name: Name = None) -> Any:
        return scatter(self, sparse_delta.indices, sparse_delta.values, name=name)

    export("scatter_" + kind)(scatter)
    setattr(Variable, "scatter_" + kind, scatter if kind.startswith("nd") else scatter_slices)


for _kind in SCATTERS:
    _add_scatter(_kind)


@export()
def count_up_to(ref: Any, limit: int, name: Name = None) -> Tensor:
    return native.count_up_to(ref, limit, name)


@export()
def is_variable_initialized(variable: Variable) -> Tensor:
    return native.is_variable_initialized(variable)


@export(". all_variables")
def global_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.GLOBAL_VARIABLES, scope)


@export()
def local_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.LOCAL_VARIABLES, scope)


@export(". contrib.framework.get_trainable_variables")
def trainable_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.TRAINABLE_VARIABLES, scope)


@export(". contrib.framework.get_model_variables")
def model_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.MODEL_VARIABLES, scope)


@export()
def moving_average_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.MOVING_AVERAGE_VARIABLES, scope)


@export(". initialize_variables initializers.variables")
def variables_initializer(var_list: Any, name: Name = "init") -> Operation:
    return native.variables_initializer(var_list, name)


@export(". initialize_all_variables initializers.global_variables")
def global_variables_initializer() -> Operation:
    return variables_initializer(global_variables())


@export(". initialize_local_variables initializers.local_variables")
def local_variables_initializer() -> Operation:
    return variables_initializer(local_variables())


@export()
def report_uninitialized_variables(var_list: Any = None, name: Name = "report_uninitialized_variables") -> Tensor:
    return native.report_uninitialized(global_variables() + local_variables() if var_list is None else var_list,
                                       name)


@export()
def assert_variables_initialized(var_list: Any = None) -> Optional[Tensor]:
    variables = global_variables() + local_variables() if var_list is None else var_list
    return native.stack([build("Rank", [each]) for each in variables], 0, None) if variables else None


@export("train. contrib.framework.")
def get_global_step(graph: Any = None) -> Any:
    graph = graph or native.default_graph()
    if collected := graph.get_collection(GraphKeys.GLOBAL_STEP):
        return collected[0]
    named = native.find_global_step(graph)
    return named and named._storage


@export("train. contrib.framework.")
def create_global_step(graph: Any = None) -> Variable:
    graph = graph or native.default_graph()
    with graph.name_scope(None):
        return native.create_global_step()


@export("train. contrib.framework.")
def get_or_create_global_step(graph: Any = None) -> Variable:
    found = get_global_step(graph)
    return create_global_step(graph) if found is None else found


@export("train.")
def global_step(sess: Any, global_step_tensor: Any) -> int:
    return int(sess.run(global_step_tensor))


for _name, _members in (("VariableSynchronization", "AUTO NONE ON_WRITE ON_READ"),
                        ("VariableAggregation", "NONE SUM MEAN ONLY_FIRST_REPLICA")):
    SYMBOLS[_name] = type(_name, (), {member: number for number, member in enumerate(_members.split())})
