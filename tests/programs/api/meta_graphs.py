"""What a MetaGraph holds, the options that trim it, and what importing it gives back."""
import re

import numpy as np
import tensorflow as tf

export, load = tf.train.export_meta_graph, tf.train.import_meta_graph


def show(title, action):
    with tf.Graph().as_default():
        try:
            print(title, action())
        except Exception as error:
            print(title, type(error).__name__)


def kinds(meta):
    return sorted((key, collection.WhichOneof("kind")) for key, collection in meta.collection_def.items())


def names(key):
    return [getattr(item, "name", item) for item in tf.get_collection(key)]


def outline(meta):
    return [(node.name, list(node.input), list(node.attr["_class"].list.s)) for node in meta.graph_def.node]


outside = tf.Variable(2.0, name="outside")
with tf.name_scope("part"):
    weight = tf.Variable(3.0, name="weight", use_resource=True)
    bias = tf.Variable(1.0, name="bias", trainable=False)
    with tf.control_dependencies([outside.initializer]):
        result = tf.add(weight * outside, bias, name="result")
    queue = tf.FIFOQueue(1, tf.float32, name="queue")
    runner = tf.train.QueueRunner(queue, [queue.enqueue(1.0)])
    tf.train.add_queue_runner(runner)
COLLECTED = {"numbers": [1, 2 ** 40], "reals": [0.25, 1], "texts": ["part/a", "b"], "nodes": [result, result.op, bias],
             "named": [runner], "mixed": [1, "a"], "opaque": [object()], "arrays": [np.zeros(2)],
             "global_step": [result], "far": [outside.op]}
for key, items in COLLECTED.items():
    for item in items:
        tf.add_to_collection(key, item)
first, second = tf.train.Saver(name="first"), tf.train.Saver([bias], name="second")
tf.add_to_collection("savers", first)
tf.add_to_collection("savers", second)

whole = first.export_meta_graph("folder/whole.pbtxt", as_text=True)
print(kinds(whole), [op.name for op in whole.meta_info_def.stripped_op_list.op])
print(kinds(export(collection_list=["numbers", "absent", "variables"])), kinds(export(collection_list=[])))
for scope in None, "copy":
    for source in first.export_meta_graph(), "folder/whole.pbtxt":
        show("import", lambda: (load(source, import_scope=scope).saver_def.restore_op_name,
                                [names(key) for key in ("numbers", "reals", "texts", "nodes", "named", "variables")],
                                [saver.saver_def.restore_op_name for saver in tf.get_collection("savers")]))
show("some collections", lambda: (load(whole, restore_collections_predicate=lambda key: key == "far") and None,
                                  tf.get_default_graph().collections))

plain = export(collection_list=["variables", "trainable_variables"])


def import_twice():
    with tf.name_scope("outer"):
        savers = [load(plain, import_scope="model"), load(plain, import_scope="model")]
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        return [(each.name, each.trainable) for each in tf.global_variables()], \
            [name for name, _ in tf.train.list_variables(savers[0].save(sess, "./twice"))]


show("twice", import_twice)
other = tf.Graph()
show("into another graph", lambda: (load(plain, graph=other), len(other.get_collection("variables"))))

lean = second.export_meta_graph(clear_extraneous_savers=True)
print(sorted({node.name.partition("/")[0] for node in lean.graph_def.node}),
      len(lean.collection_def["savers"].bytes_list.value))
stripped = export(strip_default_attrs=True, meta_info_def=tf.MetaGraphDef.MetaInfoDef(tags=["serve"]))
print(stripped.meta_info_def.stripped_default_attrs, stripped.meta_info_def.tags,
      [(node.name, sorted(node.attr)) for node in stripped.graph_def.node if node.name.startswith("outside")])
show("stripped", lambda: (load(stripped), names("variables"))[1])

placed = export(collection_list=[])
placed.graph_def.node[0].device = "/device:CPU:0"
print(repr(export(graph_def=placed.graph_def, clear_devices=True, collection_list=[]).graph_def.node[0].device))
for clear in False, True:
    show("device", lambda: (load(placed, clear), tf.get_default_graph().as_graph_def().node[0].device))

for options in {"graph_def": "a"}, {"saver_def": first}, {"meta_info_def": 1}, {"unheard": 1}:
    show("export %s" % list(options), lambda: export(**options))
with open("text", "w") as file:
    file.write("no graph")
for source in "absent", "text", None, tf.GraphDef():
    show("import %s" % type(source).__name__, lambda: load(source))
show("import with an unknown option", lambda: load(plain, unheard=1))

tf.get_default_graph().clear_collection("mixed")
tf.get_default_graph().clear_collection("savers")
part = export(export_scope="part")
print(kinds(part), part.collection_def["unbound_inputs"].bytes_list.value, outline(part), sep="\n")
show("unbound", lambda: load(part))


def bind():
    given = tf.constant(10.0)
    load(part, import_scope="new", input_map={name.decode(): given
                                              for name in part.collection_def["unbound_inputs"].bytes_list.value})
    with tf.Session() as sess:
        sess.run(tf.global_variables_initializer())
        return sess.run("new/result:0"), names("variables"), names("queue_runners"), names("nodes")


tf.reset_default_graph()
outside = tf.constant(2.0, name="outside")
with tf.name_scope("part"):
    tf.add_to_collection("nodes", tf.multiply(tf.Variable(3.0), outside, name="result"))
part = export(export_scope="part")
show("bound", bind)

newer = export(collection_list=[])
declared, = [op for op in newer.meta_info_def.stripped_op_list.op if op.name == "Mul"]
declared.attr.add(name="novelty", type="int").default_value.i = 1
for value in 1, 2:
    newer.graph_def.node[-1].attr["novelty"].i = value
    show("a newer attribute at %d" % value, lambda: load(newer))

tf.reset_default_graph()
start = tf.placeholder(tf.float32, [], "start")
tf.while_loop(lambda x: x < 9, lambda x: tf.cond(x < 3, lambda: x * start, lambda: x + 1), [start],
              parallel_iterations=3, maximum_iterations=5)
tf.cond(start > 0, lambda: start, lambda: -start)
flowing = export()


def contexts(meta):
    """The names that each context holds, read from its bytes, as the messages' classes are not public."""
    return [(key, sorted(set(re.findall(rb"(?:while|cond|start)[\w/]*", data))))
            for key, collection in sorted(meta.collection_def.items()) for data in collection.bytes_list.value]


print(*contexts(flowing), sep="\n")
show("written again", lambda: (load(flowing), contexts(export()) == contexts(flowing)))
show("frames", lambda: (load(flowing, import_scope="copy"), {op.get_attr("frame_name")
                                                             for op in tf.get_default_graph().get_operations()
                                                             if op.type == "Enter"}))
