"""`tf.contrib.seq2seq`: cells that look back at an encoded sequence."""
import collections
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import arrays, linalg, nn
from tensorflow._api.cells import RNNCell
from tensorflow._api.exports import Name, Value, export, unsupported
from tensorflow._api.initializers import Ones
from tensorflow._api.layers import Dense
from tensorflow._api.op_table import build
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor
from tensorflow._api.variable_scopes import get_variable, variable_scope

HERE = "contrib.seq2seq."


@export(HERE)
class AttentionMechanism:
    _scope_name: str

    def __init__(self, num_units: int, memory: Value, memory_sequence_length: Value = None) -> None:
        self.values = native.convert(memory, None, "memory")
        self.alignments_size = self.values.shape[1].value or arrays.shape(self.values)[1]
        self._mask = None
        if memory_sequence_length is not None:
            self._mask = arrays.sequence_mask(memory_sequence_length, self.alignments_size)
            self.values *= arrays.expand_dims(native.cast(self._mask, self.values.dtype, None), 2)
        self.keys = Dense(num_units, use_bias=False, name="memory_layer")(self.values)

    def _score(self, query: Tensor) -> Any:
        raise NotImplementedError

    def __call__(self, query: Tensor, state: Any) -> tuple[Tensor, Tensor]:
        with variable_scope(None, self._scope_name, [query]):
            score = self._score(query)
        if self._mask is not None:
            score = arrays.where(self._mask, score, build("Fill", [arrays.shape(score), float("-inf")]))
        alignments = nn.softmax(score)
        return alignments, alignments


@export(HERE)
class BahdanauAttention(AttentionMechanism):
    _scope_name = "bahdanau_attention"

    def __init__(self, num_units: int, memory: Value, memory_sequence_length: Value = None, normalize: bool = False,
                 name: Name = None) -> None:
        if normalize:
            raise unsupported("normalised Bahdanau attention")
        super().__init__(num_units, memory, memory_sequence_length)
        self._query_layer = Dense(num_units, use_bias=False, name="query_layer")

    def _score(self, query: Tensor) -> Any:
        mixed = build("Tanh", [self.keys + arrays.expand_dims(self._query_layer(query), 1)])
        return native.reduce("Sum", get_variable("attention_v", self.keys.shape[2:], query.dtype) * mixed, [2], False,
                             None)


@export(HERE)
class LuongAttention(AttentionMechanism):
    _scope_name = "luong_attention"

    def __init__(self, num_units: int, memory: Value, memory_sequence_length: Value = None, scale: bool = False,
                 name: Name = None) -> None:
        super().__init__(num_units, memory, memory_sequence_length)
        self._scales = scale

    def _score(self, query: Tensor) -> Any:
        score = linalg.matvec(self.keys, query)
        return get_variable("attention_g", [], query.dtype, Ones) * score if self._scales else score


@export(HERE)
class AttentionWrapperState(collections.namedtuple(
        "AttentionWrapperState", "cell_state attention time alignments alignment_history attention_state")):
    def clone(self, **kwargs: Any) -> "AttentionWrapperState":
        return self._replace(**kwargs)


@export(HERE)
class AttentionWrapper(RNNCell):
    def __init__(self, cell: RNNCell, attention_mechanism: AttentionMechanism,
                 attention_layer_size: Optional[int] = None, alignment_history: bool = False, cell_input_fn: Any = None,
                 output_attention: bool = True, initial_cell_state: Any = None, name: Name = None) -> None:
        super().__init__(name=name)
        self._cell, self._mechanism, self._initial_cell_state = cell, attention_mechanism, initial_cell_state
        self._keeps_history, self._outputs_attention = alignment_history, output_attention
        self._cell_input = cell_input_fn or (lambda *parts: arrays.concat(parts, -1))
        self._layer = attention_layer_size and Dense(attention_layer_size, use_bias=False, name="attention_layer")
        self._attention_size = attention_layer_size or attention_mechanism.values.shape[2].value
        self.output_size = self._attention_size if output_attention else cell.output_size
        steps = attention_mechanism.alignments_size
        self.state_size = AttentionWrapperState(cell.state_size, self._attention_size, 0, steps,
                                                steps if alignment_history else (), steps)

    def zero_state(self, batch_size: Value, dtype: Any) -> AttentionWrapperState:
        alignments = arrays.zeros([batch_size, self._mechanism.alignments_size], dtype)
        history = TensorArray(dtype, 0, dynamic_size=True) if self._keeps_history else ()
        cell_state = self._initial_cell_state
        return AttentionWrapperState(self._cell.zero_state(batch_size, dtype) if cell_state is None else cell_state,
                                     arrays.zeros([batch_size, self._attention_size], dtype), arrays.constant(0),
                                     alignments, history, alignments)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        output, cell_state = self._cell(self._cell_input(inputs, state.attention), state.cell_state)
        alignments, attention_state = self._mechanism(output, state.attention_state)
        attention = linalg.matvec(self._mechanism.values, alignments, transpose_a=True)
        if self._layer:
            attention = self._layer(arrays.concat([output, attention], 1))
        history = state.alignment_history.write(state.time, alignments) if self._keeps_history else ()
        return (attention if self._outputs_attention else output,
                AttentionWrapperState(cell_state, attention, state.time + 1, alignments, history, attention_state))
