"""A SavedModel is written with signatures, assets and a main op, and loaded again."""
import os

import tensorflow as tf


def outcome(action):
    try:
        return action()
    except Exception as error:
        return type(error).__name__


saved = tf.saved_model
with open("words.txt", "w") as file:
    file.write("tea\nmilk\n")
with tf.Session() as sess:
    words = tf.placeholder(tf.string, [None], "words")
    ids = tf.contrib.lookup.index_table_from_file("words.txt").lookup(words)
    scores = tf.gather(tf.Variable([.25, .75], name="worth"), ids, name="scores")
    sess.run(tf.global_variables_initializer())
    signature = saved.signature_def_utils.build_signature_def(
        {"x": saved.utils.build_tensor_info(words)}, {"y": saved.utils.build_tensor_info(scores)},
        saved.signature_constants.PREDICT_METHOD_NAME)
    classifying = saved.classification_signature_def(words, None, scores)
    print(classifying.method_name, saved.is_valid_signature(classifying), signature.inputs["x"])
    builder = saved.builder.SavedModelBuilder("export")
    print(outcome(lambda: builder.add_meta_graph(["early"])))
    builder.add_meta_graph_and_variables(
        sess, [saved.tag_constants.SERVING], {saved.DEFAULT_SERVING_SIGNATURE_DEF_KEY: signature},
        tf.get_collection(tf.GraphKeys.ASSET_FILEPATHS), main_op=tf.tables_initializer())
    builder.add_meta_graph(["train", "gpu"])
    print(builder.save(), outcome(lambda: saved.builder.SavedModelBuilder("export")))
os.remove("words.txt")
print(sorted(os.path.join(folder, name) for folder, _, names in os.walk("export") for name in names))
with tf.Session(graph=tf.Graph()) as sess:
    signature = saved.loader.load(sess, ["serve"], "export").signature_def["serving_default"]
    output = saved.utils.get_tensor_from_tensor_info(signature.outputs["y"], sess.graph)
    print(sess.run(output, {signature.inputs["x"].name: ["milk", "tea"]}))
    print(outcome(lambda: saved.loader.load(sess, ["train"], "export")), outcome(lambda: saved.load(sess, [], "none")))
with tf.Session(graph=tf.Graph()) as sess:
    points = tf.sparse_placeholder(tf.float32, name="points")
    saved.simple_save(sess, "simple", {"points": points}, {"sum": tf.reduce_sum(points.values)})
with tf.Session(graph=tf.Graph()) as sess:
    meta = saved.load(sess, ["serve"], "simple", import_scope="copy")
    print(meta.signature_def["serving_default"].inputs["points"].coo_sparse, saved.contains_saved_model("simple"))
