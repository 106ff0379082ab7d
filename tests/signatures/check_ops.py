"""Prints each way in which an op's declaration is not TensorFlow 1.14's, or with --names all ops' names."""
import json
import os
import sys

import numpy as np
import tensorflow as tf

import _flowstep as native

KINDS = {"INTS": "list(int)", "FLOATS": "list(float)", "STRINGS": "list(string)", "TYPES": "list(type)",
         "SHAPES": "list(shape)"}
OUR_OWN = "QueueClear", "QueuePeek"  # What a staging area can do besides being a queue.


def read_table(name):
    with open(os.path.join(os.path.dirname(__file__), name)) as file:
        return dict(map(json.loads, file))


def argument(spec):
    count = spec.count_attr and spec.count_attr + " * "
    return f"{spec.name}: {'ref ' * spec.is_ref}{count}{spec.type_attr or spec.dtype.name}"


def plain(value):
    if isinstance(value, tf.TensorShape):
        return value.as_list() if value else None
    if isinstance(value, np.ndarray):
        return "<tensor>"
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, float):
        return float(np.float32(value))
    return value.name if isinstance(value, tf.DType) else value


def attribute_faults(theirs, spec):
    kind = KINDS.get(spec.kind.name, spec.kind.name.lower())
    if kind != theirs["kind"]:
        yield f"is a {kind}, not a {theirs['kind']}"
    ours = "<none>" if spec.default_value is None else plain(spec.default_value)
    if ours != theirs.get("default", "<none>"):
        yield f"has the default {ours!r}, not {theirs.get('default', '<none>')!r}"
    allowed = plain(spec.allowed) or spec.choices
    if "allowed" in theirs and not spec.is_fixed and not (allowed and set(allowed) <= set(theirs["allowed"])):
        yield f"allows {sorted(set(allowed) - set(theirs['allowed'])) or 'anything'}, beyond {theirs['allowed']}"
    if (spec.minimum or 0) != theirs.get("minimum", 0) and not spec.is_fixed:
        yield f"has the minimum {spec.minimum}, not {theirs.get('minimum')}"


def may_be_real(specs, attributes):
    for spec in specs:
        dtypes = (attributes[spec.type_attr].allowed or [tf.float32]) if spec.type_attr else [spec.dtype]
        if any(dtype.is_floating for dtype in dtypes):
            return True
    return False


def faults_of(op_type, theirs):
    op = native.declaration_of(op_type)
    for side, specs in ("inputs", op.inputs), ("outputs", op.outputs):
        # Every handle is a resource here, also where TensorFlow has only the older kind.
        if (ours := [argument(spec) for spec in specs]) != [each.replace("handle: ref string", "handle: resource")
                                                            for each in theirs[side]]:
            yield f"its {side} are {ours}, not {theirs[side]}"
    declared = {spec.name: spec for spec in op.attributes}
    wanted = {name: facts for name, facts in theirs["attributes"].items() if facts["kind"] != "func"}
    # A dataset's function lies in the graph itself here, and two attributes name its ends.
    functions = theirs["attributes"].keys() - wanted.keys()
    ends = {(f"{name}_" if len(functions) > 1 else "") + end for name in functions for end in ("arguments", "results")}
    for name in declared.keys() - wanted.keys() - ends:
        yield f"'{name}' is no attribute of it"
    if may_be_real(op.inputs, declared) and may_be_real(op.outputs, declared) \
            and (native.gradient_kind(op_type), theirs["gradient"]) == (native.GradientKind.NONE, "missing"):
        yield "gradients stop at it without a word, where they should fail"
    for name, facts in wanted.items():
        if name not in declared:
            yield f"'{name}' is missing: {facts}"
        else:
            yield from (f"'{name}' {fault}" for fault in attribute_faults(facts, declared[name]))


op_types = sorted(set(native.op_types()).difference(OUR_OWN))
if sys.argv[1:] == ["--names"]:
    print("\n".join(op_types))
    sys.exit()
table = read_table("ops.jsonl")
for op_type in op_types:
    if table.get(op_type) is None:
        print(f"{op_type}: TensorFlow 1.14 has no such op, or ops.jsonl must be recorded again")
        continue
    for fault in faults_of(op_type, table[op_type]):
        print(f"{op_type}: {fault}")
print(len(table), "compared", file=sys.stderr)
