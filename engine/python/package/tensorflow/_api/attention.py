"""`tf.contrib.seq2seq`: the ways to weigh the steps of an encoded sequence."""
import math
from typing import Any

import numpy as np

from tensorflow._api import arrays, dtypes, linalg, nest, nn
from tensorflow._api.cells import batch_size_of, zero_tensors
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope, control_dependencies
from tensorflow._api.initializers import Constant, Ones, Zeros
from tensorflow._api.layers import Dense
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor, convert_to_tensor
from tensorflow._api.variable_scopes import get_variable, variable_scope

HERE = "contrib.seq2seq."


@export(HERE)
class AttentionMechanism:
    @property
    def alignments_size(self) -> Any:
        raise NotImplementedError(f"The class {type(self).__name__} does not define alignments_size.")

    @property
    def state_size(self) -> Any:
        raise NotImplementedError(f"The class {type(self).__name__} does not define state_size.")


def _masked_memory(memory: Value, lengths: Value) -> Any:
    """The memory with zeros past the length of each example."""
    memory = nest.map_structure(lambda part: convert_to_tensor(part, name="memory"), memory)
    first, *_ = parts = nest.flatten(memory)
    for part in parts:
        part.shape[2:].assert_is_fully_defined()
    if lengths is None:
        return memory
    mask = arrays.sequence_mask(convert_to_tensor(lengths, name="memory_sequence_length"), arrays.shape(first)[1],
                                first.dtype)

    def apply_mask(part: Any) -> Tensor:
        ones = arrays.ones(part.shape.rank - 2, dtypes.int32)
        return part * arrays.reshape(mask, arrays.concat([arrays.shape(mask), ones], 0))

    return nest.map_structure(apply_mask, memory)


class MemoryAttention(AttentionMechanism):
    """Scores a query against a key for each step of the memory."""

    _query_layer: Any = None

    def __init__(self, num_units: int, memory: Value, lengths: Value, probability_fn: Any, score_mask_value: Value,
                 dtype: Any, custom_key_value_fn: Any, name: Name) -> None:
        self._num_units, self._lengths, self._name = num_units, lengths, name
        self._normalizer = nn.softmax if probability_fn is None else probability_fn
        self._memory_layer = Dense(num_units, use_bias=False, name="memory_layer", dtype=dtype or dtypes.float32)
        self.dtype = self._memory_layer.dtype
        self._mask_value = np.dtype(self.dtype).type(-np.inf) if score_mask_value is None else score_mask_value
        with NameScope(name, "BaseAttentionMechanismInit", nest.flatten(memory)):
            self._values = _masked_memory(memory, lengths)
            self._keys = self._memory_layer(self._values)
            if custom_key_value_fn is not None:
                self._keys, self._values = custom_key_value_fn(self._keys, self._values)
            self._batch_size, self._alignments_size = batch_size_of(self._keys), batch_size_of(self._keys, 1)

    keys = property(lambda self: self._keys)
    values = property(lambda self: self._values)
    memory_layer = property(lambda self: self._memory_layer)
    query_layer = property(lambda self: self._query_layer)
    batch_size = property(lambda self: self._batch_size)

    @property
    def alignments_size(self) -> Any:
        return self._alignments_size

    state_size = alignments_size

    def initial_alignments(self, batch_size: Value, dtype: Any) -> Tensor:
        return zero_tensors(self._alignments_size, batch_size, dtype)

    def initial_state(self, batch_size: Value, dtype: Any) -> Tensor:
        return self.initial_alignments(batch_size, dtype)

    def _probability_fn(self, score: Tensor, _: Any) -> Tensor:
        """Turns scores into alignments. Subclasses in programs call this too, with the last alignments."""
        if self._lengths is not None:
            message = "Each memory_sequence_length must be positive."
            with control_dependencies([SYMBOLS["assert_positive"](self._lengths, message=message)]):
                is_present = arrays.sequence_mask(self._lengths, arrays.shape(score)[1])
            score = arrays.where(is_present, score, self._mask_value * arrays.ones_like(score))
        return self._normalizer(score)


@export(HERE)
class BahdanauAttention(MemoryAttention):
    def __init__(self, num_units: int, memory: Value, memory_sequence_length: Value = None, normalize: bool = False,
                 probability_fn: Any = None, score_mask_value: Value = None, dtype: Any = None,
                 custom_key_value_fn: Any = None, name: Name = "BahdanauAttention") -> None:
        super().__init__(num_units, memory, memory_sequence_length, probability_fn, score_mask_value, dtype,
                         custom_key_value_fn, name)
        self._query_layer = Dense(num_units, use_bias=False, name="query_layer", dtype=self.dtype)
        self._normalize = normalize

    def __call__(self, query: Tensor, state: Any) -> tuple[Tensor, Tensor]:
        total = SYMBOLS["reduce_sum"]
        with variable_scope(None, "bahdanau_attention", [query]):
            projected = self.query_layer(query)
            weights = get_variable("attention_v", [self._num_units], query.dtype)
            if self._normalize:
                length = get_variable("attention_g", (), query.dtype, Constant(math.sqrt(1 / self._num_units)))
                bias = get_variable("attention_b", [self._num_units], query.dtype, Zeros())
            projected = arrays.expand_dims(projected, 1)
            if self._normalize:
                weights = length * weights * build("Rsqrt", [total(build("Square", [weights]))])
            mixed = self._keys + projected
            score = total(weights * build("Tanh", [mixed + bias if self._normalize else mixed]), [2])
        return (self._probability_fn(score, state),) * 2


def times_matrices(rows: Tensor, matrices: Tensor, transposes: bool = False) -> Tensor:
    """Multiplies the row of each example by its own matrix."""
    return arrays.squeeze(linalg.matmul(arrays.expand_dims(rows, 1), matrices, transpose_b=transposes), [1])


@export(HERE)
class LuongAttention(MemoryAttention):
    def __init__(self, num_units: int, memory: Value, memory_sequence_length: Value = None, scale: bool = False,
                 probability_fn: Any = None, score_mask_value: Value = None, dtype: Any = None,
                 custom_key_value_fn: Any = None, name: Name = "LuongAttention") -> None:
        super().__init__(num_units, memory, memory_sequence_length, probability_fn, score_mask_value, dtype,
                         custom_key_value_fn, name)
        self._scale = scale

    def __call__(self, query: Tensor, state: Any) -> tuple[Tensor, Tensor]:
        with variable_scope(None, "luong_attention", [query]):
            factor = get_variable("attention_g", (), query.dtype, Ones()) if self._scale else None
            score = times_matrices(query, self._keys, True)
            score = score if factor is None else factor * score
        return (self._probability_fn(score, state),) * 2
