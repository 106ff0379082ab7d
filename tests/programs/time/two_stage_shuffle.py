"""A shuffle queue that needs 200,000 lines first feeds a batch queue, as in the Inception input pipeline."""
import os
import tempfile
import tensorflow as tf
path = os.path.join(tempfile.mkdtemp(), 'rows.csv')
with open(path, 'w') as file:
    file.write('1,2\n' * 1000)
line = tf.TextLineReader().read(tf.train.string_input_producer([path]))[1]
row = tf.stack(tf.decode_csv(line, [[0], [0]]))
shuffled = tf.RandomShuffleQueue(201000, 200000, tf.int32, [[2]])
tf.train.add_queue_runner(tf.train.QueueRunner(shuffled, [shuffled.enqueue(row)]))
batch = tf.train.batch([shuffled.dequeue()], 2)
with tf.Session() as sess:
    coord = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(sess, coord)
    print(sess.run(batch).tolist())
    coord.request_stop()
    coord.join(threads)
