"""Protobuf messages, made on first use from the engine's own schemas."""
import copyreg
import functools
import math
from collections.abc import Iterator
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


def _lines_of(message: Any, indent: str) -> Iterator[str]:
    from google.protobuf import text_encoding
    is_entry = message.DESCRIPTOR.GetOptions().map_entry  # Its key is printed even if that is empty.
    fields = [(f, getattr(message, f.name)) for f in message.DESCRIPTOR.fields] if is_entry else message.ListFields()
    for field, content in fields:
        if field.message_type and field.message_type.GetOptions().map_entry:
            values = [content.GetEntryClass()(key=key, value=content[key]) for key in sorted(content)]
        else:
            values = content if is_repeated(field) else [content]
        for value in values:
            if field.message_type:
                yield f"{indent}{field.name} {{\n"
                yield from _lines_of(value, indent + "  ")
                yield f"{indent}}}\n"
                continue
            if isinstance(value, (str, bytes)):
                value = '"' + text_encoding.CEscape(value.encode() if isinstance(value, str) else value, False) + '"'
            elif isinstance(value, bool):
                value = "true" if value else "false"
            elif field.enum_type and value in field.enum_type.values_by_number:
                value = field.enum_type.values_by_number[value].name
            yield f"{indent}{field.name}: {value}\n"


def _text_of(message: Any) -> str:
    """Maps are sorted, and a float32 has the digits of a double. No printer of a later protobuf does both."""
    return "".join(_lines_of(message, ""))


def _complete_class(descriptor: Any) -> Any:
    """Gives a class its inner classes, and lets it and all that it can hold be printed and pickled."""
    made = _class_maker()(descriptor)
    if made not in copyreg.dispatch_table:
        made.__str__ = made.__repr__ = _text_of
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
