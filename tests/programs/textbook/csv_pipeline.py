"""Trains from CSV files through readers, queues and a coordinator."""
import numpy as np
import tensorflow as tf

rng = np.random.RandomState(29)
for name in "part0.csv", "part1.csv":
    with open(name, "w") as file:
        file.write("a,b,label\n")
        for a, b in rng.randn(10, 2):
            file.write("%.3f,%s,%d\n" % (a, "" if b > 1.2 else "%.3f" % b, a + b > 0))

names = tf.train.string_input_producer(tf.train.match_filenames_once("part*.csv"), num_epochs=3, shuffle=False)
key, line = tf.TextLineReader(skip_header_lines=1).read(names)
a, b, label = tf.decode_csv(line, record_defaults=[[0.], [1.5], [0.]])
features, labels = tf.train.batch([tf.stack([a, b]), label], batch_size=8, allow_smaller_final_batch=True)
w = tf.Variable(tf.zeros([2]))
loss = tf.losses.log_loss(labels, tf.sigmoid(tf.tensordot(features, w, 1)))
step = tf.train.GradientDescentOptimizer(1.0).minimize(loss)

with tf.Session() as sess:
    sess.run([tf.global_variables_initializer(), tf.local_variables_initializer()])
    coord = tf.train.Coordinator()
    threads = tf.train.start_queue_runners(coord=coord)
    try:
        while not coord.should_stop():
            print(len(sess.run([step, labels])[1]), w.eval())
    except tf.errors.OutOfRangeError:
        print("done")
    finally:
        coord.request_stop()
    coord.join(threads)
