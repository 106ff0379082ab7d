"""`tf.losses`, and penalties on weights."""
from typing import Any, Callable, Optional

import _flowstep as native
from tensorflow._api.exports import Name, Value, export, renamed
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


USUAL = Reduction.SUM_BY_NONZERO_WEIGHTS


def _weighting(weights: Value, scope: Name = None, loss_collection: Name = GraphKeys.LOSSES,
               reduction: str = USUAL) -> tuple:
    return weights, reduction, loss_collection, scope


@export("losses.")
def compute_weighted_loss(losses: Value, weights: Value = 1.0, *args: Any, **kwargs: Any) -> Tensor:
    return native.losses_weighted(losses, _weighting(weights, *args, **kwargs))


@export("losses.")
def absolute_difference(labels: Value, predictions: Value, weights: Value = 1.0, *args: Any,
                        **kwargs: Any) -> Tensor:
    return native.losses_absolute_difference(labels, predictions, _weighting(weights, *args, **kwargs))


@export("losses.")
def mean_squared_error(labels: Value, predictions: Value, weights: Value = 1.0, *args: Any,
                       **kwargs: Any) -> Tensor:
    return native.losses_mean_squared_error(labels, predictions, _weighting(weights, *args, **kwargs))


@export("losses.")
def hinge_loss(labels: Value, logits: Value, weights: Value = 1.0, *args: Any, **kwargs: Any) -> Tensor:
    return native.losses_hinge(labels, logits, _weighting(weights, *args, **kwargs))


@export("losses.")
def huber_loss(labels: Value, predictions: Value, weights: Value = 1.0, delta: Value = 1.0, *args: Any,
               **kwargs: Any) -> Tensor:
    return native.losses_huber(labels, predictions, delta, _weighting(weights, *args, **kwargs))


@export("losses.")
def log_loss(labels: Value, predictions: Value, weights: Value = 1.0, epsilon: float = 1e-7, *args: Any,
             **kwargs: Any) -> Tensor:
    return native.losses_log_loss(labels, predictions, epsilon, _weighting(weights, *args, **kwargs))


@export("losses.")
@renamed(dim="axis")
def cosine_distance(labels: Value, predictions: Value, axis: int, weights: Value = 1.0, *args: Any,
                    **kwargs: Any) -> Tensor:
    return native.losses_cosine_distance(labels, predictions, axis, _weighting(weights, *args, **kwargs))


@export("losses.")
def sigmoid_cross_entropy(multi_class_labels: Value, logits: Value, weights: Value = 1.0,
                          label_smoothing: float = 0, *args: Any, **kwargs: Any) -> Tensor:
    return native.losses_sigmoid_cross_entropy(multi_class_labels, logits, label_smoothing,
                                               _weighting(weights, *args, **kwargs))


@export("losses.")
def softmax_cross_entropy(onehot_labels: Value, logits: Value, weights: Value = 1.0, label_smoothing: float = 0,
                          *args: Any, **kwargs: Any) -> Tensor:
    return native.losses_softmax_cross_entropy(onehot_labels, logits, label_smoothing,
                                               _weighting(weights, *args, **kwargs))


@export("losses.")
def sparse_softmax_cross_entropy(labels: Value, logits: Value, weights: Value = 1.0, *args: Any,
                                 **kwargs: Any) -> Tensor:
    return native.losses_sparse_softmax_cross_entropy(labels, logits, _weighting(weights, *args, **kwargs))


@export("losses.")
def add_loss(loss: Tensor, loss_collection: Name = GraphKeys.LOSSES) -> None:
    if loss_collection:
        add_to_collection(loss_collection, loss)


@export("losses.")
def get_losses(scope: Name = None, loss_collection: str = GraphKeys.LOSSES) -> list[Tensor]:
    return get_collection(loss_collection, scope)


@export("losses.")
def get_regularization_losses(scope: Name = None) -> list[Tensor]:
    return get_collection(GraphKeys.REGULARIZATION_LOSSES, scope)


@export("losses.")
def get_regularization_loss(scope: Name = None, name: Name = "total_regularization_loss") -> Tensor:
    penalties = get_regularization_losses(scope)
    return native.add_n(penalties, name) if penalties else native.convert(0.0, None, None)


@export("losses.")
def get_total_loss(add_regularization_losses: bool = True, name: Name = "total_loss", scope: Name = None) -> Tensor:
    return native.add_n(get_losses(scope) + get_regularization_losses(scope) * add_regularization_losses, name)


Regularizer = Callable[..., Optional[Tensor]]


def _penalty(function: Any, scale: Value, scope: Name) -> Regularizer:
    if isinstance(scale, int) or (isinstance(scale, float) and scale < 0):
        raise ValueError(f"A regularizer's scale must be a float of 0 or more, not {scale}.")
    return lambda weights, name=None: None if scale == 0 else function(weights, scale, scope)


@export(CONTRIB)
def l1_regularizer(scale: Value, scope: Name = None) -> Regularizer:
    return _penalty(native.losses_l1_penalty, scale, scope)


@export(CONTRIB)
def l2_regularizer(scale: Value, scope: Name = None) -> Regularizer:
    return _penalty(native.losses_l2_penalty, scale, scope)


@export(CONTRIB)
def sum_regularizer(regularizer_list: list[Any], scope: Name = None) -> Regularizer:
    def total(weights: Value) -> Optional[Tensor]:
        with NameScope(scope, "sum_regularizer", [weights]) as name:
            terms = [term for each in regularizer_list if each and (term := each(weights)) is not None]
            return native.add_n(terms, name) if terms else None
    return total


@export(CONTRIB)
def l1_l2_regularizer(scale_l1: Value = 1.0, scale_l2: Value = 1.0, scope: Name = None) -> Regularizer:
    return sum_regularizer([l1_regularizer(scale_l1), l2_regularizer(scale_l2)], scope or "l1_l2_regularizer")


@export(CONTRIB)
def apply_regularization(regularizer: Regularizer, weights_list: Any = None) -> Tensor:
    weights = weights_list or get_collection(GraphKeys.WEIGHTS)
    if not weights:
        raise ValueError("No weights to regularize.")
    with NameScope("get_regularization_penalty", values=weights) as name:
        penalty = native.add_n([0.0 if term is None else term for term in map(regularizer, weights)], name)
    add_to_collection(GraphKeys.REGULARIZATION_LOSSES, penalty)
    return penalty
