"""`tf.contrib.legacy_seq2seq`: encoders and decoders that are unrolled over lists of steps."""
import copy
from typing import Any, Callable, Optional

from tensorflow._api import dtypes, nest
from tensorflow._api.contrib_cells import EmbeddingWrapper, linear
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.rnn import rnn_decoder, static_rnn
from tensorflow._api.tensors import Tensor

HERE = "contrib.legacy_seq2seq."


@export(HERE)
def basic_rnn_seq2seq(encoder_inputs: Any, decoder_inputs: Any, cell: Any, dtype: Any = dtypes.float32,
                      scope: Any = None) -> tuple:
    with tf.variable_scope(scope or "basic_rnn_seq2seq"):
        _, state = static_rnn(copy.deepcopy(cell), encoder_inputs, dtype=dtype)
        return rnn_decoder(decoder_inputs, state, cell)


@export(HERE)
def tied_rnn_seq2seq(encoder_inputs: Any, decoder_inputs: Any, cell: Any, loop_function: Any = None,
                     dtype: Any = dtypes.float32, scope: Any = None) -> tuple:
    with tf.variable_scope("combined_tied_rnn_seq2seq") as outer:
        _, state = static_rnn(cell, encoder_inputs, dtype=dtype, scope=scope or "tied_rnn_seq2seq")
        outer.reuse_variables()
        return rnn_decoder(decoder_inputs, state, cell, loop_function, scope or "tied_rnn_seq2seq")


def _embedded(ids: Any, shape: list[int], projection: Any, feeds_back: bool, learns_from_that: bool) -> tuple:
    """The inputs of a decoder, and its loop function."""
    table = tf.get_variable("embedding", shape)

    def likeliest(output: Tensor, _step: int) -> Tensor:
        scores = output if projection is None else tf.nn.xw_plus_b(output, *projection)
        rows = tf.nn.embedding_lookup(table, tf.argmax(scores, 1))
        return rows if learns_from_that else tf.stop_gradient(rows)

    return [tf.nn.embedding_lookup(table, step) for step in ids], likeliest if feeds_back else None


@export(HERE)
def embedding_rnn_decoder(decoder_inputs: Any, initial_state: Any, cell: Any, num_symbols: int, embedding_size: int,
                          output_projection: Any = None, feed_previous: bool = False,
                          update_embedding_for_previous: bool = True, scope: Any = None) -> tuple:
    with tf.variable_scope(scope or "embedding_rnn_decoder"):
        inputs, loop = _embedded(decoder_inputs, [num_symbols, embedding_size], output_projection, feed_previous,
                                 update_embedding_for_previous)
        return rnn_decoder(inputs, initial_state, cell, loop)


def _either_way(feed_previous: Value, decode: Callable[[bool, bool], tuple]) -> tuple:
    """A flag that is a tensor needs both decoders, which share their variables."""
    def branch(feeds_back: bool) -> tuple:
        with tf.variable_scope(tf.get_variable_scope(), reuse=None if feeds_back else True):
            return decode(feeds_back, False)

    if isinstance(feed_previous, bool):
        return decode(feed_previous, True)
    return tf.cond(feed_previous, lambda: branch(True), lambda: branch(False), strict=True)


@export(HERE)
def embedding_rnn_seq2seq(encoder_inputs: Any, decoder_inputs: Any, cell: Any, num_encoder_symbols: int,
                          num_decoder_symbols: int, embedding_size: int, output_projection: Any = None,
                          feed_previous: Value = False, dtype: Any = None, scope: Any = None) -> tuple:
    with tf.variable_scope(scope or "embedding_rnn_seq2seq", dtype=dtype) as opened:
        encoder = EmbeddingWrapper(copy.deepcopy(cell), num_encoder_symbols, embedding_size)
        _, state = static_rnn(encoder, encoder_inputs, dtype=opened.dtype)
        if output_projection is None:
            cell = tf.contrib.rnn.OutputProjectionWrapper(cell, num_decoder_symbols)
        return _either_way(feed_previous, lambda feeds_back, learns: embedding_rnn_decoder(
            decoder_inputs, state, cell, num_decoder_symbols, embedding_size, output_projection, feeds_back, learns))


class _Attention:
    """Reads the encoder's outputs, each weighted by how well it suits the decoder's state."""

    def __init__(self, memory: Any, head_count: int) -> None:
        if head_count < 1 or memory.shape[2].value is None:
            raise ValueError(f"Attention needs a head, and states whose size is known, not {memory.shape}.")
        self.size, self._memory = memory.shape[2].value, memory[:, :, None]
        self._heads = [(tf.nn.conv2d(self._memory, tf.get_variable(f"AttnW_{head}", [1, 1, self.size, self.size]),
                                     [1, 1, 1, 1], "SAME"), tf.get_variable(f"AttnV_{head}", [self.size]))
                       for head in range(head_count)]

    def read(self, state: Any) -> list[Tensor]:
        query, readings = tf.concat(nest.flatten(state), 1), []
        for head, (keys, mix) in enumerate(self._heads):
            with tf.variable_scope(f"Attention_{head}"):
                scores = tf.reduce_sum(mix * tf.tanh(keys + linear(query, self.size)[:, None, None]), [2, 3])
                readings.append(tf.reduce_sum(tf.nn.softmax(scores)[..., None, None] * self._memory, [1, 2]))
        return readings


