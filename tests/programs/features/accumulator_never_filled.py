"""Two gradients have come, and the accumulator waits for a third."""
import tensorflow as tf

accumulator = tf.ConditionalAccumulator(tf.float32, [2], name="gradients")
with tf.Session() as sess:
    for _ in range(2):
        sess.run(accumulator.apply_grad([1., 2.]))
    print(sess.run(accumulator.num_accumulated()))
    sess.run(accumulator.take_grad(3, name="mean"))
