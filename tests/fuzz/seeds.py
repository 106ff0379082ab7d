"""Writes the first inputs of each parser: flowstep run seeds.py FLOWSTEP FOLDER"""
import ctypes
import glob
import json
import os
import struct
import subprocess
import sys
import tempfile

import numpy as np
import tensorflow as tf
from google.protobuf import text_format

flowstep, folder = map(os.path.abspath, sys.argv[1:])
root = os.path.abspath(os.path.join(os.path.dirname(__file__), "../.."))


def path(parser, name):
    os.makedirs(os.path.join(folder, parser), exist_ok=True)
    return os.path.join(folder, parser, name)


def write(parser, name, data):
    with open(path(parser, name), "wb") as file:
        file.write(data)


def read(name):
    with open(name, "rb") as file:
        return file.read()


values = [np.arange(6, dtype=np.float32).reshape(2, 3), np.array([b"tea", b"milk"]), np.array(True),
          np.asfortranarray(np.arange(6, dtype=">i8").reshape(3, 2))]
for number, value in enumerate(values):
    np.save(path("npy", str(number)), value)
    write("tensor", f"proto{number}", tf.constant(value.tolist()).op.get_attr("value").SerializeToString())
    write("tensor", f"typed{number}", repr(value.tolist()).encode())
write("tensor", "csv", b'a;b\r\n1,5;"2"\r\n')

example = tf.train.Example(features=tf.train.Features(feature={
    "a": tf.train.Feature(int64_list=tf.train.Int64List(value=[1, 2])),
    "b": tf.train.Feature(bytes_list=tf.train.BytesList(value=[b"tea"]))})).SerializeToString()
write("tfrecord", "bare", example)
for compression in ["", "ZLIB", "GZIP"]:
    with tf.python_io.TFRecordWriter(path("tfrecord", "file" + compression), compression) as writer:
        writer.write(example)

saved = os.path.join(root, "tests/programs/api/written_by_tensorflow/model-3")
write("checkpoint", "whole", read(saved + ".data-00000-of-00001") + b"<|>" + read(saved + ".index"))
write("checkpoint", "entries", b"<|>".join([
    b"\x03tea" + bytes(12), b"", b"\x08\x01", b"w", b"\x08\x01\x12\x04\x12\x02\x08\x02\x28\x08\x35abcd",
    b"_CHECKPOINTABLE_OBJECT_GRAPH", b"\x08\x07\x12\x00\x28\x08"]))

models = os.path.join(root, "tests/models")
write("checkpoint_v1", "whole", read(models + "/tf1/v1/model.ckpt"))
write("checkpoint_v1", "entries", b"<|>".join([
    b"", b"\x0a\x15\x0a\x13\x0a\x01w\x12\x04\x12\x02\x08\x02\x18\x03\x22\x06\x0a\x04\x08\x00\x10\x02",
    b"\x00w\x00\x01\x01\x01\x80\x82", b"\x12\x09\x0a\x01w\x1a\x04\x3a\x02\x05\x07"]))
for model in glob.glob(models + "/tf2/*/variables"):
    objects = tf.train.load_variable(model + "/variables", "_CHECKPOINTABLE_OBJECT_GRAPH")
    name = os.path.basename(os.path.dirname(model))
    write("object_graph", name, objects + b"<|>" + read(model + "/../saved_model.pb"))
    write("object_graph", name + "-alone", objects + b"<|>")
for lesson in glob.glob(os.path.join(root, "resources/lessons/0[129]*.py")):
    text = read(lesson)[:3000].decode(errors="ignore")
    write("submission", os.path.basename(lesson), text.encode())
    write("submission", os.path.basename(lesson) + ".ipynb", json.dumps({"cells": [
        {"cell_type": "markdown", "metadata": {"flowstep": {"seed": 3}}, "source": text.splitlines(True)}]}).encode())

builders = [
    lambda x: tf.while_loop(lambda i: i < 3, lambda i: tf.cond(i < 1, lambda: i + 1, lambda: i * 2), [0]),
    lambda x: tf.train.shuffle_batch([x], 2, 8, 1),
    lambda x: tf.train.AdamOptimizer().minimize(tf.reduce_sum(tf.layers.dense(x[0, 0], 2))),
    lambda x: tf.layers.max_pooling2d(tf.layers.conv2d(x, 2, 3), 2, 2),
    lambda x: tf.pad(tf.tile(tf.concat(tf.split(tf.transpose(x), 2, 1), 0), [1, 2, 1, 1]), [[1, 1]] * 4),
    lambda x: tf.data.Dataset.from_tensor_slices(x).batch(2).make_initializable_iterator().get_next()]
