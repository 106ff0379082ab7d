"""The last stage of `get_variable`: it finds a variable by its full name, or makes it."""
import enum
import functools
import inspect
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import creators, dtypes, graphs, initializers
from tensorflow._api.exports import SYMBOLS, export, tf
from tensorflow._api.graph_collections import GraphKeys, add_to_collection
from tensorflow._api.partitions import PartitionedVariable, PartitionInfo, boxes_of, checked_counts
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import convert_to_tensor
from tensorflow._api.variable_objects import Variable, VariableAggregation, VariableSynchronization, new_variable


class _ReuseMode(enum.Enum):
    AUTO_REUSE = 1


AUTO_REUSE = SYMBOLS["AUTO_REUSE"] = _ReuseMode.AUTO_REUSE
REUSE_MODES = {native.Reuse.NO: False, native.Reuse.YES: True, native.Reuse.AUTO: AUTO_REUSE}


def engine_reuse(reuse: Any) -> native.Reuse:
    """Only False forbids an old variable, and only True a new one."""
    return native.Reuse.NO if reuse is False else native.Reuse.YES if reuse is True else native.Reuse.AUTO


def find_or_create(name: str, shape: Any = None, dtype: Any = dtypes.float32, initializer: Any = None,
                   regularizer: Any = None, reuse: Any = None, trainable: Optional[bool] = None,
                   collections: Any = None, caching_device: Any = None, partitioner: Any = None,
                   validate_shape: bool = True, use_resource: Optional[bool] = None, constraint: Any = None,
                   synchronization: Any = VariableSynchronization.AUTO,
                   aggregation: Any = VariableAggregation.NONE) -> Any:
    """The getter that a custom getter is handed."""
    get = functools.partial(
        _single, dtype=dtypes.as_dtype(dtype), regularizer=regularizer, reuse=reuse, trainable=trainable,
        collections=collections, caching_device=caching_device, validate_shape=validate_shape, constraint=constraint,
        use_resource=resource_variables_enabled() if use_resource is None else use_resource,
        synchronization=synchronization, aggregation=aggregation)
    earlier = vars(graphs.get_default_graph()).get("_partitioned", {}).get(name)
    if partitioner is not None and (shape is None or TensorShape(shape).rank != 0) or earlier and reuse is True:
        return _partitioned(name, TensorShape(shape), dtypes.as_dtype(dtype), initializer, partitioner, reuse, get)
    if earlier:
        raise ValueError(f"Variable {name} exists, and is partitioned. Give its partitioner, or reuse=True.")
    if shape is not None and is_value(initializer):
        raise ValueError(f"Variable {name} has a value as its initializer, so give it no shape.")
    return get(name, TensorShape(shape), initializer, None)


def _single(name: str, shape: TensorShape, initializer: Any, place: Optional[PartitionInfo], *, dtype: dtypes.DType,
            regularizer: Any, reuse: Any, **request: Any) -> Variable:
    variable: Any = native.find_shared_variable(name, shape, dtype, engine_reuse(reuse))
    if variable is not None:
        return variable
    start = initializer if is_value(initializer) else _bound_initializer(name, shape, dtype, initializer, place)
    request.update(initial_value=start, name=name, dtype=dtype if shape.is_fully_defined() else None)
    variable = creators.create(request, functools.partial(new_variable, True))
    native.share_variable(variable, name)
    if regularizer:
        with variable.graph.colocate_with(variable), graphs.NameScope(name + "/Regularizer/"), graphs.init_scope():
            loss = regularizer(variable)
        if loss is not None:
            add_to_collection(GraphKeys.REGULARIZATION_LOSSES, loss)
    return variable


def _partitioned(name: str, shape: TensorShape, dtype: dtypes.DType, initializer: Any, partitioner: Any, reuse: Any,
                 get: Any) -> PartitionedVariable:
    if partitioner is not None and not callable(partitioner):
        raise ValueError(f"A partitioner must be a function, not {partitioner!r}.")
    if is_value(initializer):
        initializer = convert_to_tensor(initializer)
        shape = shape.merge_with(initializer.shape)
    known = vars(graphs.get_default_graph()).setdefault("_partitioned", {})
    if earlier := known.get(name):
        if not reuse:
            raise ValueError(f"The partitioned variable {name} exists already. Did you mean to set reuse?")
        if not shape.is_compatible_with(earlier.shape) or not dtype.is_compatible_with(earlier.dtype) \
                or partitioner and list(partitioner(shape=earlier.shape, dtype=dtype)) != earlier._get_partitions():
            raise ValueError(f"The partitioned variable {name} has another shape, dtype or cut than this one.")
        return earlier
    if reuse is True:
        raise ValueError(f"The partitioned variable {name} does not exist, so it cannot be reused.")
    if not shape.is_fully_defined() or not shape.rank:
        raise ValueError(f"The partitioned variable {name} needs a fully defined shape with an axis, not {shape}.")
    counts, parts = checked_counts(partitioner(shape=shape, dtype=dtype), shape), []
    for number, (offset, sizes) in enumerate(boxes_of(shape.as_list(), counts)):
        with graphs.NameScope(f"{name}/part_{number}/PartitionedInitializer"):
            start = tf.slice(initializer, offset, sizes) if is_value(initializer) else initializer
        parts.append(get(f"{name}/part_{number}", TensorShape(None if is_value(start) else sizes), start,
                         PartitionInfo(shape.as_list(), offset)))
        parts[-1]._set_save_slice_info(Variable.SaveSliceInfo(name, shape.as_list(), offset, sizes))
    known[name] = PartitionedVariable(name, shape, parts[0].dtype.base_dtype, parts, counts)
    return known[name]


def is_value(initializer: Any) -> bool:
    return initializer is not None and not callable(initializer)


def takes_keyword(function: Any, name: str) -> bool:
    return any(parameter.name == name or parameter.kind is parameter.VAR_KEYWORD
               for parameter in inspect.signature(function).parameters.values())


def _bound_initializer(name: str, shape: TensorShape, dtype: dtypes.DType, initializer: Any,
                       place: Optional[PartitionInfo]) -> Any:
    """The initializer as a function of no arguments."""
    if initializer is None:
        if not (dtype.is_floating or dtype.is_integer or dtype.base_dtype.name in ("bool", "string")):
            raise ValueError(f"Variable {name} is {dtype.name}, and so needs an initializer.")
        initializer = initializers.GlorotUniform if dtype.is_floating else initializers.Zeros
    if isinstance(initializer, type):
        initializer = initializer()
    if shape.is_fully_defined():
        # Initializers from before TensorFlow 0.11 have no third parameter.
        extra = {"partition_info": place} if takes_keyword(initializer, "partition_info") else {}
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
