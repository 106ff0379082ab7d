"""Summary ops, the writer of events files, and protobuf messages."""
import copy
import glob
import os
import pickle

import numpy as np
import tensorflow as tf

summary = tf.summary


def show(title, action):
    with tf.Graph().as_default():
        try:
            print(title, action())
        except Exception as error:
            print(title, type(error).__name__)


def described(op):
    values = tf.Summary.FromString(tf.Session().run(op)).value
    return op.name, [(value.tag, value.WhichOneof("value"), str(value.metadata)) for value in values], \
        tf.get_default_graph().collections


def events(folder):
    return [(event.step, event.WhichOneof("what"), [value.HasField("metadata") for value in event.summary.value])
            for path in sorted(glob.glob(folder + "/*")) for event in tf.train.summary_iterator(path)]


for name in "a b:c", "/lead", "_low", "a/", "", "größe", None, 3:
    show("scalar %a" % name, lambda: described(summary.scalar(name, 1)))
    show("histogram %a" % name, lambda: described(summary.histogram(name, [1], ["own"], family="a family")))
    show("merge %a" % name, lambda: described(summary.merge([summary.scalar("s", 1, [])], ["own"], name)))
show("unnamed histogram", lambda: described(summary.histogram(None, [])))
for value in True, "text", [1.0], np.float16(2), np.zeros([0]), np.nan, 1j:
    show("scalar of %r" % (value,), lambda: described(summary.scalar("s", value))[0])
    show("histogram of %r" % (value,), lambda: described(summary.histogram("h", value))[0])
for count, shape, dtype in [(1, [2, 2, 2, 1], "float32"), (3, [2, 1, 1, 3], "uint8"), (0, [1, 1, 1, 1], "float32"),
                            (1, [1, 1, 1, 2], "float32"), (1, [2, 2, 1], "float32"), (1, [1, 1, 1, 1], "int32"),
                            (1, [0, 1, 1, 1], "float64"), (1, [1, 0, 1, 1], "float32")]:
    show("image %s" % shape, lambda: described(summary.image("i", np.ones(shape, dtype), count))[:2])
for dtype in "float16", "float32", "float64":
    for pixels in [0, 0.3, 0.7], [-2, 0.1, 1], [np.nan, 1, np.inf], [0, 0, 0]:
        show("pixels", lambda: tf.Session().run(tf.image.decode_png(tf.Summary.FromString(tf.Session().run(
            summary.image("i", np.array(pixels, dtype).reshape(1, 1, 3, 1)))).value[0].image.encoded_image_string)
        ).ravel())
show("text", lambda: described(summary.text("t", tf.constant("words"))))
show("text of numbers", lambda: summary.text("t", tf.constant(1)))
show("tensor", lambda: described(summary.tensor_summary("t", [1, 2], "told", ["own"], display_name="shown")))
for inputs in lambda: [], lambda: summary.scalar("s", 1), lambda: [summary.scalar("s", 1)] * 2, lambda: ["junk"]:
    show("merge", lambda: described(summary.merge(inputs())))

writer = summary.FileWriter("log")
print(os.listdir("log"))
noted = tf.Session().run(summary.text("t", tf.constant("words")))
for step in None, np.int64(1), 2.7, np.array([3]):
    writer.add_summary(noted, step)
writer.add_graph(tf.get_default_graph(), 4)
writer.add_graph(None, graph_def=tf.GraphDef())
writer.add_run_metadata(tf.RunMetadata(), "tag")
for title, action in [("same tag", lambda: writer.add_run_metadata(tf.RunMetadata(), "tag")),
                      ("no graph", lambda: writer.add_graph("graph")), ("junk", lambda: writer.add_summary(b"junk")),
                      ("two graphs", lambda: writer.add_graph(tf.Graph(), graph_def=tf.GraphDef())),
                      ("no MetaGraph", lambda: writer.add_meta_graph(tf.GraphDef())),
                      ("a tensor", lambda: writer.add_summary(summary.scalar("s", 1))),
                      ("a step tensor", lambda: writer.add_summary(noted, tf.constant(1))),
                      ("no graph at first", lambda: summary.FileWriter("bad", "graph"))]:
    show(title, action)
writer.close()
writer.add_summary(noted, 99)
print(events("log"))
writer.reopen()
writer.add_event(tf.Event(step=5))
writer.close()
print(events("log")[-1])
for number, graph in enumerate([tf.get_default_graph(), tf.get_default_graph().as_graph_def()]):
    summary.FileWriter("graph%d" % number, graph, filename_suffix=".own").close()
    print(events("graph%d" % number), os.listdir("graph%d" % number)[0][-4:])
shared = summary.FileWriterCache.get("shared")
print(shared is summary.FileWriterCache.get("shared"), summary.FileWriterCache.clear(), events("shared"),
      shared is summary.FileWriterCache.get("shared"))
summary.FileWriterCache.clear()

meta = tf.train.export_meta_graph()
for message in meta, meta.meta_info_def, meta.graph_def.node[0].attr["value"].tensor, tf.Summary.Value(tag="a"):
    print(type(message).__name__, pickle.loads(pickle.dumps(message)) == message, copy.deepcopy(message) == message)
for values, options in [([1, 2], {"shape": [3]}), ([1, 2], {"shape": [4], "allow_broadcast": True}),
                        ([1], {"shape": [2], "allow_broadcast": True}), ([1, 2, 3], {"shape": [2]}),
                        (1, {"allow_broadcast": True, "verify_shape": True}), (1.5, {"dtype": tf.int32}),
                        (np.array([1.5]), {"dtype": tf.int32}), (2 ** 40, {}), (["a"], {}), (None, {}),
                        (tf.make_tensor_proto([True]), {"dtype": tf.float32})]:
    show("tensor proto", lambda: repr(tf.make_ndarray(tf.make_tensor_proto(values, **options))))
