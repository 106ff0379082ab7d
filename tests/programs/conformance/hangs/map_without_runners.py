# A dataset's function waits for ever at a queue whose runner was never started.
import tensorflow as tf

noise = tf.train.range_input_producer(3, name="noise")
data = tf.data.Dataset.range(5).map(lambda n: n + tf.to_int64(noise.dequeue(name="take")))
iterator = data.make_initializable_iterator()

with tf.Session() as sess:
    sess.run(iterator.initializer)
    print("ready")
    sess.run(iterator.get_next())
