"""Metrics of a classifier's scores at several thresholds."""
from typing import Any, Callable

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.metrics import Metric, collected, derived, laid_out_as, running_sum
from tensorflow._api.tensors import Tensor

TINY = 1e-7
# For each outcome: the label, and whether the score is above the threshold.
OUTCOMES = {"true_positives": (True, True), "false_negatives": (True, False), "true_negatives": (False, False),
            "false_positives": (False, True)}


def _counts(labels: Value, predictions: Value, thresholds: Any, weights: Value, outcomes: Any) -> list[Metric]:
    scores = tf.cast(predictions, dtypes.float32)
    message = "The predictions must lie between 0 and 1."
    with tf.control_dependencies([tf.assert_greater_equal(scores, 0.0, message=message),
                                  tf.assert_less_equal(scores, 1.0, message=message)]):
        scores = tf.identity(scores)
    if scores.shape.rank and scores.shape.rank - 1 == tf.convert_to_tensor(labels).shape.rank:
        scores = tf.squeeze(scores, [-1])
    truth = tf.reshape(laid_out_as(labels, scores, tf.bool), [1, -1])
    worth = tf.reshape(laid_out_as(1.0 if weights is None else weights, scores), [1, -1])
    is_above = tf.reshape(scores, [1, -1]) > tf.constant(list(thresholds), dtypes.float32, [len(thresholds), 1])

    def count(label: bool, verdict: bool) -> Tensor:
        return tf.reduce_sum(tf.cast(tf.equal(truth, label) & tf.equal(is_above, verdict), dtypes.float32) * worth, 1)

    return [running_sum(outcome, count(*OUTCOMES[outcome]), [len(thresholds)]) for outcome in outcomes]


def _share(hits: Tensor, misses: Tensor) -> Tensor:
    return hits / (TINY + hits + misses)


def _add_at_thresholds(kind: str, scope: str, formula: Callable[..., Tensor], *outcomes: str) -> None:
    def metric(labels: Value, predictions: Value, thresholds: Any, weights: Value = None,
               metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
        with tf.variable_scope(name, scope, [predictions, labels, weights]):
            return collected(*derived(formula, *_counts(labels, predictions, thresholds, weights, outcomes)),
                             metrics_collections, updates_collections)

    export(f"metrics.{kind}_at_thresholds")(metric)


for _outcome in OUTCOMES:
    _add_at_thresholds(_outcome, _outcome, lambda count: count, _outcome)
_add_at_thresholds("precision", "precision_at_thresholds", _share, "true_positives", "false_positives")
_add_at_thresholds("recall", "recall_at_thresholds", _share, "true_positives", "false_negatives")


def _along_curve(labels: Value, predictions: Value, weights: Value, count: int, last: float,
                 formula: Callable[..., Tensor], outcomes: Any = tuple(OUTCOMES)) -> Metric:
    thresholds = [-TINY, *(step / (count - 1) for step in range(1, count - 1)), last]
    return derived(formula, *_counts(labels, predictions, thresholds, weights, outcomes))


def _require_share(name: str, value: float) -> None:
    if not 0 <= value <= 1:
        raise ValueError(f"{name} must lie between 0 and 1, not {value}.")


@export("metrics.")
def sensitivity_at_specificity(labels: Value, predictions: Value, specificity: float, weights: Value = None,
                               num_thresholds: int = 200, metrics_collections: Any = None,
                               updates_collections: Any = None, name: Name = None) -> Metric:
    def formula(tp: Tensor, fn: Tensor, tn: Tensor, fp: Tensor) -> Tensor:
        return _share(tp, fn)[tf.argmin(tf.abs(_share(tn, fp) - specificity), output_type=dtypes.int32)]

    _require_share("specificity", specificity)
    with tf.variable_scope(name, "sensitivity_at_specificity", [predictions, labels, weights]):
        return collected(*_along_curve(labels, predictions, weights, num_thresholds, 1 + TINY, formula),
                         metrics_collections, updates_collections)


@export("metrics.")
def specificity_at_sensitivity(labels: Value, predictions: Value, sensitivity: float, weights: Value = None,
                               num_thresholds: int = 200, metrics_collections: Any = None,
                               updates_collections: Any = None, name: Name = None) -> Metric:
    def formula(tp: Tensor, fn: Tensor, tn: Tensor, fp: Tensor) -> Tensor:
        """Of the thresholds that come equally near, the highest is the best."""
        return _share(tn, fp)[-1 - tf.argmin(tf.abs(_share(tp, fn) - sensitivity)[::-1], output_type=dtypes.int32)]

    _require_share("sensitivity", sensitivity)
    with tf.variable_scope(name, "specificity_at_sensitivity", [predictions, labels, weights]):
        return collected(*_along_curve(labels, predictions, weights, num_thresholds, 1 - TINY, formula),
                         metrics_collections, updates_collections)


@export("contrib.metrics.")
def f1_score(labels: Value, predictions: Value, weights: Value = None, num_thresholds: int = 200,
             metrics_collections: Any = None, updates_collections: Any = None, name: Name = None) -> Metric:
    """At the threshold where it is best."""
    def formula(tp: Tensor, fn: Tensor, fp: Tensor) -> Tensor:
        precision, recall = _share(tp, fp), _share(tp, fn)
        return tf.reduce_max(2 * precision * recall / (precision + recall + TINY))

    with tf.variable_scope(name, "f1", [predictions, labels, weights]):
        return collected(*_along_curve(labels, predictions, weights, num_thresholds, 1 + TINY, formula,
                                       ("true_positives", "false_negatives", "false_positives")),
                         metrics_collections, updates_collections)
