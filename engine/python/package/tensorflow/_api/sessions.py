"""Sessions: fetches and feeds in any structure, to and from the engine's flat lists."""
import contextlib
import sys
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, Callable, Iterator, Optional

import numpy as np

import _flowstep as native
from tensorflow._api import errors, graphs, nest, settings, timeline
from tensorflow._api.exports import export
from tensorflow._api.partial_runs import PartialRun
from tensorflow._api.tensors import Operation, Tensor, is_tensor

Rebuild = Callable[[list[Any]], Any]


def _filled_like(mapping: Any, entries: dict[Any, Any]) -> Any:
    """The class of a fetched mapping need not take its entries as an argument."""
    result = type(mapping)(mapping.default_factory) if isinstance(mapping, defaultdict) else type(mapping)()
    for key, value in entries.items():
        result[key] = value
    return result


class Fetches:
    """The tensors and ops of a structure, and the way to put their values back into it."""

    def __init__(self, graph: graphs.Graph, structure: Any) -> None:
        self._graph = graph
        self.tensors: dict[Tensor, int] = {}
        self.ops: list[Operation] = []
        self.rebuild = self._add(structure)

    def _add(self, fetch: Any) -> Rebuild:
        if isinstance(fetch, Tensor):
            index = self.tensors.setdefault(fetch, len(self.tensors))
            return lambda values: values[index]
        if isinstance(fetch, Operation):
            self.ops.append(fetch)
            return lambda values: None
        if isinstance(fetch, Mapping):
            entries = [(key, self._add(item)) for key, item in fetch.items()]
            return lambda values: _filled_like(fetch, {key: part(values) for key, part in entries})
        if isinstance(fetch, (list, tuple)):
            parts = [self._add(item) for item in fetch]
            model = [] if isinstance(fetch, list) else fetch
            return lambda values: nest.like(model, [part(values) for part in parts])
        if hasattr(type(fetch), "__attrs_attrs__"):
            fields = self._add([getattr(fetch, field.name) for field in fetch.__attrs_attrs__])
            return lambda values: type(fetch)(*fields(values))
        if nest.is_composite(fetch):
            components = self._add(fetch._components())
            return lambda values: fetch._from_values(components(values))
        try:
            return self._add(self._graph.as_graph_element(fetch))
        except KeyError as error:
            raise ValueError(f"The fetch {fetch!r} cannot be found. {error.args[0]}") from None


def _each_feed(graph: graphs.Graph, feed_dict: Any) -> Iterator[tuple[Tensor, Any]]:
    if not hasattr(feed_dict, "items"):
        raise TypeError(f"feed_dict must be a dict, not {feed_dict!r}.")
    for key, value in feed_dict.items():
        if isinstance(key, Tensor):
            yield key, value
        elif isinstance(key, tuple):
            yield from _each_feed(graph, dict(zip(nest.flatten(key), nest.flatten_up_to(key, value))))
        elif nest.is_composite(key):
            yield from zip(key._components(), value)
        else:
            try:
                yield graph.as_graph_element(key, allow_operation=False), value
            except (KeyError, TypeError, ValueError) as error:
                raise TypeError(f"Cannot interpret feed_dict key as Tensor: {error.args[0]}") from None


def _fed_array(tensor: Tensor, value: Any) -> np.ndarray:
    if not isinstance(value, np.ndarray):
        if is_tensor(value):
            raise (TypeError if isinstance(value, Tensor) else ValueError)(
                f"The value of a feed cannot be a tf.Tensor, but {tensor.name} was given {value}. Run it first.")
        if isinstance(value, int) and not _holds_exactly(tensor.dtype, value):
            raise TypeError(f"{value} does not fit {tensor.name}, which is {tensor.dtype.name}.")
    array = np.asarray(value, tensor.dtype._numpy)
    if array.dtype.kind == "O" and not all(isinstance(item, (str, bytes)) for item in array.flat):
        raise errors.InternalError(None, None, f"{tensor.name} is fed a value that is not all strings.")
    return array


def _holds_exactly(dtype: Any, number: int) -> bool:
    if dtype.is_integer:
        return dtype.min <= number <= dtype.max
    return dtype._numpy.kind != "O" and bool(dtype.as_numpy_dtype(number).item() == number)


def _feeds(graph: graphs.Graph, feed_dict: Any) -> dict[Tensor, np.ndarray]:
    feeds = {tensor: _fed_array(tensor, value) for tensor, value in _each_feed(graph, feed_dict)}
    for tensor in graph._unfeedable.intersection(feeds):
        raise ValueError(f"{tensor.name} may not be fed, since the graph was built on its constant value. "
                         "Use tf.placeholder_with_default.")
    return feeds


def _timeout(milliseconds: Optional[int]) -> Optional[int]:
    return milliseconds * 1000 if milliseconds and milliseconds > 0 else None


