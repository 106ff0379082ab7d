"""`tf.losses`, and penalties on weights."""
import numbers
from typing import Any, Callable, Optional

import _flowstep as native
from tensorflow._api.exports import Name, Value, either, export, tf
from tensorflow._api.graph_collections import GraphKeys, add_to_collection, get_collection
from tensorflow._api.graphs import NameScope
from tensorflow._api.tensors import Tensor

CONTRIB = "contrib.layers. contrib.slim."


@export("losses.")
class Reduction:
    NONE = "none"
    SUM = "weighted_sum"
    MEAN = "weighted_mean"
    SUM_OVER_BATCH_SIZE = "weighted_sum_over_batch_size"
    SUM_BY_NONZERO_WEIGHTS = SUM_OVER_NONZERO_WEIGHTS = "weighted_sum_by_nonzero_weights"

    @classmethod
    def all(cls) -> tuple[str, ...]:
        return (cls.NONE, cls.SUM, cls.MEAN, cls.SUM_OVER_BATCH_SIZE, cls.SUM_OVER_NONZERO_WEIGHTS,
                cls.SUM_BY_NONZERO_WEIGHTS)

    @classmethod
    def validate(cls, key: Any) -> None:
        if key not in cls.all():
            raise ValueError(f"{key!r} is none of the values in tf.losses.Reduction.")


USUAL = Reduction.SUM_BY_NONZERO_WEIGHTS
LOSSES = GraphKeys.LOSSES


def _options(weights: Value, scope: Name, loss_collection: Name, reduction: str) -> native.LossOptions:
    Reduction.validate(reduction)
    return native.LossOptions(weights=weights, reduction=reduction, collection=loss_collection or None, scope=scope)


@export("losses.")
def compute_weighted_loss(losses: Value, weights: Value = 1.0, scope: Name = None, loss_collection: Name = LOSSES,
                          reduction: str = USUAL) -> Tensor:
    return native.losses_weighted(losses, _options(weights, scope, loss_collection, reduction))


@export("losses.")
def absolute_difference(labels: Value, predictions: Value, weights: Value = 1.0, scope: Name = None,
                        loss_collection: Name = LOSSES, reduction: str = USUAL) -> Tensor:
    return native.losses_absolute_difference(labels, predictions,
                                             _options(weights, scope, loss_collection, reduction))


@export("losses.")
def mean_squared_error(labels: Value, predictions: Value, weights: Value = 1.0, scope: Name = None,
                       loss_collection: Name = LOSSES, reduction: str = USUAL) -> Tensor:
    return native.losses_mean_squared_error(labels, predictions, _options(weights, scope, loss_collection, reduction))


@export("losses.")
def hinge_loss(labels: Value, logits: Value, weights: Value = 1.0, scope: Name = None, loss_collection: Name = LOSSES,
               reduction: str = USUAL) -> Tensor:
    return native.losses_hinge(labels, logits, _options(weights, scope, loss_collection, reduction))


@export("losses.")
def huber_loss(labels: Value, predictions: Value, weights: Value = 1.0, delta: Value = 1.0, scope: Name = None,
               loss_collection: Name = LOSSES, reduction: str = USUAL) -> Tensor:
    return native.losses_huber(labels, predictions, delta, _options(weights, scope, loss_collection, reduction))


@export("losses.")
def log_loss(labels: Value, predictions: Value, weights: Value = 1.0, epsilon: Value = 1e-7, scope: Name = None,
             loss_collection: Name = LOSSES, reduction: str = USUAL) -> Tensor:
    return native.losses_log_loss(labels, predictions, epsilon, _options(weights, scope, loss_collection, reduction))


@export("losses.")
def cosine_distance(labels: Value, predictions: Value, axis: Optional[int] = None, weights: Value = 1.0,
                    scope: Name = None, loss_collection: Name = LOSSES, reduction: str = USUAL,
                    dim: Optional[int] = None) -> Tensor:
    if (axis := either(axis=axis, dim=dim)) is None:
        raise ValueError("cosine_distance needs the axis along which its vectors lie.")
    return native.losses_cosine_distance(labels, predictions, axis,
                                         _options(weights, scope, loss_collection, reduction))


@export("losses.")
def sigmoid_cross_entropy(multi_class_labels: Value, logits: Value, weights: Value = 1.0, label_smoothing: float = 0,
                          scope: Name = None, loss_collection: Name = LOSSES, reduction: str = USUAL) -> Tensor:
    return native.losses_sigmoid_cross_entropy(multi_class_labels, logits, label_smoothing,
                                               _options(weights, scope, loss_collection, reduction))


@export("losses.")
def softmax_cross_entropy(onehot_labels: Value, logits: Value, weights: Value = 1.0, label_smoothing: float = 0,
                          scope: Name = None, loss_collection: Name = LOSSES, reduction: str = USUAL) -> Tensor:
    return native.losses_softmax_cross_entropy(onehot_labels, logits, label_smoothing,
                                               _options(weights, scope, loss_collection, reduction))


