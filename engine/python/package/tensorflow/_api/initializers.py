"""What gives a new variable its first value."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Value, export
from tensorflow._api.tensors import TensorLike

Seed = Optional[int]


@export("initializers.")
class Initializer:
    def _use(self, rule: Any, dtype: Any) -> None:
        self._rule = rule
        self.dtype = dtypes.as_dtype(dtype)

    def __call__(self, shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
        return native.call_initializer(self._rule, shape, dtype or self.dtype)


@export("zeros_initializer initializers.zeros")
class Zeros(Initializer):
    def __init__(self, dtype: Any = dtypes.float32) -> None:
        self._use(native.zeros_initializer(), dtype)


@export("ones_initializer initializers.ones")
class Ones(Initializer):
    def __init__(self, dtype: Any = dtypes.float32) -> None:
        self._use(native.ones_initializer(), dtype)


@export("constant_initializer initializers.constant")
class Constant(Initializer):
    def __init__(self, value: Value = 0, dtype: Any = dtypes.float32, verify_shape: bool = False) -> None:
        if isinstance(value, TensorLike):
            raise TypeError("constant_initializer takes numbers, lists or arrays, not a tensor.")
        self.value = value
        self._use(native.constant_initializer(value, verify_shape), dtype)


@export("initializers.identity")
class Identity(Initializer):
    def __init__(self, gain: Value = 1.0, dtype: Any = dtypes.float32) -> None:
        self._use(native.identity_initializer(gain), dtype)


@export("random_uniform_initializer initializers.random_uniform")
class RandomUniform(Initializer):
    def __init__(self, minval: Value = 0, maxval: Value = None, seed: Seed = None,
                 dtype: Any = dtypes.float32) -> None:
        self._use(native.random_uniform_initializer(minval, 1 if maxval is None else maxval, seed), dtype)


@export("random_normal_initializer initializers.random_normal")
class RandomNormal(Initializer):
    def __init__(self, mean: Value = 0.0, stddev: Value = 1.0, seed: Seed = None,
                 dtype: Any = dtypes.float32) -> None:
        self._use(native.random_normal_initializer(mean, stddev, seed), dtype)


@export("truncated_normal_initializer initializers.truncated_normal")
class TruncatedNormal(Initializer):
    def __init__(self, mean: Value = 0.0, stddev: Value = 1.0, seed: Seed = None,
                 dtype: Any = dtypes.float32) -> None:
        self._use(native.truncated_normal_initializer(mean, stddev, seed), dtype)


@export("orthogonal_initializer initializers.orthogonal")
class Orthogonal(Initializer):
    def __init__(self, gain: Value = 1.0, seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        self._use(native.orthogonal_initializer(gain, seed), dtype)


@export("uniform_unit_scaling_initializer initializers.uniform_unit_scaling")
class UniformUnitScaling(Initializer):
    def __init__(self, factor: float = 1.0, seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        self._use(native.uniform_unit_scaling_initializer(factor, seed), dtype)


@export("variance_scaling_initializer initializers.variance_scaling")
class VarianceScaling(Initializer):
    def __init__(self, scale: float = 1.0, mode: str = "fan_in", distribution: str = "truncated_normal",
                 seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        self._use(native.variance_scaling_initializer(scale, mode, distribution.lower(), seed), dtype)


def _scaling(places: str, scale: float, mode: str, distribution: str) -> None:
    def __init__(self: VarianceScaling, seed: Seed = None, dtype: Any = dtypes.float32) -> None:
        VarianceScaling.__init__(self, scale, mode, distribution, seed, dtype)

    export(places)(type(places.split(".")[-1], (VarianceScaling,), {"__init__": __init__}))


_scaling("glorot_uniform_initializer initializers.glorot_uniform", 1, "fan_avg", "uniform")
_scaling("glorot_normal_initializer initializers.glorot_normal", 1, "fan_avg", "truncated_normal")
_scaling("initializers.he_uniform", 2, "fan_in", "uniform")
_scaling("initializers.he_normal", 2, "fan_in", "truncated_normal")
_scaling("initializers.lecun_uniform", 1, "fan_in", "uniform")
_scaling("initializers.lecun_normal", 1, "fan_in", "truncated_normal")


@export("contrib.layers. contrib.slim.")
def variance_scaling_initializer(factor: float = 2.0, mode: str = "FAN_IN", uniform: bool = False,
                                 seed: Seed = None, dtype: Any = dtypes.float32) -> Initializer:
    initializer = Initializer()
    initializer._use(native.contrib_variance_scaling_initializer(factor, mode, uniform, seed), dtype)
    return initializer


@export("contrib.layers. contrib.slim. contrib.layers.xavier_initializer_conv2d")
def xavier_initializer(uniform: bool = True, seed: Seed = None, dtype: Any = dtypes.float32) -> Initializer:
    return variance_scaling_initializer(1.0, "FAN_AVG", uniform, seed, dtype)
