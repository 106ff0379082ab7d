"""The dense, dropout and flattening layers of `tf.layers`."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import arrays, dtypes, linalg, math_ops, nn
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.initializers import Zeros
from tensorflow._api.layer_arguments import (FIRST, LAST, InputSpec, activation_of, constraint_of, data_format_of,
                                             initializer_of, known_size, regularizer_of)
from tensorflow._api.layer_base import Layer, Phase, add_function
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor, convert_to_tensor

ZEROS = Zeros()


class WeightedLayer(Layer):
    """A layer that keeps the options of each variable as attributes, such as `bias_initializer`."""

    def _set_options(self, part: str, initializer: Any, regularizer: Any = None, constraint: Any = None) -> None:
        vars(self).update({part + "_initializer": initializer_of(initializer),
                           part + "_regularizer": regularizer_of(regularizer),
                           part + "_constraint": constraint_of(constraint)})

    def _add_part(self, part: str, shape: Any, name: Name = None, **options: Any) -> Any:
        for option in "initializer", "regularizer", "constraint":
            options[option] = getattr(self, f"{part}_{option}")
        return self.add_weight(name or part, shape, **options)


@export("layers.")
class Dense(WeightedLayer):
    def __init__(self, units: int, activation: Any = None, use_bias: bool = True, kernel_initializer: Any = None,
                 bias_initializer: Any = ZEROS, kernel_regularizer: Any = None, bias_regularizer: Any = None,
                 activity_regularizer: Any = None, kernel_constraint: Any = None, bias_constraint: Any = None,
                 trainable: bool = True, name: Name = None, **kwargs: Any) -> None:
        if "input_dim" in kwargs and "input_shape" not in kwargs:
            kwargs["input_shape"] = [kwargs.pop("input_dim")]
        super().__init__(trainable, name, activity_regularizer=regularizer_of(activity_regularizer), **kwargs)
        self.units, self.activation, self.use_bias = int(units), activation_of(activation), use_bias
        self._set_options("kernel", kernel_initializer, kernel_regularizer, kernel_constraint)
        self._set_options("bias", bias_initializer, bias_regularizer, bias_constraint)
        self.input_spec = InputSpec(min_ndim=2)

    def build(self, input_shape: Any) -> None:
        dtype = dtypes.as_dtype(self.dtype or dtypes.float32)
        if not dtype.is_floating and not dtype.is_complex:
            raise TypeError(f"A dense layer needs floating-point numbers, not {dtype.name}. Use tf.cast.")
        depth = known_size(TensorShape(input_shape))
        self.input_spec = InputSpec(min_ndim=2, axes={-1: depth})
        self.kernel = self._add_part("kernel", [depth, self.units])
        self.bias = self._add_part("bias", [self.units]) if self.use_bias else None
        self.built = True

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        inputs = convert_to_tensor(inputs)
        if inputs.shape.rank > 2:
            outputs = linalg.tensordot(inputs, self.kernel, [[inputs.shape.rank - 1], [0]])
            outputs.set_shape(inputs.shape[:-1].concatenate(self.units))
        else:
            outputs = build("MatMul", [math_ops.cast(inputs, self.dtype), self.kernel])
        if self.use_bias:
            outputs = nn.bias_add(outputs, self.bias)
        return outputs if self.activation is None else self.activation(outputs)

    def compute_output_shape(self, input_shape: Any) -> TensorShape:
        shape = TensorShape(input_shape).with_rank_at_least(2)
        known_size(shape)
        return shape[:-1].concatenate(self.units)


@export("layers.")
class Flatten(Layer):
    def __init__(self, data_format: Name = None, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.data_format, self.input_spec = data_format_of(data_format), InputSpec(min_ndim=1)

    def call(self, inputs: Any) -> Tensor:  # type: ignore[override]
        if self.data_format == FIRST and inputs.shape.rank > 1:
            inputs = arrays.transpose(inputs, [0, *range(2, inputs.shape.rank), 1])
        outputs = arrays.reshape(inputs, (inputs.shape[0].value or arrays.shape(inputs)[0], -1))
        outputs.set_shape(self.compute_output_shape(inputs.shape))
        return outputs

    def compute_output_shape(self, input_shape: Any) -> TensorShape:
        shape = TensorShape(input_shape)
        return TensorShape([shape.as_list()[0], shape[1:].num_elements() or None])


@export("layers.")
class Dropout(Layer):
    def __init__(self, rate: Value = 0.5, noise_shape: Any = None, seed: Optional[int] = None, name: Name = None,
                 **kwargs: Any) -> None:
        super().__init__(name=name, **kwargs)
        self.rate, self.noise_shape, self.seed = rate, noise_shape, seed

    def call(self, inputs: Any, training: Value = False) -> Tensor:  # type: ignore[override]
        phase = Phase.of_layer(training)
        result = phase.choose(lambda: nn.dropout(inputs, noise_shape=self.noise_shape, seed=self.seed, rate=self.rate),
                              lambda: arrays.identity(inputs))
        if native.is_checking() and not phase.known and (isinstance(self.rate, Tensor) or self.rate):
            flag: Any = phase.flag_tensor() if phase.known is None else None
            native.check_dropout(native.NewDropout(result=result, control=flag, is_on=False))
        return result

    def compute_output_shape(self, input_shape: Any) -> Any:
        return input_shape


add_function("dense", Dense, "reuse")
add_function("dropout", Dropout, "training name")


@export("layers.")
def flatten(inputs: Value, name: Name = None, data_format: str = LAST) -> Tensor:
    return Flatten(data_format, name=name).apply(inputs)
