"""The losses of `tf.contrib.seq2seq` and `tf.contrib.legacy_seq2seq`."""
from typing import Any

import _flowstep as native
from tensorflow._api.exports import Value, export


def _step_loss(function: Any) -> Any:
    return function and (lambda labels, logits: function(labels=labels, logits=logits))


@export("contrib.legacy_seq2seq.")
def sequence_loss_by_example(logits: Any, targets: Any, weights: Any, average_across_timesteps: bool = True,
                             softmax_loss_function: Any = None, name: Any = None) -> Any:
    return native.loss_by_example((logits, targets, weights), average_across_timesteps,
                                  _step_loss(softmax_loss_function), name)


@export("contrib.legacy_seq2seq.sequence_loss")
def loss_of_steps(logits: Any, targets: Any, weights: Any, average_across_timesteps: bool = True,
                  average_across_batch: bool = True, softmax_loss_function: Any = None, name: Any = None) -> Any:
    return native.loss_of_steps((logits, targets, weights), average_across_timesteps, average_across_batch,
                                _step_loss(softmax_loss_function), name)


@export("contrib.seq2seq.")
def sequence_loss(logits: Value, targets: Value, weights: Value, average_across_timesteps: bool = True,
                  average_across_batch: bool = True, sum_over_timesteps: bool = False, sum_over_batch: bool = False,
                  softmax_loss_function: Any = None, name: Any = None) -> Any:
    if average_across_timesteps and sum_over_timesteps or average_across_batch and sum_over_batch:
        raise ValueError("A sequence loss cannot both average and sum over one axis. Averaging is the default.")
    # As the engine's Pooling: keep, average or sum. An average over one axis leaves the other axis as it is.
    averages = bool(average_across_timesteps), bool(average_across_batch)
    over_time, over_batch = map(int, averages) if any(averages) \
        else (2 * bool(sum_over_timesteps), 2 * bool(sum_over_batch))
    return native.sequence_loss(logits, targets, weights, over_time, over_batch, _step_loss(softmax_loss_function),
                                name)
