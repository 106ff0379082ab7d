"""A decoder that follows the few likeliest sequences at once."""
import collections
from typing import Any

import numpy as np

from tensorflow._api import dtypes, nest
from tensorflow._api.decoding import HERE, BasicDecoder, Decoder, GreedyEmbeddingHelper
from tensorflow._api.exports import Name, Value, export, refusing, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import op
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor, convert_to_tensor, get_static_value

BeamSearchDecoderState: Any = export(HERE)(collections.namedtuple(
    "BeamSearchDecoderState", "cell_state log_probs finished lengths accumulated_attention_probs"))
BeamSearchDecoderOutput: Any = export(HERE)(collections.namedtuple(
    "BeamSearchDecoderOutput", "scores predicted_ids parent_ids"))
FinalBeamSearchDecoderOutput: Any = export(HERE)(collections.namedtuple(
    "FinalBeamSearchDecoderOutput", "predicted_ids beam_search_decoder_output"))

gather_tree = op(HERE + "gather_tree", "GatherTree", "step_ids parent_ids max_sequence_lengths end_token")


def _reshaped(x: Any, count: int, leading: list[Value], known: list[Any]) -> Tensor:
    """With other sizes in the place of its first axes."""
    result = tf.reshape(x, tf.concat([leading, tf.shape(x)[count:]], 0))
    result.set_shape(TensorShape(known).concatenate(x.shape[count:]))
    return result


@export(HERE)
def tile_batch(t: Any, multiplier: int, name: Name = None) -> Any:
    def tiled(x: Value) -> Tensor:
        if not (x := convert_to_tensor(x, name="t")).shape.rank:
            raise ValueError(f"A tensor to tile needs a known rank of at least 1, not the shape {x.shape}.")
        copies = tf.tile(tf.expand_dims(x, 1), [1, multiplier, *[1] * (x.shape.rank - 1)])
        return _reshaped(copies, 2, [tf.shape(x)[0] * multiplier], [x.shape[0] * multiplier])

    with NameScope(name, "tile_batch", nest.flatten(t)):
        return nest.map_structure(tiled, t)


def _for_each_example(function: Any, state: Any, least_rank: int) -> Any:
    """Passes over what belongs to no one example, such as a counter."""
    def apply(x: Any) -> Any:
        if isinstance(x, TensorArray):
            return x
        if x.shape.rank is None:
            raise ValueError(f"The rank of {x.name} must be known.")
        return function(x) if x.shape.rank >= least_rank else x

    return nest.map_structure(apply, state)


