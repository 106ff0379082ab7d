"""An import_graph_def that fails adds no node."""
import tensorflow as tf

with tf.Graph().as_default() as source:
    first = tf.constant([1.0, 2.0], name="first")
    given = tf.placeholder(tf.float32, name="given")
    sizes = tf.placeholder(tf.int32, [1], name="sizes")
    total = tf.Variable([0.0, 0.0], name="total")
    tf.assign_add(total, tf.reshape(first + given, sizes), name="out")


def show(title, make_map, wanted="out:0"):
    with tf.Graph().as_default() as graph:
        input_map = make_map()
        before = len(graph.get_operations())
        try:
            outcome = tf.import_graph_def(source.as_graph_def(), input_map, [wanted])[0].name
        except ValueError:
            outcome = "ValueError"
        print(title, outcome, len(graph.get_operations()) - before)


show("nothing mapped", dict)
show("a computed tensor", lambda: {"given": tf.ones([2]) * 2})
show("a second output", lambda: {"given": tf.split(tf.ones([5]), [3, 2])[1]})
show("a computed reference", lambda: {"total": tf.assign(tf.Variable([1.0, 1.0]), [2.0, 2.0])})
show("one tensor twice", lambda: dict.fromkeys(["given", "first"], tf.ones([2])))
show("another dtype", lambda: {"given": tf.constant(1)})
show("another shape", lambda: {"given": tf.ones([3]) * 2})
show("a size that does not fit", lambda: {"given": tf.ones([2]), "sizes": tf.constant([3])})
show("no reference", lambda: {"total": tf.ones([2])})
show("no such output", dict, "out:1")
