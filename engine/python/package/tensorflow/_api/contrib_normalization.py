"""The batch and layer normalisations of `tf.contrib.layers` and `tf.contrib.slim`."""
import dataclasses
from typing import Any, Optional

from tensorflow._api import arrays, dtypes, math_ops, nn
from tensorflow._api.arg_scopes import collect_outputs, collect_variables, collections_for, model_getter, model_variable
from tensorflow._api.batch_norm import ONES, BatchNormalization, fused_normalization
from tensorflow._api.contrib_layers import layer_format, scoped_layer
from tensorflow._api.exports import SYMBOLS, Value
from tensorflow._api.graph_collections import GraphKeys, add_to_collections
from tensorflow._api.graphs import NameScope, control_dependencies
from tensorflow._api.layer_arguments import FIRST, known_size
from tensorflow._api.layer_base import Phase
from tensorflow._api.layers import ZEROS
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor, TensorLike, convert_to_tensor, get_static_value
from tensorflow._api.variable_scopes import get_variable_scope, variable_scope

INITIALIZERS: dict[str, Any] = {"beta": ZEROS, "gamma": ONES, "moving_mean": ZEROS, "moving_variance": ONES}


def _phase_of(is_training: Value) -> Phase:
    if is_training is None:
        raise ValueError("is_training must be a bool or a tensor, not None.")
    if isinstance(is_training, Tensor):
        return Phase(is_training, get_static_value(is_training))
    return Phase(is_training, None if isinstance(is_training, TensorLike) else is_training)


def _weighted_moments(x: Any, axes: list[int], weights: Any, keep_dims: bool) -> list[Tensor]:
    def total(terms: Tensor, name: str) -> Tensor:
        return SYMBOLS["reduce_sum"](terms, axes, True, name)

    with NameScope("weighted_moments"):
        is_half = x.dtype == "float16"
        x = math_ops.cast(x, dtypes.float32) if is_half else x
        weights = math_ops.cast(weights, x.dtype)
        weighted = total(weights * x, "weighted_input_sum")
        factor = build("Reciprocal", [total(weights + arrays.zeros_like(x), "sum_of_weights")], "inv_weight_sum")
        mean = build("Mul", [weighted, factor])
        spread = total(weights * build("SquaredDifference", [x, mean]), "weighted_distsq")
        moments = [mean, build("Mul", [spread, factor])]
        moments = moments if keep_dims else [arrays.squeeze(moment, axes) for moment in moments]
        return [math_ops.cast(moment, "float16") for moment in moments] if is_half else moments


