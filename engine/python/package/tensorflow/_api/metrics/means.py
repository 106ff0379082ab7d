"""Metrics that are the mean of something."""
from typing import Any

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.metrics import Metric, collected, derived, laid_out_as, running_sum
from tensorflow._api.metrics.basic import mean
from tensorflow._api.tensors import Tensor, convert_to_tensor


def _alike(labels: Value, predictions: Value) -> tuple[Tensor, Tensor]:
    """Either may have a last axis of size 1 more."""
    labels, predictions = convert_to_tensor(labels), convert_to_tensor(predictions)
    if labels.shape.rank is not None and predictions.shape.rank == labels.shape.rank + 1:
        predictions = tf.squeeze(predictions, [-1])
    elif labels.shape.rank == predictions.shape.rank:
        labels.shape.assert_is_compatible_with(predictions.shape)
    return tf.reshape(labels, tf.shape(predictions)), predictions


@export("metrics. contrib.metrics.streaming_mean_tensor")
def mean_tensor(values: Value, weights: Value = None, metrics_collections: Any = None, updates_collections: Any = None,
                name: Name = None) -> Metric:
    with tf.variable_scope(name, "mean", [values, weights]):
        values = tf.cast(values, dtypes.float32)
        counts = laid_out_as(1.0 if weights is None else weights, values)
        sums = running_sum("total_tensor", values * counts, values.shape), running_sum("count_tensor", counts,
                                                                                       values.shape)
        return collected(*derived(lambda total, count: tf.div_no_nan(total, tf.maximum(count, 0)), *sums),
                         metrics_collections, updates_collections)


@export("metrics.")
def mean_cosine_distance(labels: Value, predictions: Value, dim: int, weights: Value = None,
                         metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
    labels, predictions = _alike(labels, predictions)
    value, update = mean(tf.reduce_sum(labels * predictions, [dim], True), weights, name=name or "mean_cosine_distance")
    return collected(1.0 - value, 1.0 - update, metrics_collections, updates_collections)


@export("metrics.")
def mean_relative_error(labels: Value, predictions: Value, normalizer: Value, weights: Value = None,
                        metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
    labels, predictions = _alike(labels, predictions)
    errors = tf.div_no_nan(tf.abs(labels - predictions), _alike(normalizer, predictions)[0])
    return mean(errors, weights, metrics_collections, updates_collections, name or "mean_relative_error")


@export("metrics. contrib.metrics.streaming_percentage_less")
def percentage_below(values: Value, threshold: Value, weights: Value = None, metrics_collections: Any = None,
                     updates_collections: Any = None, name: Name = None) -> Metric:
    return mean(tf.cast(tf.less(values, threshold), dtypes.float32), weights, metrics_collections, updates_collections,
                name or "percentage_below_threshold")


@export("contrib.metrics.")
def accuracy(predictions: Tensor, labels: Tensor, weights: Value = None, name: Name = None) -> Tensor:
    """Of one batch alone."""
    if labels.dtype.is_floating or not labels.dtype.base_dtype == predictions.dtype.base_dtype:
        raise ValueError(f"The labels and the predictions must be of one dtype that is not real, not "
                         f"{labels.dtype.name} and {predictions.dtype.name}.")
    with tf.name_scope(name, "accuracy", [predictions, labels]):
        hits = tf.cast(tf.equal(predictions, labels), dtypes.float32)
        if weights is None:
            return tf.reduce_mean(hits)
        return tf.reduce_sum(hits * weights) / tf.reduce_sum(tf.ones_like(hits) * weights)


@export("contrib.metrics.")
def aggregate_metrics(*value_update_tuples: Metric) -> tuple[list, list]:
    if not value_update_tuples:
        raise ValueError("Give at least one metric.")
    values, updates = zip(*value_update_tuples)
    return list(values), list(updates)


@export("contrib.metrics.")
def aggregate_metric_map(names_to_tuples: dict[Any, Metric]) -> tuple[dict, dict]:
    values, updates = aggregate_metrics(*names_to_tuples.values())
    return dict(zip(names_to_tuples, values)), dict(zip(names_to_tuples, updates))
