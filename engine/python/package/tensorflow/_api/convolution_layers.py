"""The convolution and pooling layers of `tf.layers`."""
import inspect
from typing import Any, Optional

from tensorflow._api import arrays, convolution, nn, volumes
from tensorflow._api.exports import SYMBOLS, Name, export, refusing
from tensorflow._api.layer_arguments import (FIRST, LAST, InputSpec, activation_of, data_format_of, known_size,
                                             padding_of, per_axis, regularizer_of)
from tensorflow._api.layer_base import Layer, add_function
from tensorflow._api.layers import ZEROS, WeightedLayer
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor

TO_CHANNELS_LAST, TO_CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)


def _for_volumes(layer_class: Any) -> inspect.Signature:
    """The parameters of a layer for images, with a default for three axes wherever that has one for two."""
    return inspect.Signature([parameter.replace(default=(1, 1, 1)) if parameter.default == (1, 1) else parameter
                              for parameter in inspect.signature(layer_class.__init__).parameters.values()])


class SlidingLayer(Layer):
    """A layer that moves a window over `rank` axes."""

    rank = 2

    def _set_movement(self, strides: Any, padding: Any, data_format: Name) -> None:
        self.strides, self.padding = per_axis(strides, self.rank, "strides"), padding_of(padding)
        self.data_format, self.input_spec = data_format_of(data_format), InputSpec(self.rank + 2)

    @property
    def _op_format(self) -> str:
        return ("NC{}" if self.data_format == FIRST else "N{}C").format("DHW"[-self.rank:])

    def _joined(self, batch: Any, spatial: Any, channels: Any) -> list[Any]:
        return [batch, channels, *spatial] if self.data_format == FIRST else [batch, *spatial, channels]

    def _parted(self, shape: Any) -> tuple[Any, list[Any], Any]:
        batch, *sizes = TensorShape(shape).as_list()
        channels = sizes.pop(0 if self.data_format == FIRST else -1)
        return batch, sizes, channels

    def _shape_after(self, input_shape: Any, spans: Any, filters: Optional[int] = None) -> TensorShape:
        batch, sizes, channels = self._parted(input_shape)
        counts = [None if size is None else (size - (span if self.padding == "valid" else 1)) // stride + 1
                  for size, span, stride in zip(sizes, spans, self.strides)]
        return TensorShape(self._joined(batch, counts, channels if filters is None else filters))


class Convolving(SlidingLayer, WeightedLayer):
    """What all convolution layers share. Its subclasses make the kernels."""

    def _set_filters(self, filters: int, kernel_size: Any, dilation_rate: Any, activation: Any, use_bias: bool) -> None:
        if self.padding == "causal" and self.rank != 1:
            raise ValueError("Only a convolution along one axis can have causal padding.")
        self.filters, self.activation, self.use_bias = filters, activation_of(activation), use_bias
        self.kernel_size = per_axis(kernel_size, self.rank, "kernel_size")
        self.dilation_rate = per_axis(dilation_rate, self.rank, "dilation_rate")

    def _build_kernels(self, depth: int) -> None:
        self.kernel = self._add_part("kernel", [*self.kernel_size, depth, self.filters])

    def build(self, input_shape: Any) -> None:
        axis = 1 if self.data_format == FIRST else -1
        depth = known_size(TensorShape(input_shape).with_rank(self.rank + 2), axis)
        self.input_spec = InputSpec(self.rank + 2, axes={axis: depth})
        self._build_kernels(depth)
        self.bias = self._add_part("bias", [self.filters]) if self.use_bias else None
        self.built = True

    def _finish(self, outputs: Any) -> Tensor:
        if self.use_bias and self._op_format == "NCW":
            outputs += arrays.reshape(self.bias, (1, self.filters, 1))
        elif self.use_bias:
            outputs = nn.bias_add(outputs, self.bias, "NCHW" if self.data_format == FIRST else "NHWC")
        return outputs if self.activation is None else self.activation(outputs)

    def compute_output_shape(self, input_shape: Any) -> TensorShape:
        spans = [(size - 1) * rate + 1 for size, rate in zip(self.kernel_size, self.dilation_rate)]
        return self._shape_after(input_shape, spans, self.filters)


@export("layers.")
class Conv2D(Convolving):
    def __init__(self, filters: int, kernel_size: Any, strides: Any = (1, 1), padding: Any = "valid",
                 data_format: Name = LAST, dilation_rate: Any = (1, 1), activation: Any = None, use_bias: bool = True,
                 kernel_initializer: Any = None, bias_initializer: Any = ZEROS, kernel_regularizer: Any = None,
                 bias_regularizer: Any = None, activity_regularizer: Any = None, kernel_constraint: Any = None,
                 bias_constraint: Any = None, trainable: bool = True, name: Name = None, **kwargs: Any) -> None:
        super().__init__(trainable, name, activity_regularizer=regularizer_of(activity_regularizer), **kwargs)
        self._set_movement(strides, padding, data_format)
        self._set_filters(filters, kernel_size, dilation_rate, activation, use_bias)
        self._set_options("kernel", kernel_initializer, kernel_regularizer, kernel_constraint)
        self._set_options("bias", bias_initializer, bias_regularizer, bias_constraint)

    def build(self, input_shape: Any) -> None:
        super().build(input_shape)
        padding = "SAME" if self.padding == "same" else "VALID"
        self._convolution_op = convolution.Convolution(TensorShape(input_shape), self.kernel.shape, padding,
                                                       self.strides, self.dilation_rate, data_format=self._op_format)

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        if self.padding == "causal":
            history = self.dilation_rate[0] * (self.kernel_size[0] - 1)
            inputs = arrays.pad(inputs, self._joined([0, 0], [[history, 0]], [0, 0]))
        return self._finish(self._convolution_op(inputs, self.kernel))


