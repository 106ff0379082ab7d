"""Reads the checkpoint, graph and events that TensorFlow saved, or those in the folder that is named."""
import os
import sys

import tensorflow as tf

folder = sys.argv[1] if sys.argv[1:] else os.path.join(os.path.dirname(__file__), "written_by_tensorflow")
path = tf.train.latest_checkpoint(folder)
with tf.Session() as sess:
    tf.train.import_meta_graph(path + ".meta").restore(sess, path)
    print(os.path.basename(path), tf.global_variables(), sess.run(tf.global_variables()))
    print(sess.run(tf.get_collection("outputs"), {"x:0": [[1, 1]]}))
    coord = tf.train.Coordinator()
    tf.train.start_queue_runners(sess, coord)
    print(sess.run("item:0"))
    coord.request_stop()
    coord.join()

for event in tf.train.summary_iterator(tf.gfile.Glob(os.path.join(folder, "events*"))[0]):
    print(event.WhichOneof("what"), event.step, [(v.tag, v.simple_value, v.histo.sum) for v in event.summary.value])
