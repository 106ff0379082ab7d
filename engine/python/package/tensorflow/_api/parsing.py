"""From records to tensors."""
import collections
import re
from typing import Any, Iterator

import _flowstep as native
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import SparseTensor

BOTH = ". io."

op("decode_csv io.decode_csv", "DecodeCSV", "records record_defaults", field_delim=",", use_quote_delim=True,
   name=None, na_value="", select_cols=None)
op("decode_raw io.decode_raw", "DecodeRaw", "input_bytes out_type", little_endian=True)
op("parse_tensor io.parse_tensor", "ParseTensor", "serialized out_type")
op("serialize_tensor io.serialize_tensor", "SerializeTensor", "tensor")

VarLenFeature: Any = export(BOTH)(collections.namedtuple("VarLenFeature", "dtype"))
FixedLenFeature: Any = export(BOTH)(collections.namedtuple(
    "FixedLenFeature", "shape dtype default_value", defaults=[None]))
FixedLenSequenceFeature: Any = export(BOTH)(collections.namedtuple(
    "FixedLenSequenceFeature", "shape dtype allow_missing default_value", defaults=[False, None]))


class Features:
    """The wanted features, sorted as the parsing ops take them."""

    def __init__(self, features: Any) -> None:
        ordered = sorted((features or {}).items())
        self.sparse = {key: feature for key, feature in ordered if isinstance(feature, VarLenFeature)}
        self.dense = {key: feature for key, feature in ordered if key not in self.sparse}
        self.sparse_types = [feature.dtype for feature in self.sparse.values()]

    def shapes(self) -> list[TensorShape]:
        return [TensorShape([None] * isinstance(feature, FixedLenSequenceFeature)).concatenate(feature.shape)
                for feature in self.dense.values()]

    def defaults(self) -> list[Any]:
        return [_default(key, feature) for key, feature in self.dense.items()]

    def take(self, outputs: Iterator[Any]) -> dict[str, Any]:
        indices, values, shapes = ([next(outputs) for _ in self.sparse] for _ in range(3))
        return {**dict(zip(self.sparse, map(SparseTensor, indices, values, shapes))),
                **{key: next(outputs) for key in self.dense}}


def _default(key: str, feature: Any) -> Any:
    value, name = feature.default_value, "key_" + re.sub(r"[^A-Za-z0-9_.\-/]", "_", key)
    if isinstance(feature, FixedLenSequenceFeature):
        return native.zeros([], feature.dtype, None) if value is None else native.convert(value, feature.dtype, name)
    if value is None:
        return native.convert([], feature.dtype, None)
    return native.reshape(native.convert(value, feature.dtype, name), TensorShape(feature.shape), None)


@export(BOTH)
def parse_single_example(serialized: Value, features: Any, name: Name = None, example_names: Any = None) -> dict:
    wanted = Features(features)
    with NameScope(name, "ParseSingleExample", [serialized]):
        return wanted.take(iter(native.build_op(
            "ParseSingleExample", [serialized, wanted.defaults()],
            {"num_sparse": len(wanted.sparse), "sparse_keys": wanted.sparse, "dense_keys": wanted.dense,
             "sparse_types": wanted.sparse_types, "dense_shapes": wanted.shapes()}, name).outputs))


@export(BOTH)
def parse_example(serialized: Value, features: Any, name: Name = None, example_names: Any = None) -> dict:
    wanted = Features(features)
    with NameScope(name, "ParseExample", [serialized]):
        return wanted.take(iter(native.build_op(
            "ParseExample", [serialized, [], list(wanted.sparse), list(wanted.dense), wanted.defaults()],
            {"sparse_types": wanted.sparse_types, "dense_shapes": wanted.shapes()}, name).outputs))


@export(BOTH)
def parse_single_sequence_example(serialized: Value, context_features: Any = None, sequence_features: Any = None,
                                  example_name: Any = None, name: Name = None) -> tuple[dict, dict]:
    context, lists = Features(context_features), Features(sequence_features)
    optional = [key for key, feature in lists.dense.items() if feature.allow_missing]
    with NameScope(name, "ParseSingleSequenceExample", [serialized]):
        outputs = iter(build(
            "ParseSingleSequenceExample",
            [serialized, optional, list(context.sparse), list(context.dense), list(lists.sparse),
             list(lists.dense), context.defaults(), ""], name,
            context_sparse_types=context.sparse_types, context_dense_shapes=context.shapes(),
            feature_list_sparse_types=lists.sparse_types,
            feature_list_dense_types=[feature.dtype for feature in lists.dense.values()],
            feature_list_dense_shapes=[feature.shape for feature in lists.dense.values()]))
        return context.take(outputs), lists.take(outputs)
