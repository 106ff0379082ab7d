"""One op that makes a training step and gives the loss."""
from typing import Any, Optional

from tensorflow._api.exports import SYMBOLS, Name, Value, export, tf
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.layer_base import collect_once
from tensorflow._api.tensors import IndexedSlices, Tensor

BOTH = "contrib.training. contrib.slim.learning."
GLOBAL_STEP: Any = 0  # Stands for the graph's own.
Pairs = list[tuple[Any, Any]]


def _changed(gradient: Any, change: Any) -> Any:
    if isinstance(gradient, IndexedSlices):
        return IndexedSlices(change(gradient.values), gradient.indices, gradient.dense_shape)
    return None if gradient is None else change(gradient)


@export(BOTH)
def clip_gradient_norms(gradients_to_variables: Pairs, max_norm: Value) -> Pairs:
    return [(_changed(gradient, lambda values: tf.clip_by_norm(values, max_norm)), variable)
            for gradient, variable in gradients_to_variables]


@export("contrib.training.")
def clip_gradient_norms_fn(max_norm: Value) -> Any:
    return lambda gradients_to_variables: clip_gradient_norms(gradients_to_variables, max_norm)


@export(BOTH)
def multiply_gradients(grads_and_vars: Pairs, gradient_multipliers: dict) -> Pairs:
    """A multiplier is found by its variable, or by that variable's name."""
    def multiplied(gradient: Any, variable: Any) -> Any:
        for key in variable, variable.op.name, variable.name:
            if key in gradient_multipliers:
                if gradient is None:
                    raise ValueError(f"{variable.name} has a multiplier, but no gradient.")
                return _changed(gradient, lambda values: values * tf.cast(gradient_multipliers[key], values.dtype))
        return gradient

    if not isinstance(grads_and_vars, list) or not isinstance(gradient_multipliers, dict) or not gradient_multipliers:
        raise ValueError("Give a list of gradients with their variables, and a dict of multipliers that is not empty.")
    return [(multiplied(gradient, variable), variable) for gradient, variable in grads_and_vars]


@export(BOTH)
def add_gradients_summaries(grads_and_vars: Pairs) -> list[Tensor]:
    given = [(getattr(gradient, "values", gradient), variable.op.name) for gradient, variable in grads_and_vars
             if gradient is not None]
    return [summary for values, name in given for summary in (
        tf.summary.histogram(name + "_gradient", values),
        tf.summary.scalar(name + "_gradient_norm", tf.global_norm([values])))]


@export("contrib.training.")
def create_train_op(total_loss: Tensor, optimizer: Any, global_step: Any = GLOBAL_STEP, update_ops: Any = None,
                    variables_to_train: Any = None, transform_grads_fn: Any = None, summarize_gradients: bool = False,
                    gate_gradients: int = 1, aggregation_method: Any = None, colocate_gradients_with_ops: bool = False,
                    check_numerics: bool = True) -> Tensor:
    if global_step is GLOBAL_STEP:
        global_step = tf.train.get_or_create_global_step()
    if updates := tf.get_collection(GraphKeys.UPDATE_OPS) if update_ops is None else list(update_ops):
        with tf.control_dependencies(updates):
            barrier = tf.no_op("update_barrier")
        total_loss = tf.python.ops.control_flow_ops.with_dependencies([barrier], total_loss)
    trained = tf.trainable_variables() if variables_to_train is None else variables_to_train
    if not trained or not all(variable.trainable for variable in trained):
        raise AssertionError("There must be variables to train, and each must be trainable.")
    pairs = optimizer.compute_gradients(total_loss, trained, gate_gradients=gate_gradients,
                                        aggregation_method=aggregation_method,
                                        colocate_gradients_with_ops=colocate_gradients_with_ops)
    pairs = transform_grads_fn(pairs) if transform_grads_fn else pairs
    if summarize_gradients:
        with tf.name_scope("summarize_grads"):
            add_gradients_summaries(pairs)
    step = optimizer.apply_gradients(pairs, global_step=global_step)
    with tf.name_scope("train_op"):
        if check_numerics:
            total_loss = tf.check_numerics(total_loss, "The loss is infinite or NaN.")
        train_op = tf.python.ops.control_flow_ops.with_dependencies([step], total_loss)
    collect_once(GraphKeys.TRAIN_OP, [train_op])
    return train_op


@export("contrib.slim.learning.create_train_op")
def create_slim_train_op(total_loss: Tensor, optimizer: Any, global_step: Any = GLOBAL_STEP, update_ops: Any = None,
                         variables_to_train: Any = None, clip_gradient_norm: float = 0,
                         summarize_gradients: bool = False, gate_gradients: int = 1, aggregation_method: Any = None,
                         colocate_gradients_with_ops: bool = False, gradient_multipliers: Any = None,
                         check_numerics: bool = True) -> Tensor:
    def transform(pairs: Pairs) -> Pairs:
        if gradient_multipliers:
            with tf.name_scope("multiply_grads"):
                pairs = multiply_gradients(pairs, gradient_multipliers)
        if clip_gradient_norm > 0:
            with tf.name_scope("clip_grads"):
                pairs = clip_gradient_norms(pairs, clip_gradient_norm)
        return pairs

    return create_train_op(total_loss, optimizer, global_step, update_ops, variables_to_train, transform,
                           summarize_gradients, gate_gradients, aggregation_method, colocate_gradients_with_ops,
                           check_numerics)


