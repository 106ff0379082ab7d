"""An encoder and a decoder with attention learn to reverse digits."""
import numpy as np
import tensorflow as tf

seq2seq = tf.contrib.seq2seq
source = np.random.RandomState(21).randint(2, 7, size=(5, 4))
target = np.hstack([source[:, ::-1], np.ones((5, 1), int)])
given = np.hstack([np.zeros((5, 1), int), target[:, :-1]])

with tf.variable_scope("model", initializer=tf.random_uniform_initializer(-0.5, 0.5, seed=2)):
    table = tf.get_variable("table", [7, 5])
    memory, state = tf.nn.dynamic_rnn(tf.contrib.rnn.GRUBlockCellV2(8), tf.gather(table, source), dtype=tf.float32)
    attention = seq2seq.BahdanauAttention(6, memory, memory_sequence_length=[4, 4, 3, 4, 4])
    cell = seq2seq.AttentionWrapper(tf.nn.rnn_cell.GRUCell(8), attention, attention_layer_size=6)
    start = cell.zero_state(5, tf.float32).clone(cell_state=state)
    readout = tf.layers.Dense(7)
    teacher = seq2seq.TrainingHelper(tf.gather(table, given), [5] * 5)
    taught, _, _ = seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell, teacher, start, readout), impute_finished=True)
    greedy = seq2seq.GreedyEmbeddingHelper(table, tf.fill([5], 0), 1)
    guessed, _, lengths = seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell, greedy, start, readout),
                                                 maximum_iterations=7)
loss = seq2seq.sequence_loss(taught.rnn_output, tf.constant(target), tf.ones([5, 5]))
step = tf.train.AdamOptimizer(0.03).minimize(loss)

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for i in range(31):
        if i % 10 == 0:
            print(i, loss.eval())
        sess.run(step)
    print(guessed.sample_id.eval(), lengths.eval())
print(sorted(v.name for v in tf.trainable_variables()))