class BaseSession:
    _handle: native.SessionHandle
    sess_str = ""

    def __init__(self, target: str = "", graph: Any = None, config: Any = None) -> None:
        if target is not None and not isinstance(target, (str, bytes)):
            raise TypeError(f"A session's target must be a string, not {target!r}. Write graph=... or "
                            "config=...")
        if target:
            raise NotImplementedError(f"The target {target!r} needs distributed sessions, which Flowstep "
                                      "leaves out: it runs graphs in one process.")
        if graph is not None and not isinstance(graph, graphs.Graph):
            raise TypeError(f"graph must be a tf.Graph, not {graph!r}.")
        if config is not None and not isinstance(config, settings.ConfigProto):
            raise TypeError(f"config must be a tf.ConfigProto, not {config!r}.")
        self.graph = graph or graphs.get_default_graph()
        self._config = config
        self._closed = False
        self._handle = native.open_session(self.graph, _timeout(config.operation_timeout_in_ms if config else None))

    @property
    def graph_def(self) -> Any:
        return self.graph.as_graph_def(add_shapes=bool(self._config and self._config.graph_options.infer_shapes))

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        feeds = _feeds(self.graph, feed_dict) if feed_dict else {}
        timeout = _timeout(options.timeout_in_ms) if options else None
        if options and options.trace_level and run_metadata is not None:
            return self._run_structure(fetches, feeds, timeout, run_metadata)
        # A loop mostly fetches one thing, and taking that apart would cost more than the run.
        if isinstance(fetches, Tensor) and not (feeds and fetches in feeds) and not self.graph._unfetchable:
            value, = native.run(self._handle, feeds, feeds.values(), (fetches,), (), timeout)
            return value if value.ndim else value[()]
        return self._run_structure(fetches, feeds, timeout)

    def _run_structure(self, fetches: Any, feeds: dict[Tensor, np.ndarray], timeout: Optional[int],
                       run_metadata: Any = None) -> Any:
        wanted = Fetches(self.graph, fetches)
        if self.graph._unfetchable and not all(map(self.graph.is_fetchable, [*wanted.ops, *wanted.tensors])):
            raise ValueError("An op that is marked with prevent_fetching cannot be fetched.")
        if run_metadata is None:
            values = native.run(self._handle, feeds, feeds.values(), wanted.tensors, wanted.ops, timeout)
        else:
            traced = native.run_traced(self._handle, feeds, feeds.values(), wanted.tensors, wanted.ops, timeout)
            timeline.note_ops(run_metadata, traced.ops)
            values = traced.values
        # A fed tensor that is also fetched comes back as the array that it was given.
        return wanted.rebuild([feeds[tensor] if tensor in feeds else value if value.ndim else value[()]
                               for tensor, value in zip(wanted.tensors, values)])

    def partial_run_setup(self, fetches: Any, feeds: Any = None) -> PartialRun:
        wanted = Fetches(self.graph, fetches)
        keys = [part for key in nest.as_list([] if feeds is None else feeds)
                for part in (key._components() if nest.is_composite(key) else [key])]
        return PartialRun(wanted.tensors, wanted.ops, dict(_each_feed(self.graph, dict.fromkeys(keys))))

    def partial_run(self, handle: PartialRun, fetches: Any, feed_dict: Any = None) -> Any:
        wanted = Fetches(self.graph, fetches)
        return wanted.rebuild(handle.go_on(list(wanted.tensors), wanted.ops, _feeds(self.graph, feed_dict or {}),
                                           self.run))

    def list_devices(self) -> list[Any]:
        return settings.list_local_devices()

    def make_callable(self, fetches: Any, feed_list: Any = None, accept_options: bool = False) -> Any:
        if feed_list is not None and not isinstance(feed_list, (list, tuple)):
            raise TypeError(f"feed_list must be a list or a tuple, not {feed_list!r}.")
        Fetches(self.graph, fetches)

        def call(*values: Any, **options: Any) -> Any:
            if len(values) != len(feed_list or ()) or (options and not accept_options and feed_list is None):
                raise TypeError("The callable takes one value for each entry of feed_list, and options only with "
                                "accept_options.")
            return self.run(fetches, dict(zip(feed_list or (), values)), **options)
        return call

    @contextlib.contextmanager
    def as_default(self) -> Iterator[Any]:
        stack = graphs.defaults.sessions
        stack.append(self)
        try:
            yield self
        finally:
            del stack[len(stack) - 1 - stack[::-1].index(self)]

    def close(self) -> None:
        self._closed = True
        native.close_session(self._handle, sys.exception() is None)

    def _bound_to(self, name: str) -> native.NameBound:
        return native.NameBound(name=name, kind=native.SubjectKind.SESSION, graph=self.graph._id,
                                id=native.session_id(self), output=0)

    def __del__(self, abandon: Callable[[native.SessionHandle], None] = native.abandon_session) -> None:
        if "_handle" in self.__dict__:
            abandon(self._handle)


@export()
class Session(BaseSession):
    _exits: Any = None

    def __enter__(self) -> "Session":
        if self._exits is not None:
            raise RuntimeError("A session can be entered only once at a time. Use sess.as_default().")
        self._exits = _make_default(self, self.graph)
        return self

    def __exit__(self, *_error: Any) -> None:
        self._exits.close()
        self._exits = None
        self.close()


@export()
class InteractiveSession(BaseSession):
    def __init__(self, target: str = "", graph: Any = None, config: Any = None) -> None:
        super().__init__(target, graph, config)
        self._exits = _make_default(self, graph)

    def close(self) -> None:
        super().close()
        self._exits.close()


def _make_default(session: BaseSession, graph: Any) -> contextlib.ExitStack:
    exits = contextlib.ExitStack()
    if graph is not None:
        exits.enter_context(graph.as_default())
    exits.enter_context(session.as_default())
    return exits
