"""An accumulator, a barrier and a staging area each hold a run up until another thread acts."""
import threading

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import data_flow_ops

tf.disable_eager_execution()
accumulator = tf.ConditionalAccumulator(tf.float32, [2])
barrier = data_flow_ops.Barrier([tf.int32, tf.float32], [[], []])
area = data_flow_ops.StagingArea([tf.int32], [[]], capacity=2)
steps = [accumulator.apply_grad([1.0, 2.0]), accumulator.apply_grad([3.0, 6.0]),
         barrier.insert_many(0, ["a", "b"], [1, 2]), barrier.insert_many(1, ["b"], [0.5]),
         area.put([tf.constant(7)]), area.put([tf.constant(8)])]
results = accumulator.take_grad(2), barrier.take_many(1)[1:], area.peek(1)
with tf.Session() as sess:
    worker = threading.Thread(target=lambda: [sess.run(step) for step in steps])
    worker.start()
    mean, (keys, values), last = sess.run(results)
    worker.join()
    print(mean, keys, *values, int(last[0]), sess.run([barrier.incomplete_size(), area.size()]) == [1, 2])