@export(HERE)
class BeamSearchDecoder(Decoder):
    """The cell sees the beams of all examples as one batch. The decoder's own state has an axis for each."""

    tracks_own_finished = True

    @refusing("coverage_penalty_weight")
    def __init__(self, cell: Any, embedding: Any, start_tokens: Value, end_token: Value, initial_state: Any,
                 beam_width: int, output_layer: Any = None, length_penalty_weight: Value = 0.0,
                 coverage_penalty_weight: float = 0.0, reorder_tensor_arrays: bool = True) -> None:
        self._tokens = GreedyEmbeddingHelper(embedding, start_tokens, end_token)
        self._plain = BasicDecoder(cell, self._tokens, initial_state, output_layer)
        self._width, self._penalty_weight, self._reorders = beam_width, length_penalty_weight, reorder_tensor_arrays
        self.batch_size = self._tokens.batch_size
        self._known_batch = get_static_value(self.batch_size)
        self._initial_state = _for_each_example(self._split, initial_state, 1)
        self.output_size = BeamSearchDecoderOutput(*[TensorShape([beam_width])] * 3)
        self.output_dtype = BeamSearchDecoderOutput(nest.flatten(initial_state)[0].dtype, dtypes.int32, dtypes.int32)

    def _split(self, x: Tensor) -> Tensor:
        return _reshaped(x, 1, [self.batch_size, self._width], [self._known_batch, self._width])

    def _merged(self, x: Tensor) -> Tensor:
        return _reshaped(x, 2, [self.batch_size * self._width], [self._known_batch and self._known_batch * self._width])

    def _picked(self, x: Tensor, places: Tensor) -> Tensor:
        """For each example, those entries along the second axis."""
        picked = tf.batch_gather(x, places)
        picked.set_shape(TensorShape([self._known_batch, self._width]).concatenate(x.shape[2:]))
        return picked

    def initialize(self, name: Name = None) -> tuple:
        """At first there is one sequence, so the other beams count as finished and impossible."""
        first, dtype = tf.zeros([self.batch_size], dtypes.int32), self.output_dtype.scores
        finished = tf.one_hot(first, self._width, False, True, dtype=tf.bool)
        log_probs = tf.one_hot(first, self._width, tf.constant(0, dtype), tf.constant(-np.inf, dtype))
        inputs = self._tokens._embedding_fn(tf.tile(self._tokens._start_tokens[:, None], [1, self._width]))
        return finished, inputs, BeamSearchDecoderState(self._initial_state, log_probs, finished,
                                                        tf.zeros_like(finished, dtypes.int64), ())

    def _advance(self, logits: Tensor, cell_state: Any, state: Any) -> tuple:
        count, end = logits.shape[-1].value or tf.shape(logits)[-1], self._tokens._end_token
        only_ending = tf.one_hot(end, count, tf.constant(0, logits.dtype), logits.dtype.min)
        totals = state.log_probs[..., None] + tf.where_v2(state.finished[..., None], only_ending,
                                                          tf.nn.log_softmax(logits))
        grows = ~state.finished[..., None] & tf.not_equal(tf.range(count), end)
        lengths = tf.cast(state.lengths[..., None] + tf.cast(grows, dtypes.int64), logits.dtype)
        scores = totals / (((5 + lengths) / 6) ** self._penalty_weight)
        scores, places = tf.nn.top_k(tf.reshape(scores, [self.batch_size, -1]), self._width)
        for tensor in scores, places:
            tensor.set_shape([self._known_batch, self._width])
        words, parents = places % count, places // count
        had_finished = self._picked(state.finished, parents)
        return BeamSearchDecoderOutput(scores, words, parents), BeamSearchDecoderState(
            _for_each_example(lambda x: self._picked(x, parents), cell_state, 2),
            self._picked(tf.reshape(totals, [self.batch_size, -1]), places), had_finished | tf.equal(words, end),
            self._picked(state.lengths, parents) + tf.cast(~had_finished, dtypes.int64), ())

    def step(self, time: Tensor, inputs: Any, state: Any, name: Name = None) -> tuple:
        with NameScope(name, "BeamSearchDecoderStep", [time]):
            outputs, cell_state = self._plain._cell(nest.map_structure(self._merged, inputs),
                                                    _for_each_example(self._merged, state.cell_state, 2))
            logits = nest.map_structure(self._split, outputs)
            if self._plain._output_layer is not None:
                logits = self._plain._output_layer(logits)
            output, state = self._advance(logits, _for_each_example(self._split, cell_state, 1), state)
            return output, state, self._tokens._embedding_fn(output.predicted_ids), state.finished

    def _along_beams(self, history: Any, parents: Tensor, lengths: Tensor) -> Any:
        """What the cell wrote at each step, such as its alignments, in the order of the beams that came of it."""
        if not isinstance(history, TensorArray) or not history.element_shape.rank:
            return history
        if self._known_batch is not None and history.element_shape[:2].is_fully_defined():
            return history  # TensorFlow 1.14 takes such a shape for one that does not fit, and leaves the array.
        own = tf.broadcast_to(tf.range(self._width), tf.shape(parents))
        beams = gather_tree(own, parents, tf.reduce_max(lengths, 1), self._width)
        is_live = tf.range(tf.shape(parents)[0])[:, None, None] < lengths
        steps = history.stack()
        laid_out = tf.reshape(steps, tf.concat([tf.shape(parents), [-1]], 0))
        return tf.reshape(tf.batch_gather(laid_out, tf.where(is_live, beams, own)), tf.shape(steps))

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Tensor) -> tuple:
        lengths = tf.cast(final_state.lengths, dtypes.int32)
        ids = gather_tree(outputs.predicted_ids, outputs.parent_ids, tf.reduce_max(lengths, 1), self._tokens._end_token)
        if self._reorders:
            final_state = final_state._replace(cell_state=nest.map_structure(
                lambda part: self._along_beams(part, outputs.parent_ids, lengths), final_state.cell_state))
        return FinalBeamSearchDecoderOutput(ids, outputs), final_state
