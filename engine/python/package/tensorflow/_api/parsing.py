"""From records to tensors."""
import collections
import functools
import re
from typing import Any, Callable, Iterator

import _flowstep as native
from tensorflow._api import arrays, dtypes, nest
from tensorflow._api.checks import Assert
from tensorflow._api.exports import Name, Value, either, export, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.strings import as_text
from tensorflow._api.tensors import Tensor

BOTH = ". io."

op("decode_csv io.decode_csv", "DecodeCSV", "records record_defaults", field_delim=",", use_quote_delim=True,
   name=None, na_value="", select_cols=None)
op("decode_json_example io.decode_json_example", "DecodeJSONExample", "json_examples")
op("parse_tensor io.parse_tensor", "ParseTensor", "serialized out_type")
op("serialize_tensor io.serialize_tensor", "SerializeTensor", "tensor")

VarLenFeature: Any = export(BOTH)(collections.namedtuple("VarLenFeature", "dtype"))
FixedLenFeature: Any = export(BOTH)(collections.namedtuple(
    "FixedLenFeature", "shape dtype default_value", defaults=[None]))
FixedLenSequenceFeature: Any = export(BOTH)(collections.namedtuple(
    "FixedLenSequenceFeature", "shape dtype allow_missing default_value", defaults=[False, None]))
SparseFeature: Any = export(BOTH)(collections.namedtuple(
    "SparseFeature", "index_key value_key dtype size already_sorted", defaults=[False]))


@export(BOTH)
def decode_raw(input_bytes: Value = None, out_type: Any = None, little_endian: bool = True, name: Name = None,
               bytes: Value = None) -> Tensor:
    if out_type is None:
        raise ValueError("decode_raw needs an out_type.")
    return build("DecodeRaw", [either(input_bytes=input_bytes, bytes=bytes)], name, out_type=out_type,
                 little_endian=little_endian)


class Features:
    """The wanted features, sorted as the parsing ops take them."""

    def __init__(self, features: Any, *dense_kinds: type) -> None:
        ordered = sorted((features or {}).items())
        for key, feature in ordered:
            if not isinstance(feature, (VarLenFeature, *dense_kinds)):
                kinds = " or ".join(kind.__name__ for kind in (VarLenFeature, *dense_kinds))
                raise ValueError(f"Feature {key!r} must be a {kinds} here, not {feature!r}.")
            if not feature.dtype:
                raise ValueError(f"Feature {key!r} needs a dtype.")
            if not isinstance(feature, VarLenFeature) and not TensorShape(feature.shape).is_fully_defined():
                raise ValueError(f"Feature {key!r} needs a fully known shape, not {feature.shape}.")
        self.sparse = {key: feature for key, feature in ordered if isinstance(feature, VarLenFeature)}
        self.dense = {key: feature for key, feature in ordered if key not in self.sparse}
        self.sparse_types = [feature.dtype for feature in self.sparse.values()]

    @staticmethod
    def of_example(features: Any) -> "Features":
        if not features:
            raise ValueError("Give at least one feature to parse.")
        wanted = Features(features, FixedLenFeature, FixedLenSequenceFeature)
        for key, feature in wanted.dense.items():
            if isinstance(feature, FixedLenSequenceFeature) and not feature.allow_missing:
                raise ValueError(f"In an Example, the FixedLenSequenceFeature {key!r} needs allow_missing=True.")
        return wanted

    def shapes(self) -> list[TensorShape]:
        return [TensorShape([None] * isinstance(feature, FixedLenSequenceFeature)).concatenate(feature.shape)
                for feature in self.dense.values()]

    def defaults(self) -> list[Any]:
        return [_default(key, feature) for key, feature in self.dense.items()]

    def take(self, outputs: Iterator[Any]) -> dict[str, Any]:
        indices, values, shapes = ([next(outputs) for _ in self.sparse] for _ in range(3))
        return {**dict(zip(self.sparse, map(SparseTensor, indices, values, shapes))),
                **{key: next(outputs) for key in self.dense}}


def _op_name(prefix: str, key: Any) -> str:
    return prefix + re.sub(r"[^A-Za-z0-9_.\-/]", "_", as_text(key))


def _default(key: str, feature: Any) -> Any:
    value, dtype = feature.default_value, feature.dtype
    if isinstance(feature, FixedLenSequenceFeature):
        if value is None:
            return native.convert("" if dtype == dtypes.string else 0, dtype, None)
        return arrays.reshape(native.convert(value, dtype, _op_name("padding_", key)), [])
    if value is None:
        return native.convert([], dtype, None)
    if isinstance(value, Tensor):
        return value
    return arrays.reshape(native.convert(value, dtype, _op_name("key_", key)), TensorShape(feature.shape))


def _parse_batch(serialized: Value, wanted: Features, name: Name, names: Value) -> dict:
    with NameScope(name, "ParseExample", [serialized]):
        return wanted.take(iter(native.build_op(
            "ParseExample", [serialized, names, list(wanted.sparse), list(wanted.dense), wanted.defaults()],
            {"sparse_types": wanted.sparse_types, "dense_shapes": wanted.shapes()}, name).outputs))


