"""Running a cell over a sequence. The order of the ops is TensorFlow's, as later seeds count them."""
import contextlib
from typing import Any, Callable, Iterator, Optional

import _flowstep as native
from tensorflow._api import arrays, checks, control_flow, dtypes, math_ops, nest
from tensorflow._api.cells import batch_of_zeros, batch_size_of, check_cell, size_vectors
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope, control_dependencies, get_default_graph
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape, unknown_shape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor, convert_to_tensor, get_static_value
from tensorflow._api.variable_scopes import VariableScope, variable_scope

STATIC = "nn. contrib.rnn."


@contextlib.contextmanager
def recurrent_scope(scope: Any, default_name: Name = None) -> Iterator[VariableScope]:
    """A variable scope whose variables are read once for all the steps, unless it is itself inside a loop."""
    with variable_scope(scope, default_name) as opened:
        if opened.caching_device is None and not native.is_in_loop():
            opened.set_caching_device(lambda op: op.device)
        yield opened


def swap_batch_and_time(x: Tensor) -> Tensor:
    shape = x.shape
    if shape.rank is None:
        raise TypeError(f"The rank of {x.name} must be known to swap its batch and time axes. Use set_shape.")
    if shape.rank < 2:
        return x
    swapped = arrays.transpose(x, arrays.concat([[1, 0], arrays.make_range(2, arrays.rank(x))], 0))
    swapped.set_shape(TensorShape([shape[1], shape[0]]).concatenate(shape[2:]))
    return swapped


def _starting_state(cell: Any, initial_state: Any, batch_size: Value, dtype: Any) -> Any:
    if initial_state is not None:
        return initial_state
    if not dtype:
        raise ValueError("Without an initial_state, a dtype is needed.")
    if getattr(cell, "get_initial_state", None) is None:
        return cell.zero_state(batch_size, dtype)
    return cell.get_initial_state(inputs=None, batch_size=batch_size, dtype=dtype)


def _output_dtype(dtype: Any, state: Any) -> Any:
    found = [part.dtype for part in nest.flatten(state)] if dtype is None else [dtype]
    if not found or any(other != found[0] for other in found):
        raise ValueError("A dtype is needed, as the state has no tensors, or has some of different dtypes.")
    return found[0]


def _checked_lengths(lengths: Tensor) -> Tensor:
    if lengths.shape.rank not in (None, 1):
        raise ValueError(f"sequence_length must have one number per example, not shape {lengths.shape}.")
    return lengths


class Lengths:
    """Past its length, the outputs of an example are zeros, and its state stays."""

    def __init__(self, each: Any, silence: Any) -> None:
        self.each, self._silence = each, silence
        self.shortest, self.longest = SYMBOLS["reduce_min"](each), SYMBOLS["reduce_max"](each)

    def step(self, time: Any, state: Any, run_cell: Callable[[], Any]) -> tuple:
        """The outputs and the new state. Outside a loop, conds skip the cell once all examples have ended, and the
        selection while none has."""
        resting = nest.flatten((self._silence, state))
        has_ended = time >= self.each

        def select(old: Any, new: Any) -> Any:
            if isinstance(old, TensorArray) or old.shape.rank == 0:  # It belongs to no one example.
                return new
            with get_default_graph().colocate_with(new):
                return arrays.where(has_ended, old, new)

        def work() -> list[Any]:
            output, new_state = run_cell()
            nest.assert_same_structure(self._silence, output)
            nest.assert_same_structure(state, new_state)
            fresh = nest.flatten((output, new_state))
            if isinstance(time, Tensor):
                return list(map(select, resting, fresh))
            return control_flow.cond(time < self.shortest, lambda: fresh, lambda: list(map(select, resting, fresh)),
                                     strict=True)

        results = work() if isinstance(time, Tensor) \
            else control_flow.cond(time >= self.longest, lambda: resting, work, strict=True)
        for old, new in zip(resting, results):
            if not isinstance(new, TensorArray):
                new.set_shape(old.shape)
        return nest.pack_sequence_as((self._silence, state), results)


def _check_steps(inputs: Any) -> None:
    if not nest.is_sequence(inputs):
        raise TypeError("inputs must be a list with a tensor for each step. Use tf.unstack.")
    if not inputs:
        raise ValueError("inputs must have at least one step.")


@export(STATIC + " nn.rnn")
def static_rnn(cell: Any, inputs: Any, initial_state: Any = None, dtype: Any = None, sequence_length: Value = None,
               scope: Any = None) -> tuple:
    check_cell(cell)
    _check_steps(inputs)
    with recurrent_scope(scope or "rnn") as opened:
        first, *_ = tensors = nest.flatten(inputs)
        known_batch = first.get_shape().with_rank_at_least(1)[0]
        for tensor in tensors if first.shape.rank != 1 else ():
            known_batch.assert_is_compatible_with(tensor.get_shape().with_rank_at_least(2)[0])
            tensor.shape[1:].assert_is_fully_defined()
        batch_size = batch_size_of(first)
        state = _starting_state(cell, initial_state, batch_size, dtype)

        def silence(size: Any) -> Tensor:
            zeros = batch_of_zeros(batch_size, size, _output_dtype(dtype, state))
            size_vectors(known_batch.value, size)
            return zeros

        lengths = None
        if sequence_length is not None:
            given = _checked_lengths(convert_to_tensor(sequence_length, name="sequence_length"))
            zeros = nest.map_structure(silence, cell.output_size)
            lengths = Lengths(math_ops.cast(given, dtypes.int32), zeros)
        outputs = []
        for time, step in enumerate(inputs):
            if time:
                opened.reuse_variables()
            output, state = lengths.step(time, state, lambda: cell(step, state)) if lengths else cell(step, state)
            outputs.append(output)
    return outputs, state


