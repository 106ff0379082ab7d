"""Gradients as more nodes of the graph."""
import enum
import functools
import inspect
from typing import Any, Callable, Iterator, NamedTuple, Optional

import _flowstep as native
from tensorflow._api import graphs, nest
from tensorflow._api.exports import Name, export, unsupported
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, convert_to_tensor_or_indexed_slices, is_tensor
from tensorflow._api.variables import Variable

# What the program has registered. A rule that is named after an op type holds for all ops of that type.
_RULES: dict[str, Callable[..., Any]] = {}
# The engine's rules that go by nothing but a node's inputs, and so can stand in for another op's.
_RULES_FOR_ANY_OP = "Identity", "IdentityN", "Add", "AddV2", "Sub", "Mul", "Neg"


@export()
class AggregationMethod:
    ADD_N = DEFAULT = 0
    EXPERIMENTAL_TREE = 1
    EXPERIMENTAL_ACCUMULATE_N = 2


@export()
class UnconnectedGradients(enum.Enum):
    NONE = "none"
    ZERO = "zero"


class Unreached(NamedTuple):
    """A call of `gradients` that has given None for some of its xs. It may explain a later error."""
    loss: Any
    sources: list[Any]
    gradients: list[Any]
    line: native.SourceLine


def unreached_in(graph: graphs.Graph) -> Optional[Unreached]:
    """The last such call."""
    return vars(graph).get("_unreached")


def _sources(xs: Any) -> list[Any]:
    for x in nest.as_list(xs):
        if nest.is_sequence(x) and any(map(is_tensor, nest.flatten(x))):
            raise TypeError(f"A flat list of tensors or variables is needed, but one of its items is {x!r}.")
    return [x._storage if isinstance(x, Variable) else x for x in nest.as_list(xs)]


def _refuse_rule(name: str, op: Operation, *_upstream: Any) -> None:
    raise unsupported(f"the gradient of {name} in the place of that of {op.type}. Register a rule of your own")


def _overrides(graph: graphs.Graph) -> Iterator[native.GradientOverride]:
    def adapted(rule: Callable[..., Any]) -> Callable[[Optional[Operation], list[Any]], list[Any]]:
        return lambda op, upstream: nest.as_list(rule(op, *upstream))

    for op_type, first, end, rule in [[name, 0, graphs.ALL_NODES, name] for name in _RULES] + graph._gradient_overrides:
        own = rule if callable(rule) else _RULES.get(rule)
        is_foreign = own is None and rule not in (op_type, *_RULES_FOR_ANY_OP)
        if is_foreign and native.gradient_kind(rule) is native.GradientKind.RULE:
            own = functools.partial(_refuse_rule, rule)
        yield native.GradientOverride(op_type=op_type, first_node=first, end_node=end,
                                      rule=adapted(own) if own else None, rule_of="" if own else rule)


def _options(graph: graphs.Graph, gate_gradients: bool, aggregation_method: Any, seeds: Any = (), stops: Any = (),
             fills_with_zeros: bool = False) -> native.GradientOptions:
    if aggregation_method not in (None, 0, 1, 2):
        raise ValueError(f"aggregation_method must be a tf.AggregationMethod, not {aggregation_method!r}.")
    return native.GradientOptions(seeds=seeds, stops=stops, is_gated=gate_gradients,
                                  fills_unconnected_with_zeros=fills_with_zeros,
                                  sums_in_pairs=bool(aggregation_method), overrides=_overrides(graph))