@export("layers.")
class Conv1D(Conv2D):
    rank = 1

    def __init__(self, filters: int, kernel_size: Any, strides: Any = 1, padding: Any = "valid",
                 data_format: Name = LAST, dilation_rate: Any = 1, activation: Any = None, use_bias: bool = True,
                 kernel_initializer: Any = None, bias_initializer: Any = ZEROS, kernel_regularizer: Any = None,
                 bias_regularizer: Any = None, activity_regularizer: Any = None, kernel_constraint: Any = None,
                 bias_constraint: Any = None, trainable: bool = True, name: Name = None, **kwargs: Any) -> None:
        super().__init__(filters, kernel_size, strides, padding, data_format, dilation_rate, activation, use_bias,
                         kernel_initializer, bias_initializer, kernel_regularizer, bias_regularizer,
                         activity_regularizer, kernel_constraint, bias_constraint, trainable, name, **kwargs)


@export("layers.")
class Conv3D(Conv2D):
    rank = 3

    def __init__(self, filters: int, kernel_size: Any, strides: Any = (1, 1, 1), padding: Any = "valid",
                 data_format: Name = LAST, dilation_rate: Any = (1, 1, 1), *args: Any, **kwargs: Any) -> None:
        super().__init__(filters, kernel_size, strides, padding, data_format, dilation_rate, *args, **kwargs)

    vars(__init__)["__signature__"] = _for_volumes(Conv2D)


@export("layers.")
class Conv2DTranspose(Conv2D):
    @refusing("output_padding", "dilation_rate")
    def __init__(self, filters: int, kernel_size: Any, strides: Any = (1, 1), padding: str = "valid",
                 data_format: Name = LAST, activation: Any = None, use_bias: bool = True,
                 kernel_initializer: Any = None, bias_initializer: Any = ZEROS, kernel_regularizer: Any = None,
                 bias_regularizer: Any = None, activity_regularizer: Any = None, kernel_constraint: Any = None,
                 bias_constraint: Any = None, trainable: bool = True, name: Name = None, *, output_padding: Any = None,
                 dilation_rate: Any = (1, 1), **kwargs: Any) -> None:
        super().__init__(filters, kernel_size, strides, padding, data_format, 1, activation, use_bias,
                         kernel_initializer, bias_initializer, kernel_regularizer, bias_regularizer,
                         activity_regularizer, kernel_constraint, bias_constraint, trainable, name, **kwargs)

    def _build_kernels(self, depth: int) -> None:
        self.kernel = self._add_part("kernel", [*self.kernel_size, self.filters, depth])

    build = Convolving.build

    def _enlarged(self, sizes: list[Any]) -> list[Any]:
        def enlarge(size: Any, span: int, stride: int) -> Any:
            return size * stride + max(span - stride, 0) if self.padding == "valid" else size * stride

        return [None if size is None else enlarge(size, *window)
                for size, *window in zip(sizes, self.kernel_size, self.strides)]

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        is_turned = self.data_format == FIRST  # The op itself runs with the channels last.
        shape = arrays.shape(inputs)
        batch, *sizes = (shape[axis] for axis in ((0, 2, 3) if is_turned else (0, 1, 2)))
        shape = arrays.stack(self._joined(batch, self._enlarged(sizes), self.filters))
        images = inputs
        if is_turned:
            images = arrays.transpose(inputs, TO_CHANNELS_LAST)
            shape = arrays.stack([shape[axis] for axis in TO_CHANNELS_LAST])
        else:
            shape[0]  # Nothing uses this slice, but TensorFlow builds it, and the seeds of later ops count it.
        outputs = convolution.conv2d_transpose(images, self.kernel, shape, (1, *self.strides, 1), self.padding.upper())
        if is_turned:
            outputs = arrays.transpose(outputs, TO_CHANNELS_FIRST)
        outputs.set_shape(self.compute_output_shape(inputs.shape))
        return self._finish(outputs)

    def compute_output_shape(self, input_shape: Any) -> TensorShape:
        batch, sizes, _ = self._parted(input_shape)
        return TensorShape(self._joined(batch, self._enlarged(sizes), self.filters))


