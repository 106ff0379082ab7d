"""The ops that pack values for TensorBoard."""
import re
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import graphs, messages
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collection, get_collection
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor


def _summary(op_type: str, name: Name, family: Name, collections: Any, values: list[Value],
             limit: Optional[int] = None) -> Tensor:
    if name is None and family is None:
        raise ValueError("A summary needs a name.")
    name, family = str(_cleaned(name)), _cleaned(family)
    graphs.check_scope_name(graphs.graph_of(values) or graphs.get_default_graph(),
                            f"{family}/{name}" if family else name)
    keys = None if collections is None else list(collections)
    return native.summary(op_type, native.SummaryLabel(name=name, family=family, collections=keys), values, limit)


def _cleaned(name: Name) -> Name:
    return name and re.sub(r"[^\w./-]", "_", name).lstrip("/")


@export("summary. scalar_summary")
def scalar(name: str, tensor: Value, collections: Any = None, family: Name = None) -> Tensor:
    return _summary("ScalarSummary", name, family, collections, [tensor])


@export("summary. histogram_summary")
def histogram(name: str, values: Value, collections: Any = None, family: Name = None) -> Tensor:
    is_unnamed = name is None and family is None
    return _summary("HistogramSummary", "HistogramSummary" if is_unnamed else name, family, collections, [values])


@export("summary.")
def image(name: str, tensor: Value, max_outputs: int = 3, collections: Any = None, family: Name = None) -> Tensor:
    return _summary("ImageSummary", name, family, collections, [tensor], max_outputs)


@export()
def image_summary(tag: str, tensor: Value, max_images: int = 3, collections: Any = None) -> Tensor:
    return image(tag, tensor, max_images, collections)


@export("summary.")
def audio(name: str, tensor: Value, sample_rate: Value, max_outputs: int = 3, collections: Any = None,
          family: Name = None) -> Tensor:
    return _summary("AudioSummaryV2", name, family, collections, [tensor, sample_rate], max_outputs)


@export("summary.")
def text(name: str, tensor: Value, collections: Any = None) -> Tensor:
    if tensor.dtype.name != "string":
        raise ValueError(f"A text summary needs a tensor of strings, not of {tensor.dtype.name}.")
    metadata = messages.message_class("SummaryMetadata")(plugin_data={"plugin_name": "text"})
    return tensor_summary(name, tensor, collections=collections, summary_metadata=metadata)


@export("summary.")
def tensor_summary(name: str, tensor: Value, summary_description: Name = None, collections: Any = None,
                   summary_metadata: Any = None, family: Name = None, display_name: Name = None) -> Tensor:
    metadata = messages.message_class("SummaryMetadata")() if summary_metadata is None else summary_metadata
    if summary_description is not None:
        metadata.summary_description = summary_description
    if display_name is not None:
        metadata.display_name = display_name
    return _summary("TensorSummaryV2", name, family, collections, [tensor, messages.serialized(metadata)])


@export("summary. merge_summary")
def merge(inputs: Any, collections: Any = None, name: Name = None) -> Tensor:
    if not isinstance(inputs, (list, tuple)):
        raise TypeError(f"tf.summary.merge takes a list of summaries, not a {type(inputs).__name__}.")
    with graphs.NameScope(name := _cleaned(name), "Merge", inputs):
        merged = build("MergeSummary", [inputs], name)
        for key in collections or ():
            add_to_collection(key, merged)
    return merged


@export("summary. merge_all_summaries")
def merge_all(key: str = GraphKeys.SUMMARIES, scope: Name = None, name: Name = None) -> Optional[Tensor]:
    summaries = get_collection(key, scope)
    return merge(summaries, name=name) if summaries else None
