"""What the layers of `tf.contrib` stand on: `arg_scope`, model variables, and collected outputs."""
import contextlib
import functools
from typing import Any, Callable, Iterator, Optional

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collections, get_collection
from tensorflow._api.graphs import get_default_graph
from tensorflow._api.layer_base import AGGREGATION, SYNCHRONIZATION, collect_once
from tensorflow._api.partitions import parts_of
from tensorflow._api.variable_scopes import get_variable, get_variable_scope

FRAMEWORK = "contrib.framework. contrib.slim."

_arg_scopes: list[dict[Any, dict[str, Any]]] = [{}]


def _scope_key(function: Any) -> Any:
    if not hasattr(function, "_key_op"):
        raise ValueError(f"{function!r} cannot be in an arg_scope, as it is not decorated with add_arg_scope.")
    return function._key_op


@export(FRAMEWORK)
@contextlib.contextmanager
def arg_scope(list_ops_or_scope: Any, **kwargs: Any) -> Iterator[dict]:
    if isinstance(list_ops_or_scope, dict):
        if kwargs:
            raise ValueError("An arg_scope that is opened again takes no further arguments.")
        defaults = dict(list_ops_or_scope)
    elif isinstance(list_ops_or_scope, (list, tuple)):
        outer = _arg_scopes[-1]
        defaults = {**outer, **{key: {**outer.get(key, {}), **kwargs} for key in map(_scope_key, list_ops_or_scope)}}
    else:
        raise TypeError(f"arg_scope takes a list of functions, or an earlier scope, not {list_ops_or_scope!r}.")
    _arg_scopes.append(defaults)
    try:
        yield defaults
    finally:
        _arg_scopes.pop()


@export(FRAMEWORK)
def add_arg_scope(func: Callable[..., Any]) -> Callable[..., Any]:
    key = getattr(func, "_key_op", func)

    @functools.wraps(func)
    def scoped(*args: Any, **kwargs: Any) -> Any:
        return func(*args, **{**_arg_scopes[-1].get(key, {}), **kwargs})

    vars(scoped)["_key_op"] = key
    return scoped


@export(FRAMEWORK)
def current_arg_scope() -> dict[Any, dict[str, Any]]:
    return _arg_scopes[-1]


@export(FRAMEWORK)
def has_arg_scope(func: Any) -> bool:
    return hasattr(func, "_key_op")


def _model_collections(collections: Any) -> list[Any]:
    return list(dict.fromkeys([*(collections or ()), GraphKeys.GLOBAL_VARIABLES, GraphKeys.MODEL_VARIABLES]))


@export(FRAMEWORK)
@add_arg_scope
def model_variable(name: str, shape: Any = None, dtype: Any = dtypes.float32, initializer: Any = None,
                   regularizer: Any = None, trainable: bool = True, collections: Any = None,
                   caching_device: Any = None, device: Any = None, partitioner: Any = None, custom_getter: Any = None,
                   use_resource: Any = None, synchronization: Any = SYNCHRONIZATION.AUTO,
                   aggregation: Any = AGGREGATION.NONE) -> Any:
    getter: Any = get_variable if custom_getter is None \
        else functools.partial(custom_getter, reuse=get_variable_scope().reuse)
    with get_default_graph().device(device or ""):
        return getter(name, shape=shape, dtype=dtype, initializer=initializer, regularizer=regularizer,
                      trainable=trainable, collections=_model_collections(collections), caching_device=caching_device,
                      partitioner=partitioner, use_resource=use_resource, synchronization=synchronization,
                      aggregation=aggregation)


def model_getter(**new_names: str) -> Callable[..., Any]:
    """A custom getter that makes model variables, and changes the last part of some names."""
    def get(getter: Any, name: str, collections: Any = None, **options: Any) -> Any:
        path, slash, last = name.rpartition("/")
        for lost in "constraint", "validate_shape":  # In TensorFlow these do not reach a model variable.
            options.pop(lost, None)
        return getter(path + slash + new_names.get(last, last), collections=_model_collections(collections), **options)
    return get


@export(FRAMEWORK)
def get_variables(scope: Any = None, suffix: Name = None, collection: str = GraphKeys.GLOBAL_VARIABLES) -> list:
    pattern = getattr(scope, "name", scope)
    if suffix is not None:
        pattern = f"{pattern or ''}.*{suffix}{'' if ':' in suffix else ':'}"
    return get_collection(collection, pattern)


def collections_for(variables_collections: Any, name: str) -> Optional[list]:
    """`variables_collections` is one list for all the variables of a layer, or a dict of lists."""
    return variables_collections.get(name) if isinstance(variables_collections, dict) else variables_collections


def collect_variables(variables_collections: Any, **variables: Any) -> None:
    for name, variable in variables.items():
        for key in collections_for(variables_collections, name) or ():
            collect_once(key, [] if variable is None else parts_of(variable))


def collect_outputs(outputs_collections: Any, scope_name: str, outputs: Any, activation_fn: Any = None) -> Any:
    """Applies the activation. A result that goes into collections remembers the name of its layer."""
    if activation_fn is not None:
        outputs = activation_fn(outputs)
    if outputs_collections:
        vars(outputs).setdefault("aliases", []).append(scope_name.removesuffix("/"))
        add_to_collections(outputs_collections, outputs)
    return outputs
