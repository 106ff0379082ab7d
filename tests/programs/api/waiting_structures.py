"""Accumulators, barriers and staging areas: what they give, when they wait, and what they refuse."""
import threading

import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


from tensorflow.python.ops import data_flow_ops  # noqa: E402

sess = tf.Session()
mean = tf.ConditionalAccumulator(tf.float32, [2], name="mean")
print(mean.name, mean.dtype, mean.take_grad(1).shape)
for value in [1., 2.], [3., 6.]:
    sess.run(mean.apply_grad(value))
print(sess.run(mean.num_accumulated()), sess.run(mean.take_grad(1)), sess.run(mean.num_accumulated()))
sess.run(mean.apply_grad([9., 9.], local_step=0))
print("stale", sess.run(mean.num_accumulated()))
print(outcome(lambda: mean.apply_grad([1., 2., 3.])), outcome(lambda: sess.run(mean.take_grad(0))))
taken = []
take, give = mean.take_grad(3), mean.apply_grad([1., 1.], local_step=5)
taker = threading.Thread(target=lambda: taken.append(sess.run(take)))
taker.start()
for _ in range(3):
    sess.run(give)
taker.join()
print(taken)
rows = tf.SparseConditionalAccumulator(tf.float32, [4, 2], reduction_type="SUM")
sess.run(rows.apply_grad([0, 2], [[1., 1.], [2., 2.]]))
sess.run(rows.apply_indexed_slices_grad(tf.IndexedSlices(tf.constant([[5., 6.]]), [2], [4, 2])))
print(sess.run(rows.take_indexed_slices_grad(2)))

barrier = data_flow_ops.Barrier([tf.float32, tf.int32], [[], [2]], name="gate")
sess.run(barrier.insert_many(0, ["a", "b", "c"], [1., 2., 3.]))
sess.run(barrier.insert_many(1, ["c", "a"], [[3, 3], [1, 1]]))
print(sess.run([barrier.ready_size(), barrier.incomplete_size()]))
_, keys, values = barrier.take_many(2)
print(keys.shape, values[1].shape, sorted(zip(*sess.run([keys, values[0]]))))
sess.run(barrier.close())
print(outcome(lambda: sess.run(barrier.insert_many(0, ["new"], [4.]))))
sess.run(barrier.insert_many(1, ["b"], [[2, 2]]))
print(outcome(lambda: sess.run(barrier.take_many(2)[1])), sess.run(barrier.take_many(2, True)[1:]))

area = tf.contrib.staging.StagingArea([tf.float32, tf.int32], [[2], []], ["x", "n"], capacity=3)
number = tf.placeholder(tf.int32, [])
put = area.put({"x": tf.fill([2], tf.cast(number, tf.float32)), "n": number})
for each in range(3):
    sess.run(put, {number: each})
print(sess.run(area.size()), sess.run(area.peek(1))["n"], sorted(sess.run(area.get()).items()), area.get()["x"].shape)
sess.run(area.clear())
print(sess.run(area.size()), outcome(lambda: area.put([[1., 2.], 3])))
plain = tf.contrib.staging.StagingArea([tf.float32])
sess.run(plain.put([tf.constant(2.)]))
print(sess.run(plain.get()))