@dataclasses.dataclass
class ContribBatchNorm:
    """The two forms of batch normalisation that `tf.layers` does not have. Each is applied once."""
    phase: Phase
    decay: Value
    epsilon: float
    center: bool
    scale: bool
    initializers: dict[str, Any]
    trainable: bool
    variables_collections: Any
    updates_collections: Any
    data_format: str
    debiases_mean: bool

    def _make_variables(self, inputs: Tensor, dtype: Any, regularizers: dict[str, Any], is_fused: bool) -> None:
        shape = [known_size(inputs.shape, 1 if self.data_format == "NCHW" else -1)]

        def variable(name: str, **options: Any) -> Any:
            return model_variable(name, shape=shape, dtype=dtype, initializer=self.initializers[name],
                                  collections=collections_for(self.variables_collections, name), **options)

        def parameter(name: str, is_wanted: bool, neutral: float) -> Any:
            if not is_wanted:
                return arrays.constant(neutral, dtype, shape) if is_fused else None
            return variable(name, trainable=self.trainable,
                            **{"regularizer": regularizers.get(name)} if is_fused else {})

        self._beta, self._gamma = parameter("beta", self.center, 0.0), parameter("gamma", self.scale, 1.0)
        with variable_scope(get_variable_scope()):  # This takes up a name, as in TensorFlow.
            self._moving = variable("moving_mean", trainable=False), variable("moving_variance", trainable=False)

    def _move(self, statistics: Any) -> tuple:
        return tuple(SYMBOLS["python.training.moving_averages.assign_moving_average"](
            average, value, self.decay, debiases)
            for average, value, debiases in zip(self._moving, statistics, (self.debiases_mean, False)))

    def _after_moving(self, statistics: Any, tensors: Any) -> tuple:
        with control_dependencies(self._move(statistics)):
            return tuple(map(arrays.identity, tensors))

    def _collect_updates(self, statistics: Any) -> None:
        for update in self.phase.choose(lambda: self._move(statistics), lambda: self._moving):
            add_to_collections(self.updates_collections, update)

    def fused(self, inputs: Tensor, regularizers: dict[str, Any]) -> Tensor:
        images = inputs
        if inputs.shape.rank == 2:
            channels = known_size(inputs.shape)
            images = arrays.reshape(inputs, [-1, channels, 1, 1] if self.data_format == "NCHW"
                                    else [-1, 1, 1, channels])
        self._make_variables(images, dtypes.float32, regularizers, True)
        normalized, *statistics = fused_normalization(self.phase, images, (self._gamma, self._beta), self._moving,
                                                      self.epsilon, self.data_format)
        outputs = normalized
        if self.updates_collections is None:
            outputs = self.phase.choose(lambda: self._after_moving(statistics, [normalized])[0], lambda: normalized)
        elif self.phase.known is not False:
            self._collect_updates(statistics)
        outputs.set_shape(images.shape)
        return outputs if images is inputs else arrays.reshape(outputs, arrays.shape(inputs))

    def _learn_from(self, inputs: Tensor, weights: Optional[Tensor]) -> Any:
        """Moves the averages, now or by the collections. Gives the mean and the variance to normalise by."""
        is_turned, rank = self.data_format == "NCHW", inputs.shape.rank
        axes = [axis for axis in range(rank) if axis != (1 if is_turned else rank - 1)]
        batch = tuple(nn.moments(inputs, axes, keep_dims=is_turned) if weights is None
                      else _weighted_moments(inputs, axes, weights, is_turned))
        if is_turned:
            batch = tuple(arrays.reshape(moment, [-1]) for moment in batch)
        if self.updates_collections is None:
            return self.phase.choose(lambda: self._after_moving(batch, batch), lambda: self._moving)
        self._collect_updates(batch)
        return self.phase.choose(lambda: batch, lambda: self._moving)

    def plain(self, inputs: Tensor, weights: Value) -> Tensor:
        rank = len(inputs.shape)
        if weights is not None:
            weights = convert_to_tensor(weights)
            inputs.shape[:1].assert_is_compatible_with(weights.shape)
            weights = arrays.reshape(weights, [-1] + [1] * (rank - 1))
        self._make_variables(inputs, inputs.dtype.base_dtype, {}, False)
        vectors = [*(self._moving if self.phase.known is False else self._learn_from(inputs, weights)), self._beta,
                   self._gamma]
        if self.data_format == "NCHW":
            shape = [1, inputs.shape[1].value] + [1] * (rank - 2)
            vectors = [None if vector is None else arrays.reshape(vector, shape) for vector in vectors]
        mean, variance, beta, gamma = vectors
        outputs = nn.batch_normalization(inputs, mean, variance, beta, gamma, self.epsilon)
        outputs.set_shape(inputs.shape)
        return outputs


