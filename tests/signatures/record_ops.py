"""Run under TensorFlow, this prints the declaration of each op that its input names, as a line of JSON."""
import json
import sys

import tensorflow as tf
from tensorflow.python.framework import op_def_registry, ops


def dtype_name(number):
    return tf.as_dtype(number).name


def argument(spec):
    kind = dtype_name(spec.type) if spec.type else spec.type_attr or spec.type_list_attr
    return "{}: {}{}{}".format(spec.name, "ref " * spec.is_ref, spec.number_attr and spec.number_attr + " * ", kind)


def plain(value):
    field = value.WhichOneof("value")
    if field == "list":
        items = value.list
        return [*items.i, *items.f, *map(bytes.decode, items.s), *map(dtype_name, items.type)]
    if field == "shape":
        return None if value.shape.unknown_rank else [dim.size for dim in value.shape.dim]
    if field in ("type", "s"):
        return dtype_name(value.type) if field == "type" else value.s.decode()
    return getattr(value, field) if field in ("b", "i", "f") else "<{}>".format(field)


def attribute(spec):
    facts = {"kind": spec.type}
    if spec.HasField("default_value"):
        facts["default"] = plain(spec.default_value)
    if spec.HasField("allowed_values"):
        facts["allowed"] = sorted(plain(spec.allowed_values))
    if spec.has_minimum:
        facts["minimum"] = spec.minimum
    return facts


getattr(tf, "contrib", None) and tf.contrib.rnn and tf.contrib.seq2seq  # Loading these registers their ops.


def gradient_kind(name):
    try:
        return "rule" if ops._gradient_registry.lookup(name) else "none"
    except LookupError:
        return "missing"


find = getattr(op_def_registry, "get", None) or op_def_registry.get_registered_ops().get
for name in sys.stdin.read().split():
    op = find(name)
    print(json.dumps([name, op and {"inputs": [argument(spec) for spec in op.input_arg],
                                    "outputs": [argument(spec) for spec in op.output_arg],
                                    "gradient": gradient_kind(name),
                                    "attributes": {spec.name: attribute(spec) for spec in op.attr}}]))