def _common_batch_size(sequences: list[Tensor]) -> Any:
    """The size of the second axis: a number if any of the sequences knows it."""
    sizes = (sequence.shape.with_rank_at_least(2)[1].value for sequence in sequences)
    known = next((size for size in sizes if size is not None), None)
    return arrays.shape(sequences[0])[1] if known is None else known


def _one_length_each(lengths: Tensor, batch_size: Value) -> Tensor:
    given, wanted = arrays.shape(lengths), arrays.stack([batch_size])
    fits = SYMBOLS["reduce_all"](build("Equal", [given, wanted]))
    with control_dependencies([checks.Assert(fits, ["sequence_length must have shape", wanted, "but has", given])]):
        return arrays.identity(lengths, "CheckSeqLen")


class TimeLoop:
    """The loop of `dynamic_rnn`, over a structure of inputs whose first axis is time."""

    def __init__(self, cell: Any, inputs: Any, sequence_length: Optional[Tensor], dtype: Any) -> None:
        self._cell, self._structure = cell, inputs
        sequences = nest.flatten(inputs)
        self._step_count = arrays.shape(sequences[0])[0]
        batch_size = _common_batch_size(sequences)
        self._known = sequences[0].shape.as_list()[:2]  # The numbers of steps and of examples.
        for sequence in sequences:
            shape = sequence.shape
            if len(shape) < 3 or shape.as_list()[:2] != self._known or not shape[2:].is_fully_defined():
                raise ValueError("Each input of dynamic_rnn needs the same batch and time axes, and then features of "
                                 f"known size, but one has shape {shape} with time first.")
        silence = nest.map_structure(lambda size: batch_of_zeros(batch_size, size, dtype), cell.output_size)
        self._lengths = None if sequence_length is None else Lengths(sequence_length, silence)
        self._start = arrays.constant(0, name="time")
        with NameScope("dynamic_rnn") as path:
            pass

        def array(name: str, element_dtype: Any, shape: TensorShape) -> TensorArray:
            return TensorArray(element_dtype, self._step_count, tensor_array_name=path + name, element_shape=shape)

        self._outputs = [array(f"output_{index}", dtype, self._output_shape(size)[1:])
                         for index, size in enumerate(nest.flatten(cell.output_size))]
        empty = [array(f"input_{index}", x.dtype, x.shape[1:]) for index, x in enumerate(sequences)]
        self._inputs = list(map(TensorArray.unstack, empty, sequences))

    def _output_shape(self, size: Any) -> TensorShape:
        return TensorShape(self._known).concatenate(get_static_value(size))

    def _step(self, time: Tensor, outputs: list[TensorArray], state: Any) -> tuple:
        inputs = nest.pack_sequence_as(self._structure, [array.read(time) for array in self._inputs])
        output, new_state = self._lengths.step(time, state, lambda: self._cell(inputs, state)) if self._lengths \
            else self._cell(inputs, state)
        outputs = [array.write(time, part) for array, part in zip(outputs, nest.flatten(output))]
        return time + 1, outputs, new_state

    def run(self, state: Any, parallel_iterations: int, swap_memory: bool) -> tuple:
        needed = build("Maximum", [1, self._lengths.longest if self._lengths else self._step_count])
        end = build("Minimum", [self._step_count, needed])
        _, filled, state = control_flow.while_loop(
            lambda time, *_: time < end, self._step, (self._start, self._outputs, state),
            parallel_iterations=parallel_iterations, swap_memory=swap_memory, maximum_iterations=self._step_count)
        outputs = [array.stack() for array in filled]
        for output, size in zip(outputs, nest.flatten(self._cell.output_size)):
            size_vectors(self._known, size)
            output.set_shape(self._output_shape(size))
        return nest.pack_sequence_as(self._cell.output_size, outputs), state


