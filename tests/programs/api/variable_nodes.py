"""Variables of both kinds build TensorFlow's nodes, with its attributes."""
import functools

import tensorflow as tf


def show_nodes():
    for node in sorted(tf.get_default_graph().as_graph_def().node, key=lambda node: node.name):
        flags = [f"{key}={node.attr[key].b}" for key in ("use_locking", "validate_shape") if key in node.attr]
        is_placed = "_class" in node.attr and "Switch" not in node.op
        places = [place.decode() for place in node.attr["_class"].list.s] if is_placed else []
        print(node.name, node.op, sorted(node.input), *flags, *places)


for is_resource in False, True:
    make = functools.partial(tf.Variable, use_resource=is_resource)
    with tf.Graph().as_default():
        first = make([1.0, 2.0], name="first")
        made = make(lambda: tf.ones([2]), name="made")
        cached = make(first * 2, caching_device="/cpu:0", name="cached")
        cached.assign_add(cached + 1)
        with tf.name_scope("writes"):
            first.assign(made, name="set")
            first.assign_sub(made, use_locking=True, read_value=False)
            tf.assign_add(first, [1.0, 1.0], name="raise")
            tf.scatter_update(first, [0], [5.0])
            first.scatter_nd_add([[1]], [5.0])
            first[0].assign(3.0)
        show_nodes()

with tf.Graph().as_default() as graph, tf.Session() as sess:
    last = tf.Variable(1.0)
    for _ in range(8):
        last = tf.Variable(last.initialized_value() + 1)
    print("a chain has", len(graph.get_operations()), "ops")
    sess.run(tf.global_variables_initializer())
    print(sess.run(last))
