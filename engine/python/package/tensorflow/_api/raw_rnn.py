"""Recurrent loops whose inputs or first state come from the program."""
from typing import Any, Optional

from tensorflow._api import dtypes, nest
from tensorflow._api.cells import check_cell, zero_tensors
from tensorflow._api.exports import Value, export, tf
from tensorflow._api.rnn import STATIC, recurrent_scope, static_rnn
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor, convert_to_tensor


def _kept_where(finished: Tensor, old: Any, new: Any) -> Any:
    return nest.map_structure(lambda before, after: after if isinstance(before, TensorArray) or before.shape.rank == 0
                              else tf.where(finished, before, after), old, new)


@export("nn.")
def raw_rnn(cell: Any, loop_fn: Any, parallel_iterations: Optional[int] = None, swap_memory: bool = False,
            scope: Any = None) -> tuple:
    def step(time: Tensor, finished: Tensor, inputs: Any, emitted: Any, state: Any, own_state: Any) -> tuple:
        output, cell_state = cell(inputs, state)
        has_ended, inputs, new_state, emission, new_own = loop_fn(time + 1, output, cell_state,
                                                                  None if first_own is None else own_state)
        emitted = nest.map_structure(lambda array, x: array.write(time, x), emitted,
                                     _kept_where(finished, silence, emission))
        return (time + 1, finished | has_ended, inputs, emitted, _kept_where(finished, state, new_state),
                own_state if new_own is None else new_own)

    check_cell(cell)
    if not callable(loop_fn):
        raise TypeError(f"loop_fn must be a function, not {loop_fn!r}.")
    with recurrent_scope(scope or "rnn"):
        time = tf.constant(0)
        finished, inputs, state, example, first_own = loop_fn(time, None, None, None)
        inputs, state = (nest.map_structure(convert_to_tensor, each) for each in (inputs, state))
        first = nest.flatten(inputs)[0]
        batch_size = first.shape[0].value or tf.shape(first)[0]
        if example is None:
            silence = zero_tensors(cell.output_size, batch_size, nest.flatten(state)[0].dtype)
        else:
            silence = nest.map_structure(lambda x: tf.zeros(tf.concat([[batch_size], tf.shape(x)], 0), x.dtype),
                                         example)
        emitted = nest.map_structure(lambda x: TensorArray(x.dtype, 0, True, element_shape=x.shape), silence)
        *_, emitted, state, own_state = tf.while_loop(
            lambda _, finished, *_rest: ~tf.reduce_all(finished), step,
            (time, finished, inputs, emitted, state, tf.constant(0, dtypes.int32) if first_own is None else first_own),
            parallel_iterations=parallel_iterations or 32, swap_memory=swap_memory)
    return emitted, state, None if first_own is None else own_state


@export(STATIC)
def static_state_saving_rnn(cell: Any, inputs: Any, state_saver: Any, state_name: Any, sequence_length: Value = None,
                            scope: Any = None) -> tuple:
    if len(names := nest.flatten(state_name)) != len(nest.flatten(cell.state_size)):
        raise ValueError(f"state_name needs a name for each part of the state, {cell.state_size}.")
    first = nest.pack_sequence_as(cell.state_size, list(map(state_saver.state, names)))
    outputs, state = static_rnn(cell, inputs, first, None, sequence_length, scope)
    with tf.control_dependencies(list(map(state_saver.save_state, names, nest.flatten(state)))):
        outputs[-1], state = nest.map_structure(tf.identity, (outputs[-1], state))
    return outputs, state
