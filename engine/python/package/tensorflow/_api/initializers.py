"""What gives a new variable its first value."""
import inspect
import math
from typing import Any, Optional

import numpy as np

from tensorflow._api import arrays, dtypes, linalg, random_ops
from tensorflow._api.exports import Value, export
from tensorflow._api.op_table import build

Seed = Optional[int]

# The standard deviation of the standard bell curve once it is cut off at 2.
TRUNCATED_DEVIATION = 0.87962566103423978
# How much of the fan-out, as against the fan-in, each mode takes.
SHARE_OF_FAN_OUT = {"fan_in": 0.0, "fan_out": 1.0, "fan_avg": 0.5}


@export("initializers.")
class Initializer:
    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        raise NotImplementedError("A subclass of Initializer must define __call__.")

    def get_config(self) -> dict[str, Any]:
        return {}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Any:
        return cls(**config)


class BuiltInInitializer(Initializer):
    """It keeps each argument as an attribute, which a program may change between calls."""

    dtype: dtypes.DType

    def get_config(self) -> dict[str, Any]:
        own_class = next(base for base in type(self).__mro__ if base.__module__ == __name__)
        names = [name for name in inspect.signature(own_class).parameters if hasattr(self, name)]
        return {**{name: getattr(self, name) for name in names}, "dtype": self.dtype.name}


def _floating(dtype: Any, error: type[Exception] = ValueError) -> dtypes.DType:
    if not dtypes.as_dtype(dtype).is_floating:
        raise error(f"This initializer makes floating-point values, not {dtypes.as_dtype(dtype).name}.")
    return dtypes.as_dtype(dtype)


def _whole_shape(shape: Any, partition_info: Any) -> list[int]:
    return [int(size) for size in (shape if partition_info is None else partition_info.full_shape)]


def _fan(sizes: list[int], mode: str) -> float:
    """The last two axes are a layer's inputs and outputs; any before them are its window."""
    *window, inputs, outputs = sizes if len(sizes) > 1 else 2 * (sizes or [1])
    share = SHARE_OF_FAN_OUT[mode]
    return math.prod(window) * (inputs * (1 - share) + outputs * share)


