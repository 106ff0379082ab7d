"""`tf.layers`."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.convolution import sliding
from tensorflow._api.exports import Name, Value, export, unsupported
from tensorflow._api.initializers import Ones, Zeros
from tensorflow._api.layer_base import Layer, add_function, last_size
from tensorflow._api.nn import noise_sizes
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor

LAST = "channels_last"
NAMED_ACTIVATIONS = "elu relu selu sigmoid softmax softplus softsign tanh".split()


def per_axis(value: Any, rank: int) -> list[int]:
    sizes = nest.as_list(value) if nest.is_sequence(value) else [value] * rank
    if len(sizes) != rank:
        raise ValueError(f"{value} should be one number, or {rank}.")
    return sizes


def activation_of(given: Any) -> Any:
    if given in NAMED_ACTIVATIONS:
        return lambda x: build(given.title(), [x])
    return None if given == "linear" else given


def add_dilation_constant(moves: tuple) -> None:
    """Nothing uses it, but TensorFlow builds it, and the seeds of later ops count it."""
    native.convert(moves[3], None, "dilation_rate")


class Affine(Layer):
    """A layer with a kernel, a bias and an activation."""

    _has_channels_first = False

    def __init__(self, width: int, activation: Any = None, use_bias: bool = True, kernel_initializer: Any = None,
                 bias_initializer: Any = Zeros, kernel_regularizer: Any = None, bias_regularizer: Any = None,
                 activity_regularizer: Any = None, kernel_constraint: Any = None, bias_constraint: Any = None,
                 trainable: bool = True, name: Name = None, **kwargs: Any) -> None:
        super().__init__(trainable, name, activity_regularizer=activity_regularizer, **kwargs)
        self._width, self.activation, self.use_bias = int(width), activation_of(activation), use_bias
        self._kernel_options = {"initializer": kernel_initializer, "regularizer": kernel_regularizer,
                                "constraint": kernel_constraint}
        self._bias_options = {"initializer": bias_initializer, "regularizer": bias_regularizer,
                              "constraint": bias_constraint}

    def _build_kernels(self, depth: int) -> None:
        raise NotImplementedError

    def _apply_kernels(self, inputs: Tensor) -> Tensor:
        raise NotImplementedError

    def build(self, input_shape: Any) -> None:
        self._build_kernels(last_size(input_shape.with_rank_at_least(2), 1 if self._has_channels_first else -1))
        self.bias = self.add_weight("bias", [self._width], **self._bias_options) if self.use_bias else None

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        outputs = self._apply_kernels(native.convert(inputs, None, None))
        if self.use_bias:
            outputs = native.bias_add(outputs, self.bias, self._has_channels_first, None)
        return self.activation(outputs) if self.activation else outputs


@export("layers.")
class Dense(Affine):
    def __init__(self, units: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(units, *args, **kwargs)
        self.units = self._width

    def _build_kernels(self, depth: int) -> None:
        self.kernel = self.add_weight("kernel", [depth, self.units], **self._kernel_options)

    def _apply_kernels(self, inputs: Tensor) -> Tensor:
        return native.dense_product(inputs, self.kernel)


@export("layers.")
class Conv2D(Affine):
    _rank = 2

    def __init__(self, filters: int, kernel_size: Any, strides: Any = 1, padding: str = "valid",
                 data_format: str = LAST, dilation_rate: Any = 1, *args: Any, **kwargs: Any) -> None:
        super().__init__(filters, *args, **kwargs)
        self.filters, self.kernel_size = self._width, per_axis(kernel_size, self._rank)
        self._sliding = sliding(per_axis(strides, self._rank), padding.upper(), data_format,
                                per_axis(dilation_rate, self._rank))
        self._has_channels_first = self._sliding[2]

    def _build_kernels(self, depth: int) -> None:
        self.kernel = self.add_weight("kernel", [*self.kernel_size, depth, self.filters], **self._kernel_options)

    def build(self, input_shape: Any) -> None:
        super().build(input_shape)
        if type(self)._apply_kernels is Conv2D._apply_kernels:
            add_dilation_constant(self._sliding)

    def _apply_kernels(self, inputs: Tensor) -> Tensor:
        return native.convolution_layer(inputs, self.kernel, self._sliding)


@export("layers.")
class Conv1D(Conv2D):
    _rank = 1


@export("layers.")
class Conv2DTranspose(Conv2D):
    def __init__(self, filters: int, kernel_size: Any, strides: Any = 1, padding: str = "valid",
                 data_format: str = LAST, *args: Any, **kwargs: Any) -> None:
        super().__init__(filters, kernel_size, strides, padding, data_format, 1, *args, **kwargs)

    def _build_kernels(self, depth: int) -> None:
        self.kernel = self.add_weight("kernel", [*self.kernel_size, self.filters, depth], **self._kernel_options)

    def _apply_kernels(self, inputs: Tensor) -> Tensor:
        return native.transposed_convolution_layer(inputs, self.kernel, self._sliding)


@export("layers.")
class SeparableConv2D(Conv2D):
    def __init__(self, filters: int, kernel_size: Any, strides: Any = 1, padding: str = "valid",
                 data_format: str = LAST, dilation_rate: Any = 1, depth_multiplier: int = 1, *args: Any,
                 **kwargs: Any) -> None:
        self._part_options = {part: {key: kwargs.pop(f"{part}_{key}", None)
                                     for key in ("initializer", "regularizer", "constraint")}
                              for part in ("depthwise", "pointwise")}
        super().__init__(filters, kernel_size, strides, padding, data_format, dilation_rate, *args, **kwargs)
        self.depth_multiplier = depth_multiplier

    def _build_kernels(self, depth: int) -> None:
        shapes = [*self.kernel_size, depth, self.depth_multiplier], [1, 1, depth * self.depth_multiplier, self.filters]
        self.depthwise_kernel, self.pointwise_kernel = (
            self.add_weight(part + "_kernel", shape, **options)
            for shape, (part, options) in zip(shapes, self._part_options.items()))

    def _apply_kernels(self, inputs: Tensor) -> Tensor:
        return native.separable_conv2d(inputs, self.depthwise_kernel, self.pointwise_kernel, self._sliding, None)


@export("layers.")
class MaxPooling2D(Layer):
    _rank, _op_type = 2, "MaxPool"

    def __init__(self, pool_size: Any, strides: Any, padding: str = "valid", data_format: str = LAST,
                 name: Name = None) -> None:
        super().__init__(name=name)
        self._window = per_axis(pool_size, self._rank)
        self._sliding = sliding(per_axis(strides, self._rank), padding.upper(), data_format)

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        pool = native.pool2d if self._rank == 2 else native.pool1d
        return pool(self._op_type, inputs, self._window, self._sliding, None)


@export("layers.")
class AveragePooling2D(MaxPooling2D):
    _op_type = "AvgPool"


@export("layers.")
class MaxPooling1D(MaxPooling2D):
    _rank = 1


@export("layers.")
class AveragePooling1D(AveragePooling2D):
    _rank = 1


@export("layers.")
class Flatten(Layer):
    def __init__(self, data_format: str = LAST, name: Name = None) -> None:
        super().__init__(name=name)
        self._has_channels_first = data_format != LAST

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        return native.flatten(inputs, self._has_channels_first)


@export("layers.")
class Dropout(Layer):
    def __init__(self, rate: Value = 0.5, noise_shape: Any = None, seed: Optional[int] = None,
                 name: Name = None) -> None:
        super().__init__(name=name)
        self.rate, self.noise_shape, self.seed = rate, noise_shape, seed

    def call(self, inputs: Any, training: Value = False) -> Tensor:  # type: ignore[override]
        return native.dropout_layer(inputs, self.rate, training, noise_sizes(self.noise_shape), self.seed)


@export("layers. layers.BatchNorm")
class BatchNormalization(Layer):
    def __init__(self, axis: Any = -1, momentum: Value = 0.99, epsilon: float = 1e-3, center: bool = True,
                 scale: bool = True, beta_initializer: Any = Zeros, gamma_initializer: Any = Ones,
                 moving_mean_initializer: Any = Zeros, moving_variance_initializer: Any = Ones,
                 beta_regularizer: Any = None, gamma_regularizer: Any = None, renorm: bool = False,
                 fused: Optional[bool] = None, **kwargs: Any) -> None:
        if renorm:
            raise unsupported("batch renormalisation")
        super().__init__(**kwargs)
        self.axis, self.momentum, self.epsilon, self.fused = nest.as_list(axis), momentum, epsilon, fused
        self._gamma_options = scale and {"initializer": gamma_initializer, "regularizer": gamma_regularizer}
        self._beta_options = center and {"initializer": beta_initializer, "regularizer": beta_regularizer}
        self._moving_initializers = moving_mean_initializer, moving_variance_initializer

    def build(self, input_shape: Any) -> None:
        rank = len(input_shape)
        self.axis = [axis % rank for axis in self.axis]
        self.fused = self.fused is not False and rank == 4 and self.axis in ([1], [3])
        shape = [last_size(input_shape, axis) if axis in self.axis else 1
                 for axis in (self.axis if len(self.axis) == 1 else range(rank))]

        def parameter(name: str, options: Any, stand_in: float) -> Any:
            if options:
                return self.add_weight(name, shape, **options)
            return native.constant(stand_in, self.dtype, shape, False, None) if self.fused else None

        self.gamma = parameter("gamma", self._gamma_options, 1.0)
        self.beta = parameter("beta", self._beta_options, 0.0)
        self.moving_mean, self.moving_variance = (
            self.add_weight(name, shape, initializer=initializer, trainable=False)
            for name, initializer in zip(("moving_mean", "moving_variance"), self._moving_initializers))

    def call(self, inputs: Any, training: Value = False) -> Tensor:  # type: ignore[override]
        outputs, *updates = native.batch_norm_layer(
            (self.gamma, self.beta, self.moving_mean, self.moving_variance, self.momentum, self.epsilon, self.axis,
             self.fused), inputs, training)
        self.add_update(updates)
        return outputs


for _name, _class in {
    "average_pooling1d": AveragePooling1D, "average_pooling2d": AveragePooling2D, "conv1d": Conv1D,
    "batch_normalization": BatchNormalization, "conv2d": Conv2D, "conv2d_transpose": Conv2DTranspose,
    "dense": Dense, "max_pooling1d": MaxPooling1D, "max_pooling2d": MaxPooling2D,
    "separable_conv2d": SeparableConv2D,
}.items():
    add_function("layers." + _name, _class)


@export("layers.")
def flatten(inputs: Value, name: Name = None, data_format: str = LAST) -> Tensor:
    return Flatten(data_format, name)(inputs)


@export("layers.")
def dropout(inputs: Value, rate: Value = 0.5, noise_shape: Any = None, seed: Optional[int] = None,
            training: Value = False, name: Name = None) -> Tensor:
    return Dropout(rate, noise_shape, seed, name)(inputs, training=training)
