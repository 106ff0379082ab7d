"""Random tensors."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.tensors import Tensor

Seed = Optional[int]


@export(". random.")
def set_random_seed(seed: Seed) -> None:
    native.default_graph().seed = seed


@export(". random.")
def get_seed(op_seed: Seed) -> tuple[Seed, Seed]:
    if op_seed is None and native.default_graph().seed is None:
        return None, None
    pair = native.seed_pair(op_seed)
    return pair.seed, pair.seed2


@export(". random.uniform")
def random_uniform(shape: Value, minval: Value = 0, maxval: Value = None, dtype: Any = dtypes.float32,
                   seed: Seed = None, name: Name = None) -> Tensor:
    if maxval is None and dtypes.as_dtype(dtype).is_integer:
        raise ValueError("Random integers need a maxval.")
    return native.random_uniform(shape, minval, 1 if maxval is None else maxval, dtype, seed, name)


@export(". random.normal")
def random_normal(shape: Value, mean: Value = 0.0, stddev: Value = 1.0, dtype: Any = dtypes.float32,
                  seed: Seed = None, name: Name = None) -> Tensor:
    return native.random_normal(shape, mean, stddev, dtype, seed, name)


@export(". random.")
def truncated_normal(shape: Value, mean: Value = 0.0, stddev: Value = 1.0, dtype: Any = dtypes.float32,
                     seed: Seed = None, name: Name = None) -> Tensor:
    return native.truncated_normal(shape, mean, stddev, dtype, seed, name)


@export(". random.gamma")
def random_gamma(shape: Value, alpha: Value, beta: Value = None, dtype: Any = dtypes.float32, seed: Seed = None,
                 name: Name = None) -> Tensor:
    return native.random_gamma(shape, alpha, 1 if beta is None else beta, dtype, seed, name)


@export(". random.poisson")
def random_poisson(lam: Value, shape: Value, dtype: Any = dtypes.float32, seed: Seed = None,
                   name: Name = None) -> Tensor:
    return native.random_poisson(shape, lam, dtype, seed, name)


@export(". random.shuffle")
def random_shuffle(value: Value, seed: Seed = None, name: Name = None) -> Tensor:
    return native.random_shuffle(value, seed, name)


@export(". image.")
def random_crop(value: Value, size: Value, seed: Seed = None, name: Name = None) -> Tensor:
    return native.random_crop(value, size, seed, name)


@export(". random.")
def multinomial(logits: Value, num_samples: Value, seed: Seed = None, name: Name = None,
                output_dtype: Any = None) -> Tensor:
    return native.multinomial(logits, num_samples, output_dtype or dtypes.int64, seed, name)


@export("random.")
def categorical(logits: Value, num_samples: Value, dtype: Any = None, seed: Seed = None,
                name: Name = None) -> Tensor:
    return multinomial(logits, num_samples, seed, name or "categorical", dtype)
