"""`tf.metrics`. Each gives its value so far, and the op that takes in one more batch."""
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graph_collections import add_to_collections
from tensorflow._api.tensors import Tensor

Metric = tuple[Tensor, Tensor]


def _collected(metric: Metric, metrics_collections: Any, updates_collections: Any) -> Metric:
    for names, tensor in zip((metrics_collections, updates_collections), metric):
        if names:
            add_to_collections(names, tensor)
    return metric


@export("metrics. contrib.metrics.streaming_mean")
def mean(values: Value, weights: Value = None, metrics_collections: Any = None, updates_collections: Any = None,
         name: Name = None) -> Metric:
    return _collected(native.metrics_mean(values, weights, name), metrics_collections, updates_collections)


def _add_plain(public_name: str, function: Any, *settings: Any) -> None:
    def metric(labels: Value, predictions: Value, weights: Value = None, metrics_collections: Any = None,
               updates_collections: Any = None, name: Name = None) -> Metric:
        return _collected(function((labels, predictions, weights), *settings, name), metrics_collections,
                          updates_collections)

    def streaming(predictions: Value, labels: Value, weights: Value = None, metrics_collections: Any = None,
                  updates_collections: Any = None, name: Name = None) -> Metric:
        return metric(labels, predictions, weights, metrics_collections, updates_collections, name)

    export("metrics." + public_name)(metric)
    export("contrib.metrics.streaming_" + public_name)(streaming)


def _add_per_class(public_name: str, function: Any) -> None:
    def metric(labels: Value, predictions: Value, num_classes: int, weights: Value = None,
               metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
        return _collected(function((labels, predictions, weights), num_classes, name), metrics_collections,
                          updates_collections)

    export("metrics." + public_name)(metric)


for _name in "accuracy mean_absolute_error mean_squared_error root_mean_squared_error precision recall".split():
    _add_plain(_name, getattr(native, "metrics_" + _name))
_add_plain("true_positives", native.metrics_count_outcome, True, True)
_add_plain("false_positives", native.metrics_count_outcome, False, True)
_add_plain("true_negatives", native.metrics_count_outcome, False, False)
_add_plain("false_negatives", native.metrics_count_outcome, True, False)
_add_per_class("mean_iou", native.metrics_mean_intersection_over_union)
_add_per_class("mean_per_class_accuracy", native.metrics_mean_per_class_accuracy)


@export("metrics.")
def auc(labels: Value, predictions: Value, weights: Value = None, num_thresholds: int = 200,
        metrics_collections: Any = None, updates_collections: Any = None, curve: str = "ROC",
        name: Name = None, summation_method: str = "trapezoidal", thresholds: Any = None) -> Metric:
    if thresholds is None:
        if num_thresholds < 2:
            raise ValueError(f"A curve needs at least 2 thresholds, not {num_thresholds}.")
        thresholds = [step / (num_thresholds - 1) for step in range(1, num_thresholds - 1)]
    metric = native.metrics_area_under_curve((labels, predictions, weights),
                                             (curve, summation_method, sorted(thresholds)), name)
    return _collected(metric, metrics_collections, updates_collections)


@export(". math. contrib.metrics.")
def confusion_matrix(labels: Value, predictions: Value, num_classes: Value = None, dtype: Any = dtypes.int32,
                     name: Name = None, weights: Value = None) -> Tensor:
    return native.metrics_confusion_matrix((labels, predictions, weights), num_classes, dtype, name)
