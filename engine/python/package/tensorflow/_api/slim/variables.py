"""Making variables, and finding them by their names."""
import re
from typing import Any

from tensorflow._api import dtypes
from tensorflow._api.arg_scopes import FRAMEWORK, add_arg_scope, get_variables
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.layer_base import AGGREGATION, SYNCHRONIZATION, collect_once


@export(FRAMEWORK)
@add_arg_scope
def variable(name: str, shape: Any = None, dtype: Any = None, initializer: Any = None, regularizer: Any = None,
             trainable: bool = True, collections: Any = None, caching_device: Any = None, device: Any = None,
             partitioner: Any = None, custom_getter: Any = None, use_resource: Any = None,
             synchronization: Any = SYNCHRONIZATION.AUTO, aggregation: Any = AGGREGATION.NONE) -> Any:
    reuse = {} if custom_getter is None else {"reuse": tf.get_variable_scope().reuse}
    keys = list(dict.fromkeys([GraphKeys.GLOBAL_VARIABLES] if collections is None else collections))
    with tf.device(device or ""):
        return (custom_getter or tf.get_variable)(
            name, shape=shape, dtype=dtype or dtypes.float32, initializer=initializer, regularizer=regularizer,
            trainable=trainable, collections=keys, caching_device=caching_device, partitioner=partitioner,
            use_resource=use_resource, synchronization=synchronization, aggregation=aggregation, **reuse)


def _add_untrained(public_name: str, key: str) -> None:
    def make(initial_value: Value, validate_shape: bool = True, name: Name = None, use_resource: Any = None) -> Any:
        return tf.Variable(initial_value, False, [key], validate_shape, name=name, use_resource=use_resource)

    make.__name__ = public_name
    export(FRAMEWORK)(make)


_add_untrained("local_variable", GraphKeys.LOCAL_VARIABLES)
_add_untrained("global_variable", GraphKeys.GLOBAL_VARIABLES)


@export(FRAMEWORK)
def add_model_variable(var: Any) -> None:
    collect_once(GraphKeys.MODEL_VARIABLES, [var])


@export(FRAMEWORK)
def get_local_variables(scope: Any = None, suffix: Name = None) -> list:
    return get_variables(scope, suffix, GraphKeys.LOCAL_VARIABLES)


@export(FRAMEWORK)
def get_variables_by_suffix(suffix: str, scope: Any = None) -> list:
    return get_variables(scope, suffix)


@export(FRAMEWORK)
def get_variables_by_name(given_name: str, scope: Any = None) -> list:
    return get_variables(scope, f"/{given_name}:|^{given_name}:")


@export(FRAMEWORK)
def get_unique_variable(var_op_name: str) -> Any:
    for found in get_variables(var_op_name):
        if found.op.name == var_op_name:
            return found
    raise ValueError(f"There is no variable named {var_op_name}.")


@export(FRAMEWORK)
def filter_variables(var_list: Any, include_patterns: Any = None, exclude_patterns: Any = None,
                     reg_search: bool = True) -> list:
    def fits(candidate: Any, patterns: Any) -> bool:
        return any((re.search if reg_search else re.match)(pattern, candidate.name) for pattern in patterns)

    return [candidate for candidate in var_list if (include_patterns is None or fits(candidate, include_patterns))
            and not fits(candidate, exclude_patterns or ())]


@export("contrib.slim.model_analyzer.")
def analyze_vars(variables: Any, print_info: bool = False) -> tuple[int, int]:
    sizes = [(each, each.shape.num_elements() or 0) for each in variables]
    count, size = sum(count for _, count in sizes), sum(count * each.dtype.size for each, count in sizes)
    if print_info:
        print("---------\nVariables: name (type shape) [size]\n---------")
        for each, elements in sizes:
            print(each.name, f"({each.dtype.name} {'x'.join(map(str, each.shape))})",
                  f"[{elements}, bytes: {elements * each.dtype.size}]")
        print(f"Total size of variables: {count}\nTotal bytes of variables: {size}")
    return count, size
