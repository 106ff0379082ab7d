"""Savers: their ops, what they accept, which checkpoints they keep, and the file that lists those."""
import glob
import os
import shutil

import numpy as np
import tensorflow as tf
from tensorflow.python.tools import inspect_checkpoint


def show(title, action):
    try:
        print(title, action())
    except Exception as error:
        print(title, type(error).__name__)


def start():
    tf.reset_default_graph()
    shutil.rmtree("run", ignore_errors=True)
    os.mkdir("run")
    plain = tf.Variable([1.0, 2.0], name="plain")
    resource = tf.Variable([[3, 4]], name="resource", use_resource=True)
    session = tf.Session()
    session.run(tf.global_variables_initializer())
    return session, plain, resource


def text_of(path):
    with open(path) as file:
        return file.read().replace(os.getcwd(), "HERE")


def files():
    return sorted(os.listdir("run"))


def kept():
    return sorted(path[4:-6] for path in glob.glob("run/*.index"))


for options in {}, {"sharded": True}, {"reshape": True}, {"name": "mine", "filename": "given", "max_to_keep": None}:
    sess, plain, resource = start()
    tf.Variable(tf.placeholder(tf.float32, [None]), validate_shape=False, name="loose").load([5], sess)
    count = len(sess.graph.get_operations())
    saver = tf.train.Saver(**options)
    print(options, saver.saver_def)
    for op in sess.graph.get_operations()[count:]:
        print(op.name, [each.name for each in op.inputs], sorted(each.name for each in op.control_inputs),
              op.get_attr("validate_shape") if op.type == "Assign" else "")
    saver.restore(sess, saver.save(sess, "run/model"))
    print(files(), sess.run([plain, resource]))

sess, plain, resource = start()
for number, var_list in enumerate([
        [], {}, (plain,), {plain}, plain.name, [plain, plain], {"a": plain, "b": plain}, [plain.value()], [plain.op],
        {"a": tf.constant(1)}, {1: plain}, {"a": [plain]}, {"a": 1.0}, [resource.value()],
        {"a": resource, "b": plain._ref()}, {"a": resource, "b": resource}, iter([plain])]):
    show("list %d" % number, lambda: tf.train.list_variables(tf.train.Saver(var_list).save(sess, "run/model")))
show("deferred list", lambda: tf.train.Saver([plain], defer_build=True))
show("not built", lambda: tf.train.Saver(defer_build=True).save(sess, "run/model"))
show("no SaverDef", lambda: tf.train.Saver(saver_def="text"))
show("empty SaverDef", lambda: tf.train.Saver(saver_def=tf.train.SaverDef(max_to_keep=1)))
empty = tf.train.Saver([], allow_empty=True)
print(empty.save(sess, "run/empty"), empty.restore(sess, None), empty.as_saver_def(), glob.glob("run/empty*"))
saver = tf.train.Saver()
print(tf.train.Saver.from_proto(tf.train.Saver(name="a/b").to_proto("a"), "c").saver_def, saver.to_proto("other"))
for step in 0, -1, np.int64(7), np.array(8), True, 2.5, tf.constant(9), tf.constant(3.5), "plain":
    show("step", lambda: saver.save(sess, "run/model", step))
show("padded", lambda: tf.train.Saver(pad_step_number=True).save(sess, "run/model", 12))
show("state elsewhere", lambda: saver.save(sess, "run/model", latest_filename="a/b"))
show("own state's name", lambda: saver.save(sess, "run/list", latest_filename="list"))
show("no session", lambda: saver.save(None, "run/model"))
show("deep folder", lambda: saver.save(sess, "run/a/b/model"))
show("deep folder, sharded", lambda: tf.train.Saver(sharded=True).save(sess, "run/c/d/model"))
show("below a file", lambda: saver.save(sess, "run/checkpoint/model"))
show("uninitialized", lambda: saver.save(tf.Session(), "run/model"))
show("uninitialized, new folder", lambda: saver.save(tf.Session(), "absent/model"))
show("bare name", lambda: (saver.save(sess, "bare"), text_of("checkpoint")))
saver.save(sess, "run/model")
for path in None, "", "run", "run/absent", "absent/model", "run/model.meta", "run/model":
    show("restore %r" % path, lambda: saver.restore(sess, path))
    show("exists %r" % path, lambda: tf.train.checkpoint_exists(path))
    show("reader %r" % path, lambda: tf.train.NewCheckpointReader(path).has_tensor("plain"))
