"""The metrics that the engine's library builds."""
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.metrics import Metric, collected
from tensorflow._api.tensors import Tensor


def _collected(metric: native.Metric, metrics_collections: Any, updates_collections: Any) -> Metric:
    return collected(metric.value, metric.update, metrics_collections, updates_collections)


@export("metrics. contrib.metrics.streaming_mean")
def mean(values: Value, weights: Value = None, metrics_collections: Any = None, updates_collections: Any = None,
         name: Name = None) -> Metric:
    return _collected(native.metrics_mean(values, weights, name), metrics_collections, updates_collections)


def _add_plain(public_name: str, function: Callable[[native.MetricInputs, Name], native.Metric]) -> None:
    def metric(labels: Value, predictions: Value, weights: Value = None, metrics_collections: Any = None,
               updates_collections: Any = None, name: Name = None) -> Metric:
        inputs = native.MetricInputs(labels=labels, predictions=predictions, weights=weights)
        return _collected(function(inputs, name), metrics_collections, updates_collections)

    def streaming(predictions: Value, labels: Value, weights: Value = None, metrics_collections: Any = None,
                  updates_collections: Any = None, name: Name = None) -> Metric:
        return metric(labels, predictions, weights, metrics_collections, updates_collections, name)

    export("metrics." + public_name)(metric)
    export("contrib.metrics.streaming_" + public_name)(streaming)


def _add_count(public_name: str, *, label: bool, prediction: bool) -> None:
    _add_plain(public_name,
               lambda inputs, name: native.metrics_count_outcome(inputs, label=label, prediction=prediction, name=name))


def _add_per_class(public_name: str, function: Callable[[native.MetricInputs, int, Name], native.Metric]) -> None:
    def metric(labels: Value, predictions: Value, num_classes: int, weights: Value = None,
               metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
        inputs = native.MetricInputs(labels=labels, predictions=predictions, weights=weights)
        return _collected(function(inputs, num_classes, name), metrics_collections, updates_collections)

    export("metrics." + public_name)(metric)


_add_plain("accuracy", native.metrics_accuracy)
_add_plain("mean_absolute_error", native.metrics_mean_absolute_error)
_add_plain("mean_squared_error", native.metrics_mean_squared_error)
_add_plain("root_mean_squared_error", native.metrics_root_mean_squared_error)
_add_plain("precision", native.metrics_precision)
_add_plain("recall", native.metrics_recall)
_add_count("true_positives", label=True, prediction=True)
_add_count("false_positives", label=False, prediction=True)
_add_count("true_negatives", label=False, prediction=False)
_add_count("false_negatives", label=True, prediction=False)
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
    metric = native.metrics_area_under_curve(
        native.MetricInputs(labels=labels, predictions=predictions, weights=weights),
        native.CurveOptions(kind=curve, summation=summation_method, thresholds=sorted(thresholds)), name)
    return _collected(metric, metrics_collections, updates_collections)


@export(". math. contrib.metrics.")
def confusion_matrix(labels: Value, predictions: Value, num_classes: Value = None, dtype: Any = dtypes.int32,
                     name: Name = None, weights: Value = None) -> Tensor:
    inputs = native.MetricInputs(labels=labels, predictions=predictions, weights=weights)
    return native.metrics_confusion_matrix(inputs, num_classes, dtype, name)
