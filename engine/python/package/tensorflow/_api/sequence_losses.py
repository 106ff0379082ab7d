"""The losses of `tf.contrib.seq2seq` and `tf.contrib.legacy_seq2seq`."""
from typing import Any

import _flowstep as native
from _flowstep import AxisReduction
from tensorflow._api.exports import Value, export


def _step_loss(function: Any) -> Any:
    return function and (lambda labels, logits: function(labels=labels, logits=logits))


@export("contrib.legacy_seq2seq.")
def sequence_loss_by_example(logits: Any, targets: Any, weights: Any, average_across_timesteps: bool = True,
                             softmax_loss_function: Any = None, name: Any = None) -> Any:
    return native.loss_by_example(native.SequenceSteps(logits=logits, targets=targets, weights=weights),
                                  averages_over_time=average_across_timesteps, loss=_step_loss(softmax_loss_function),
                                  name=name)


@export("contrib.legacy_seq2seq.sequence_loss")
def loss_of_steps(logits: Any, targets: Any, weights: Any, average_across_timesteps: bool = True,
                  average_across_batch: bool = True, softmax_loss_function: Any = None, name: Any = None) -> Any:
    return native.loss_of_steps(native.SequenceSteps(logits=logits, targets=targets, weights=weights),
                                averages_over_time=average_across_timesteps, averages_over_batch=average_across_batch,
                                loss=_step_loss(softmax_loss_function), name=name)


@export("contrib.seq2seq.")
def sequence_loss(logits: Value, targets: Value, weights: Value, average_across_timesteps: bool = True,
                  average_across_batch: bool = True, sum_over_timesteps: bool = False, sum_over_batch: bool = False,
                  softmax_loss_function: Any = None, name: Any = None) -> Any:
    if average_across_timesteps and sum_over_timesteps or average_across_batch and sum_over_batch:
        raise ValueError("A sequence loss cannot both average and sum over one axis. Averaging is the default.")
    # An average over one axis leaves the other axis as it is.
    if average_across_timesteps or average_across_batch:
        reduction, reduces_time, reduces_batch = AxisReduction.AVERAGE, average_across_timesteps, average_across_batch
    else:
        reduction, reduces_time, reduces_batch = AxisReduction.SUM, sum_over_timesteps, sum_over_batch
    return native.sequence_loss(logits, targets, weights, over_time=reduction if reduces_time else AxisReduction.KEEP,
                                over_batch=reduction if reduces_batch else AxisReduction.KEEP,
                                loss=_step_loss(softmax_loss_function), name=name)
