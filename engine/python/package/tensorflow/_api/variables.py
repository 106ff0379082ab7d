"""Functions on variables: writing to them, listing and initializing them, and the global step."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes, graphs, variable_objects
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.initializers import Zeros
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, Tensor, convert_to_tensor
from tensorflow._api.variable_objects import Variable, VariableAggregation, write
from tensorflow._api.variable_scopes import get_variable

wrap = variable_objects.wrap


# What is no reference is left to its own method: a resource variable, or a slice of a variable.
@export()
def assign(ref: Any, value: Value, validate_shape: Optional[bool] = None, use_locking: Any = None,
           name: Name = None) -> Any:
    if not ref.dtype._is_ref_dtype:
        return _method(ref, "assign")(value, name=name)
    return write("Assign", [ref, value], name, validate_shape=validate_shape, use_locking=use_locking)


@export()
def assign_add(ref: Any, value: Value, use_locking: Any = None, name: Name = None) -> Any:
    if not ref.dtype._is_ref_dtype:
        return _method(ref, "assign_add")(value)
    return write("AssignAdd", [ref, value], name, use_locking=use_locking)


@export()
def assign_sub(ref: Any, value: Value, use_locking: Any = None, name: Name = None) -> Any:
    if not ref.dtype._is_ref_dtype:
        return _method(ref, "assign_sub")(value)
    return write("AssignSub", [ref, value], name, use_locking=use_locking)


def _method(ref: Any, name: str) -> Any:
    if not hasattr(ref, name):
        raise AttributeError(f"{ref!r} has no attribute '{name}': only a variable can be written to.")
    return getattr(ref, name)


def _add_scatter(kind: str) -> None:
    op_type = "Scatter" + kind.title().replace("_", "")
    has_resource_form = kind not in ("mul", "div", "min", "max")

    def scatter(ref: Any, indices: Value, updates: Value, use_locking: Any = kind.endswith("update"),
                name: Name = None) -> Any:
        if not has_resource_form:
            return build(op_type, [ref, indices, updates], name, use_locking=use_locking)
        _method(ref, "dtype")
        return write(op_type, [ref, indices, updates], name, use_locking=use_locking)

    export("scatter_" + kind)(scatter)


for _kind in "update add sub mul div min max nd_update nd_add nd_sub".split():
    _add_scatter(_kind)


@export()
def count_up_to(ref: Any, limit: int, name: Name = None) -> Tensor:
    return native.count_up_to(ref, limit, name)


@export()
def is_variable_initialized(variable: Any) -> Tensor:
    if variable.dtype._is_ref_dtype:
        return build("IsVariableInitialized", [variable])
    return variable.is_initialized()


@export()
def global_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.GLOBAL_VARIABLES, scope)


@export()
def all_variables() -> list[Variable]:
    return global_variables()


@export()
def local_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.LOCAL_VARIABLES, scope)


@export()
def trainable_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.TRAINABLE_VARIABLES, scope)


@export()
def model_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.MODEL_VARIABLES, scope)


@export()
def moving_average_variables(scope: Name = None) -> list[Variable]:
    return get_collection(GraphKeys.MOVING_AVERAGE_VARIABLES, scope)


def name_pattern(scope: Any, suffix: Name) -> Name:
    """What tf.contrib matches the names of variables with."""
    start = getattr(scope, "name", scope)
    return start if suffix is None else f"{start or ''}.*{suffix}{'' if ':' in suffix else ':'}"


@export("contrib.framework. contrib.slim.")
def get_trainable_variables(scope: Any = None, suffix: Name = None) -> list[Variable]:
    return trainable_variables(name_pattern(scope, suffix))


@export("contrib.framework. contrib.slim.")
def get_model_variables(scope: Any = None, suffix: Name = None) -> list[Variable]:
    return model_variables(name_pattern(scope, suffix))


@export(". initialize_variables initializers.variables")
def variables_initializer(var_list: Any, name: Name = "init") -> Operation:
    return native.group([variable.initializer for variable in var_list or ()], name)


@export(". initialize_all_variables initializers.global_variables")
def global_variables_initializer() -> Operation:
    return variables_initializer(global_variables())


@export(". initialize_local_variables initializers.local_variables")
def local_variables_initializer() -> Operation:
    return variables_initializer(local_variables())


def _every_variable() -> list[Any]:
    """An imported GraphDef has no collections, so there its ops are searched."""
    return global_variables() + local_variables() or _reference_outputs()


def _reference_outputs() -> list[Tensor]:
    ops = graphs.get_default_graph().get_operations()
    return [op.outputs[0] for op in ops if op.type in ("Variable", "VariableV2")]


@export()
def report_uninitialized_variables(var_list: Any = None, name: Name = "report_uninitialized_variables") -> Tensor:
    listed = _every_variable() if var_list is None else var_list
    return native.report_uninitialized([each._storage if isinstance(each, Variable) else each for each in listed], name)


@export()
def assert_variables_initialized(var_list: Any = None) -> Optional[Tensor]:
    ranks = []
    for variable in _every_variable() if var_list is None else var_list or _reference_outputs():
        with variable.graph.colocate_with(variable.op), graphs.NameScope("Rank") as scope:
            convert_to_tensor(variable)  # TensorFlow leaves this read unused, and it counts towards later seeds.
            ranks.append(build("Rank", [variable], scope))
    return build("Pack", [ranks], "stack") if len(ranks) > 1 else next(iter(ranks), None)


@export("train. contrib.framework. contrib.slim.")
def assert_global_step(global_step_tensor: Any) -> None:
    if not isinstance(global_step_tensor, (Variable, Tensor)):
        raise TypeError(f"The global step must be a variable or a tensor, not {global_step_tensor!r}.")
    shape: Any = global_step_tensor.shape
    if not global_step_tensor.dtype.base_dtype.is_integer or (shape.is_fully_defined() and shape.ndims > 0):
        raise TypeError(f"The global step must be one integer, unlike {global_step_tensor!r}.")


@export("train. contrib.framework. contrib.slim.")
def get_global_step(graph: Any = None) -> Any:
    graph = graph or graphs.get_default_graph()
    try:
        step, *others = graph.get_collection(GraphKeys.GLOBAL_STEP) or [graph.get_tensor_by_name("global_step:0")]
    except KeyError:
        return None
    if others:
        return None
    assert_global_step(step)
    return step


@export("train. contrib.framework. contrib.slim.")
def create_global_step(graph: Any = None) -> Variable:
    graph = graph or graphs.get_default_graph()
    if get_global_step(graph) is not None:
        raise ValueError("The global step already exists in this graph.")
    with graph.as_default():
        return get_variable(GraphKeys.GLOBAL_STEP, [], dtypes.int64, Zeros(), trainable=False,
                            collections=[GraphKeys.GLOBAL_VARIABLES, GraphKeys.GLOBAL_STEP],
                            aggregation=VariableAggregation.ONLY_FIRST_REPLICA)


@export("train. contrib.framework. contrib.slim.")
def get_or_create_global_step(graph: Any = None) -> Variable:
    found = get_global_step(graph)
    return create_global_step(graph) if found is None else found


@export("train.")
def global_step(sess: Any, global_step_tensor: Any) -> int:
    return int(sess.run(global_step_tensor))