@export("losses.")
def sparse_softmax_cross_entropy(labels: Value, logits: Value, weights: Value = 1.0, scope: Name = None,
                                 loss_collection: Name = LOSSES, reduction: str = USUAL) -> Tensor:
    return native.losses_sparse_softmax_cross_entropy(labels, logits,
                                                      _options(weights, scope, loss_collection, reduction))


@export("losses.")
def mean_pairwise_squared_error(labels: Value, predictions: Value, weights: Value = 1.0, scope: Name = None,
                                loss_collection: Name = LOSSES) -> Tensor:
    """For each example, the mean square of how much the errors of two of its elements differ."""
    if labels is None or predictions is None:
        raise ValueError("The labels and the predictions cannot be None.")
    with NameScope(scope, "mean_pairwise_squared_error", [predictions, labels, weights]):
        labels, predictions, weights = (tf.cast(each, tf.float32) for each in (labels, predictions, weights))
        predictions.shape.assert_is_compatible_with(labels.shape)
        errors, axes = predictions - labels, tf.range(1, tf.rank(predictions))
        counted = tf.broadcast_to(tf.cast(tf.not_equal(weights, 0), tf.float32), tf.shape(errors))
        count, sums, squares = (tf.reduce_sum(each, axes, True) for each in (counted, errors, errors ** 2))
        spread = tf.div_no_nan(squares, tf.maximum(count - 1, 0)) - tf.div_no_nan(sums ** 2, count * (count - 1))
        loss = tf.reduce_sum(2 * spread * weights, name="value")
    add_loss(loss, loss_collection)
    return loss


@export("losses.")
def add_loss(loss: Tensor, loss_collection: Name = LOSSES) -> None:
    if loss_collection:
        add_to_collection(loss_collection, loss)


@export("losses.")
def get_losses(scope: Name = None, loss_collection: str = LOSSES) -> list[Tensor]:
    return get_collection(loss_collection, scope)


@export("losses.")
def get_regularization_losses(scope: Name = None) -> list[Tensor]:
    return get_collection(GraphKeys.REGULARIZATION_LOSSES, scope)


@export("losses.")
def get_regularization_loss(scope: Name = None, name: Name = "total_regularization_loss") -> Tensor:
    penalties = get_regularization_losses(scope)
    return native.add_n(penalties, name) if penalties else native.convert(0.0, None, None)


@export("losses.")
def get_total_loss(add_regularization_losses: bool = True, name: Name = "total_loss", *,
                   scope: Name = None) -> Tensor:
    penalties = get_regularization_losses(scope) if add_regularization_losses else []
    return native.add_n(get_losses(scope) + penalties, name)


Regularizer = Callable[..., Optional[Tensor]]


def _penalty(function: Callable[[Value, Value, Name], Tensor], scale: Value, scope: Name) -> Regularizer:
    if isinstance(scale, numbers.Integral) or (isinstance(scale, numbers.Real) and scale < 0):
        raise ValueError(f"A regularizer's scale must be a float of 0 or more, not {scale}.")
    return lambda weights: None if scale == 0 else function(weights, scale, scope)


@export(CONTRIB)
def l1_regularizer(scale: Value, scope: Name = None) -> Regularizer:
    return _penalty(native.losses_l1_penalty, scale, scope)


@export(CONTRIB)
def l2_regularizer(scale: Value, scope: Name = None) -> Regularizer:
    return _penalty(native.losses_l2_penalty, scale, scope)


@export(CONTRIB)
def sum_regularizer(regularizer_list: list[Any], scope: Name = None) -> Optional[Regularizer]:
    regularizers = [each for each in regularizer_list if each is not None]

    def total(weights: Value) -> Tensor:
        with NameScope(scope, "sum_regularizer", [weights]) as name:
            return native.add_n([each(weights) for each in regularizers], name)
    return total if regularizers else None


@export(CONTRIB)
def l1_l2_regularizer(scale_l1: Value = 1.0, scale_l2: Value = 1.0, scope: Name = None) -> Optional[Regularizer]:
    both = [l1_regularizer(scale_l1), l2_regularizer(scale_l2)]
    scope = scope or "l1_l2_regularizer"
    if scale_l1 == 0:
        return l2_regularizer(scale_l2, scope)
    return l1_regularizer(scale_l1, scope) if scale_l2 == 0 else sum_regularizer(both, scope)


@export(CONTRIB)
def apply_regularization(regularizer: Regularizer, weights_list: Any = None) -> Tensor:
    weights = weights_list or get_collection(GraphKeys.WEIGHTS)
    if not weights:
        raise ValueError("No weights to regularize.")
    with NameScope("get_regularization_penalty", values=weights) as name:
        terms = [native.convert(0.0 if term is None else term, None, None) for term in list(map(regularizer, weights))]
        if any(term.shape.ndims != 0 for term in terms):
            raise ValueError("A regularizer must give a scalar.")
        penalty = native.add_n(terms, name)
    add_to_collection(GraphKeys.REGULARIZATION_LOSSES, penalty)
    return penalty
