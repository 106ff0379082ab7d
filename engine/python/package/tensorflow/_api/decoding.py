"""`tf.contrib.seq2seq`: a loop that feeds a cell whatever its helper picks."""
import abc
import collections
import contextlib
from typing import Any, Optional

from tensorflow._api import arrays, control_flow, dtypes, math_ops, nest, nn, reductions
from tensorflow._api.cells import check_cell, zero_tensors
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.layer_base import Layer
from tensorflow._api.op_table import build
from tensorflow._api.rnn import recurrent_scope, swap_batch_and_time
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor, convert_to_tensor, get_static_value

HERE = "contrib.seq2seq."
BasicDecoderOutput: Any = export(HERE)(collections.namedtuple("BasicDecoderOutput", "rnn_output sample_id"))


def _all(flags: Tensor) -> Tensor:
    return SYMBOLS["reduce_all"](flags)


def _with_rank(value: Value, rank: int, name: str, dtype: Any = None) -> Tensor:
    tensor = convert_to_tensor(value, dtype, name)
    if tensor.shape.rank != rank:
        raise ValueError(f"{name} must be a {('scalar', 'vector')[rank]}, but has shape {tensor.shape}.")
    return tensor


@export(HERE)
class Helper(abc.ABC):
    @property
    @abc.abstractmethod
    def batch_size(self) -> Value:
        """The number of sequences."""

    @property
    @abc.abstractmethod
    def sample_ids_shape(self) -> TensorShape:
        """The shape of what `sample` gives for one sequence."""

    @property
    @abc.abstractmethod
    def sample_ids_dtype(self) -> Any:
        """The dtype of what `sample` gives."""

    @abc.abstractmethod
    def initialize(self, name: Name = None) -> tuple:
        """Gives which sequences are finished from the start, and the first inputs."""

    @abc.abstractmethod
    def sample(self, time: Tensor, outputs: Tensor, state: Any, name: Name = None) -> Tensor:
        """Picks ids by the outputs."""

    @abc.abstractmethod
    def next_inputs(self, time: Tensor, outputs: Tensor, state: Any, sample_ids: Tensor, name: Name = None) -> tuple:
        """Gives which sequences are finished, and the inputs and the state for the next step."""


class IdHelper(Helper):
    """A helper that picks one id for each sequence."""

    _batch_size: Tensor

    @property
    def batch_size(self) -> Tensor:
        return self._batch_size

    @property
    def sample_ids_shape(self) -> TensorShape:
        return TensorShape([])

    @property
    def sample_ids_dtype(self) -> Any:
        return dtypes.int32


@export(HERE)
class TrainingHelper(IdHelper):
    """Feeds the true sequence."""

    def __init__(self, inputs: Value, sequence_length: Value, time_major: bool = False, name: Name = None) -> None:
        with NameScope(name, "TrainingHelper", [inputs, sequence_length]):
            self._inputs = convert_to_tensor(inputs, name="inputs")
            steps = self._inputs if time_major else swap_batch_and_time(self._inputs)
            self._input_tas = TensorArray(steps.dtype, arrays.shape(steps)[0],
                                          element_shape=steps.shape[1:]).unstack(steps)
            self._sequence_length: Any = _with_rank(sequence_length, 1, "sequence_length")
            self._zero_inputs = arrays.zeros_like(steps[0, :])
            self._batch_size = arrays.size(sequence_length)

    inputs = property(lambda self: self._inputs)
    sequence_length = property(lambda self: self._sequence_length)

    def _inputs_at(self, time: Value, finished: Tensor) -> tuple[Tensor, Tensor]:
        return finished, control_flow.cond(_all(finished), lambda: self._zero_inputs,
                                           lambda: self._input_tas.read(time))

    def initialize(self, name: Name = None) -> tuple:
        with NameScope(name, "TrainingHelperInitialize"):
            return self._inputs_at(0, build("Equal", [0, self._sequence_length]))

    def sample(self, time: Tensor, outputs: Tensor, name: Name = None, **_: Any) -> Tensor:  # type: ignore[override]
        with NameScope(name, "TrainingHelperSample", [time, outputs]):
            return math_ops.cast(reductions.argmax(outputs, -1), dtypes.int32)

    def next_inputs(self, time: Tensor, outputs: Tensor, state: Any, name: Name = None,  # type: ignore[override]
                    **_: Any) -> tuple:
        with NameScope(name, "TrainingHelperNextInputs", [time, outputs]):
            following = time + 1
            return *self._inputs_at(following, following >= self._sequence_length), state


