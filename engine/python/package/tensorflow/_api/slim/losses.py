"""`tf.contrib.losses`: the predictions come first, and weights go with the first axes of the losses."""
from typing import Any

from tensorflow._api import losses
from tensorflow._api.arg_scopes import add_arg_scope
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.tensors import Tensor, convert_to_tensor

HERE = "contrib.losses."

for _function in losses.get_losses, losses.get_regularization_losses, losses.get_total_loss:
    export(HERE)(_function)
add_loss = export(HERE)(add_arg_scope(losses.add_loss))


def _weighted(each: Tensor, weights: Value, scope: Name, default_name: str) -> Tensor:
    weights = convert_to_tensor(weights)
    if None in (each.shape.rank, weights.shape.rank):
        raise ValueError("The ranks of the losses and of the weights must be known.")
    if weights.shape.rank > max(each.shape.rank, 1) and weights.shape[-1] == 1:
        weights = tf.squeeze(weights, [-1])
    for _ in range(each.shape.rank - weights.shape.rank if weights.shape.rank else 0):
        weights = weights[..., None]
    loss = losses.compute_weighted_loss(each, weights, scope or default_name, None)
    add_loss(loss)
    return loss


@export(HERE)
def compute_weighted_loss(losses: Value, weights: Value = 1.0, scope: Name = None) -> Tensor:
    return _weighted(convert_to_tensor(losses), weights, scope, "weighted_loss")


def _each(loss: Any, labels: Value, predictions: Value, **options: Any) -> Tensor:
    return loss(labels, predictions, loss_collection=None, reduction=losses.Reduction.NONE, **options)


@export(HERE)
def absolute_difference(predictions: Value, labels: Value = None, weights: Value = 1.0, scope: Name = None) -> Tensor:
    return _weighted(_each(losses.absolute_difference, labels, predictions), weights, scope, "absolute_difference")


@export(HERE)
def mean_squared_error(predictions: Value, labels: Value = None, weights: Value = 1.0, scope: Name = None) -> Tensor:
    return _weighted(_each(losses.mean_squared_error, labels, predictions), weights, scope, "mean_squared_error")


@export(HERE)
def log_loss(predictions: Value, labels: Value = None, weights: Value = 1.0, epsilon: Value = 1e-7,
             scope: Name = None) -> Tensor:
    return _weighted(_each(losses.log_loss, labels, predictions, epsilon=epsilon), weights, scope, "log_loss")


@export(HERE)
def hinge_loss(logits: Value, labels: Value = None, scope: Name = None) -> Tensor:
    """It is neither reduced nor collected."""
    return _each(losses.hinge_loss, labels, logits, scope=scope)


@export(HERE)
def sigmoid_cross_entropy(logits: Value, multi_class_labels: Value, weights: Value = 1.0, label_smoothing: float = 0,
                          scope: Name = None) -> Tensor:
    return _weighted(_each(losses.sigmoid_cross_entropy, multi_class_labels, logits, label_smoothing=label_smoothing),
                     weights, scope, "sigmoid_cross_entropy_loss")


@export(HERE)
def softmax_cross_entropy(logits: Value, onehot_labels: Value, weights: Value = 1.0, label_smoothing: float = 0,
                          scope: Name = None) -> Tensor:
    return _weighted(_each(losses.softmax_cross_entropy, onehot_labels, logits, label_smoothing=label_smoothing),
                     weights, scope, "softmax_cross_entropy_loss")


@export(HERE)
def sparse_softmax_cross_entropy(logits: Value, labels: Value, weights: Value = 1.0, scope: Name = None) -> Tensor:
    return _weighted(_each(losses.sparse_softmax_cross_entropy, tf.reshape(labels, [-1]), logits), weights, scope,
                     "sparse_softmax_cross_entropy_loss")
