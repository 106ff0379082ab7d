"""Protobuf messages, made on first use from the engine's own schemas."""
import functools
from typing import Any

import _flowstep as native
from tensorflow._api.exports import SYMBOLS, Value, export
from tensorflow._api.namespaces import Lazy

PLACES = {
    "": "AttrValue Event GraphDef HistogramProto MetaGraphDef NameAttrList NodeDef SessionLog Summary "
        "SummaryMetadata TensorProto TensorShapeProto",
    "train.": "BytesList Example Feature FeatureList FeatureLists Features FloatList Int64List SaverDef "
              "SequenceExample",
    "summary.": "Event SessionLog Summary",
    "contrib.tensorboard.plugins.projector.": "EmbeddingInfo ProjectorConfig SpriteMetadata",
}


@functools.cache
def _factory() -> Any:
    from google.protobuf import descriptor_pool, message_factory
    pool = descriptor_pool.DescriptorPool()
    for schema in native.message_schemas():
        pool.AddSerializedFile(schema)
    return message_factory.MessageFactory(pool)


@functools.cache
def message_class(name: str) -> Any:
    descriptor = _factory().pool.FindMessageTypeByName("flowstep.proto." + name)
    made = _factory().GetPrototype(descriptor)
    for inner in descriptor.nested_types:
        setattr(made, inner.name, message_class(f"{name}.{inner.name}"))
    return made


def parse(name: str, data: bytes) -> Any:
    return message_class(name).FromString(data)


def serialized(message: Any) -> bytes:
    return message if isinstance(message, bytes) else message.SerializeToString()


for _place, _names in PLACES.items():
    for _name in _names.split():
        SYMBOLS[_place + _name] = Lazy(functools.partial(message_class, _name))


@export(". contrib.util. python.framework.tensor_util.")
def make_tensor_proto(values: Value, dtype: Any = None, shape: Any = None, verify_shape: bool = False) -> Any:
    with SYMBOLS["Graph"]().as_default():
        return native.constant(values, dtype, shape, verify_shape, None).op.get_attr("value")


@export(". contrib.util. python.framework.tensor_util.MakeNdarray")
def make_ndarray(tensor: Any) -> Any:
    return native.parse_tensor(serialized(tensor))
