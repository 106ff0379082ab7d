"""Writes a big graph to open: flowstep run unrolled_lstm.py FILE"""
import sys

import tensorflow as tf

cell = tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.BasicLSTMCell(16) for _ in range(2)])
outputs, _ = tf.nn.static_rnn(cell, tf.unstack(tf.placeholder(tf.float32, [250, None, 8])), dtype=tf.float32)
tf.train.AdamOptimizer().minimize(tf.reduce_mean(tf.add_n(outputs)))
tf.train.export_meta_graph(sys.argv[1])
print(len(tf.get_default_graph().get_operations()), "nodes")
