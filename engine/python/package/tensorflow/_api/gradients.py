"""Gradients as more nodes of the graph."""
import functools
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import graphs, nest
from tensorflow._api.exports import Name, export
from tensorflow._api.variables import Variable


@export()
class AggregationMethod:
    ADD_N = DEFAULT = 0
    EXPERIMENTAL_TREE = 1
    EXPERIMENTAL_ACCUMULATE_N = 2


@export()
class UnconnectedGradients:
    NONE = "none"
    ZERO = "zero"


def _sources(xs: Any) -> list[Any]:
    return [x._storage if isinstance(x, Variable) else x for x in nest.as_list(xs)]


@export()
def gradients(ys: Any, xs: Any, grad_ys: Any = None, name: Name = "gradients",
              colocate_gradients_with_ops: bool = False, gate_gradients: bool = False,
              aggregation_method: Any = None, stop_gradients: Any = None,
              unconnected_gradients: str = "none") -> list[Any]:
    if any(item is None for item in nest.as_list(ys) + nest.as_list(xs)):
        raise ValueError("None values not supported: ys and xs must be tensors or variables.")
    options = ([] if grad_ys is None else nest.as_list(grad_ys),
               [] if stop_gradients is None else nest.as_list(stop_gradients),
               gate_gradients, unconnected_gradients == "zero")
    return native.gradients(nest.as_list(ys), _sources(xs), options, name)


@export()
def hessians(ys: Any, xs: Any, name: Name = "hessians", **placement: Any) -> list[Any]:
    return native.hessians(nest.as_list(ys), _sources(xs), name)


@export()
def RegisterGradient(op_type: str) -> Callable[[Any], Any]:
    def register(rule: Any) -> Any:
        if op_type in graphs.GRADIENT_RULES:
            raise KeyError(f"A gradient named '{op_type}' is registered already.")
        graphs.GRADIENT_RULES[op_type] = rule
        return rule
    return register


@export()
def custom_gradient(f: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(f)
    def decorated(*args: Any) -> Any:
        arguments = [native.convert(argument, None, None) for argument in args]
        result, rule = f(*arguments)
        outputs = native.with_custom_gradient(nest.flatten(result), arguments,
                                              lambda upstream: nest.flatten(rule(*upstream)))
        return nest.pack_sequence_as(result, outputs)
    return decorated