OPTIMIZERS = SYMBOLS["contrib.layers.OPTIMIZER_CLS_NAMES"] = {
    "Momentum": lambda learning_rate: tf.train.MomentumOptimizer(learning_rate, 0.9),
    **{name: lambda learning_rate, kind=kind: getattr(tf.train, kind + "Optimizer")(learning_rate)
       for name, kind in {"Adagrad": "Adagrad", "Adam": "Adam", "Ftrl": "Ftrl", "RMSProp": "RMSProp",
                          "SGD": "GradientDescent"}.items()}}
SUMMARIES = SYMBOLS["contrib.layers.OPTIMIZER_SUMMARIES"] = [
    "learning_rate", "loss", "gradients", "gradient_norm", "global_gradient_norm"]


def _optimizer_for(given: Any, rate: Value) -> Any:
    if isinstance(given, (str, type)) and rate is None:
        raise ValueError(f"The optimizer {given} needs a learning_rate.")
    if isinstance(given, str) and given not in OPTIMIZERS:
        raise ValueError(f"The optimizer must be one of {sorted(OPTIMIZERS)}, not {given!r}.")
    made = OPTIMIZERS.get(given, given)
    if callable(made):
        made = made() if rate is None else made(rate)
    if not isinstance(made, tf.train.Optimizer):
        raise ValueError(f"{given!r} is no optimizer, nor the name or the maker of one.")
    return made


def _summarize(pairs: Pairs, wanted: Any) -> None:
    for gradient, variable in pairs:
        values, name = getattr(gradient, "values", gradient), variable.name.replace(":", "_")
        if values is not None and "gradients" in wanted:
            tf.summary.histogram("gradients/" + name, values)
        if values is not None and "gradient_norm" in wanted:
            tf.summary.scalar("gradient_norm/" + name, tf.global_norm([values]))


@export("contrib.layers.")
def optimize_loss(loss: Value, global_step: Any, learning_rate: Value, optimizer: Any,
                  gradient_noise_scale: Optional[float] = None, gradient_multipliers: Any = None,
                  clip_gradients: Any = None, learning_rate_decay_fn: Any = None, update_ops: Any = None,
                  variables: Any = None, name: Name = None, summaries: Any = None,
                  colocate_gradients_with_ops: bool = False, increment_global_step: bool = True) -> Tensor:
    loss = tf.assert_scalar(loss)
    step = tf.train.get_global_step() if global_step is None else global_step
    wanted = ["loss", "learning_rate", "global_gradient_norm"] if summaries is None else summaries
    if unknown := set(wanted) - set(SUMMARIES):
        raise ValueError(f"A summary must be one of {SUMMARIES}, not {min(unknown)!r}.")
    if not (clip_gradients is None or isinstance(clip_gradients, float) or callable(clip_gradients)):
        raise ValueError(f"clip_gradients must be a float or a function, not {clip_gradients!r}.")
    with tf.variable_scope(name, "OptimizeLoss", [loss, step]):
        if updates := tf.get_collection(GraphKeys.UPDATE_OPS) if update_ops is None else list(update_ops):
            loss = tf.python.ops.control_flow_ops.with_dependencies(updates, loss)
        rate = learning_rate
        if isinstance(rate, float) and rate >= 0:
            rate = tf.get_variable("learning_rate", [], trainable=False, initializer=tf.constant_initializer(rate))
        elif rate is not None and not (isinstance(rate, Tensor) and rate.shape.rank == 0):
            raise ValueError(f"learning_rate must be a float of 0 or more, or a scalar tensor, not {rate!r}.")
        if rate is not None and learning_rate_decay_fn is not None:
            rate = learning_rate_decay_fn(rate, step)
            if "learning_rate" in wanted:
                tf.summary.scalar("learning_rate", rate)
        optimizer = _optimizer_for(optimizer, rate)
        pairs = optimizer.compute_gradients(loss, variables, colocate_gradients_with_ops=colocate_gradients_with_ops)
        if gradient_noise_scale is not None:
            pairs = [(None if gradient is None else tf.convert_to_tensor(gradient) + tf.truncated_normal(
                variable.shape) * gradient_noise_scale, variable) for gradient, variable in pairs]
        if gradient_multipliers is not None:
            pairs = multiply_gradients(pairs, gradient_multipliers)
        shows_norm = "global_gradient_norm" in wanted or "gradient_norm" in wanted
        if shows_norm:
            tf.summary.scalar("global_norm/gradient_norm", tf.global_norm([gradient for gradient, _ in pairs]))
        if isinstance(clip_gradients, float):
            gradients, trained = zip(*pairs)
            pairs = list(zip(tf.clip_by_global_norm(gradients, clip_gradients)[0], trained))
        elif clip_gradients is not None:
            pairs = clip_gradients(pairs)
        if "loss" in wanted:
            tf.summary.scalar("loss", loss)
        _summarize(pairs, wanted)
        if shows_norm and clip_gradients is not None:
            tf.summary.scalar("global_norm/clipped_gradient_norm", tf.global_norm([gradient for gradient, _ in pairs]))
        update = optimizer.apply_gradients(pairs, step if increment_global_step else None, "train")
        return tf.python.ops.control_flow_ops.with_dependencies([update], loss)
