"""`tf.contrib.seq2seq`: a loop that feeds a cell whatever its helper picks."""
import collections
from typing import Any

import _flowstep as native
from tensorflow._api import arrays, control_flow, dtypes, nest, nn, reductions
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor
from tensorflow._api.variable_scopes import variable_scope

HERE = "contrib.seq2seq."
BasicDecoderOutput: Any = export(HERE)(collections.namedtuple("BasicDecoderOutput", "rnn_output sample_id"))


def _all(flags: Tensor) -> Tensor:
    return native.reduce("All", flags, None, False, None)


def _swap_time(tensor: Tensor) -> Tensor:
    return arrays.transpose(tensor, [1, 0, *range(2, len(tensor.shape))])


@export(HERE)
class Helper:
    batch_size: Tensor

    def sample(self, time: Tensor, outputs: Tensor, state: Any, name: Name = None) -> Tensor:
        return reductions.argmax(outputs, -1, output_type=dtypes.int32)


@export(HERE)
class TrainingHelper(Helper):
    """Feeds the true sequence."""

    def __init__(self, inputs: Value, sequence_length: Value, time_major: bool = False, name: Name = None) -> None:
        inputs = native.convert(inputs, None, "inputs")
        self._steps = inputs if time_major else _swap_time(inputs)
        self._lengths = native.convert(sequence_length, None, "sequence_length")
        self.batch_size = arrays.size(self._lengths)

    def _inputs_at(self, time: Value) -> tuple[Tensor, Tensor]:
        finished = self._lengths <= time
        return finished, arrays.gather(self._steps, build("Minimum", [time, arrays.shape(self._steps)[0] - 1]))

    def initialize(self, name: Name = None) -> tuple:
        return self._inputs_at(0)

    def next_inputs(self, time: Tensor, outputs: Tensor, state: Any, sample_ids: Tensor, name: Name = None) -> tuple:
        return *self._inputs_at(time + 1), state


@export(HERE)
class GreedyEmbeddingHelper(Helper):
    """Feeds the likeliest output back in."""

    def __init__(self, embedding: Any, start_tokens: Value, end_token: Value) -> None:
        self._embed = embedding if callable(embedding) else lambda ids: nn.embedding_lookup(embedding, ids)
        self._start = native.convert(start_tokens, dtypes.int32, "start_tokens")
        self._end = native.convert(end_token, dtypes.int32, "end_token")
        self.batch_size = arrays.size(self._start)

    def initialize(self, name: Name = None) -> tuple:
        return arrays.tile([False], [self.batch_size]), self._embed(self._start)

    def next_inputs(self, time: Tensor, outputs: Tensor, state: Any, sample_ids: Tensor, name: Name = None) -> tuple:
        return build("Equal", [sample_ids, self._end]), self._embed(sample_ids), state


@export(HERE)
class BasicDecoder:
    def __init__(self, cell: Any, helper: Any, initial_state: Any, output_layer: Any = None) -> None:
        self._cell, self._helper, self._initial_state, self._layer = cell, helper, initial_state, output_layer
        self.batch_size = helper.batch_size
        self.output_dtype = BasicDecoderOutput(nest.flatten(initial_state)[0].dtype, dtypes.int32)

    def initialize(self, name: Name = None) -> tuple:
        return *self._helper.initialize(), self._initial_state

    def step(self, time: Tensor, inputs: Any, state: Any, name: Name = None) -> tuple:
        outputs, state = self._cell(inputs, state)
        outputs = self._layer(outputs) if self._layer else outputs
        ids = self._helper.sample(time=time, outputs=outputs, state=state)
        finished, inputs, state = self._helper.next_inputs(time=time, outputs=outputs, state=state, sample_ids=ids)
        return BasicDecoderOutput(outputs, ids), state, inputs, finished


@export(HERE)
def dynamic_decode(decoder: Any, output_time_major: bool = False, impute_finished: bool = False,
                   maximum_iterations: Value = None, parallel_iterations: int = 32, swap_memory: bool = False,
                   scope: Any = None) -> tuple:
    def body(time: Any, gathered: Any, state: Any, inputs: Any, finished: Any, lengths: Any) -> tuple:
        outputs, new_state, new_inputs, has_ended = decoder.step(time, inputs, state)
        if impute_finished:
            outputs = nest.map_structure(lambda x: arrays.where(finished, arrays.zeros_like(x), x), outputs)
            new_state = nest.map_structure(
                lambda new, old: new if isinstance(new, TensorArray) or new.shape.rank == 0
                else arrays.where(finished, old, new), new_state, state)
        return (time + 1, nest.map_structure(lambda array, x: array.write(time, x), gathered, outputs), new_state,
                new_inputs, finished | has_ended,
                arrays.where(finished, lengths, arrays.zeros_like(lengths) + time + 1))

    def any_batch(value: Any) -> Any:
        is_batched = isinstance(value, Tensor) and value.shape.rank
        return TensorShape([None]).concatenate(value.shape[1:]) if is_batched else getattr(value, "shape", None)

    with variable_scope(scope, "decoder"):
        finished, inputs, state = decoder.initialize()
        empty = nest.map_structure(lambda dtype: TensorArray(dtype, 0, dynamic_size=True), decoder.output_dtype)
        start = arrays.constant(0), empty, state, inputs, finished, arrays.zeros_like(finished, dtypes.int32)
        _, gathered, state, _, _, lengths = control_flow.while_loop(
            lambda *values: ~_all(values[4]), body, start, nest.map_structure(any_batch, start), parallel_iterations,
            maximum_iterations=maximum_iterations)
        outputs = nest.map_structure(TensorArray.stack, gathered)
        return outputs if output_time_major else nest.map_structure(_swap_time, outputs), state, lengths
