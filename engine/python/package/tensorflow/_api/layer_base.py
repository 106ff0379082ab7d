"""What all layers share: a variable scope, and variables that are made on the first call."""
import contextlib
import copy
import functools
import inspect
import re
from typing import Any, Callable, Iterator, Optional

import numpy as np

import _flowstep as native
from tensorflow._api import arrays, control_flow, dtypes, math_ops, nest, variables
from tensorflow._api.exports import SYMBOLS, Name, Value, export, refusing
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.graphs import NameScope, get_default_graph
from tensorflow._api.initializers import Initializer
from tensorflow._api.layer_arguments import InputSpec, constraint_of, initializer_of
from tensorflow._api.partitions import parts_of
from tensorflow._api.tensors import Operation, Tensor, TensorLike, convert_to_tensor, get_static_value, is_tensor
from tensorflow._api.variable_scopes import VariableScope, get_variable, variable_scope

SYNCHRONIZATION = SYMBOLS["VariableSynchronization"]
AGGREGATION = SYMBOLS["VariableAggregation"]


def _default_name(layer: Any) -> str:
    words = re.sub(r"(.)([A-Z][a-z0-9]+)", r"\1_\2", type(layer).__name__)
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", words).lower()
    return "private" + name if name.startswith("_") else name


def _numbered(name: str) -> str:
    counts = vars(get_default_graph()).setdefault("_layer_counts", {})
    counts[name] = counts.get(name, 0) + 1
    return f"{name}_{counts[name]}"


def collect_once(key: Any, items: list[Any]) -> None:
    """Adds the items that the collection does not have yet."""
    graph = get_default_graph()
    present = set(graph.get_collection(key)) if items else set()
    for item in items:
        if item not in present:
            graph.add_to_collection(key, item)


def _as_loss(value: Value) -> Any:
    return value if value is None or is_tensor(value) else convert_to_tensor(value, dtypes.float32)


