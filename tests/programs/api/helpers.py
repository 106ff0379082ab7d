"""Smaller helpers that courses use now and then."""
import os

import tensorflow as tf
from tensorflow.python.client import device_lib

x = tf.placeholder_with_default([[4., 1.], [1., 3.]], [2, 2])
logarithm = tf.log(x)
checks = tf.add_check_numerics_ops()
index = tf.placeholder(tf.int32, [])
chosen = tf.switch_case(index, [lambda: x[0], lambda: x[1]])
with tf.variable_scope("kept"):
    layer = tf.layers.Dense(3, activity_regularizer=tf.nn.l2_loss, kernel_initializer=tf.ones_initializer())
    layer(x)
other = tf.Variable(5, name="other")

with tf.Session() as sess:
    print(device_lib.list_local_devices()[0].device_type, sess.list_devices()[0].device_type, layer.count_params())
    sess.run(tf.global_variables_initializer())
    print(sess.run([tf.linalg.logdet(x), tf.linalg.adjoint(x), tf.real(input=x), layer.losses]))
    print(sess.run(tf.image.psnr(x[..., None], logarithm[..., None], 5)), [chosen.eval({index: i}) for i in (0, 1, 7)])
    try:
        sess.run(checks, {x: [[0, 1], [1, 1]]})
    except tf.errors.InvalidArgumentError as error:
        print("Log:0" in error.message)
    tf.train.Saver().save(sess, "./model")
    print(os.path.exists(tf.train.write_graph(sess.graph, "new/folder", "graph.pbtxt")))
    pairs = tf.data.Dataset.range(5).apply(tf.data.experimental.map_and_batch(lambda n: n * n, 2)).enumerate(1)
    print(sess.run(pairs.make_one_shot_iterator().get_next()))

kept = tf.contrib.slim.get_variables_to_restore(exclude=["other"])
restore = tf.contrib.slim.assign_from_checkpoint_fn("./model", kept)
final = tf.train.FinalOpsHook(kept[0])
scaffold = tf.train.Scaffold(init_fn=lambda _, session: restore(session))
hooks = [tf.train.FeedFnHook(lambda: {index: 1}), final]
with tf.train.MonitoredTrainingSession(scaffold=scaffold, hooks=hooks) as sess:
    print(sess.run(chosen), [v.name for v in kept])
print(final.final_ops_values, tf.summary.FileWriterCache.get("log") is tf.summary.FileWriterCache.get("log"))
