"""Protobuf messages, made on first use from the engine's own schemas."""
import copyreg
import functools
import math
from typing import Any

import _flowstep as native
from tensorflow._api.exports import SYMBOLS, Lazy, Value, export

PLACES = {
    "": "AttrValue Event GraphDef HistogramProto MetaGraphDef NameAttrList NodeDef RunMetadata SessionLog "
        "Summary SummaryMetadata TensorInfo TensorProto TensorShapeProto",
    "core.protobuf.meta_graph_pb2.": "AssetFileDef CollectionDef SignatureDef",
    "train.": "BytesList Example Feature FeatureList FeatureLists Features FloatList Int64List SaverDef "
              "SequenceExample",
    "summary.": "Event SessionLog Summary",
    "contrib.tensorboard.plugins.projector.": "EmbeddingInfo ProjectorConfig SpriteMetadata",
}

PACKAGE = "flowstep.proto."


@functools.cache
def _pool() -> Any:
    from google.protobuf import descriptor_pool
    pool = descriptor_pool.DescriptorPool()
    for schema in native.message_schemas():
        pool.AddSerializedFile(schema)
    return pool


@functools.cache
def _class_maker() -> Any:
    from google.protobuf import message_factory
    if hasattr(message_factory, "GetMessageClass"):  # Since protobuf 22.
        return message_factory.GetMessageClass
    return message_factory.MessageFactory(_pool()).GetPrototype


def is_repeated(field: Any) -> bool:
    return field.is_repeated if hasattr(field, "is_repeated") else field.label == field.LABEL_REPEATED  # Before 32.


@functools.cache
def message_class(name: str) -> Any:
    return _complete_class(_pool().FindMessageTypeByName(PACKAGE + name))


def _complete_class(descriptor: Any) -> Any:
    """Gives a class its inner classes, and lets it and all that it can hold be pickled."""
    made = _class_maker()(descriptor)
    if made not in copyreg.dispatch_table:
        copyreg.pickle(made, lambda message: (parse, (descriptor.full_name.removeprefix(PACKAGE), serialized(message))))
        for inner in descriptor.nested_types:
            setattr(made, inner.name, _complete_class(inner))
        for field in descriptor.fields:
            if field.message_type:
                _complete_class(field.message_type)
    return made


def require(value: Any, name: str, argument: str) -> None:
    if not isinstance(value, message_class(name)):
        raise TypeError(f"{argument} must be a {name}, not a {type(value).__name__}.")


def parse(name: str, data: bytes) -> Any:
    return message_class(name).FromString(data)


def serialized(message: Any) -> bytes:
    return message if isinstance(message, bytes) else message.SerializeToString(deterministic=True)


for _place, _names in PLACES.items():
    for _name in _names.split():
        SYMBOLS[_place + _name] = Lazy(functools.partial(message_class, _name))


@export(". contrib.util. python.framework.tensor_util.")
def make_tensor_proto(values: Value, dtype: Any = None, shape: Any = None, verify_shape: bool = False,
                      allow_broadcast: bool = False) -> Any:
    if allow_broadcast and verify_shape:
        raise ValueError("Only one of allow_broadcast and verify_shape can be true.")
    if isinstance(values, message_class("TensorProto")):
        return values
    with SYMBOLS["Graph"]().as_default():
        if allow_broadcast and shape is not None:
            given = native.constant(values, dtype, None, False, None).shape
            if given.as_list() not in ([], [1]) and given.num_elements() != math.prod(map(int, shape)):
                raise TypeError(f"A value of shape {given} can neither fill nor be spread over the shape {shape}.")
        return native.constant(values, dtype, shape, verify_shape, None).op.get_attr("value")


@export(". contrib.util. python.framework.tensor_util.MakeNdarray")
def make_ndarray(tensor: Any) -> Any:
    return native.parse_tensor(serialized(tensor))