@export(HERE)
class GreedyEmbeddingHelper(IdHelper):
    """Feeds the likeliest output back in."""

    def __init__(self, embedding: Any, start_tokens: Value, end_token: Value) -> None:
        self._embedding_fn = embedding if callable(embedding) else lambda ids: nn.embedding_lookup(embedding, ids)
        self._start_tokens = _with_rank(start_tokens, 1, "start_tokens", dtypes.int32)
        self._end_token = _with_rank(end_token, 0, "end_token", dtypes.int32)
        self._batch_size = arrays.size(start_tokens)
        self._start_inputs = self._embedding_fn(self._start_tokens)

    def initialize(self, name: Name = None) -> tuple:
        return arrays.tile([False], [self._batch_size]), self._start_inputs

    def sample(self, time: Tensor, outputs: Tensor, state: Any, name: Name = None) -> Tensor:
        if not isinstance(outputs, Tensor):
            raise TypeError(f"The outputs must be one tensor, not {outputs!r}.")
        return reductions.argmax(outputs, -1, output_type=dtypes.int32)

    def next_inputs(self, time: Tensor, outputs: Tensor, state: Any, sample_ids: Tensor, name: Name = None) -> tuple:
        finished = build("Equal", [sample_ids, self._end_token])
        inputs = control_flow.cond(_all(finished), lambda: self._start_inputs, lambda: self._embedding_fn(sample_ids))
        return finished, inputs, state


@export(HERE)
class Decoder:
    """What `dynamic_decode` drives."""

    batch_size: Any
    output_size: Any
    output_dtype: Any
    tracks_own_finished = False

    def initialize(self, name: Name = None) -> tuple:
        """Gives which sequences are finished from the start, the first inputs and the first state."""
        raise NotImplementedError

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Tensor) -> tuple:
        """A decoder may define this to change the outputs and the state once the loop has ended."""
        raise NotImplementedError


