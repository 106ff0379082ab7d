"""What all layers share: a variable scope, and variables that are made on the first call."""
import re
from typing import Any

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collection
from tensorflow._api.graphs import NameScope, get_default_graph, graph_of
from tensorflow._api.variable_scopes import get_variable, variable_scope


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=.)(?=[A-Z][a-z])", "_", name).lower()


@export("layers.")
class Layer:
    def __init__(self, trainable: bool = True, name: Any = None, dtype: Any = None, _scope: Any = None,
                 _reuse: Any = None, activity_regularizer: Any = None) -> None:
        self.trainable, self.dtype, self.activity_regularizer = trainable, dtype, activity_regularizer
        self.built = False
        self.trainable_weights: list[Any] = []
        self.non_trainable_weights: list[Any] = []
        self.updates: list[Any] = []
        self.losses: list[Any] = []
        self._reuse = _reuse
        self._base_name = getattr(name, "name", name) or _snake_case(type(self).__name__)
        self.name = self._base_name if name else _numbered(self._base_name)
        self._scope: Any = None
        if _scope:
            self._set_scope(_scope)

    @property
    def weights(self) -> list[Any]:
        return self.trainable_weights + self.non_trainable_weights

    variables = weights

    @property
    def trainable_variables(self) -> list[Any]:
        return self.trainable_weights

    @property
    def scope_name(self) -> str:
        return self._scope.name

    def _set_scope(self, scope: Any = None) -> None:
        if self._scope is None:
            with variable_scope(scope or (self._base_name if self._reuse else None), self._base_name) as self._scope:
                pass

    def _own_scope(self) -> variable_scope:
        return variable_scope(self._scope, reuse=self.built or self._reuse, auxiliary_name_scope=False)

    def add_weight(self, name: str, shape: Any, dtype: Any = None, initializer: Any = None, regularizer: Any = None,
                   trainable: Any = None, constraint: Any = None) -> Any:
        self._set_scope()
        penalties = get_default_graph().get_collection_ref(GraphKeys.REGULARIZATION_LOSSES)
        penalties_before = len(penalties)
        is_trained = trainable is not False and self.trainable
        with self._own_scope():
            variable = get_variable(name, shape, dtype or self.dtype, initializer, regularizer, is_trained,
                                    constraint=constraint)
        self.losses += penalties[penalties_before:]
        (self.trainable_weights if is_trained else self.non_trainable_weights).append(variable)
        return variable

    add_variable = add_weight

    def add_update(self, updates: Any) -> None:
        for update in nest.as_list(updates):
            self.updates.append(update)
            add_to_collection(GraphKeys.UPDATE_OPS, update)

    def add_loss(self, losses: Any) -> None:
        for loss in nest.as_list(losses):
            self.losses.append(loss)
            add_to_collection(GraphKeys.REGULARIZATION_LOSSES, loss)

    def count_params(self) -> int:
        return sum(weight.shape.num_elements() for weight in self.weights)

    def build(self, input_shape: Any) -> None:
        """Makes the variables."""

    def call(self, inputs: Any, *args: Any, **kwargs: Any) -> Any:
        return inputs

    def __call__(self, inputs: Any, *args: Any, scope: Any = None, **kwargs: Any) -> Any:
        with (graph_of(nest.flatten(inputs)) or get_default_graph()).as_default():
            self._set_scope(scope)
            with self._own_scope(), NameScope(self._scope.original_name_scope):
                if not any(hasattr(leaf, "graph") for leaf in nest.flatten(inputs)):
                    inputs = native.convert(inputs, None, None)
                if not self.built:
                    self.dtype = self.dtype or nest.flatten(inputs)[0].dtype.base_dtype
                    self.build(nest.map_structure(lambda tensor: tensor.shape, inputs))
                outputs = self.call(inputs, *args, **kwargs)
                self.built = True
                self._penalize(outputs)
        return outputs

    apply = __call__

    def _penalize(self, outputs: Any) -> None:
        if self.activity_regularizer:
            with NameScope("ActivityRegularizer"):
                size = native.cast(native.shape_of(outputs, "int32", None)[0], outputs.dtype, None)
                self.add_loss(self.activity_regularizer(outputs) / size)


def _numbered(name: str) -> str:
    counts = vars(get_default_graph()).setdefault("_layer_counts", {})
    counts[name] = counts.get(name, -1) + 1
    return f"{name}_{counts[name]}" if counts[name] else name


def last_size(shape: Any, axis: int = -1) -> int:
    if shape[axis].value is None:
        raise ValueError(f"A layer needs to know the size of axis {axis} of its input, whose shape is {shape}.")
    return shape[axis].value


def add_function(places: str, layer_class: Any) -> None:
    """Exports a function that makes a layer and applies it at once."""
    def function(inputs: Any, *args: Any, reuse: Any = None, name: Name = None, **kwargs: Any) -> Any:
        call_options = {"training": kwargs.pop("training")} if "training" in kwargs else {}
        scope = {} if layer_class.build is Layer.build else {"_scope": name, "_reuse": reuse}
        return layer_class(*args, name=name, **scope, **kwargs)(inputs, **call_options)

    export(places)(function)
