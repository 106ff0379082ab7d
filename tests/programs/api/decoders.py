"""Beam search, sampling helpers, raw_rnn, the further cells, and the old seq2seq models."""
import numpy as np
import tensorflow as tf


def run(tensors, feeds=None):
    """Each variable gets values that depend on its name alone."""
    with tf.Session() as sess:
        for variable in tf.global_variables():
            random = np.random.RandomState(sum(variable.op.name.encode()))
            variable.load(random.randn(*variable.shape.as_list()), sess)
        print(sorted(variable.op.name for variable in tf.global_variables()))
        print(*sess.run(tensors, feeds), sep="\n")
    tf.reset_default_graph()


def memory():
    return tf.constant(np.random.RandomState(0).randn(2, 3, 4), tf.float32)


seq2seq, old, rnn = tf.contrib.seq2seq, tf.contrib.legacy_seq2seq, tf.contrib.rnn
for penalty in 0., .7:
    starts = tf.placeholder_with_default([0, 1], [None])
    attention = seq2seq.LuongAttention(4, *seq2seq.tile_batch([memory(), tf.constant([3, 2])], 3))
    cell = seq2seq.AttentionWrapper(rnn.LSTMCell(4), attention, alignment_history=True)
    decoder = seq2seq.BeamSearchDecoder(cell, tf.get_variable("words", [6, 2]), starts, 5,
                                        cell.zero_state(6, tf.float32), 3, tf.layers.Dense(6), penalty)
    outputs, state, lengths = seq2seq.dynamic_decode(decoder, maximum_iterations=5)
    print(outputs.predicted_ids.shape)
    run([outputs.predicted_ids, outputs.beam_search_decoder_output.scores, state.lengths, lengths,
         state.cell_state.alignment_history[:, :, 0]])

words, cell = tf.get_variable("words", [4, 4]), rnn.GRUCell(4)
run([seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell, helper, cell.zero_state(2, tf.float32)),
                            maximum_iterations=4)[0].sample_id for helper in (
    seq2seq.SampleEmbeddingHelper(words, [0, 1], 3, 2., seed=5),
    seq2seq.ScheduledEmbeddingTrainingHelper(memory(), [3, 2], words, .5, seed=1, scheduling_seed=2),
    seq2seq.InferenceHelper(tf.tanh, [4], tf.float32, memory()[:, 0], lambda x: x[:, 0] > 0))])
run([tf.nn.dynamic_rnn(cell, memory(), dtype=tf.float32, scope="net%d" % number)[1] for number, cell in enumerate([
    rnn.LayerNormBasicLSTMCell(3), rnn.LayerNormBasicLSTMCell(2, layer_norm=False), rnn.NASCell(3, 2, True)])])


def loop(time, output, state, count):
    state = cell.zero_state(2, tf.float32) if output is None else state
    return time >= [3, 1], steps[:, tf.minimum(time, 2)], state, output, 0 if count is None else count + 2


cell, steps = rnn.BasicRNNCell(2), memory()
emitted, state, count = tf.nn.raw_rnn(cell, loop)
run([emitted.stack(), state, count])

for model in old.embedding_rnn_seq2seq, old.embedding_attention_seq2seq:
    for flag in False, None:
        ids = [tf.constant([step, 3 - step]) for step in range(4)]
        feeds_back = tf.placeholder_with_default(True, []) if flag is None else flag
        outputs, losses = old.model_with_buckets(
            ids, ids, ids[::-1], [tf.ones([2])] * 4, [(2, 2), (3, 4)],
            lambda x, y: model(x, y, rnn.BasicLSTMCell(2), 4, 5, 3, feed_previous=feeds_back))
        run([losses, outputs[1][-1], tf.global_norm(tf.gradients(losses[1], tf.trainable_variables()))])
for model in old.basic_rnn_seq2seq, old.tied_rnn_seq2seq:
    run(model(tf.unstack(memory(), axis=1), tf.unstack(memory(), axis=1), rnn.GRUCell(2))[0][-1:])
