"""`tf.metrics`. Each gives its value so far, and the op that takes in one more batch."""
from typing import Any, Callable

from tensorflow._api import dtypes
from tensorflow._api.exports import Value, tf
from tensorflow._api.graph_collections import GraphKeys, add_to_collections
from tensorflow._api.tensors import Tensor, convert_to_tensor

Metric = tuple[Tensor, Value]


def collected(value: Tensor, update: Value, metrics_collections: Any, updates_collections: Any) -> Metric:
    for names, tensor in (metrics_collections, value), (updates_collections, update):
        if names:
            add_to_collections(names, tensor)
    return value, update


def running_sum(name: str, amount: Tensor, shape: Any) -> Metric:
    total = tf.Variable(lambda: tf.zeros(shape, amount.dtype), False,
                        [GraphKeys.LOCAL_VARIABLES, GraphKeys.METRIC_VARIABLES], name=name)
    return total, tf.assign_add(total, amount)


def derived(formula: Callable[..., Tensor], *sums: Metric) -> Metric:
    """The formula of the sums as they are, and as they are after the update."""
    totals, updates = zip(*sums)
    return tf.identity(formula(*totals), "value"), tf.identity(formula(*updates), "update_op")


def laid_out_as(given: Value, model: Tensor, dtype: Any = dtypes.float32) -> Tensor:
    """Labels or weights in the shape of the predictions. They may have a last axis of size 1 more, or less."""
    given = tf.cast(convert_to_tensor(given), dtype)
    rank = tf.rank(model)
    sizes = tf.concat([tf.shape(given), tf.ones([rank], dtypes.int32)], 0)[:rank]
    if None not in (given.shape.rank, model.shape.rank) and given.shape.rank:
        sizes_known = zip([*given.shape.as_list(), 1], model.shape.concatenate([1]))
        if abs(given.shape.rank - model.shape.rank) > 1 or not all(size == 1 or wanted.is_compatible_with(size)
                                                                   for size, wanted in sizes_known):
            raise ValueError(f"The shape {given.shape} does not fit that of the values, {model.shape}.")
    return tf.broadcast_to(tf.reshape(given, sizes), tf.shape(model))
