"""The events files that TensorBoard reads."""
import os
import time
import warnings
from typing import Any, Iterator, Optional

import _flowstep as native
from tensorflow._api import errors, gfile, graphs, messages, meta_export, readers
from tensorflow._api.exports import Name, export, refusing


@export("summary. train.SummaryWriter")
class FileWriter:
    """Each event reaches the file at once, and the first one makes the file."""

    @refusing("session")
    def __init__(self, logdir: Any, graph: Any = None, max_queue: int = 10, flush_secs: float = 120,
                 graph_def: Any = None, filename_suffix: Name = None, session: Any = None) -> None:
        self._logdir, self._suffix = str(logdir), filename_suffix or ""
        self._file: Optional[native.EventsWriterHandle] = None
        self._closed = False
        self._run_tags: set[str] = set()
        gfile.makedirs(self._logdir)
        if filename_suffix:
            self._open_file()
        if graph is not None or graph_def is not None:
            self.add_graph(graph, graph_def=graph_def)
            given = graph_def if graph is None else graph
            self._add_meta_graph_of(*(given, None) if isinstance(given, graphs.Graph)
                                    else (graphs.get_default_graph(), given))

    def _open_file(self) -> native.EventsWriterHandle:
        if self._file is None:
            self._file = native.open_events(self._logdir, time.time(), self._suffix)
        return self._file

    def _takes_events(self) -> bool:
        if self._closed:
            warnings.warn(f"The FileWriter for {self._logdir} is closed, so it writes nothing until reopen().")
        return not self._closed

    def get_logdir(self) -> str:
        return self._logdir

    def add_event(self, event: Any) -> None:
        if self._takes_events():
            native.add_event(self._open_file(), messages.serialized(event))

    def add_summary(self, summary: Any, global_step: Any = None) -> None:
        data = messages.serialized(summary)
        try:
            if self._takes_events():
                native.add_summary(self._open_file(), data,
                                   native.EventTime(wall_time=time.time(), step=_step(global_step)))
        except errors.InvalidArgumentError:
            messages.parse("Summary", data)  # Programs expect protobuf's own DecodeError.
            raise

    def add_graph(self, graph: Any, global_step: Any = None, graph_def: Any = None) -> None:
        if graph is not None and graph_def is not None:
            raise ValueError("Give either graph or graph_def.")
        given = graph_def if graph is None else graph
        if isinstance(given, graphs.Graph):
            self._add(global_step, graph_def=native.serialize_graph(given, True))
        else:
            messages.require(given, "GraphDef", "graph")
            self._add(global_step, graph_def=messages.serialized(given))

    def add_meta_graph(self, meta_graph_def: Any, global_step: Any = None) -> None:
        messages.require(meta_graph_def, "MetaGraphDef", "meta_graph_def")
        self._add(global_step, meta_graph_def=messages.serialized(meta_graph_def))

    def _add_meta_graph_of(self, graph: Any, graph_def: Any = None, saver_def: Any = None) -> None:
        self._add(None, meta_graph_def=meta_export.serialize(graph, graph_def, saver_def))

    def add_session_log(self, session_log: Any, global_step: Any = None) -> None:
        self._add(global_step, session_log=session_log)

    def add_run_metadata(self, run_metadata: Any, tag: str, global_step: Any = None) -> None:
        if tag in self._run_tags:
            raise ValueError(f"This writer has run metadata with the tag '{tag}' already.")
        self._run_tags.add(tag)
        self._add(global_step, tagged_run_metadata={"tag": tag, "run_metadata": run_metadata.SerializeToString()})

    def _add(self, step: Any, **content: Any) -> None:
        self.add_event(messages.message_class("Event")(wall_time=time.time(), step=_step(step), **content))

    def flush(self) -> None:
        self._takes_events()

    def close(self) -> None:
        self._file, self._closed = None, True

    def reopen(self) -> None:
        self._closed = False

    def __enter__(self) -> "FileWriter":
        return self

    def __exit__(self, *_error: Any) -> None:
        self.close()


def _step(step: Any) -> int:
    return 0 if step is None else int(step)


def log_session(writer: Any, status: str, step: Any = None, checkpoint_path: Name = None) -> None:
    """TensorBoard drops the steps that an earlier run wrote past a START."""
    writer.add_session_log(messages.message_class("SessionLog")(status=status, checkpoint_path=checkpoint_path), step)


@export("summary.")
class FileWriterCache:
    _cache: dict[Any, FileWriter] = {}

    @staticmethod
    def get(logdir: Any) -> FileWriter:
        if logdir not in FileWriterCache._cache:
            FileWriterCache._cache[logdir] = FileWriter(logdir, graphs.get_default_graph())
        return FileWriterCache._cache[logdir]

    @staticmethod
    def clear() -> None:
        while FileWriterCache._cache:
            FileWriterCache._cache.popitem()[1].close()


@export("train.")
def summary_iterator(path: Any) -> Iterator[Any]:
    for record in readers.tf_record_iterator(path):
        yield messages.parse("Event", record)


@export("contrib.tensorboard.plugins.projector.")
def visualize_embeddings(summary_writer: FileWriter, config: Any) -> None:
    native.replace_file(os.path.join(summary_writer.get_logdir(), "projector_config.pbtxt"), str(config))