@scoped_layer()
def batch_norm(inputs: Value, decay: Value = 0.999, center: bool = True, scale: bool = False, epsilon: float = 0.001,
               activation_fn: Any = None, param_initializers: Any = None, param_regularizers: Any = None,
               updates_collections: Any = GraphKeys.UPDATE_OPS, is_training: Value = True, reuse: Any = None,
               variables_collections: Any = None, outputs_collections: Any = None, trainable: bool = True,
               batch_weights: Value = None, fused: Optional[bool] = None, data_format: str = "NHWC",
               zero_debias_moving_mean: bool = False, scope: Any = None, renorm: bool = False,
               renorm_clipping: Any = None, renorm_decay: Value = 0.99, adjustment: Any = None) -> Tensor:
    inputs = convert_to_tensor(inputs)
    rank, axis = inputs.shape.rank, 1 if layer_format(data_format) == FIRST else -1
    initializers: dict[str, Any] = {**INITIALIZERS, **(param_initializers or {})}
    regularizers = param_regularizers or {}
    suits_layer = batch_weights is None and updates_collections == GraphKeys.UPDATE_OPS and not zero_debias_moving_mean
    may_fuse = (fused is None or fused) and batch_weights is None and not renorm and adjustment is None
    fuses_here = may_fuse and (rank == 2 or rank == 4 and not suits_layer)
    with variable_scope(scope, "BatchNorm", [inputs], reuse=reuse,
                        custom_getter=None if fuses_here else model_getter()) as opened:
        if suits_layer and not fuses_here:
            layer = BatchNormalization(
                axis, decay, epsilon, center, scale, beta_regularizer=regularizers.get("beta"),
                gamma_regularizer=regularizers.get("gamma"), renorm=renorm, renorm_clipping=renorm_clipping,
                renorm_momentum=renorm_decay, fused=fused, trainable=trainable, adjustment=adjustment,
                name=opened.name, _scope=opened, _reuse=reuse,
                **{name + "_initializer": initializers[name] for name in INITIALIZERS})
            outputs = layer.apply(inputs, training=is_training)
            collect_variables(variables_collections, moving_mean=layer.moving_mean,
                              moving_variance=layer.moving_variance, beta=layer.beta, gamma=layer.gamma)
        elif renorm:
            raise ValueError("renorm goes neither with batch_weights, nor zero_debias_moving_mean, nor other "
                             "updates_collections.")
        else:
            form = ContribBatchNorm(_phase_of(is_training), decay, epsilon, center, scale, initializers, trainable,
                                    variables_collections, updates_collections, data_format, zero_debias_moving_mean)
            outputs = form.fused(inputs, regularizers) if fuses_here else form.plain(inputs, batch_weights)
        return collect_outputs(outputs_collections, opened.name, outputs, activation_fn)


@scoped_layer()
def layer_norm(inputs: Value, center: bool = True, scale: bool = True, activation_fn: Any = None, reuse: Any = None,
               variables_collections: Any = None, outputs_collections: Any = None, trainable: bool = True,
               begin_norm_axis: int = 1, begin_params_axis: int = -1, scope: Any = None) -> Tensor:
    with variable_scope(scope, "LayerNorm", [inputs], reuse=reuse) as opened:
        inputs = convert_to_tensor(inputs)
        rank, dtype = len(inputs.shape), inputs.dtype.base_dtype
        if max(begin_norm_axis, begin_params_axis) >= rank:
            raise ValueError(f"begin_norm_axis and begin_params_axis must be less than the rank, {rank}.")
        shape = inputs.shape[begin_params_axis:]
        shape.assert_is_fully_defined()
        beta, gamma = (model_variable(name, shape=shape, dtype=dtype, initializer=INITIALIZERS[name],
                                      collections=collections_for(variables_collections, name), trainable=trainable)
                       if is_wanted else None for name, is_wanted in (("beta", center), ("gamma", scale)))
        axes = list(range(begin_norm_axis + rank * (begin_norm_axis < 0), rank))
        mean, variance = nn.moments(inputs, axes, keep_dims=True)
        outputs = nn.batch_normalization(inputs, mean, variance, beta, gamma,
                                         1e-3 if dtype == "float16" else 1e-12)
        outputs.set_shape(inputs.shape)
        return collect_outputs(outputs_collections, opened.name, outputs, activation_fn)
