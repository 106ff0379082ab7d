"""Summaries, and the events files that TensorBoard reads."""
import functools
import os
import time
from typing import Any, Iterator, Optional

import _flowstep as native
from tensorflow._api import graphs, messages, readers
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collections, get_collection
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor


@export("summary. scalar_summary")
def scalar(name: str, tensor: Value, collections: Any = None, family: Name = None) -> Tensor:
    return native.summary("ScalarSummary", (name, family, collections), [tensor], None)


@export("summary. histogram_summary")
def histogram(name: str, values: Value, collections: Any = None, family: Name = None) -> Tensor:
    return native.summary("HistogramSummary", (name, family, collections), [values], None)


@export("summary.")
def image(name: str, tensor: Value, max_outputs: int = 3, collections: Any = None, family: Name = None) -> Tensor:
    return native.summary("ImageSummary", (name, family, collections), [tensor], max_outputs)


@export()
def image_summary(tag: str, tensor: Value, max_images: int = 3, collections: Any = None) -> Tensor:
    return image(tag, tensor, max_images, collections)


@export("summary.")
def text(name: str, tensor: Value, collections: Any = None) -> Tensor:
    return native.summary("TensorSummaryV2", (name, None, collections), [tensor, native.plugin_metadata("text")],
                          None)


@export("summary.")
def tensor_summary(name: str, tensor: Value, collections: Any = None, family: Name = None) -> Tensor:
    return native.summary("TensorSummaryV2", (name, family, collections), [tensor, b""], None)


@export("summary. merge_summary")
def merge(inputs: Any, collections: Any = None, name: Name = None) -> Tensor:
    with graphs.NameScope(name, "Merge", inputs):
        merged = build("MergeSummary", [list(inputs)], name)
    add_to_collections(collections, merged)
    return merged


@export("summary. merge_all_summaries")
def merge_all(key: str = GraphKeys.SUMMARIES, scope: Name = None, name: Name = None) -> Optional[Tensor]:
    summaries = get_collection(key, scope)
    return merge(summaries, name=name) if summaries else None


@export("summary. train.SummaryWriter")
class FileWriter:
    def __init__(self, logdir: Any, graph: Any = None, max_queue: int = 10, flush_secs: float = 120,
                 graph_def: Any = None, filename_suffix: Name = None, session: Any = None) -> None:
        self._logdir = os.fspath(logdir)
        self._writer = native.open_events(self._logdir, time.time(), filename_suffix or "")
        if graph or graph_def:
            self.add_graph(graph or graph_def)

    def get_logdir(self) -> str:
        return self._logdir

    def add_event(self, event: Any) -> None:
        native.add_event(self._writer, messages.serialized(event))

    def add_summary(self, summary: Any, global_step: Any = None) -> None:
        native.add_summary(self._writer, messages.serialized(summary), _moment(global_step))

    def add_graph(self, graph: Any, global_step: Any = None) -> None:
        if isinstance(graph, graphs.Graph):
            native.add_graph(self._writer, graph, _moment(global_step))
        else:
            native.add_graph_def(self._writer, messages.serialized(graph), _moment(global_step))

    def add_meta_graph(self, meta_graph_def: Any, global_step: Any = None) -> None:
        native.add_meta_graph(self._writer, messages.serialized(meta_graph_def), _moment(global_step))

    def add_session_log(self, session_log: Any, global_step: Any = None) -> None:
        self._add(global_step, session_log=session_log)

    def add_run_metadata(self, run_metadata: Any, tag: str, global_step: Any = None) -> None:
        self._add(global_step, tagged_run_metadata={"tag": tag, "run_metadata": messages.serialized(run_metadata)})

    def _add(self, step: Any, **content: Any) -> None:
        self.add_event(messages.message_class("Event")(wall_time=time.time(), step=int(step or 0), **content))

    def flush(self) -> None:
        """Each event reaches the file at once, so nothing is left to do."""

    close = reopen = flush

    def __enter__(self) -> "FileWriter":
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


def _moment(step: Any) -> tuple[float, int]:
    return time.time(), int(step or 0)


@export("train.")
def summary_iterator(path: Any) -> Iterator[Any]:
    return (messages.parse("Event", record) for record in readers.tf_record_iterator(path))


@export("contrib.tensorboard.plugins.projector.")
def visualize_embeddings(summary_writer: FileWriter, config: Any) -> None:
    native.replace_file(os.path.join(summary_writer.get_logdir(), "projector_config.pbtxt"), str(config))


_shared_writer = export("summary.FileWriterCache.get")(functools.cache(FileWriter))
export("summary.FileWriterCache.clear")(_shared_writer.cache_clear)