for number, build in enumerate(builders):
    with tf.Graph().as_default() as graph:
        build(tf.placeholder(tf.float32, [1, 6, 6, 1]))
        whole = tf.train.export_meta_graph()
        write("graph", f"meta{number}", whole.SerializeToString())
        start = tf.MetaGraphDef(graph_def=tf.GraphDef(node=whole.graph_def.node[:1]))
        del whole.graph_def.node[0]
        write("client", str(number), start.SerializeToString() + b"<|>" + whole.SerializeToString())
        write("graph", f"text{number}", str(graph.as_graph_def()).encode())


def ancestry(nodes, name, found):
    name = name.lstrip("^").split(":")[0]
    if name not in found and len(found) <= 20:
        found[name] = nodes[name]
        for source in nodes[name].input:
            ancestry(nodes, source, found)
    return found


# Small graphs are tried quickly: the smallest that ends in each op, so that every shape rule is reached.
smallest = {}
scratch = tempfile.TemporaryDirectory()
for program in sorted(glob.glob(os.path.join(root, "tests/programs/api/*.py")) +
                      glob.glob(os.path.join(root, "tests/programs/conformance/*/*.py"))):
    subprocess.run([flowstep, "export", program, "-o", "graph.pbtxt"], capture_output=True, cwd=scratch.name)
    whole = text_format.Parse(read(os.path.join(scratch.name, "graph.pbtxt")), tf.GraphDef())
    nodes = {node.name: node for node in whole.node}
    for node in whole.node:
        part = ancestry(nodes, node.name, {})
        text = text_format.MessageToString(tf.GraphDef(node=part.values()), as_one_line=True)
        smallest[node.op] = min(smallest.get(node.op, text), text, key=len)
for op, text in smallest.items():
    write("graph", op, text.encode())
    write("client", op, tf.MetaGraphDef(graph_def=text_format.Parse(text, tf.GraphDef())).SerializeToString())

for number, program in enumerate(sorted(glob.glob(os.path.join(root, "resources/examples/*.py")))):
    subprocess.run([flowstep, "run", program, "--record", path("flowtrace", str(number))], capture_output=True)
# The kept files add the older version, and the kinds of record that no example has.
for kept in glob.glob(os.path.join(root, "tests/**/*.flowtrace"), recursive=True):
    write("flowtrace", os.path.basename(kept), read(kept))
trained = os.path.join(scratch.name, "trained.py")
with open(trained, "w") as file:
    file.write("""import tensorflow as tf
x = tf.layers.max_pooling2d(tf.layers.conv2d(tf.random_normal([2, 6, 6, 1]), 5, 3, activation=tf.nn.relu), 2, 2)
train = tf.train.AdamOptimizer().minimize(tf.reduce_sum(tf.nn.softmax(tf.layers.dense(tf.layers.flatten(x), 20))))
sess = tf.Session()
sess.run(tf.global_variables_initializer())
sess.run(train)
sess.run(tf.while_loop(lambda i: i < 3, lambda i: i + 1, [0]))""")
subprocess.run([flowstep, "run", trained, "--record", path("flowtrace", "trained")], capture_output=True)
zstd = ctypes.CDLL("libzstd.so.1")


def expanded(block):
    body = ctypes.create_string_buffer(1 << 20)
    frame = block[block.find(b"\x28\xb5\x2f\xfd"):]
    size = zstd.ZSTD_decompress(body, ctypes.c_size_t(len(body)), frame, ctypes.c_size_t(len(frame)))
    return body.raw[:max(size, 0)]


for number, trace in enumerate(sorted(glob.glob(path("flowtrace", "*")))):
    rest, records, parcels = read(trace)[16:], b"", b""
    while rest:
        end = 8 + struct.unpack_from("<I", rest)[0]
        block, rest = rest[8:end], rest[end:]
        if not block.startswith(b"\0"):  # Those have a label, whose first field is their kind.
            records += block if len(records) < 12000 else b""
        elif block[2:4] == b"\x02\x04":
            parcels += expanded(block) or block[2 + block[1]:]
    for size in [500, 2000, len(records)] if records else []:
        write("messages", f"{number}-{size}", records[:size])
    if parcels:
        write("values", str(number), parcels)
