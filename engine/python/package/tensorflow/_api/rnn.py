"""Running a cell over a sequence."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.exports import Value, export
from tensorflow._api.variable_scopes import variable_scope

STATIC = "nn. contrib.rnn."


def _flat_cell(cell: Any, inputs: Any, initial_state: Any, dtype: Any) -> tuple:
    """The engine's Cell, which knows flat lists alone."""
    def starting_state(batch_size: Value) -> list[Any]:
        if initial_state is None and dtype is None:
            raise ValueError("Without an initial_state, a dtype is needed.")
        return nest.flatten(cell.zero_state(batch_size, dtype) if initial_state is None else initial_state)

    def step(tensors: list[Any], state: list[Any]) -> list[Any]:
        return nest.flatten(tuple(cell(nest.pack_sequence_as(inputs, tensors),
                                       nest.pack_sequence_as(cell.state_size, state))))

    return nest.flatten(cell.output_size), starting_state, step


@export(STATIC + " nn.rnn")
def static_rnn(cell: Any, inputs: Any, initial_state: Any = None, dtype: Any = None, sequence_length: Value = None,
               scope: Any = None) -> tuple:
    if not nest.is_sequence(inputs) or not inputs:
        raise TypeError("inputs must be a list with a tensor for each step. Use tf.unstack.")
    with variable_scope(scope or "rnn"):
        *outputs, state = native.static_rnn(_flat_cell(cell, inputs[0], initial_state, dtype),
                                            map(nest.flatten, inputs), (sequence_length, dtype, False, 0))
    return ([nest.pack_sequence_as(cell.output_size, output) for output in outputs],
            nest.pack_sequence_as(cell.state_size, state))


@export("nn.")
def dynamic_rnn(cell: Any, inputs: Any, sequence_length: Value = None, initial_state: Any = None, dtype: Any = None,
                parallel_iterations: Optional[int] = None, swap_memory: bool = False, time_major: bool = False,
                scope: Any = None) -> tuple:
    with variable_scope(scope or "rnn"):
        results = native.dynamic_rnn(_flat_cell(cell, inputs, initial_state, dtype), nest.flatten(inputs),
                                     (sequence_length, dtype, time_major, parallel_iterations or 32))
    return nest.pack_sequence_as((cell.output_size, cell.state_size), results)


@export("nn.")
def bidirectional_dynamic_rnn(cell_fw: Any, cell_bw: Any, inputs: Any, sequence_length: Value = None,
                              initial_state_fw: Any = None, initial_state_bw: Any = None, dtype: Any = None,
                              parallel_iterations: Optional[int] = None, swap_memory: bool = False,
                              time_major: bool = False, scope: Any = None) -> tuple:
    def reverse(tensors: Any) -> Any:
        return nest.map_structure(lambda x: native.reverse_time(x, sequence_length, time_major), tensors)

    options = dtype, parallel_iterations, swap_memory, time_major
    with variable_scope(scope or "bidirectional_rnn"):
        with variable_scope("fw") as inner:
            forward, forward_state = dynamic_rnn(cell_fw, inputs, sequence_length, initial_state_fw, *options, inner)
        with variable_scope("bw") as inner:
            backward, backward_state = dynamic_rnn(cell_bw, reverse(inputs), sequence_length, initial_state_bw,
                                                   *options, inner)
    return (forward, reverse(backward)), (forward_state, backward_state)


@export(STATIC + " nn.bidirectional_rnn")
def static_bidirectional_rnn(cell_fw: Any, cell_bw: Any, inputs: Any, initial_state_fw: Any = None,
                             initial_state_bw: Any = None, dtype: Any = None, sequence_length: Value = None,
                             scope: Any = None) -> tuple:
    with variable_scope(scope or "bidirectional_rnn"):
        with variable_scope("fw") as inner:
            forward, forward_state = static_rnn(cell_fw, inputs, initial_state_fw, dtype, sequence_length, inner)
        with variable_scope("bw") as inner:
            backward, backward_state = static_rnn(cell_bw, native.reverse_steps(inputs, sequence_length),
                                                  initial_state_bw, dtype, sequence_length, inner)
    pairs = zip(forward, native.reverse_steps(backward, sequence_length))
    return [native.concat(list(pair), 1, "concat") for pair in pairs], forward_state, backward_state


@export("contrib.rnn.")
def stack_bidirectional_dynamic_rnn(cells_fw: Any, cells_bw: Any, inputs: Any, dtype: Any = None,
                                    sequence_length: Value = None, time_major: bool = False,
                                    scope: Any = None) -> tuple:
    states = []
    with variable_scope(scope or "stack_bidirectional_rnn"):
        for number, pair in enumerate(zip(cells_fw, cells_bw)):
            with variable_scope(f"cell_{number}"):
                outputs, state = bidirectional_dynamic_rnn(*pair, inputs, sequence_length, dtype=dtype,
                                                           time_major=time_major)
                inputs = native.concat(list(outputs), 2, "concat")
            states.append(state)
    return inputs, *zip(*states)


@export("contrib.legacy_seq2seq.")
def rnn_decoder(decoder_inputs: Any, initial_state: Any, cell: Any, loop_function: Any = None,
                scope: Any = None) -> tuple:
    outputs: list[Any] = []
    state = initial_state
    with variable_scope(scope or "rnn_decoder") as opened:
        for step, given in enumerate(decoder_inputs):
            if outputs and loop_function:
                with variable_scope("loop_function", reuse=True):
                    given = loop_function(outputs[-1], step)
            if outputs:
                opened.reuse_variables()
            output, state = cell(given, state)
            outputs.append(output)
    return outputs, state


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
    # As the engine's Pooling: keep, average or sum.
    over_time = 2 if sum_over_timesteps else int(average_across_timesteps)
    over_batch = 2 if sum_over_batch else int(average_across_batch)
    return native.sequence_loss(logits, targets, weights, over_time, over_batch, _step_loss(softmax_loss_function),
                                name)