@export()
def gradients(ys: Any, xs: Any, grad_ys: Any = None, name: Name = "gradients",
              colocate_gradients_with_ops: bool = False, gate_gradients: bool = False,
              aggregation_method: Any = None, stop_gradients: Any = None,
              unconnected_gradients: Any = UnconnectedGradients.NONE) -> list[Any]:
    fills_with_zeros = UnconnectedGradients(unconnected_gradients) is UnconnectedGradients.ZERO
    ys, xs = nest.as_list(ys), _sources(xs)
    with graphs.NameScope(name, "gradients", ys + xs) as scope:
        ys = [native.convert(y, None, f"y_{index}") for index, y in enumerate(ys)]
        xs = [native.convert(x, None, f"x_{index}") for index, x in enumerate(xs)]
        seeds = [None if seed is None else convert_to_tensor_or_indexed_slices(seed, name=f"grad_y_{index}")
                 for index, seed in enumerate([None] * len(ys) if grad_ys is None else nest.as_list(grad_ys))]
        stops = [] if stop_gradients is None else _sources(stop_gradients)
        options = _options(graphs.get_default_graph(), gate_gradients, aggregation_method, seeds, stops,
                           fills_with_zeros)
        found = native.gradients(ys, xs, options, scope)
    if ys and (unreached := [x for x, gradient in zip(xs, found) if gradient is None]):
        vars(ys[0].graph)["_unreached"] = Unreached(ys[0], unreached, found, native.users_line())
    return found


@export()
def hessians(ys: Any, xs: Any, name: Name = "hessians", colocate_gradients_with_ops: bool = False,
             gate_gradients: bool = False, aggregation_method: Any = None) -> list[Any]:
    graph = graphs.graph_of(nest.as_list(ys)) or graphs.get_default_graph()
    return native.hessians(nest.as_list(ys), _sources(xs), _options(graph, gate_gradients, aggregation_method))


@export()
class RegisterGradient:
    def __init__(self, op_type: str) -> None:
        if not isinstance(op_type, str):
            raise TypeError(f"A gradient is registered under a string, not {op_type!r}.")
        self._op_type = op_type

    def __call__(self, f: Callable[..., Any]) -> Callable[..., Any]:
        if self._op_type in _RULES or native.gradient_kind(self._op_type) is not native.GradientKind.MISSING:
            raise KeyError(f"A gradient named '{self._op_type}' is registered already.")
        _RULES[self._op_type] = f
        return f


@export(". NoGradient NotDifferentiable")
def no_gradient(op_type: str) -> None:
    RegisterGradient(op_type)(lambda op, *_: [None] * len(op.inputs))


def _variables_read_since(graph: graphs.Graph, first_node: int) -> list[Variable]:
    """The trainable resource variables. Each that is new must be a resource variable."""
    found: dict[Variable, None] = {}
    for op in (native.node_at(graph, number) for number in range(first_node, graph.version)):
        if op.type == "VariableV2":
            raise TypeError(f"A function with a custom gradient makes '{op.name}'. Give it use_resource=True.")
        if op.type in ("ReadVariableOp", "ResourceGather"):
            variable = native.variable_of(native.origin_of(op.inputs[0]))
            if variable is not None and variable.trainable:
                found[variable] = None
    return list(found)


@export()
def custom_gradient(f: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(f)
    def decorated(*args: Any, **kwargs: Any) -> Any:
        if kwargs:
            raise ValueError(f"A function with a custom gradient takes no keywords, such as {min(kwargs)}.")
        arguments = [native.convert(argument, None, None) for argument in args]
        graph = graphs.graph_of(arguments) or graphs.get_default_graph()
        first_node = graph.version
        result, rule = f(*arguments)
        variables = _variables_read_since(graph, first_node)
        accepted = inspect.getfullargspec(rule)
        if variables and "variables" not in accepted.args + accepted.kwonlyargs and not accepted.varkw:
            raise TypeError(f"The function reads {variables[0].name}, so its gradient must take variables=None, "
                            "and give their gradients too.")
        results = nest.flatten(result)

        def node_rule(_op: Operation, *upstream: Any) -> list[Any]:
            given = upstream[:len(results)]
            of_arguments, of_variables = rule(*given, variables=variables) if variables else (rule(*given), [])
            if len(of_variables) != len(variables):
                raise ValueError(f"The custom gradient must give one for each of {len(variables)} variable(s).")
            return [None] * len(results) + nest.flatten(of_arguments) + list(of_variables)

        with graph._overriding_gradients({"IdentityN": node_rule}):
            outputs = build("IdentityN", [nest.Items(results + arguments + variables)])
        for variable in variables:  # TensorFlow reads each once more, and later seeds count that.
            native.convert(variable, None, None)
        return nest.pack_sequence_as(result, outputs[:len(results)])
    return decorated