@export("zeros_initializer initializers.zeros")
class Zeros(BuiltInInitializer):
    def __init__(self, dtype: Any = dtypes.float32) -> None:
        self.dtype = dtypes.as_dtype(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        return arrays.zeros(shape, dtype or self.dtype)


@export("ones_initializer initializers.ones")
class Ones(BuiltInInitializer):
    def __init__(self, dtype: Any = dtypes.float32) -> None:
        self.dtype = dtypes.as_dtype(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        return arrays.ones(shape, dtype or self.dtype)


@export("constant_initializer initializers.constant")
class Constant(BuiltInInitializer):
    def __init__(self, value: Value = 0, dtype: Any = dtypes.float32, verify_shape: bool = False) -> None:
        if not np.isscalar(value) and not isinstance(value, (list, tuple, np.ndarray)):
            raise TypeError(f"constant_initializer takes a number, a list or an array, not {value!r}.")
        self.value, self.dtype, self._verify_shape = value, dtypes.as_dtype(dtype), verify_shape

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None,
                 verify_shape: Optional[bool] = None) -> Any:
        return arrays.constant(self.value, dtype or self.dtype, shape,
                               verify_shape=self._verify_shape if verify_shape is None else verify_shape)


@export("initializers.identity")
class Identity(BuiltInInitializer):
    def __init__(self, gain: Value = 1.0, dtype: Any = dtypes.float32) -> None:
        self.gain, self.dtype = gain, _floating(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        sizes = _whole_shape(shape, partition_info)
        if len(sizes) != 2:
            raise ValueError(f"The identity initializer makes matrices, not shape {sizes}.")
        matrix = linalg.eye(sizes[0], sizes[1], dtype=dtype or self.dtype)
        if partition_info is not None:
            matrix = build("Slice", [matrix, partition_info.var_offset, shape])
        return self.gain * matrix


@export("random_uniform_initializer initializers.random_uniform")
class RandomUniform(BuiltInInitializer):
    def __init__(self, minval: Value = 0, maxval: Value = None, seed: Seed = None,
                 dtype: Any = dtypes.float32) -> None:
        self.minval, self.maxval, self.seed, self.dtype = minval, maxval, seed, dtypes.as_dtype(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        return random_ops.random_uniform(shape, self.minval, self.maxval, dtype or self.dtype, self.seed)


class BellCurve(BuiltInInitializer):
    def __init__(self, mean: Value = 0.0, stddev: Value = 1.0, seed: Seed = None,
                 dtype: Any = dtypes.float32) -> None:
        self.mean, self.stddev, self.seed, self.dtype = mean, stddev, seed, _floating(dtype)


@export("random_normal_initializer initializers.random_normal")
class RandomNormal(BellCurve):
    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        return random_ops.random_normal(shape, self.mean, self.stddev, dtype or self.dtype, self.seed)


@export("truncated_normal_initializer initializers.truncated_normal")
class TruncatedNormal(BellCurve):
    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        return random_ops.truncated_normal(shape, self.mean, self.stddev, dtype or self.dtype, self.seed)


@export("orthogonal_initializer initializers.orthogonal")
class Orthogonal(BuiltInInitializer):
    def __init__(self, gain: Value = 1.0, seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        self.gain, self.seed, self.dtype = gain, seed, _floating(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        *rows, columns = _whole_shape(shape, None) or [0]
        if not rows:
            raise ValueError(f"An orthogonal matrix needs two axes, not shape {shape}.")
        tall = sorted([math.prod(rows), columns], reverse=True)
        q, r = build("Qr", [random_ops.random_normal(tall, dtype=dtype or self.dtype, seed=self.seed)])
        # Without the signs of R, some orthogonal matrices would be likelier than others.
        q *= build("Sign", [build("DiagPart", [r])])
        return self.gain * arrays.reshape(q if tall[1] == columns else linalg.matrix_transpose(q), shape)


@export("uniform_unit_scaling_initializer initializers.uniform_unit_scaling")
class UniformUnitScaling(BuiltInInitializer):
    def __init__(self, factor: float = 1.0, seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        self.factor, self.seed, self.dtype = factor, seed, _floating(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        limit = math.sqrt(3 / max(1, math.prod(_whole_shape(shape, partition_info)[:-1]))) * self.factor
        return random_ops.random_uniform(shape, -limit, limit, dtype or self.dtype, self.seed)


@export("variance_scaling_initializer initializers.variance_scaling")
class VarianceScaling(BuiltInInitializer):
    def __init__(self, scale: float = 1.0, mode: str = "fan_in", distribution: str = "truncated_normal",
                 seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        if scale <= 0:
            raise ValueError(f"The scale must be positive, not {scale}.")
        if mode not in SHARE_OF_FAN_OUT:
            raise ValueError(f"The mode must be fan_in, fan_out or fan_avg, not {mode!r}.")
        if distribution.lower() not in ("uniform", "normal", "truncated_normal", "untruncated_normal"):
            raise ValueError("The distribution must be uniform, truncated_normal or untruncated_normal, not "
                             f"{distribution!r}.")
        self.scale, self.mode, self.distribution = scale, mode, distribution.lower()
        self.seed, self.dtype = seed, _floating(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        variance = self.scale / max(1.0, _fan(_whole_shape(shape, partition_info), self.mode))
        dtype = dtype or self.dtype
        if self.distribution == "uniform":
            return _uniform_with(variance, shape, dtype, self.seed)
        if self.distribution == "untruncated_normal":
            return random_ops.random_normal(shape, 0.0, math.sqrt(variance), dtype, self.seed)
        return random_ops.truncated_normal(shape, 0.0, math.sqrt(variance) / TRUNCATED_DEVIATION, dtype, self.seed)


def _uniform_with(variance: float, shape: Any, dtype: Any, seed: Seed) -> Any:
    limit = math.sqrt(3 * variance)
    return random_ops.random_uniform(shape, -limit, limit, dtype, seed)


@export("glorot_uniform_initializer initializers.glorot_uniform")
class GlorotUniform(VarianceScaling):
    def __init__(self, seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        super().__init__(1.0, "fan_avg", "uniform", seed, dtype)


@export("glorot_normal_initializer initializers.glorot_normal")
class GlorotNormal(VarianceScaling):
    def __init__(self, seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        super().__init__(1.0, "fan_avg", "truncated_normal", seed, dtype)


def _add_fan_in_scaling(name: str, scale: float, distribution: str) -> None:
    def make(seed: Seed = None) -> VarianceScaling:
        return VarianceScaling(scale, "fan_in", distribution, seed)

    export("initializers." + name)(make)


_add_fan_in_scaling("he_uniform", 2.0, "uniform")
_add_fan_in_scaling("he_normal", 2.0, "truncated_normal")
_add_fan_in_scaling("lecun_uniform", 1.0, "uniform")
_add_fan_in_scaling("lecun_normal", 1.0, "truncated_normal")


class ContribVarianceScaling(Initializer):
    """tf.contrib's older form, which makes up for truncation by a rounder factor."""

    def __init__(self, factor: float, mode: str, is_uniform: bool, seed: Seed, dtype: Any) -> None:
        if mode not in ("FAN_IN", "FAN_OUT", "FAN_AVG"):
            raise TypeError(f"The mode must be FAN_IN, FAN_OUT or FAN_AVG, not {mode!r}.")
        self._factor, self._mode, self._is_uniform = factor, mode.lower(), is_uniform
        self._seed, self._dtype = seed, _floating(dtype, TypeError)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        dtype = _floating(dtype or self._dtype, TypeError)
        variance = self._factor / _fan(_whole_shape(shape, None), self._mode)
        if self._is_uniform:
            return _uniform_with(variance, shape, dtype, self._seed)
        return random_ops.truncated_normal(shape, 0.0, math.sqrt(1.3 * variance), dtype, self._seed)


@export("contrib.layers. contrib.slim.")
def variance_scaling_initializer(factor: float = 2.0, mode: str = "FAN_IN", uniform: bool = False,
                                 seed: Seed = None, dtype: Any = dtypes.float32) -> Initializer:
    return ContribVarianceScaling(factor, mode, uniform, seed, dtype)


@export("contrib.layers. contrib.slim. contrib.layers.xavier_initializer_conv2d contrib.slim.xavier_initializer_conv2d")
def xavier_initializer(uniform: bool = True, seed: Seed = None, dtype: Any = dtypes.float32) -> Initializer:
    return variance_scaling_initializer(1.0, "FAN_AVG", uniform, seed, dtype)
