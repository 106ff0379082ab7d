"""Replaces the methods by which a session reaches TensorFlow's runtime. Its checks of feeds and fetches stay."""
import builtins
import contextlib
import functools
import itertools
import sys
import threading
import weakref
from typing import Any, Callable, Iterator, List, Optional, Tuple

from flowstep_client import graphs, link
from flowstep_client.channel import pack, unpack

_numbers = itertools.count()
_thread = threading.local()


@contextlib.contextmanager
def really() -> Iterator[None]:
    """Sessions that this thread opens meanwhile are TensorFlow's own."""
    _thread.is_real = True
    try:
        yield
    finally:
        _thread.is_real = False


def is_linked(session: Any) -> bool:
    return hasattr(session, "flowstep_number") and link.is_original_process()


def error_of(graph: Any, code: Any, message: str, op_name: Optional[str]) -> BaseException:
    if isinstance(code, str):
        return getattr(builtins, code, RuntimeError)(message)
    op = None
    # An op in a function goes by the name of the call, and then its own.
    name = op_name
    while name and op is None:
        with contextlib.suppress(KeyError):
            op = graph.get_operation_by_name(name)
        name = name.rpartition("/")[0]
    make = sys.modules["tensorflow.python.framework.errors_impl"]._make_specific_exception
    error = make(op and op.node_def, op, message, code)
    if op is not None:
        error.flowstep_op = graphs.mirror_of(graph).number, op_name
    return error


def failed_op_of(error: BaseException) -> Tuple[Optional[int], Optional[str]]:
    return getattr(error, "flowstep_op", (None, None))


def send_last_graph() -> None:
    """A program may build more after its last run, or never run at all."""
    framework = sys.modules.get("tensorflow.python.framework.ops")
    graph = framework and framework._default_graph_stack._global_default_graph
    if graph:
        graphs.mirror_of(graph).update(graph)


def _narrowed(value: Any, dtype: Any) -> Any:
    """A bfloat16 travels as a float32."""
    return value.astype(dtype.as_numpy_dtype, copy=False)


def _run(session: Any, feeds: List[str], values: List[Any], fetches: List[str], targets: List[str], options: Any,
         run_metadata: Any) -> List[Any]:
    """`options` is a RunOptions, and `run_metadata` a RunMetadata. Both may be None."""
    graphs.mirror_of(session.graph).update(session.graph)
    is_traced = bool(options and options.trace_level) and run_metadata is not None
    try:
        results, facts = link.ask("run", session.flowstep_number, feeds, pack(values), fetches, targets,
                                  options.timeout_in_ms if options else 0, is_traced)
    except link.Refusal as refusal:
        failure = error_of(session.graph, *refusal.args)
    else:
        if is_traced:
            run_metadata.ParseFromString(facts)
        arrays = (_narrowed(value, session.graph.as_graph_element(name).dtype) if value.dtype == "float32" else value
                  for name, value in zip(fetches, unpack(results)))
        return [value if value.ndim else value[()] for value in arrays]
    raise failure


class LinkedSession:
    """These methods replace those of `BaseSession`, for each session that is linked."""

    graph: Any
    flowstep_number: int
    _closed: bool

    def run(self, fetches: Any, feed_dict: Any = None, options: Any = None, run_metadata: Any = None) -> Any:
        real: Any = self
        return real._run(None, fetches, feed_dict, options, run_metadata)

    def _do_run(self, _handle: Any, target_list: List[Any], fetch_list: List[Any], feed_dict: Any, options: Any,
                run_metadata: Any) -> List[Any]:
        feeds = [(key.deref() if hasattr(key, "deref") else key).name for key in feed_dict]
        return _run(self, feeds, list(feed_dict.values()), [tensor.name for tensor in fetch_list],
                    [op.name for op in target_list], options, run_metadata)

    def make_callable(self, fetches: Any, feed_list: Any = None, accept_options: bool = False) -> Any:
        if feed_list is not None and not isinstance(feed_list, (list, tuple)):
            raise TypeError(f"feed_list must be a list or a tuple, not {feed_list!r}.")
        sys.modules["tensorflow.python.client.session"]._FetchHandler(self.graph, fetches, {})

        def call(*values: Any, **options: Any) -> Any:
            if options and not accept_options and feed_list is None:
                raise TypeError("The callable takes options only with accept_options.")
            return self.run(fetches, dict(zip(feed_list or (), values)), **options)
        return call

    def _make_callable_from_options(self, wanted: Any) -> Any:
        sources = [connection.from_tensor for connection in wanted.tensor_connection]
        feeds = [*wanted.feed, *(connection.to_tensor for connection in wanted.tensor_connection)]
        fetches, targets = list(wanted.fetch), list(wanted.target)

        def call(*values: Any, run_metadata: Any = None) -> List[Any]:
            # Keras feeds one tensor with another. That one is computed first.
            connected = sources and _run(self, feeds[:len(values)], list(values), sources, [], None, None)
            return _run(self, feeds, [*values, *connected], fetches, targets, wanted.run_options, run_metadata)
        return call

    def partial_run_setup(self, *_fetches_and_feeds: Any, **_by_name: Any) -> None:
        raise NotImplementedError("Flowstep does not support partial_run with --python.")

    def _extend_graph(self) -> None:
        """TensorFlow's own runtime needs no copy of the graph."""


def _for_linked(replacement: Callable[..., Any], original: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(original)
    def method(self: Any, *arguments: Any, **by_name: Any) -> Any:
        return (replacement if is_linked(self) else original)(self, *arguments, **by_name)
    return method


def install(module: Any) -> None:
    base = module.BaseSession
    start, close = base.__init__, base.close

    @functools.wraps(start)
    def start_linked(self: Any, target: Any = "", graph: Any = None, config: Any = None) -> None:
        is_real = getattr(_thread, "is_real", False) or not link.is_original_process()
        if target and not is_real:
            self._session = self._opened = None
            raise NotImplementedError(f"The target {target!r} needs distributed sessions, which Flowstep leaves out.")
        start(self, target, graph, config)
        if not is_real:
            mirror, number = graphs.mirror_of(self.graph), next(_numbers)
            mirror.update(self.graph)
            link.ask("open_session", number, mirror.number, config.operation_timeout_in_ms if config else 0)
            self.flowstep_number = number
            weakref.finalize(self, link.postpone, "drop_session", number)

    def close_linked(self: Any) -> None:
        # The collector may close a session at any moment, and then it is dropped anyway.
        if not self._closed and link.is_usable() and sys._getframe(2).f_code.co_name != "__del__":
            link.ask("close_session", self.flowstep_number, sys.exc_info()[0] is None)
        close(self)

    base.__init__, base.close = start_linked, _for_linked(close_linked, close)
    for name, replacement in vars(LinkedSession).items():
        if callable(replacement):
            setattr(base, name, _for_linked(replacement, getattr(base, name)))