@export("nn.")
def dynamic_rnn(cell: Any, inputs: Any, sequence_length: Value = None, initial_state: Any = None, dtype: Any = None,
                parallel_iterations: Optional[int] = None, swap_memory: bool = False, time_major: bool = False,
                scope: Any = None) -> tuple:
    check_cell(cell)
    with recurrent_scope(scope or "rnn"):
        inputs = nest.map_structure(convert_to_tensor, inputs)
        if not time_major:
            inputs = nest.map_structure(swap_batch_and_time, inputs)
        if sequence_length is not None:
            sequence_length = arrays.identity(_checked_lengths(math_ops.cast(sequence_length, dtypes.int32)),
                                              "sequence_length")
        batch_size = _common_batch_size(nest.flatten(inputs))
        state = _starting_state(cell, initial_state, batch_size, dtype)
        if sequence_length is not None:
            sequence_length = _one_length_each(sequence_length, batch_size)
        outputs, state = TimeLoop(cell, inputs, sequence_length, _output_dtype(dtype, state)).run(
            state, parallel_iterations or 32, swap_memory)
        return outputs if time_major else nest.map_structure(swap_batch_and_time, outputs), state


def _reversed_in_time(x: Value, lengths: Value, time_axis: int) -> Tensor:
    """The steps past the length of an example stay in place."""
    if lengths is None:
        return arrays.reverse(x, [time_axis])
    return arrays.reverse_sequence(x, lengths, time_axis, 1 - time_axis)


@export("nn.")
def bidirectional_dynamic_rnn(cell_fw: Any, cell_bw: Any, inputs: Any, sequence_length: Value = None,
                              initial_state_fw: Any = None, initial_state_bw: Any = None, dtype: Any = None,
                              parallel_iterations: Optional[int] = None, swap_memory: bool = False,
                              time_major: bool = False, scope: Any = None) -> tuple:
    def reverse(tensors: Any) -> Tensor:
        return _reversed_in_time(tensors, sequence_length, 0 if time_major else 1)

    check_cell(cell_fw, "cell_fw")
    check_cell(cell_bw, "cell_bw")
    options = dtype, parallel_iterations, swap_memory, time_major
    with variable_scope(scope or "bidirectional_rnn"):
        with variable_scope("fw") as inner:
            forward, forward_state = dynamic_rnn(cell_fw, inputs, sequence_length, initial_state_fw, *options, inner)
        with variable_scope("bw") as inner:
            backward, backward_state = dynamic_rnn(cell_bw, nest.map_structure(reverse, inputs), sequence_length,
                                                   initial_state_bw, *options, inner)
    return (forward, reverse(backward)), (forward_state, backward_state)


def _reversed_steps(steps: Any, lengths: Value) -> list[Any]:
    if lengths is None:
        return list(reversed(steps))
    tracks = []
    for track in zip(*map(nest.flatten, steps)):
        tracks.append(arrays.unstack(_reversed_in_time(arrays.stack(track), lengths, 0)))
        for tensor in tracks[-1]:
            tensor.set_shape(unknown_shape(track[0].shape.rank))
    return [nest.pack_sequence_as(step, parts) for step, parts in zip(steps, zip(*tracks))]


@export(STATIC + " nn.bidirectional_rnn")
def static_bidirectional_rnn(cell_fw: Any, cell_bw: Any, inputs: Any, initial_state_fw: Any = None,
                             initial_state_bw: Any = None, dtype: Any = None, sequence_length: Value = None,
                             scope: Any = None) -> tuple:
    check_cell(cell_fw, "cell_fw")
    check_cell(cell_bw, "cell_bw")
    _check_steps(inputs)
    with variable_scope(scope or "bidirectional_rnn"):
        with variable_scope("fw") as inner:
            forward, forward_state = static_rnn(cell_fw, inputs, initial_state_fw, dtype, sequence_length, inner)
        with variable_scope("bw") as inner:
            backward, backward_state = static_rnn(cell_bw, _reversed_steps(inputs, sequence_length), initial_state_bw,
                                                  dtype, sequence_length, inner)
    pairs = zip(nest.flatten(forward), nest.flatten(_reversed_steps(backward, sequence_length)))
    return (nest.pack_sequence_as(forward, [arrays.concat(list(pair), 1) for pair in pairs]), forward_state,
            backward_state)


@export("contrib.rnn.")
def stack_bidirectional_dynamic_rnn(cells_fw: Any, cells_bw: Any, inputs: Any, initial_states_fw: Any = None,
                                    initial_states_bw: Any = None, dtype: Any = None, sequence_length: Value = None,
                                    parallel_iterations: Optional[int] = None, time_major: bool = False,
                                    scope: Any = None, swap_memory: bool = False) -> tuple:
    count = len(cells_fw) if isinstance(cells_fw, list) else 0
    columns = [cells_fw, cells_bw, *([None] * count if given is None else given
                                     for given in (initial_states_fw, initial_states_bw))]
    if not count or any(not isinstance(column, list) or len(column) != count for column in columns):
        raise ValueError("The cells, and the initial states if given, must be lists with an entry for each layer.")
    states = []
    with variable_scope(scope or "stack_bidirectional_rnn"):
        for number, (cell_fw, cell_bw, state_fw, state_bw) in enumerate(zip(*columns)):
            with variable_scope(f"cell_{number}"):
                outputs, state = bidirectional_dynamic_rnn(cell_fw, cell_bw, inputs, sequence_length, state_fw,
                                                           state_bw, dtype, parallel_iterations, swap_memory,
                                                           time_major)
                inputs = arrays.concat(outputs, 2)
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