def _batch_of_one(text: Value, role: str) -> Tensor:
    text = native.convert(text, None, None)
    text.shape.assert_has_rank(0)
    if text.shape.ndims is None:
        is_scalar = Assert(build("Equal", [native.rank_of(text, None), 0]), [f"{role} must be a scalar."],
                           name=f"{role}IsScalar")
        text = native.with_dependencies([is_scalar], text, f"{role}Dependencies")
    return arrays.expand_dims(text, 0)


def _parse_named(serialized: Value, wanted: Features, name: Name, example_name: Value) -> dict:
    """Only the op for batches takes names."""
    serialized = _batch_of_one(serialized, "Serialized")
    parsed = _parse_batch(serialized, wanted, name, _batch_of_one(example_name, "Names"))
    for key in wanted.dense:
        parsed[key] = arrays.squeeze(parsed[key], [0], _op_name("Squeeze_", key))
    for key in wanted.sparse:
        rows = parsed[key]
        parsed[key] = SparseTensor(
            build("Slice", [rows.indices, [0, 1], [-1, -1]], _op_name("Slice_Indices_", key)), rows.values,
            build("Slice", [rows.dense_shape, [1], [-1]], _op_name("Squeeze_Shape_", key)))
    return parsed


def _with_sparse_features(parse: Callable[..., dict]) -> Callable[..., dict]:
    """A SparseFeature is put together from two or more lists, of its indices and of its values."""
    @functools.wraps(parse)
    def parse_all(serialized: Value, features: Any, name: Name = None, example_names: Value = None) -> dict:
        joined = {key: feature for key, feature in (features or {}).items() if isinstance(feature, SparseFeature)}
        plain = {key: feature for key, feature in (features or {}).items() if key not in joined}
        for feature in joined.values():
            lists = {**dict.fromkeys(nest.as_list(feature.index_key), dtypes.int64), feature.value_key: feature.dtype}
            for key, dtype in lists.items():
                if plain.setdefault(key, VarLenFeature(dtype)) != VarLenFeature(dtype):
                    raise ValueError(f"The feature {key!r} is asked for in two ways.")
        parsed = parse(serialized, plain, name, example_names)
        merged = {key: tf.sparse_merge([parsed[each] for each in nest.as_list(feature.index_key)],
                                       parsed[feature.value_key], nest.as_list(feature.size),
                                       already_sorted=feature.already_sorted) for key, feature in joined.items()}
        return {**{key: tensor for key, tensor in parsed.items() if key in features}, **merged}
    return parse_all


@export(BOTH)
@_with_sparse_features
def parse_single_example(serialized: Value, features: Any, name: Name = None, example_names: Value = None) -> dict:
    wanted = Features.of_example(features)
    with NameScope(name, "ParseSingleExample", [serialized]):
        if example_names is not None:
            return _parse_named(serialized, wanted, name, example_names)
        return wanted.take(iter(native.build_op(
            "ParseSingleExample", [native.convert(serialized, None, "serialized"), wanted.defaults()],
            {"num_sparse": len(wanted.sparse), "sparse_keys": list(wanted.sparse), "dense_keys": list(wanted.dense),
             "sparse_types": wanted.sparse_types, "dense_shapes": wanted.shapes()}, name).outputs))


@export(BOTH)
@_with_sparse_features
def parse_example(serialized: Value, features: Any, name: Name = None, example_names: Value = None) -> dict:
    return _parse_batch(serialized, Features.of_example(features), name, [] if example_names is None else example_names)


@export(BOTH)
def parse_single_sequence_example(serialized: Value, context_features: Any = None, sequence_features: Any = None,
                                  example_name: Value = None, name: Name = None) -> tuple[dict, dict]:
    if not context_features and not sequence_features:
        raise ValueError("Give at least one feature to parse.")
    context, lists = Features(context_features, FixedLenFeature), Features(sequence_features, FixedLenSequenceFeature)
    for key, feature in lists.dense.items():
        if feature.default_value is not None:
            raise ValueError(f"In a SequenceExample, the feature list {key!r} cannot have a default_value.")
    optional = [key for key, feature in lists.dense.items() if feature.allow_missing]
    with NameScope(name, "ParseSingleSequenceExample", [serialized]):
        outputs = iter(native.build_op(
            "ParseSingleSequenceExample",
            [serialized, optional, list(context.sparse), list(context.dense), list(lists.sparse),
             list(lists.dense), context.defaults(), "" if example_name is None else example_name],
            {"context_sparse_types": context.sparse_types, "context_dense_shapes": context.shapes(),
             "feature_list_sparse_types": lists.sparse_types,
             "feature_list_dense_types": [feature.dtype for feature in lists.dense.values()],
             "feature_list_dense_shapes": [feature.shape for feature in lists.dense.values()]}, name).outputs)
        return context.take(outputs), lists.take(outputs)
