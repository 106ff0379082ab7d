# The edges of collections, fetches, branch results and Python functions.
import collections
import copy

import numpy as np
import tensorflow as tf

graph = tf.get_default_graph()
sess = tf.Session(None)


def failure(action):
    try:
        action()
    except Exception as error:
        return type(error).__name__


live = tf.get_collection_ref("numbers")
tf.add_to_collection("numbers", tf.constant(3))
copy.copy(live).append(4)
print(len(live), sess.run(live), sess.run(tf.nest.map_structure(lambda x: x + 1, live)))
graph.clear_collection("numbers")
live.append(5)
print(len(live), tf.get_collection("numbers"), tf.get_collection_ref("numbers"))
tf.add_to_collection(1, "number")
tf.add_to_collection("1", "text")
print(tf.get_collection(1), tf.get_collection("1"), 1 in graph.collections, sorted(graph.get_all_collection_keys()))


class Record(dict):
    def __init__(self, **fields):
        dict.__init__(self, **fields)


for fetch in Record(a=tf.constant(1)), collections.Counter(a=tf.constant(2)):
    fetched = sess.run(fetch)
    print(type(fetched).__name__, dict(fetched))

Single = collections.namedtuple("Single", "value")
print(sess.run(tf.cond(tf.constant(False), lambda: Single(1), lambda: Single(2))))
rows = tf.constant([1., 2.])
print(repr(sess.run(tf.map_fn(lambda row: 1, rows))), sess.run(tf.map_fn(lambda row: np.ones(1), rows)).dtype)
print([part.dtype for part in sess.run(tf.map_fn(lambda row: (1, row), rows, (tf.int64, tf.float32)))])

uninitialized = tf.Variable(1., use_resource=True)
with tf.control_dependencies([uninitialized]):
    print(sess.run(tf.constant(7)))
print(failure(lambda: tf.gradients(rows * 2, [[rows]])))


def give_up():
    raise tf.errors.OutOfRangeError(None, None, "no more")


print(failure(lambda: sess.run(tf.py_func(give_up, [], tf.float32))))
print(tf.ConfigProto(gpu_options={"allow_growth": True}).gpu_options.allow_growth)
print(tf.as_dtype("float_ref").name, tf.as_dtype(np.float32(1)).name, tf.TensorShape(np.array(2)))
