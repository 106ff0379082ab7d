"""The batch normalisation of `tf.layers`. The order of its ops is TensorFlow's, as later seeds count them."""
from typing import Any, Optional

from tensorflow._api import arrays, dtypes, math_ops, nn
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope, control_dependencies, get_default_graph
from tensorflow._api.initializers import Ones
from tensorflow._api.layer_arguments import InputSpec, known_size
from tensorflow._api.layer_base import AGGREGATION, SYNCHRONIZATION, Phase, add_function
from tensorflow._api.layers import ZEROS, WeightedLayer
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor, convert_to_tensor

ONES = Ones()
STATISTIC = {"trainable": False, "synchronization": SYNCHRONIZATION.ON_READ, "aggregation": AGGREGATION.MEAN}


def fused_normalization(phase: Phase, inputs: Tensor, weights: tuple, moving: tuple, epsilon: float,
                        data_format: str) -> Any:
    """The outputs, the mean and the variance. `weights` are gamma and beta."""
    (gamma, beta), (mean, variance) = weights, moving
    return phase.choose(lambda: nn.fused_batch_norm(inputs, gamma, beta, None, None, epsilon, data_format),
                        lambda: nn.fused_batch_norm(inputs, gamma, beta, mean, variance, epsilon, data_format, False))


def _move_towards(average: Any, value: Value, momentum: Value) -> Any:
    with NameScope("AssignMovingAvg") as scope, get_default_graph().colocate_with(average):
        rate = convert_to_tensor(1.0 - momentum, name="decay")
        if rate.dtype != average.dtype.base_dtype:
            rate = math_ops.cast(rate, average.dtype.base_dtype)
        return SYMBOLS["assign_sub"](average, (average - math_ops.cast(value, average.dtype)) * rate, name=scope)


def _followed_by(first: tuple, second: tuple) -> tuple:
    """The scale and the offset that do what two such pairs do in turn. The second may lack either."""
    (scale, offset), (factor, shift) = first, second
    if factor is not None:
        scale, offset = scale * factor, offset * factor
    return scale, offset if shift is None else offset + shift


def _only_in_training(phase: Phase, scale: Tensor, offset: Tensor) -> tuple:
    return (phase.choose(lambda: scale, lambda: arrays.ones_like(scale)),
            phase.choose(lambda: offset, lambda: arrays.zeros_like(offset)))


