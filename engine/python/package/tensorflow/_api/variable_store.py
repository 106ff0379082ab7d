"""The last stage of `get_variable`: it finds a variable by its full name, or makes it."""
import enum
import functools
import inspect
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes, graphs, initializers
from tensorflow._api.exports import SYMBOLS, export, unsupported
from tensorflow._api.graph_collections import GraphKeys, add_to_collection
from tensorflow._api.shapes import TensorShape
from tensorflow._api.variable_objects import Variable, VariableAggregation, VariableSynchronization


class _ReuseMode(enum.Enum):
    AUTO_REUSE = 1


AUTO_REUSE = SYMBOLS["AUTO_REUSE"] = _ReuseMode.AUTO_REUSE
REUSE_MODES = {native.Reuse.NO: False, native.Reuse.YES: True, native.Reuse.AUTO: AUTO_REUSE}


def engine_reuse(reuse: Any) -> native.Reuse:
    """Only False forbids an old variable, and only True a new one."""
    return native.Reuse.NO if reuse is False else native.Reuse.YES if reuse is True else native.Reuse.AUTO


def refuse_partitioner(partitioner: Any) -> None:
    if partitioner is not None:
        raise unsupported("a partitioner, or partitioned variables")


def find_or_create(name: str, shape: Any = None, dtype: Any = dtypes.float32, initializer: Any = None,
                   regularizer: Any = None, reuse: Any = None, trainable: Optional[bool] = None,
                   collections: Any = None, caching_device: Any = None, partitioner: Any = None,
                   validate_shape: bool = True, use_resource: Optional[bool] = None, constraint: Any = None,
                   synchronization: Any = VariableSynchronization.AUTO,
                   aggregation: Any = VariableAggregation.NONE) -> Variable:
    """The getter that a custom getter is handed."""
    refuse_partitioner(partitioner)
    if shape is not None and is_value(initializer):
        raise ValueError(f"Variable {name} has a value as its initializer, so give it no shape.")
    shape, dtype = TensorShape(shape), dtypes.as_dtype(dtype)
    variable = native.find_shared_variable(name, shape, dtype, engine_reuse(reuse))
    if variable is not None:
        return variable
    is_computed = not is_value(initializer)
    variable = object.__new__(Variable)
    variable._is_shareable = True
    Variable.__init__(
        variable, _bound_initializer(name, shape, dtype, initializer) if is_computed else initializer, trainable,
        collections, validate_shape, caching_device, name, dtype=dtype if shape.is_fully_defined() else None,
        constraint=constraint, use_resource=resource_variables_enabled() if use_resource is None else use_resource,
        synchronization=synchronization, aggregation=aggregation)
    native.share_variable(variable, name)
    if regularizer:
        with variable.graph.colocate_with(variable), graphs.NameScope(name + "/Regularizer/"), graphs.init_scope():
            loss = regularizer(variable)
        if loss is not None:
            add_to_collection(GraphKeys.REGULARIZATION_LOSSES, loss)
    return variable


def is_value(initializer: Any) -> bool:
    return initializer is not None and not callable(initializer)


def takes_keyword(function: Any, name: str) -> bool:
    return any(parameter.name == name or parameter.kind is parameter.VAR_KEYWORD
               for parameter in inspect.signature(function).parameters.values())


def _bound_initializer(name: str, shape: TensorShape, dtype: dtypes.DType, initializer: Any) -> Any:
    """The initializer as a function of no arguments."""
    if initializer is None:
        if not (dtype.is_floating or dtype.is_integer or dtype.base_dtype.name in ("bool", "string")):
            raise ValueError(f"Variable {name} is {dtype.name}, and so needs an initializer.")
        initializer = initializers.GlorotUniform if dtype.is_floating else initializers.Zeros
    if isinstance(initializer, type):
        initializer = initializer()
    if shape.is_fully_defined():
        # Initializers from before TensorFlow 0.11 have no third parameter.
        extra = {"partition_info": None} if takes_keyword(initializer, "partition_info") else {}
        return functools.partial(initializer, shape.as_list(), dtype=dtype, **extra)
    try:
        inspect.signature(initializer).bind()
    except TypeError:
        raise ValueError(f"The new variable {name} needs a fully defined shape, not {shape}.") from None
    return initializer


@export()
def enable_resource_variables() -> None:
    native.prefer_resource_variables(True)


@export()
def disable_resource_variables() -> None:
    native.prefer_resource_variables(False)


@export()
def resource_variables_enabled() -> bool:
    return native.prefers_resource_variables()
