"""Writes the first inputs of each parser: flowstep run seeds.py FLOWSTEP FOLDER"""
import glob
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
        write("graph", f"meta{number}", tf.train.export_meta_graph().SerializeToString())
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

for number, program in enumerate(sorted(glob.glob(os.path.join(root, "resources/examples/*.py")))):
    subprocess.run([flowstep, "run", program, "--record", path("flowtrace", str(number))], capture_output=True)
# The kept files add the older version, and the kinds of record that no example has.
for kept in glob.glob(os.path.join(root, "tests/**/*.flowtrace"), recursive=True):
    write("flowtrace", os.path.basename(kept), read(kept))
for number, trace in enumerate(sorted(glob.glob(path("flowtrace", "*")))):
    rest, records = read(trace)[16:], b""
    while rest and len(records) < 12000:
        end = 8 + struct.unpack_from("<I", rest)[0]
        is_plain = rest[8:9] != b"\0"  # The other blocks are compressed.
        records, rest = records + (rest[8:end] if is_plain else b""), rest[end:]
    for size in [500, 2000, len(records)] if records else []:
        write("messages", f"{number}-{size}", records[:size])
