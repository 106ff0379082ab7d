"""A blocked dequeue"""
import tensorflow as tf

q = tf.FIFOQueue(4, tf.float32, shapes=[()])

with tf.variable_scope("producer"):
    count = tf.Variable(0.0, name="count")
    bump = tf.assign_add(count, 1.0)
    with tf.control_dependencies([bump]):
        put = q.enqueue(count * 10)

with tf.name_scope("consumer"):
    pair = q.dequeue_many(2)
    total = tf.reduce_sum(pair)

sess = tf.Session()
sess.run(count.initializer)
coord = tf.train.Coordinator()
runner = tf.train.QueueRunner(q, [put])
threads = runner.create_threads(
    sess, coord, start=True)

for _ in range(3):
    print(sess.run(total))
coord.request_stop()
coord.join(threads)