@export("layers.")
class Layer:
    input_spec: Optional[InputSpec] = None
    stateful = False

    @refusing("dynamic", "weights")
    def __init__(self, trainable: bool = True, name: Any = None, dtype: Any = None, *, _scope: Any = None,
                 _reuse: Any = None, activity_regularizer: Any = None, dynamic: bool = False, weights: Any = None,
                 input_shape: Any = None, batch_input_shape: Any = None, batch_size: Any = None) -> None:
        self.trainable, self.activity_regularizer, self.built = trainable, activity_regularizer, False
        self._dtype = dtypes.as_dtype(dtype).name if dtype else None
        if batch_input_shape is not None or input_shape is not None:  # Only a model of Keras reads this.
            self._batch_input_shape = (batch_size, *input_shape) if batch_input_shape is None else (*batch_input_shape,)
        self._base_name = getattr(name, "name", name) if name else _default_name(self)
        self._name = name if name and isinstance(name, str) else _numbered(_default_name(self))
        self._trainable_weights: list[Any] = []
        self._non_trainable_weights: list[Any] = []
        self._updates: list[Any] = []
        self._losses: list[Any] = []
        self._callable_losses: list[Callable[[], Any]] = []
        self._reuse = _reuse
        self._scope: Any = None
        if _scope:
            self._set_scope(_scope)

    name = property(lambda self: self._name)
    dtype = property(lambda self: self._dtype)
    variables = property(lambda self: self.weights)
    trainable_variables = property(lambda self: self.trainable_weights)
    non_trainable_variables = property(lambda self: self.non_trainable_weights)

    @property
    def trainable_weights(self) -> list[Any]:
        return list(self._trainable_weights) if self.trainable else []

    @property
    def non_trainable_weights(self) -> list[Any]:
        return ([] if self.trainable else self._trainable_weights) + self._non_trainable_weights

    @property
    def weights(self) -> list[Any]:
        return self.trainable_weights + self.non_trainable_weights

    @property
    def updates(self) -> list[Any]:
        return list(self._updates) if self.trainable or self.stateful else []

    @property
    def losses(self) -> list[Any]:
        """Each reading builds the penalties of the variables anew."""
        penalties = (_as_loss(function()) for function in self._callable_losses)
        return self._losses + [penalty for penalty in penalties if penalty is not None]

    @property
    def scope_name(self) -> str:
        if self._scope is None:
            raise ValueError(f"The layer {self.name} has no variable scope until it is first used.")
        return self._scope.name

    def _set_scope(self, scope: Any = None) -> None:
        if self._scope is None:
            target = self._base_name if scope is None and self._reuse else scope
            with variable_scope(target, self._base_name) as self._scope:
                pass

    @contextlib.contextmanager
    def _own_scope(self) -> Iterator[VariableScope]:
        with variable_scope(self._scope, reuse=self.built or self._reuse, auxiliary_name_scope=False) as scope, \
                NameScope(scope.original_name_scope):
            yield scope

    def add_weight(self, name: str, shape: Any, dtype: Any = None, initializer: Any = None, regularizer: Any = None,
                   trainable: Any = None, constraint: Any = None, use_resource: Any = None,
                   synchronization: Any = SYNCHRONIZATION.AUTO, aggregation: Any = AGGREGATION.NONE,
                   partitioner: Any = None) -> Any:
        if trainable is None:
            trainable = synchronization != SYNCHRONIZATION.ON_READ
        elif trainable and synchronization == SYNCHRONIZATION.ON_READ:
            raise ValueError("A variable that is synchronised on reading cannot be trainable.")
        trainable = bool(trainable and (self.trainable is None or self.trainable))
        dtype = dtypes.as_dtype(dtype or self.dtype or dtypes.float32)
        self._dtype = self._dtype or dtype.base_dtype.name
        self._set_scope()
        with self._own_scope() as scope:
            last_id = get_default_graph().version
            variable = get_variable(
                name, () if shape is None else shape, dtype,
                initializer_of(scope.initializer if initializer is None else initializer), trainable=trainable,
                partitioner=partitioner, use_resource=use_resource or scope.use_resource,
                constraint=constraint_of(constraint), synchronization=synchronization, aggregation=aggregation)
            is_variable = isinstance(variable, variables.Variable)  # A custom getter may give any tensor.
            is_trained = trainable and is_variable and variable.trainable
            (self._trainable_weights if is_trained else self._non_trainable_weights).append(variable)
            for part in parts_of(variable) if regularizer else ():
                if not isinstance(part, variables.Variable) or part.op._id > last_id:
                    self.add_loss(functools.partial(_penalty, name, regularizer, part))
        return variable

    def add_variable(self, *args: Any, **kwargs: Any) -> Any:
        return self.add_weight(*args, **kwargs)

    def add_update(self, updates: Any, inputs: Any = None) -> None:
        for update in updates if isinstance(updates, list) else [updates]:
            while callable(update):
                update = update()
            if not isinstance(update, Operation):
                update = update.op if hasattr(update, "op") else convert_to_tensor(update)
            update._unconditional_update = inputs is None
            self._updates.append(update)

    def add_loss(self, losses: Any, inputs: Any = None) -> None:
        given = nest.flatten(losses)
        tensors = [_as_loss(loss) for loss in given if loss is not None and not callable(loss)]
        functions = list(filter(callable, given))
        self._losses += tensors
        self._callable_losses += functions
        tensors += [loss for loss in (_as_loss(function()) for function in functions) if loss is not None]
        for loss in tensors:
            loss._unconditional_loss = inputs is None
        collect_once(GraphKeys.REGULARIZATION_LOSSES, tensors)

    def count_params(self) -> int:
        if not self.built:
            raise ValueError(f"The layer {self.name} has no variables to count until it is built.")
        return sum(weight.shape.num_elements() for weight in self.weights)

    def build(self, input_shape: Any) -> None:
        """Makes the variables."""
        self.built = True

    def call(self, inputs: Any, **_: Any) -> Any:
        return inputs

    def compute_output_shape(self, input_shape: Any) -> Any:
        raise NotImplementedError(f"The class {type(self).__name__} does not define compute_output_shape.")

    def __call__(self, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        self._set_scope(kwargs.pop("scope", None))
        if any(map(_is_plain, nest.flatten(inputs))):
            with variable_scope(self._scope, auxiliary_name_scope=False):
                inputs = nest.map_structure(lambda x: convert_to_tensor(x) if _is_plain(x) else x, inputs)
        with self._own_scope() as scope:
            if self._takes_scope:
                kwargs["scope"] = scope
            if self.input_spec:
                self.input_spec.check(inputs, self.name)
            if not self.built:
                self._build_for(inputs)
            outputs = self.call(inputs, *args, **kwargs)
            if outputs is None:
                raise ValueError(f"The method `call` of the layer {self.name} returned None.")
            if self.activity_regularizer:
                self._penalize_activity(inputs, outputs)
        collect_once(GraphKeys.UPDATE_OPS, self.updates)
        return outputs

    def apply(self, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        return self(inputs, *args, **kwargs)

    @functools.cached_property
    def _takes_scope(self) -> bool:
        return "scope" in inspect.getfullargspec(self.call).args

    def _build_for(self, inputs: Any) -> None:
        leaves = nest.flatten(inputs)
        if leaves and hasattr(leaves[0], "dtype"):
            self._dtype = self._dtype or dtypes.as_dtype(leaves[0].dtype).base_dtype.name
        has_shapes = all(hasattr(leaf, "shape") for leaf in leaves)
        self.build(nest.map_structure(lambda leaf: leaf.shape, inputs) if has_shapes else None)
        self.built = True

    def _penalize_activity(self, inputs: Any, outputs: Any) -> None:
        with NameScope("ActivityRegularizer"):
            for output in nest.flatten(outputs):
                total = self.activity_regularizer(output)
                self.add_loss(total / math_ops.cast(arrays.shape(output)[0], total.dtype), inputs)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Layer":
        """The copy shares whatever belongs to the graph."""
        twin = memo[id(self)] = object.__new__(type(self))
        for leaf in nest.flatten(list(vars(self).values())):
            if isinstance(leaf, (Initializer, Operation, TensorLike, VariableScope)):
                memo[id(leaf)] = leaf
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin


def _is_plain(value: Any) -> bool:
    return isinstance(value, (np.ndarray, float, int))


def _penalty(name: str, regularizer: Any, variable: Any) -> Any:
    with NameScope(name + "/Regularizer"):
        return regularizer(variable)


class Phase:
    """Whether a layer is training. A flag that only a run can tell makes each choice a cond."""

    def __init__(self, flag: Value, known: Any) -> None:
        self._flag, self.known = flag, None if known is None else bool(known)

    @classmethod
    def of_layer(cls, training: Value) -> "Phase":
        training = _learning_phase() if training is None else training
        if isinstance(training, Tensor):
            known = get_static_value(training)  # A flag that is read this way can no longer be fed.
            return cls(training, native.constant_value(training) if known is None else known)
        if isinstance(training, TensorLike):
            return cls(training, None)
        if training not in (False, True):
            raise TypeError(f"training must be a bool or a tensor, not {training!r}.")
        return cls(training, training)

    def flag_tensor(self) -> Tensor:
        """For a flag that is not known. It builds no op."""
        return self._flag if isinstance(self._flag, Tensor) else self._flag._as_graph_element()

    def choose(self, in_training: Callable[[], Any], in_inference: Callable[[], Any]) -> Any:
        if self.known is None:
            return control_flow.cond(self._flag, in_training, in_inference)
        return in_training() if self.known else in_inference()


def _learning_phase() -> Tensor:
    """The flag that stands in for `training=None`. A graph has one."""
    graph = vars(get_default_graph())
    if "_learning_phase" not in graph:
        with NameScope(""):
            graph["_learning_phase"] = arrays.placeholder_with_default(False, (), "keras_learning_phase")
    return graph["_learning_phase"]


def add_function(name: str, layer_class: Any, order: str = "") -> Callable[..., Any]:
    """Exports a function that makes a layer and applies it at once. It takes the inputs and then the parameters of
    the class, of which those in `order` come last. One with `reuse` there names its variable scope exactly."""
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    known = {key: parameter for key, parameter in inspect.signature(layer_class).parameters.items()
             if parameter.kind == kind}
    extras = {"training": inspect.Parameter("training", kind, default=False),
              "reuse": inspect.Parameter("reuse", kind, default=None)}
    last = [{**known, **extras}[key] for key in order.split()]
    signature = inspect.Signature([inspect.Parameter("inputs", kind),
                                   *(parameter for parameter in known.values() if parameter not in last), *last])

    def function(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs).arguments
        inputs = given.pop("inputs")
        call_options = {"training": given.pop("training")} if "training" in given else {}
        if "reuse" in signature.parameters:
            scope: Name = given.get("name")
            given.update(_scope=scope, _reuse=given.pop("reuse", None))
        return layer_class(**given).apply(inputs, **call_options)

    function.__name__ = function.__qualname__ = name
    vars(function)["__signature__"] = signature
    return export("layers.")(function)
