"""A key of the barrier never gets its second component."""
import tensorflow as tf
from tensorflow.python.ops import data_flow_ops

barrier = data_flow_ops.Barrier([tf.float32, tf.int32], name="pairs")
with tf.Session() as sess:
    sess.run(barrier.insert_many(0, ["a", "b"], [1., 2.]))
    sess.run(barrier.insert_many(1, ["a"], [7]))
    print(sess.run([barrier.ready_size(), barrier.incomplete_size()]))
    sess.run(barrier.take_many(2, name="both")[1])