@export("layers. layers.BatchNorm")
class BatchNormalization(WeightedLayer):
    def __init__(self, axis: Any = -1, momentum: Value = 0.99, epsilon: float = 1e-3, center: bool = True,
                 scale: bool = True, beta_initializer: Any = ZEROS, gamma_initializer: Any = ONES,
                 moving_mean_initializer: Any = ZEROS, moving_variance_initializer: Any = ONES,
                 beta_regularizer: Any = None, gamma_regularizer: Any = None, beta_constraint: Any = None,
                 gamma_constraint: Any = None, renorm: bool = False, renorm_clipping: Any = None,
                 renorm_momentum: Value = 0.99, fused: Optional[bool] = None, trainable: bool = True,
                 virtual_batch_size: Optional[int] = None, adjustment: Any = None, name: Name = None,
                 **kwargs: Any) -> None:
        super().__init__(trainable, name, **kwargs)
        if not isinstance(axis, (int, list)):
            raise TypeError(f"axis must be an int or a list, not {axis!r}.")
        self.axis: Any = axis if isinstance(axis, int) else list(axis)
        self.momentum, self.epsilon, self.center, self.scale = momentum, epsilon, center, scale
        self.renorm, self.renorm_clipping, self.renorm_momentum = renorm, renorm_clipping or {}, renorm_momentum
        self.fused, self.virtual_batch_size, self.adjustment = fused is None or fused, virtual_batch_size, adjustment
        if renorm and not set(self.renorm_clipping) <= {"rmin", "rmax", "dmax"}:
            raise ValueError(f"The keys of renorm_clipping are rmin, rmax and dmax, not those of {renorm_clipping}.")
        self._set_options("beta", beta_initializer, beta_regularizer, beta_constraint)
        self._set_options("gamma", gamma_initializer, gamma_regularizer, gamma_constraint)
        self._set_options("moving_mean", moving_mean_initializer)
        self._set_options("moving_variance", moving_variance_initializer)

    @property
    def _param_dtype(self) -> Any:
        return dtypes.float32 if self.dtype in (None, "float16", "bfloat16") else dtypes.as_dtype(self.dtype)

    def _checked_axes(self, rank: Optional[int]) -> list[int]:
        if not rank:
            raise ValueError("Batch normalisation needs an input whose rank is known, and is not 0.")
        axes = [axis + rank * (axis < 0) for axis in ([self.axis] if isinstance(self.axis, int) else self.axis)]
        if not axes or len(set(axes) & set(range(rank))) != len(axes):
            raise ValueError(f"axis must name different axes of an input of rank {rank}, and {self.axis} does not.")
        if self.virtual_batch_size is not None and (self.virtual_batch_size <= 0 or 0 in axes or self.adjustment):
            raise ValueError("virtual_batch_size must be positive, and goes neither with axis 0 nor an adjustment.")
        return axes

    def build(self, input_shape: Any) -> None:
        input_shape = TensorShape(input_shape)
        rank, has_virtual_batches = input_shape.rank, self.virtual_batch_size is not None
        sizes = {axis: known_size(input_shape, axis) for axis in self._checked_axes(rank)}
        self.input_spec = InputSpec(rank, axes=sizes)
        self.axis = [axis + has_virtual_batches for axis in sizes]  # Virtual batches add an axis at the front.
        self._keeps_rank = has_virtual_batches or len(sizes) > 1
        self.fused = bool(self.fused and rank == 4 and self.axis in ([1], [3])
                          and not (self.renorm or has_virtual_batches or self.adjustment))
        shape = [sizes.get(axis, 1) for axis in range(-has_virtual_batches, rank)] if self._keeps_rank \
            else list(sizes.values())
        dtype = self._param_dtype

        def parameter(name: str, is_wanted: bool, neutral: float) -> tuple[Any, Any]:
            """The variable, and what the fused op reads."""
            if is_wanted:
                return (self._add_part(name, shape, dtype=dtype),) * 2
            return None, arrays.constant(neutral, dtype, shape) if self.fused else None

        self.gamma, self._fused_gamma = parameter("gamma", self.scale, 1.0)
        self.beta, self._fused_beta = parameter("beta", self.center, 0.0)
        self.moving_mean = self._add_part("moving_mean", shape, dtype=dtype, **STATISTIC)
        self.moving_variance = self._add_part("moving_variance", shape, dtype=dtype, **STATISTIC)
        if self.renorm:
            self.renorm_mean, self.renorm_mean_weight = self._add_renorm_average("renorm_mean", self.moving_mean)
            self.renorm_stddev, self.renorm_stddev_weight = self._add_renorm_average("renorm_stddev",
                                                                                     self.moving_variance)
        self.built = True

    def _add_renorm_average(self, name: str, like: Any) -> list[Any]:
        """An average that starts from zero, and the share of it that real values make up so far."""
        with get_default_graph().colocate_with(like):
            return [self.add_weight(name + suffix, shape, self._param_dtype, ZEROS, **STATISTIC)
                    for suffix, shape in (("", like.shape), ("_weight", ()))]

    def call(self, inputs: Any, training: Value = False) -> Tensor:  # type: ignore[override]
        phase = Phase.of_layer(training)
        if self.fused:
            return self._call_fused(inputs, phase)
        if self.virtual_batch_size is None:
            return self._call_plain(inputs, phase)
        example = inputs.shape.as_list()[1:]
        batches = arrays.reshape(inputs, [self.virtual_batch_size, -1, *example])
        return arrays.reshape(self._call_plain(batches, phase), [-1, *example])

    def _call_fused(self, inputs: Tensor, phase: Phase) -> Tensor:
        moving = self.moving_mean, self.moving_variance
        weights = (self.gamma if self.scale else self._fused_gamma), (self.beta if self.center else self._fused_beta)
        outputs, *statistics = fused_normalization(phase, inputs, weights, moving, self.epsilon,
                                                   "NCHW" if self.axis == [1] else "NHWC")
        # Outside training a momentum of 1 makes the updates change nothing.
        momentum = phase.choose(lambda: self.momentum, lambda: 1.0) if phase.known is None \
            else convert_to_tensor(self.momentum)
        if phase.known is not False:
            for average, value in zip(moving, statistics):
                self.add_update(_move_towards(average, value, momentum), inputs)
        return outputs

    def _aligned(self, vector: Any, inputs: Tensor) -> Any:
        """Lines a vector up with its axis of the inputs, unless broadcasting does that."""
        rank = inputs.shape.rank
        if vector is None or vector.shape.rank == rank or self.axis == [rank - 1]:
            return vector
        return arrays.reshape(vector, [inputs.shape[axis].value if axis in self.axis else 1 for axis in range(rank)])

    def _call_plain(self, inputs: Tensor, phase: Phase) -> Tensor:
        transform: tuple = self._aligned(self.gamma, inputs), self._aligned(self.beta, inputs)
        statistics = [self.moving_mean, self.moving_variance]
        if phase.known is not False:
            if self.adjustment:
                transform = _followed_by(_only_in_training(phase, *self.adjustment(arrays.shape(inputs))), transform)
            statistics, transform = self._learn_from(inputs, phase, transform)
        mean, variance, offset, scale = (None if value is None else math_ops.cast(value, inputs.dtype)
                                         for value in (*statistics, *reversed(transform)))
        outputs = nn.batch_normalization(inputs, self._aligned(mean, inputs), self._aligned(variance, inputs), offset,
                                         scale, self.epsilon)
        outputs.set_shape(inputs.shape)
        return outputs

    def _learn_from(self, inputs: Tensor, phase: Phase, transform: tuple) -> tuple[list[Tensor], tuple]:
        """Adds the updates. Gives the mean and the variance to normalise by, and the transform after that."""
        moving = self.moving_mean, self.moving_variance
        kept = self.axis if self.virtual_batch_size is None else [1, *self.axis]
        batch = nn.moments(math_ops.cast(inputs, self._param_dtype),
                           [axis for axis in range(inputs.shape.rank) if axis not in kept], keep_dims=self._keeps_rank)
        targets = statistics = [phase.choose(lambda: value, lambda: convert_to_tensor(average))
                                for value, average in zip(batch, moving)]
        if self.virtual_batch_size is not None:
            targets = [SYMBOLS["reduce_mean"](value, 1, True) for value in statistics]
        if self.renorm:
            corrections, targets = self._renormalize(phase, *targets)
            transform = _followed_by(tuple(self._aligned(build("StopGradient", [correction], name), inputs)
                                           for correction, name in zip(corrections, ("renorm_r", "renorm_d"))),
                                     transform)
        for average, target in zip(moving, targets):
            self.add_update(phase.choose(lambda: _move_towards(average, target, self.momentum), lambda: average),
                            inputs)
        return statistics, transform

    def _renormalize(self, phase: Phase, mean: Any, variance: Any) -> tuple[tuple, list[Tensor]]:
        """The corrections r and d of Ioffe's batch renormalisation, and the targets of the moving statistics."""
        averages = (self.renorm_mean, self.renorm_mean_weight), (self.renorm_stddev, self.renorm_stddev_weight)
        batch = [mean, build("Sqrt", [variance + self.epsilon])]
        usual_mean, usual_stddev = (average + (1.0 - share) * value for (average, share), value in zip(averages, batch))
        r, d = batch[1] / usual_stddev, (mean - usual_mean) / usual_stddev
        with control_dependencies([r, d]):  # The averages must be read before they move.
            batch = [arrays.identity(value) for value in batch]
        limits = {key: limit for key, limit in self.renorm_clipping.items() if limit is not None}
        for key, op_type in ("rmin", "Maximum"), ("rmax", "Minimum"):
            r = build(op_type, [r, limits[key]]) if key in limits else r
        if "dmax" in limits:
            d = build("Minimum", [build("Maximum", [d, -limits["dmax"]]), limits["dmax"]])
        corrections = _only_in_training(phase, r, d)
        mean, stddev = (self._debiased(phase, *pair, arrays.identity(value)) for pair, value in zip(averages, batch))
        return corrections, [mean, build("Square", [stddev]) - self.epsilon]

    def _debiased(self, phase: Phase, average: Any, share: Any, value: Tensor) -> Tensor:
        def move() -> Tensor:
            with control_dependencies([value]):
                whole = arrays.constant(1.0, share.dtype)
            return (_move_towards(average, value, self.renorm_momentum)
                    / _move_towards(share, whole, self.renorm_momentum))

        return phase.choose(move, lambda: arrays.identity(average))

    def compute_output_shape(self, input_shape: Any) -> Any:
        return input_shape


add_function("batch_normalization", BatchNormalization, "training trainable name reuse renorm renorm_clipping "
                                                        "renorm_momentum fused virtual_batch_size adjustment")
