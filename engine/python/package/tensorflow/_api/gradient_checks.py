"""`tf.test.compute_gradient`: the graph's gradient beside one that is measured by small steps."""
from typing import Any

import numpy as np

from tensorflow._api.exports import export, tf
from tensorflow._api.tensors import IndexedSlices


def _reals(array: np.ndarray) -> np.ndarray:
    """A flat view, in which a complex number is two."""
    flat = array.reshape(-1)
    return flat.view(flat.real.dtype)


def _jacobians(x: Any, x_shape: Any, y: Any, y_shape: Any, start: Any, delta: float, feeds: dict) -> tuple:
    dtype = x.dtype.base_dtype
    if not all(kind.is_floating or kind.is_complex for kind in (dtype, y.dtype)):
        raise AssertionError(f"Gradients need real or complex tensors, not {dtype.name} and {y.dtype.name}.")
    if start is None:
        start = np.random.random_sample(x_shape) + (1j * np.random.random_sample(x_shape) if dtype.is_complex else 0)
    elif list(np.shape(start)) != list(x_shape):
        raise AssertionError(f"The value has the shape {np.shape(start)}, not {x_shape}.")
    point, session = np.array(start, dtype.as_numpy_dtype), tf.get_default_session()
    upstream = np.zeros(y_shape, y.dtype.as_numpy_dtype)
    seed = tf.constant(1.0, y.dtype.base_dtype, y_shape)
    gradient, = tf.gradients(tf.identity(y), x, tf.identity(seed))
    if isinstance(gradient, IndexedSlices):
        gradient = tf.unsorted_segment_sum(gradient.values, gradient.indices, x_shape[0])
    claimed = np.zeros([_reals(point).size, _reals(upstream).size], _reals(point).dtype)
    measured = np.zeros_like(claimed)
    for column in range(claimed.shape[1]):
        _reals(upstream)[column] = 1
        claimed[:, column] = _reals(np.array(session.run(gradient, {**feeds, x: point, seed: upstream})))
        _reals(upstream)[column] = 0

    def moved(row: int, step: float) -> np.ndarray:
        near = point.copy()
        _reals(near)[row] += step
        return _reals(np.array(session.run(y, {**feeds, x: near})))

    for row in range(len(measured)):
        measured[row] = (moved(row, delta) - moved(row, -delta)) / (2 * delta)
    return claimed, measured


@export("test. python.ops.gradient_checker.")
def compute_gradient(x: Any, x_shape: Any, y: Any, y_shape: Any, x_init_value: Any = None, delta: float = 1e-3,
                     init_targets: Any = None, extra_feed_dict: Any = None) -> Any:
    for target in init_targets or ():
        target.run()
    if not isinstance(x, list):
        return _jacobians(x, x_shape, y, y_shape, x_init_value, delta, extra_feed_dict or {})
    return [_jacobians(each, shape, y, y_shape, start, delta, extra_feed_dict or {})
            for each, shape, start in zip(x, x_shape, x_init_value or [None] * len(x))]


@export("test. python.ops.gradient_checker.")
def compute_gradient_error(x: Any, x_shape: Any, y: Any, y_shape: Any, x_init_value: Any = None, delta: float = 1e-3,
                           init_targets: Any = None, extra_feed_dict: Any = None) -> Any:
    pairs = compute_gradient(x, x_shape, y, y_shape, x_init_value, delta, init_targets, extra_feed_dict)
    return np.max([0, *(np.abs(claimed - measured).max(initial=0)
                        for claimed, measured in (pairs if isinstance(x, list) else [pairs]))])
