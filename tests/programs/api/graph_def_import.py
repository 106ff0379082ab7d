"""import_graph_def and graph_util: names, edges, what is kept of a node, and what is refused."""
import numpy as np
import tensorflow as tf
from google.protobuf import text_format

CONST = ("op: 'Const' attr { key: 'dtype' value { type: DT_FLOAT } } "
         "attr { key: 'value' value { tensor { dtype: DT_FLOAT tensor_shape { dim { size: 3 } } float_val: 2 } } }")
FLOAT = "attr { key: 'T' value { type: DT_FLOAT } }"
A = "node { name: 'a' %s }" % CONST
B = "node { name: 'b' op: 'Neg' input: 'a' %s }" % FLOAT
WAITS = "node { name: 'waits' op: 'NoOp' input: '^a' input: '^b' }"


def parsed(text):
    return text_format.Merge(text, tf.GraphDef())


def near(name):
    return "attr { key: '_class' value { list { s: 'loc:@%s' } } }" % name


def shaped(sizes):
    return "attr { key: '_output_shapes' value { list { shape { %s } } } }" % sizes


def outline(graph_def):
    return [(node.name, list(node.input)) + ((node.device,) if node.device else ())
            + tuple(node.attr["_class"].list.s) for node in graph_def.node]


def show(title, action):
    with tf.Graph().as_default() as graph:
        try:
            print(title, action(), outline(graph.as_graph_def()))
        except Exception as error:
            print(title, type(error).__name__)


def load(text, *args, **kwargs):
    return tf.import_graph_def(parsed(text), *args, **kwargs)


show("twice", lambda: [load(A + B, name=name) for name in (None, None, "", "", "x/", "import")])
show("after a scope", lambda: (tf.no_op("a/inner").name, load(A + B, name=""), tf.no_op("b").name))
show("after an import", lambda: (load(A, name="p"), tf.no_op("p").name, tf.no_op("p/a").name))
show("taken prefix", lambda: (tf.no_op("p").name, load(A, name="p/")))
show("bad prefix", lambda: load(A, name="_p"))
for wanted in ["b", "a:0", b"b:0"], ["b:1"], ["c"], ["c:0"], ["a:b"], ["a:0:0"], ["^a"], [7], [], "ab":
    show("return %r" % (wanted,), lambda: load(A + B, return_elements=wanted))
for key in "a", "a:0", b"a:0", "^a", "b:0", "a:1", "c:0", "a:x", 3:
    show("map %r" % key, lambda: load(A + B + WAITS, {key: tf.constant(1.0, name="given")}, ["a:0"]))
show("map a value", lambda: load(A + B, {"a:0": np.float32(1)}))
show("map a value at the root", lambda: load(A + B, {"a:0": np.float32(1)}, name=""))
show("map a variable", lambda: load(A + B, {"a:0": tf.Variable(1.0)}, ["b"])[0].inputs[0].name)
show("map another dtype", lambda: load(A + B, {"a:0": tf.constant(1)}))
show("map a list", lambda: load(A + B, [tf.constant(1.0)]))
with tf.Graph().as_default():
    foreign = tf.constant(1.0)
show("map from another graph", lambda: load(A + B, {"a:0": foreign}))
show("no GraphDef", lambda: tf.import_graph_def(b""))
show("a NodeDef", lambda: tf.import_graph_def(tf.NodeDef()))
for title, text in [
        ("device", "node { name: 'a' device: '/job:ps/device:CPU:0' %s }" % CONST),
        ("colocated", A + "node { name: 'n' op: 'NoOp' %s }" % near("a")),
        ("colocated with a later node", "node { name: 'n' op: 'NoOp' %s }" % near("a") + A),
        ("colocated with nothing", "node { name: 'n' op: 'NoOp' %s }" % near("a")),
        ("missing input", B), ("missing control input", WAITS), ("same name", A + A), ("no op", "node { name: 'a' }"),
        ("unknown op", "node { name: 'a' op: 'Unheard' }"), ("bad name", "node { name: 'a b' op: 'NoOp' }"),
        ("private name", "node { name: '_a' op: 'NoOp' }"),
        ("too many inputs", A + "node { name: 'b' op: 'Neg' input: 'a' input: 'a' %s }" % FLOAT),
        ("too few inputs", "node { name: 'b' op: 'Neg' %s }" % FLOAT),
        ("no such output", A + "node { name: 'b' op: 'Neg' input: 'a:1' %s }" % FLOAT),
        ("control input first", A + "node { name: 'b' op: 'Neg' input: '^a' input: 'a' %s }" % FLOAT),
        ("repeated control input", A + "node { name: 'b' op: 'NoOp' input: '^a' input: '^a' }"),
        ("cycle", "node { name: 'b' op: 'Neg' input: 'b' %s }" % FLOAT),
        ("wrong shape", A + "node { name: 'b' op: 'Neg' input: 'a' %s %s }" % (FLOAT, shaped("dim { size: 4 }"))),
        ("too new", A + "versions { min_consumer: 1000 }"), ("too old", A + "versions { producer: -1 }"),
        ("shunned", A + "versions { bad_consumers: 38 }"), ("empty", "")]:
    show(title, lambda: (load(text), load(text, name=""), load(text, name="")))
show("finalized", lambda: (tf.get_default_graph().finalize(), load(A)))

with tf.Graph().as_default() as graph:
    start = tf.placeholder(tf.int32, [], "start")
    with tf.control_dependencies([tf.Assert(start >= 0, [start])]):
        tf.identity(tf.while_loop(lambda i: i < 3, lambda i: i + 1, [start]) + 10, "end")
    looping = graph.as_graph_def()
with tf.Graph().as_default(), tf.Session() as sess:
    def count_from(value):
        return tf.import_graph_def(looping, {"start": value}, ["end:0"])[0]

    given = tf.placeholder(tf.int32, [])
    guarded = tf.cond(given >= 0, lambda: count_from(given), lambda: -1)
    print("in a branch", [sess.run(guarded, {given: value}) for value in (-5, 5)])
    print("in a loop", sess.run(tf.map_fn(count_from, tf.constant([1, 7]))))
    counter = tf.Variable(0)
    with tf.control_dependencies([counter.assign(4)]):
        negated, = load(A + B, return_elements=["b:0"])
    print("in a control block", sess.run(negated), sess.run(counter))
with tf.Graph().as_default() as graph:
    load(A, name="")
    print(graph.as_graph_def().node[0].attr["value"].tensor)

with tf.Graph().as_default() as graph, tf.Session() as sess:
    plain = tf.Variable([1.0, 2.0], name="plain")
    resource = tf.Variable([[3.0], [4.0]], name="resource", use_resource=True)
    tf.add(plain * resource, tf.gather(resource, [1]), name="out")
    tf.constant(0, name="unused")
    sess.run(tf.global_variables_initializer())
    for options in {}, {"variable_names_blacklist": ["plain"]}, {"variable_names_whitelist": {"plain", "resource"}}:
        frozen = tf.graph_util.convert_variables_to_constants(sess, graph.as_graph_def(), ["out"], **options)
        print([(node.name, node.op, list(node.input), sorted(node.attr)) for node in frozen.node])
print(tf.Session().run(tf.import_graph_def(frozen, return_elements=["out:0"])), frozen.HasField("versions"))
for names in ["b"], ["b", "a", "b"], [], "b", ["c"], ["b:0"]:
    show("extract %r" % names, lambda: outline(tf.graph_util.extract_sub_graph(parsed(A + B + WAITS), names)))
show("extract from a graph", lambda: tf.graph_util.extract_sub_graph(graph, ["out"]))
