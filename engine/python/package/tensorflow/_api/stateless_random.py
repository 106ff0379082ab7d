"""Random tensors that depend on nothing but a seed that is an input."""
from typing import Any

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.tensors import Tensor


def _add_stateless_bell(public_name: str, op_type: str) -> None:
    def draw(shape: Value, seed: Value, mean: Value = 0.0, stddev: Value = 1.0, dtype: Any = dtypes.float32,
             name: Name = None) -> Tensor:
        with tf.name_scope(name, public_name, [shape, seed, mean, stddev]) as scope:
            noise = getattr(tf.raw_ops, op_type)(shape=shape, seed=seed, dtype=dtype)
            return tf.add(noise * stddev, mean, scope)

    export("random." + public_name)(draw)


_add_stateless_bell("stateless_normal", "StatelessRandomNormal")
_add_stateless_bell("stateless_truncated_normal", "StatelessTruncatedNormal")


@export("random.")
def stateless_uniform(shape: Value, seed: Value, minval: Value = 0, maxval: Value = None, dtype: Any = dtypes.float32,
                      name: Name = None) -> Tensor:
    if maxval is None and dtype.is_integer:
        raise ValueError("Random integers need a maxval.")
    with tf.name_scope(name, "stateless_random_uniform", [shape, seed, minval, maxval]) as scope:
        low, high = (tf.convert_to_tensor(end, dtype) for end in (minval, 1 if maxval is None else maxval))
        if dtype.is_integer:
            return tf.raw_ops.StatelessRandomUniformInt(shape=shape, seed=seed, minval=low, maxval=high, name=scope)
        return tf.add(tf.raw_ops.StatelessRandomUniform(shape=shape, seed=seed, dtype=dtype) * (high - low), low, scope)
