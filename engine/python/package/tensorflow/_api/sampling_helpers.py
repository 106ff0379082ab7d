"""Helpers of `tf.contrib.seq2seq` that draw at random, or leave the choice to the program."""
from typing import Any, Optional

from tensorflow._api import dtypes
from tensorflow._api.decoding import HERE, GreedyEmbeddingHelper, Helper, TrainingHelper
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor


@export(HERE)
class SampleEmbeddingHelper(GreedyEmbeddingHelper):
    def __init__(self, embedding: Any, start_tokens: Value, end_token: Value, softmax_temperature: Value = None,
                 seed: Optional[int] = None) -> None:
        super().__init__(embedding, start_tokens, end_token)
        self._temperature, self._seed = softmax_temperature, seed

    def sample(self, time: Tensor, outputs: Any, state: Any, name: Name = None) -> Tensor:
        logits = outputs if self._temperature is None else outputs / self._temperature
        return tf.distributions.Categorical(logits).sample(seed=self._seed)


@export(HERE)
class ScheduledEmbeddingTrainingHelper(TrainingHelper):
    """Now and then it feeds a draw from the model in the place of the true input. The other ids are -1."""

    def __init__(self, inputs: Value, sequence_length: Value, embedding: Any, sampling_probability: Value,
                 time_major: bool = False, seed: Optional[int] = None, scheduling_seed: Optional[int] = None,
                 name: Name = None) -> None:
        super().__init__(inputs, sequence_length, time_major, name)
        self._embedding_fn = embedding if callable(embedding) else lambda ids: tf.nn.embedding_lookup(embedding, ids)
        self._chance = tf.convert_to_tensor(sampling_probability, name="sampling_probability")
        self._seed, self._scheduling_seed = seed, scheduling_seed

    def sample(self, time: Tensor, outputs: Tensor, state: Any, name: Name = None) -> Tensor:  # type: ignore[override]
        with tf.name_scope(name, "ScheduledEmbeddingTrainingHelperSample", [time, outputs]):
            draws = tf.random_uniform([self.batch_size], seed=self._scheduling_seed) < self._chance
            return tf.where(draws, tf.distributions.Categorical(outputs).sample(seed=self._seed),
                            tf.fill([self.batch_size], -1))

    def next_inputs(self, time: Tensor, outputs: Tensor, state: Any, sample_ids: Any,  # type: ignore[override]
                    name: Name = None) -> tuple:
        finished, true_inputs, state = super().next_inputs(time, outputs, state, name)
        return finished, tf.where(sample_ids > -1, self._embedding_fn(tf.maximum(sample_ids, 0)), true_inputs), state


@export(HERE)
class CustomHelper(Helper):
    sample_ids_shape: Any = None
    sample_ids_dtype: Any = None

    def __init__(self, initialize_fn: Any, sample_fn: Any, next_inputs_fn: Any, sample_ids_shape: Any = None,
                 sample_ids_dtype: Any = None) -> None:
        self._initialize_fn, self._sample_fn, self._next_inputs_fn = initialize_fn, sample_fn, next_inputs_fn
        self.sample_ids_shape = TensorShape(sample_ids_shape or [])
        self.sample_ids_dtype, self._batch_size = sample_ids_dtype or dtypes.int32, None

    @property
    def batch_size(self) -> Value:
        if self._batch_size is None:
            raise ValueError("The batch size is known once initialize has been called.")
        return self._batch_size

    def initialize(self, name: Name = None) -> tuple:
        finished, inputs = self._initialize_fn()
        self._batch_size = tf.size(finished)
        return finished, inputs

    def sample(self, time: Tensor, outputs: Tensor, state: Any, name: Name = None) -> Tensor:
        return self._sample_fn(time=time, outputs=outputs, state=state)

    def next_inputs(self, time: Tensor, outputs: Tensor, state: Any, sample_ids: Tensor, name: Name = None) -> tuple:
        return self._next_inputs_fn(time=time, outputs=outputs, state=state, sample_ids=sample_ids)


@export(HERE)
class InferenceHelper(CustomHelper):
    def __init__(self, sample_fn: Any, sample_shape: Any, sample_dtype: Any, start_inputs: Value, end_fn: Any,
                 next_inputs_fn: Any = None) -> None:
        first = tf.convert_to_tensor(start_inputs, name="start_inputs")
        feed = next_inputs_fn or (lambda ids: ids)
        super().__init__(lambda: (tf.tile([False], [tf.shape(first)[0]]), first),
                         lambda outputs, **_: sample_fn(outputs),
                         lambda state, sample_ids, **_: (end_fn(sample_ids), feed(sample_ids), state), sample_shape,
                         sample_dtype)
        self._batch_size = tf.shape(first)[0]
