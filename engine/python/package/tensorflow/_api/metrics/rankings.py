"""Metrics of the k classes that a model likes best, where an example may have several labels."""
from typing import Any, Optional

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.metrics import Metric, collected, derived, laid_out_as, running_sum
from tensorflow._api.sparse import as_sparse, is_sparse
from tensorflow._api.tensors import Tensor, convert_to_tensor


def _count(marks: Tensor) -> Tensor:
    return tf.reduce_sum(tf.cast(marks, dtypes.float64), -1)


def _first_of_each(classes: Tensor, is_there: Tensor) -> Tensor:
    places = tf.range(tf.shape(classes)[-1])
    repeats = tf.equal(classes[..., None], classes[..., None, :]) & is_there[..., None, :] & (places < places[:, None])
    return is_there & ~tf.reduce_any(repeats, -1)


class _Ranking:
    """Marks, along the last axis: which chosen classes count and are right, and which labels count and are found."""

    def __init__(self, labels: Any, chosen: Value, class_id: Optional[int]) -> None:
        chosen = tf.cast(chosen, dtypes.int64)
        if is_sparse(labels):
            sparse = as_sparse(labels)
            labels, is_there = (tf.sparse_to_dense(sparse.indices, sparse.dense_shape, values, default, False)
                                for values, default in ((sparse.values, 0), (True, False)))
        else:
            labels = convert_to_tensor(labels)
            is_there = tf.ones_like(labels, tf.bool)
        shape = tf.concat([tf.shape(chosen)[:-1], [-1]], 0)
        labels, is_there = tf.reshape(tf.cast(labels, dtypes.int64), shape), tf.reshape(is_there, shape)
        self.label_count = _count(is_there)
        counts = tf.ones_like(chosen, tf.bool)
        if class_id is not None:
            counts, is_there = tf.equal(chosen, class_id), is_there & tf.equal(labels, class_id)
        self.chosen, self.labels = _first_of_each(chosen, counts), _first_of_each(labels, is_there)
        matches = tf.equal(chosen[..., None], labels[..., None, :]) & self.chosen[..., None] & self.labels[..., None, :]
        self.right, self.found = tf.reduce_any(matches, -1), tf.reduce_any(matches, -2)


def _name_for(kind: str, k: Optional[int], class_id: Optional[int] = None) -> str:
    return f"{kind}_at_{'k' if k is None else k}" + ("" if class_id is None else f"_class{class_id}")


def _weighted_sum(name: str, amounts: Tensor, weights: Value) -> Metric:
    worth = laid_out_as(1.0 if weights is None else weights, amounts, dtypes.float64)
    return running_sum(name, tf.reduce_sum(amounts * worth), [])


def _add_share(kind: str) -> None:
    def at_top_k(labels: Any, predictions_idx: Value, k: Optional[int] = None, class_id: Optional[int] = None,
                 weights: Value = None, metrics_collections: Any = None, updates_collections: Any = None,
                 name: Name = None) -> Metric:
        with tf.name_scope(name, _name_for(kind, k, class_id), [predictions_idx, weights]):
            ranking = _Ranking(labels, predictions_idx, class_id)
            miss, missed = ("false_positive", ranking.chosen & ~ranking.right) if kind == "precision" \
                else ("false_negative", ranking.labels & ~ranking.found)
            sums = (_weighted_sum(_name_for(outcome, k, class_id), _count(marks), weights)
                    for outcome, marks in (("true_positive", ranking.right), (miss, missed)))
            return collected(*derived(lambda hits, misses: hits / (hits + misses), *sums), metrics_collections,
                             updates_collections)

    def at_k(labels: Any, predictions: Value, k: int, class_id: Optional[int] = None, weights: Value = None,
             metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
        with tf.name_scope(name, _name_for(kind, k, class_id), [predictions, weights]) as scope:
            return at_top_k(labels, tf.nn.top_k(predictions, k).indices, k, class_id, weights, metrics_collections,
                            updates_collections, scope)

    def streaming(predictions: Value, labels: Any, k: int, class_id: Optional[int] = None, weights: Value = None,
                  metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
        return at_k(labels, predictions, k, class_id, weights, metrics_collections, updates_collections, name)

    export(f"metrics.{kind}_at_top_k")(at_top_k)
    export(f"metrics.{kind}_at_k" + " metrics.sparse_precision_at_k" * (kind == "precision"))(at_k)
    export(f"contrib.metrics.streaming_sparse_{kind}_at_k")(streaming)


_add_share("precision")
_add_share("recall")


@export("contrib.metrics.")
def streaming_recall_at_k(predictions: Value, labels: Value, k: int, weights: Value = None,
                          metrics_collections: Any = None, updates_collections: Any = None,
                          name: Name = None) -> Metric:
    return tf.metrics.mean(tf.cast(tf.nn.in_top_k(predictions, labels, k), dtypes.float32), weights,
                           metrics_collections, updates_collections, name or _name_for("recall", k))


@export("metrics. metrics.sparse_average_precision_at_k")
def average_precision_at_k(labels: Any, predictions: Value, k: int, weights: Value = None,
                           metrics_collections: Any = None, updates_collections: Any = None,
                           name: Name = None) -> Metric:
    if k < 1:
        raise ValueError(f"k must be positive, not {k}.")
    with tf.name_scope(name, _name_for("average_precision", k), [predictions, weights]):
        ranking = _Ranking(labels, tf.nn.top_k(predictions, k).indices, None)
        right = tf.cast(ranking.right, dtypes.float64)
        precisions = tf.cumsum(right, -1) / tf.range(1, k + 1, dtype=dtypes.float64)
        possible = tf.minimum(_count(ranking.labels) if is_sparse(labels) else ranking.label_count, k)
        each = tf.reduce_sum(precisions * right, -1) / possible
        sums = _weighted_sum("max", tf.ones_like(each), weights), _weighted_sum("total", each, weights)
        return collected(*derived(lambda count, total: tf.div_no_nan(total, count), *sums), metrics_collections,
                         updates_collections)