@export(HERE)
class BasicDecoder(Decoder):
    def __init__(self, cell: Any, helper: Any, initial_state: Any, output_layer: Any = None) -> None:
        check_cell(cell)
        if not isinstance(helper, Helper):
            raise TypeError(f"helper must be a Helper, not {helper!r}.")
        if output_layer is not None and not isinstance(output_layer, Layer):
            raise TypeError(f"output_layer must be a Layer, such as tf.layers.Dense, not {output_layer!r}.")
        self._cell, self._helper, self._initial_state, self._output_layer = cell, helper, initial_state, output_layer

    @property
    def batch_size(self) -> Value:
        return self._helper.batch_size

    def _rnn_output_size(self) -> Any:
        if self._output_layer is None:
            return self._cell.output_size
        batches = nest.map_structure(TensorShape([None]).concatenate, self._cell.output_size)
        return nest.map_structure(lambda shape: shape[1:], self._output_layer.compute_output_shape(batches))

    @property
    def output_size(self) -> Any:
        return BasicDecoderOutput(self._rnn_output_size(), self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> Any:
        sizes = self._rnn_output_size()
        dtypes_of_outputs = [nest.flatten(self._initial_state)[0].dtype] * len(nest.flatten(sizes))
        return BasicDecoderOutput(nest.pack_sequence_as(sizes, dtypes_of_outputs), self._helper.sample_ids_dtype)

    def initialize(self, name: Name = None) -> tuple:
        return *self._helper.initialize(), self._initial_state

    def step(self, time: Tensor, inputs: Any, state: Any, name: Name = None) -> tuple:
        with NameScope(name, "BasicDecoderStep", [time]):
            outputs, state = self._cell(inputs, state)
            outputs = outputs if self._output_layer is None else self._output_layer(outputs)
            ids = self._helper.sample(time=time, outputs=outputs, state=state)
            finished, inputs, state = self._helper.next_inputs(time=time, outputs=outputs, state=state, sample_ids=ids)
        return BasicDecoderOutput(outputs, ids), state, inputs, finished


def _kept_if(finished: Tensor, old: Any, new: Any) -> Any:
    if isinstance(old, TensorArray):
        return new
    new.set_shape(old.shape)
    return new if new.shape.rank == 0 else arrays.where(finished, old, new)


def _output_array(decoder: Any, size: Any, dtype: Any) -> TensorArray:
    shape: Optional[TensorShape] = None
    if isinstance(size, TensorShape) and size.rank != 0:
        batch_size = get_static_value(convert_to_tensor(decoder.batch_size, name="batch_size"))
        shape = TensorShape([batch_size]).concatenate(size)
    return TensorArray(dtype, 0, dynamic_size=True, element_shape=shape)


@export(HERE)
def dynamic_decode(decoder: Any, output_time_major: bool = False, impute_finished: bool = False,
                   maximum_iterations: Value = None, parallel_iterations: int = 32, swap_memory: bool = False,
                   scope: Any = None) -> tuple:
    def body(time: Any, gathered: Any, state: Any, inputs: Any, finished: Any, lengths: Any) -> tuple:
        outputs, new_state, new_inputs, has_ended = decoder.step(time, inputs, state)
        if not decoder.tracks_own_finished:
            has_ended = build("LogicalOr", [has_ended, finished])
        lengths = arrays.where(~finished, SYMBOLS["fill"](arrays.shape(lengths), time + 1), lengths)
        for old, new in (state, new_state), (gathered, outputs), (inputs, new_inputs):
            nest.assert_same_structure(old, new)
        if impute_finished:
            outputs = nest.map_structure(lambda x, zeros: arrays.where(finished, zeros, x), outputs, silence)
            new_state = nest.map_structure(lambda new, old: _kept_if(finished, old, new), new_state, state)
        gathered = nest.map_structure(lambda array, x: array.write(time, x), gathered, outputs)
        return time + 1, gathered, new_state, new_inputs, has_ended, lengths

    if not isinstance(decoder, Decoder):
        raise TypeError(f"dynamic_decode takes a decoder, such as a BasicDecoder, not {decoder!r}.")
    with recurrent_scope(scope, "decoder"):
        if maximum_iterations is not None:
            maximum_iterations = _with_rank(maximum_iterations, 0, "maximum_iterations", dtypes.int32)
        finished, inputs, state = decoder.initialize()
        kinds = decoder.output_size, decoder.output_dtype
        silence = nest.map_structure(lambda size, dtype: zero_tensors(size, decoder.batch_size, dtype), *kinds)
        if maximum_iterations is not None:
            finished = build("LogicalOr", [finished, maximum_iterations <= 0])
        lengths, time = arrays.zeros_like(finished, dtypes.int32), arrays.constant(0)
        gathered = nest.map_structure(lambda size, dtype: _output_array(decoder, size, dtype), *kinds)
        _, gathered, state, _, _, lengths = control_flow.while_loop(
            lambda *values: ~_all(values[4]), body, (time, gathered, state, inputs, finished, lengths),
            parallel_iterations=parallel_iterations, swap_memory=swap_memory, maximum_iterations=maximum_iterations)
        outputs = nest.map_structure(TensorArray.stack, gathered)
        with contextlib.suppress(NotImplementedError):
            outputs, state = decoder.finalize(outputs, state, lengths)
        return outputs if output_time_major else nest.map_structure(swap_batch_and_time, outputs), state, lengths