@export("layers.")
class Conv3DTranspose(Conv2DTranspose):
    rank = 3

    def __init__(self, filters: int, kernel_size: Any, strides: Any = (1, 1, 1), *args: Any, **kwargs: Any) -> None:
        super().__init__(filters, kernel_size, strides, *args, **kwargs)

    vars(__init__)["__signature__"] = _for_volumes(Conv2DTranspose)

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        shape = arrays.shape(inputs)
        batch, *sizes = (shape[axis] for axis in ((0, 2, 3, 4) if self.data_format == FIRST else (0, 1, 2, 3)))
        outputs = volumes.conv3d_transpose(
            inputs, self.kernel, arrays.stack(self._joined(batch, self._enlarged(sizes), self.filters)), self.strides,
            self.padding.upper(), self._op_format)
        outputs.set_shape(self.compute_output_shape(inputs.shape))
        return self._finish(outputs)


@export("layers.")
class SeparableConv2D(Convolving):
    def __init__(self, filters: int, kernel_size: Any, strides: Any = (1, 1), padding: str = "valid",
                 data_format: Name = LAST, dilation_rate: Any = (1, 1), depth_multiplier: int = 1,
                 activation: Any = None, use_bias: bool = True, depthwise_initializer: Any = None,
                 pointwise_initializer: Any = None, bias_initializer: Any = ZEROS, depthwise_regularizer: Any = None,
                 pointwise_regularizer: Any = None, bias_regularizer: Any = None, activity_regularizer: Any = None,
                 depthwise_constraint: Any = None, pointwise_constraint: Any = None, bias_constraint: Any = None,
                 trainable: bool = True, name: Name = None, **kwargs: Any) -> None:
        super().__init__(trainable, name, activity_regularizer=regularizer_of(activity_regularizer), **kwargs)
        self.depth_multiplier = depth_multiplier
        self._set_movement(strides, padding, data_format)
        self._set_filters(filters, kernel_size, dilation_rate, activation, use_bias)
        self._set_options("depthwise", depthwise_initializer, depthwise_regularizer, depthwise_constraint)
        self._set_options("pointwise", pointwise_initializer, pointwise_regularizer, pointwise_constraint)
        self._set_options("bias", bias_initializer, bias_regularizer, bias_constraint)

    def _build_kernels(self, depth: int) -> None:
        self.depthwise_kernel = self._add_part("depthwise", [*self.kernel_size, depth, self.depth_multiplier],
                                               "depthwise_kernel")
        self.pointwise_kernel = self._add_part("pointwise", [1, 1, depth * self.depth_multiplier, self.filters],
                                               "pointwise_kernel")

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        return self._finish(convolution.separable_conv2d(
            inputs, self.depthwise_kernel, self.pointwise_kernel, self._joined(1, self.strides, 1),
            self.padding.upper(), self.dilation_rate, data_format=self._op_format))


class Pooling(SlidingLayer):
    _function_name: str

    def __init__(self, pool_size: Any, strides: Any, padding: str = "valid", data_format: Name = LAST,
                 name: Name = None, **kwargs: Any) -> None:
        super().__init__(name=name, **kwargs)
        self.pool_size = per_axis(pool_size, self.rank, "pool_size")
        self._set_movement(strides, padding, data_format)

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        pool, padding = SYMBOLS[self._function_name], self.padding.upper()
        if self.rank > 1:
            return pool(inputs, self._joined(1, self.pool_size, 1), self._joined(1, self.strides, 1), padding,
                        self._op_format)
        is_turned = self.data_format == FIRST
        images = arrays.expand_dims(inputs, 2 + is_turned)
        if is_turned:
            images = arrays.transpose(images, TO_CHANNELS_LAST)
        images = pool(images, (1, *self.pool_size, 1, 1), (1, *self.strides, 1, 1), padding)
        return arrays.squeeze(arrays.transpose(images, TO_CHANNELS_FIRST) if is_turned else images, 2 + is_turned)

    def compute_output_shape(self, input_shape: Any) -> TensorShape:
        return self._shape_after(input_shape, self.pool_size)


@export("layers.")
class MaxPooling2D(Pooling):
    _function_name = "nn.max_pool"


@export("layers.")
class AveragePooling2D(Pooling):
    _function_name = "nn.avg_pool"


@export("layers.")
class MaxPooling1D(Pooling):
    rank, _function_name = 1, "nn.max_pool"


@export("layers.")
class AveragePooling1D(Pooling):
    rank, _function_name = 1, "nn.avg_pool"


@export("layers.")
class MaxPooling3D(Pooling):
    rank, _function_name = 3, "nn.max_pool3d"


@export("layers.")
class AveragePooling3D(Pooling):
    rank, _function_name = 3, "nn.avg_pool3d"


add_function("conv3d", Conv3D, "reuse")
add_function("conv3d_transpose", Conv3DTranspose, "reuse")
add_function("average_pooling3d", AveragePooling3D)
add_function("max_pooling3d", MaxPooling3D)
add_function("conv1d", Conv1D, "reuse")
add_function("conv2d", Conv2D, "reuse")
add_function("conv2d_transpose", Conv2DTranspose, "reuse")
add_function("separable_conv2d", SeparableConv2D, "reuse")
add_function("average_pooling1d", AveragePooling1D)
add_function("average_pooling2d", AveragePooling2D)
add_function("max_pooling1d", MaxPooling1D)
add_function("max_pooling2d", MaxPooling2D)