@export(HERE)
def attention_decoder(decoder_inputs: Any, initial_state: Any, attention_states: Any, cell: Any,
                      output_size: Optional[int] = None, num_heads: int = 1, loop_function: Any = None,
                      dtype: Any = None, scope: Any = None, initial_state_attention: bool = False) -> tuple:
    if not decoder_inputs:
        raise ValueError("The decoder needs at least one input.")
    outputs: list[Tensor] = []
    state = initial_state
    with tf.variable_scope(scope or "attention_decoder", dtype=dtype) as opened:
        attention = _Attention(attention_states, num_heads)
        readings = attention.read(state) if initial_state_attention \
            else [tf.zeros([tf.shape(decoder_inputs[0])[0], attention.size], opened.dtype)] * num_heads
        for step, given in enumerate(decoder_inputs):
            if outputs:
                opened.reuse_variables()
            if outputs and loop_function:
                with tf.variable_scope("loop_function", reuse=True):
                    given = loop_function(outputs[-1], step)
            output, state = cell(linear([given, *readings], given.shape.with_rank(2)[1].value), state)
            with tf.variable_scope(opened, reuse=initial_state_attention or None, auxiliary_name_scope=False):
                readings = attention.read(state)
            with tf.variable_scope("AttnOutputProjection"):
                outputs.append(linear([output, *readings], output_size or cell.output_size))
    return outputs, state


@export(HERE)
def embedding_attention_decoder(decoder_inputs: Any, initial_state: Any, attention_states: Any, cell: Any,
                                num_symbols: int, embedding_size: int, num_heads: int = 1,
                                output_size: Optional[int] = None, output_projection: Any = None,
                                feed_previous: bool = False, update_embedding_for_previous: bool = True,
                                dtype: Any = None, scope: Any = None, initial_state_attention: bool = False) -> tuple:
    with tf.variable_scope(scope or "embedding_attention_decoder", dtype=dtype):
        inputs, loop = _embedded(decoder_inputs, [num_symbols, embedding_size], output_projection, feed_previous,
                                 update_embedding_for_previous)
        return attention_decoder(inputs, initial_state, attention_states, cell, output_size, num_heads, loop,
                                 initial_state_attention=initial_state_attention)


@export(HERE)
def embedding_attention_seq2seq(encoder_inputs: Any, decoder_inputs: Any, cell: Any, num_encoder_symbols: int,
                                num_decoder_symbols: int, embedding_size: int, num_heads: int = 1,
                                output_projection: Any = None, feed_previous: Value = False, dtype: Any = None,
                                scope: Any = None, initial_state_attention: bool = False) -> tuple:
    with tf.variable_scope(scope or "embedding_attention_seq2seq", dtype=dtype) as opened:
        encoder = EmbeddingWrapper(copy.deepcopy(cell), num_encoder_symbols, embedding_size)
        encoded, state = static_rnn(encoder, encoder_inputs, dtype=opened.dtype)
        memory = tf.stack(encoded, 1)
        if output_projection is None:
            cell = tf.contrib.rnn.OutputProjectionWrapper(cell, num_decoder_symbols)
        return _either_way(feed_previous, lambda feeds_back, _: embedding_attention_decoder(
            decoder_inputs, state, memory, cell, num_decoder_symbols, embedding_size, num_heads, None,
            output_projection, feeds_back, isinstance(feed_previous, bool),
            initial_state_attention=initial_state_attention))


@export(HERE)
def model_with_buckets(encoder_inputs: Any, decoder_inputs: Any, targets: Any, weights: Any, buckets: Any, seq2seq: Any,
                       softmax_loss_function: Any = None, per_example_loss: bool = False, name: Name = None) -> tuple:
    if len(encoder_inputs) < buckets[-1][0] or min(len(targets), len(weights)) < buckets[-1][1]:
        raise ValueError(f"The inputs, targets and weights must be as long as the last bucket, {buckets[-1]}.")
    seq = tf.contrib.legacy_seq2seq
    loss_of = seq.sequence_loss_by_example if per_example_loss else seq.sequence_loss
    outputs: list[Any] = []
    losses = []
    with tf.name_scope(name, "model_with_buckets", [*encoder_inputs, *decoder_inputs]):
        for encoded, decoded in buckets:
            with tf.variable_scope(tf.get_variable_scope(), reuse=bool(outputs) or None):
                outputs.append(seq2seq(encoder_inputs[:encoded], decoder_inputs[:decoded])[0])
                losses.append(loss_of(outputs[-1], targets[:decoded], weights[:decoded],
                                      softmax_loss_function=softmax_loss_function))
    return outputs, losses