show("restore the index", lambda: saver.restore(sess, "run/model.index"))
show("restore from bytes", lambda: saver.restore(sess, b"run/model"))

for make in (lambda: tf.Variable([[0.0], [0.0]], name="plain"), lambda: tf.Variable([0.0] * 3, name="plain"),
             lambda: tf.Variable([0, 0], name="plain"), lambda: tf.Variable(0.0, name="other"),
             lambda: tf.Variable(0.0, name="plain", validate_shape=False)):
    for reshape in False, True:
        with tf.Graph().as_default(), tf.Session() as other:
            variable = make()
            show("restore into %s" % variable.shape, lambda: (
                tf.train.Saver(reshape=reshape).restore(other, "run/model"), other.run(variable).tolist()))

reader = tf.train.load_checkpoint("run")
print(sorted(reader.debug_string().splitlines()), sorted(reader.get_variable_to_dtype_map().items()))
print(reader.has_tensor(b"plain"), reader.get_tensor(b"plain"), tf.train.load_variable("run", "resource:0"))
show("absent tensor", lambda: reader.get_tensor("absent"))
inspect_checkpoint.print_tensors_in_checkpoint_file("run/model", "", True, count_exclude_pattern="pl")
inspect_checkpoint.print_tensors_in_checkpoint_file("run/model", "plain", False)
inspect_checkpoint.print_tensors_in_checkpoint_file("run/model", "", False, True)

sess, _, _ = start()
saver = tf.train.Saver(max_to_keep=2)
for name in "abcbad":
    saver.save(sess, "run/" + name, meta_graph_suffix="graph")
    print(saver.last_checkpoints, files())
saver.save(sess, "run/unlisted", write_state=False, write_meta_graph=False)
print(saver.last_checkpoints, kept(), text_of("run/checkpoint"))
for give in "set_last_checkpoints", "recover_last_checkpoints":
    paths = [tf.train.Saver().save(sess, "run/" + name) for name in "abcd"]
    saver = tf.train.Saver(max_to_keep=2)
    getattr(saver, give)(paths + ["run/gone"])
    saver.save(sess, "run/e")
    print(give, saver.last_checkpoints, kept())
for limit in None, 0, -1:
    saver = tf.train.Saver(max_to_keep=limit)
    for step in range(2):
        saver.save(sess, "run/limit%s" % limit, step)
    print(limit, saver.last_checkpoints, kept(), text_of("run/checkpoint"))
saver = tf.train.Saver(max_to_keep=1)
for step in range(2):
    saver.save(sess, "odd[1]/model", step, write_meta_graph=False)
print(sorted(os.listdir("odd[1]")))
tf.train.remove_checkpoint("run/e", meta_graph_suffix="other")
tf.train.remove_checkpoint("run/d", tf.train.SaverDef.V1)
print(sorted(glob.glob("run/[de].*")))

for folder in "run", "./run/", os.path.abspath("run"):
    for relative in False, True:
        tf.train.Saver(save_relative_paths=relative).save(sess, os.path.join(folder, "model"))
        print(text_of("run/checkpoint"), tf.train.latest_checkpoint("run").replace(os.getcwd(), "HERE"))
tf.train.update_checkpoint_state("run", "run/b", ["run/b", "run/c"], "list", [1.0, 2.0, 3.0], 0.5)
print(text_of("run/list"), tf.train.get_checkpoint_state("run", "list"))
tf.train.update_checkpoint_state(os.path.abspath("run"), "b", latest_filename="list")
print(text_of("run/list"), tf.train.latest_checkpoint("run", "list"))
show("too few times", lambda: tf.train.update_checkpoint_state("run", "run/b", ["run/a"], "list", [1.0]))
show("lists itself", lambda: tf.train.update_checkpoint_state(os.getcwd(), os.path.abspath("checkpoint")))
for text in ("", "nonsense", 'model_checkpoint_path: "gone"', 'model_checkpoint_path: "gone/model"',
             'model_checkpoint_path: "gone"\r\nmodel_checkpoint_path: "b"\r\n'):
    with open("run/list", "w") as file:
        file.write(text)
    show("state %r" % text, lambda: tf.train.latest_checkpoint("run", "list"))
show("no folder", lambda: tf.train.latest_checkpoint("absent"))
show("None", lambda: tf.train.latest_checkpoint(None))
