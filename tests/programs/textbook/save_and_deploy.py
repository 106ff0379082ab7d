"""Saves checkpoints, resumes from one, imports its graph and freezes it."""
import os

import tensorflow as tf

tf.set_random_seed(32)
x = tf.placeholder(tf.float32, [None, 2], name="x")
y = tf.identity(tf.layers.dense(x, 1, name="model"), name="y")
step = tf.train.AdamOptimizer(0.1).minimize(tf.reduce_mean(tf.square(y - 3)), tf.train.create_global_step())
saver = tf.train.Saver(max_to_keep=2)
feed = {"x:0": [[1, 2]]}

with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(3):
        sess.run(step, feed)
        print(saver.save(sess, "run/model.ckpt", global_step=tf.train.get_global_step()), sess.run(y, feed))
print(sorted(os.listdir("run")), list(tf.train.get_checkpoint_state("run").all_model_checkpoint_paths))
print(tf.train.list_variables("run"), tf.train.load_variable("run", "model/bias"))

tf.reset_default_graph()
with tf.Session() as sess:
    path = tf.train.latest_checkpoint("run")
    tf.train.import_meta_graph(path + ".meta").restore(sess, path)
    sess.run(tf.get_collection("train_op"), feed)
    print(sess.run(["y:0", "global_step:0"], feed), tf.trainable_variables())
    frozen = tf.graph_util.convert_variables_to_constants(sess, sess.graph.as_graph_def(), ["y"])
    with tf.gfile.GFile("frozen.pb", "wb") as file:
        file.write(frozen.SerializeToString())

with tf.Graph().as_default(), tf.Session() as sess, tf.gfile.FastGFile("frozen.pb", "rb") as file:
    definition = tf.GraphDef()
    definition.ParseFromString(file.read())
    [result] = tf.import_graph_def(definition, {"x:0": tf.constant([[1., 2.]])}, ["y:0"])
    print(result.name, sess.run(result), [node.op for node in definition.node])
