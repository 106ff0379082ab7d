"""Cells, their drivers, attention and decoders: their nodes and numbers, and what they refuse."""
import zlib

import numpy as np
import tensorflow as tf

rnn, seq2seq = tf.contrib.rnn, tf.contrib.seq2seq


def data(*shape):
    value = np.sin(np.arange(np.prod(shape)) * 1.7).reshape(shape).astype(np.float32)
    return tf.placeholder_with_default(value, [None, *shape[1:]])


def show(title, build):
    """The checksum stands for the names and types of all nodes, and the last number for the next seed."""
    with tf.Graph().as_default() as graph, tf.Session() as sess:
        tf.set_random_seed(1)
        try:
            outputs = [part for part in tf.nest.flatten(build()) if isinstance(part, tf.Tensor)]
            nodes = sorted(op.name + " " + op.type for op in graph.get_operations())
            later = tf.random_uniform([])
            sess.run(tf.global_variables_initializer())
            sums = [np.abs(value).sum() for value in sess.run(outputs)]
        except (TypeError, ValueError, tf.errors.InvalidArgumentError) as error:
            print(title, type(error).__name__)
            return
        print(title, outputs[0].shape, len(nodes), zlib.crc32(" ".join(nodes).encode()), *sums, sess.run(later))


def looped(cell, lengths=(3, 1)):
    return tf.nn.dynamic_rnn(cell, data(2, 3, 3), lengths, dtype=tf.float32, parallel_iterations=1)


def unrolled(cell, lengths=None):
    return tf.nn.static_rnn(cell, [data(2, 3), -data(2, 3)], dtype=tf.float32, sequence_length=lengths)


def gradients(cell):
    return tf.gradients(unrolled(cell)[0], tf.trainable_variables())


def decoded(cell, helper=None, first_state=None, **options):
    helper = helper or seq2seq.TrainingHelper(data(2, 3, 2), [3, 2])
    state = cell.zero_state(2, tf.float32)
    state = state if first_state is None else state.clone(cell_state=first_state)
    return seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell, helper, state, tf.layers.Dense(4)), **options)


def attending(mechanism, *args, **options):
    return seq2seq.AttentionWrapper(rnn.GRUCell(3), mechanism, *args, **options)


class StartsFromOnes(rnn.GRUCell):
    def get_initial_state(self, inputs=None, batch_size=None, dtype=None):
        return tf.ones([batch_size, 2], dtype)


for name, make in (("peepholes", lambda: rnn.LSTMCell(3, True, 0.3, None, 2, 0.2, forget_bias=tf.constant(2.0))),
                   ("lstm block", lambda: rnn.LSTMBlockCell(2, 0.5, 0.4, True)),
                   ("gru block", lambda: rnn.GRUBlockCell(2)),
                   ("joined", lambda: rnn.MultiRNNCell([rnn.GRUCell(2), rnn.BasicRNNCell(2)], False)),
                   ("variational", lambda: rnn.DropoutWrapper(rnn.LSTMCell(2), 0.8, 0.7, 0.6, True, 3, tf.float32)),
                   ("filtered", lambda: rnn.DropoutWrapper(rnn.LSTMCell(2), state_keep_prob=0.5, seed=3,
                                                           dropout_state_filter_visitor=lambda state: True)),
                   ("projected", lambda: rnn.OutputProjectionWrapper(rnn.DeviceWrapper(rnn.GRUCell(3), "/cpu:0"), 2)),
                   ("own start", lambda: StartsFromOnes(2))):
    show(name + " looped", lambda: looped(make()))
    show(name + " unrolled", lambda: unrolled(make(), [2, 1]))
show("lstm block gradients", lambda: gradients(rnn.LSTMBlockCell(2, use_peephole=True)))
show("gru block gradients", lambda: gradients(rnn.GRUBlockCellV2(2)))
show("too many lengths", lambda: looped(rnn.GRUCell(2), [1, 2, 3]))
show("no cell", lambda: looped(tf.tanh))
show("no steps", lambda: tf.nn.static_rnn(rnn.GRUCell(2), [], dtype=tf.float32))
show("residual of another size", lambda: unrolled(rnn.ResidualWrapper(rnn.GRUCell(1))))
show("stacked", lambda: rnn.stack_bidirectional_dynamic_rnn([rnn.GRUCell(2)], [rnn.GRUCell(1)], data(2, 3, 3),
                                                            [data(2, 2)], dtype=tf.float32))

show("training", lambda: decoded(rnn.LSTMCell(3), impute_finished=True))
show("greedy", lambda: decoded(rnn.GRUCell(3), seq2seq.GreedyEmbeddingHelper(data(4, 2), [0, 1], 3),
                               maximum_iterations=3))
show("luong", lambda: decoded(attending(seq2seq.LuongAttention(3, data(2, 4, 3), scale=True), 2, True),
                              first_state=data(2, 3)))
show("two mechanisms", lambda: decoded(attending([seq2seq.BahdanauAttention(2, data(2, 4, 3), normalize=True),
                                                  seq2seq.LuongAttention(3, data(2, 5, 1), probability_fn=tf.sigmoid)],
                                                 attention_layer=[tf.layers.Dense(2), tf.layers.Dense(1)])))
show("empty memory", lambda: decoded(attending(seq2seq.LuongAttention(3, data(2, 4, 3), [4, 0]))))
show("other batch", lambda: decoded(attending(seq2seq.LuongAttention(3, data(3, 4, 3)))))
for flags in (True, False, False, True), (False, False, True, True), (True, True, True, False):
    show("loss", lambda: seq2seq.sequence_loss(data(2, 2, 3), tf.constant([[0, 1], [2, 1]]), data(2, 2), *flags))
