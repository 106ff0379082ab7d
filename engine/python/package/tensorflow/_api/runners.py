"""Queue runners. Their threads live in the engine, and these objects stand for them."""
import threading
from typing import Any, Optional

import _flowstep as native
from flowstep_host.threads import forget_ended_threads, register, require_unstarted
from tensorflow._api import errors, graphs, messages
from tensorflow._api.exports import export, unsupported
from tensorflow._api.graph_collections import GraphKeys, add_to_collection
from tensorflow._api.queues import QueueBase
from tensorflow._api.scoped_names import with_scope, without_scope
from tensorflow._api.sessions import BaseSession
from tensorflow._api.tensors import Operation


class RunnerThread(threading.Thread):
    def __init__(self, name: str, daemon: bool, session: BaseSession, runner: "QueueRunner", op: Optional[Operation],
                 coordinator: Any) -> None:
        super().__init__(name=name, daemon=daemon)
        self._work = session, runner, op, coordinator

    def start(self) -> None:
        require_unstarted(self)
        register(self, native.start_runner_thread(*self._work, self.name, self.daemon), id(self))

    def join(self, timeout: Optional[float] = None) -> None:
        super().join(timeout)
        forget_ended_threads()


@export("train.")
class QueueRunner:
    def __init__(self, queue: Any = None, enqueue_ops: Any = None, close_op: Any = None, cancel_op: Any = None,
                 queue_closed_exception_types: Any = None, queue_runner_def: Any = None,
                 import_scope: Optional[str] = None) -> None:
        if (given := queue_runner_def) is not None:
            if queue or enqueue_ops:
                raise ValueError("A QueueRunner takes a queue and ops, or a queue_runner_def, not both.")
            handle, close_op, cancel_op, *enqueue_ops = (
                graphs.get_default_graph().as_graph_element(with_scope(name, import_scope))
                for name in (given.queue_name, given.close_op_name, given.cancel_op_name, *given.enqueue_op_name))
            queue = QueueBase._of(native.queue_of(graphs.op_of(handle)))
            queue_closed_exception_types = tuple(errors.BY_CODE[native.ErrorCode(code)]
                                                 for code in given.queue_closed_exception_types) or None
        if queue is None or not enqueue_ops:
            raise ValueError("A QueueRunner needs a queue and a list of ops to run.")
        kinds = (errors.OutOfRangeError,) if queue_closed_exception_types is None else queue_closed_exception_types
        if not isinstance(kinds, tuple) or not kinds or not all(
                isinstance(kind, type) and issubclass(kind, errors.OpError) for kind in kinds):
            raise TypeError(f"queue_closed_exception_types must be a tuple of classes of tf.errors, not {kinds!r}.")
        ops = [op if hasattr(op, "control_inputs") else graphs.op_of(op) for op in enqueue_ops]
        self._adopt(native.create_queue_runner(queue._queue, enqueue_ops=ops, close_op=close_op, cancel_op=cancel_op,
                                               end_of_input=errors.codes_of(kinds)))
        self.queue, self.enqueue_ops, self.queue_closed_exception_types = queue, enqueue_ops, kinds

    def _adopt(self, handle: native.QueueRunnerHandle) -> "QueueRunner":
        self._handle = handle
        queue, self.enqueue_ops = native.runner_queue(handle), native.runner_enqueue_ops(handle)
        self.close_op, self.cancel_op = native.runner_close_op(handle), native.runner_cancel_op(handle)
        self._ops = list(self.enqueue_ops)
        self.name = queue.name
        self.queue = QueueBase._of(native.queue_of(queue)) if "Queue" in queue.type else queue
        self.queue_closed_exception_types = tuple(errors.BY_CODE[code] for code in native.runner_end_of_input(handle))
        self._session: Optional[native.SessionHandle] = None
        queue.graph._runners[native.runner_identity(handle)] = self
        return self

    @classmethod
    def _find(cls, graph: graphs.Graph, handle: native.QueueRunnerHandle) -> "QueueRunner":
        return graph._runners.get(native.runner_identity(handle)) or cls.__new__(cls)._adopt(handle)

    def to_proto(self, export_scope: Optional[str] = None) -> Any:
        if not self.name.startswith(export_scope or ""):
            return None
        ops: list[Any] = [self, self.close_op, self.cancel_op, *self.enqueue_ops]
        queue, close, cancel, *enqueues = (without_scope(op.name, export_scope) for op in ops)
        return messages.message_class("QueueRunnerDef")(
            queue_name=queue, close_op_name=close, cancel_op_name=cancel, enqueue_op_name=enqueues,
            queue_closed_exception_types=[code.value for code in native.runner_end_of_input(self)])

    @staticmethod
    def from_proto(queue_runner_def: Any, import_scope: Optional[str] = None) -> "QueueRunner":
        return QueueRunner(queue_runner_def=queue_runner_def, import_scope=import_scope)

    @property
    def exceptions_raised(self) -> list[Exception]:
        return native.runner_errors(self._session, self) if self._session else []

    def create_threads(self, sess: Any, coord: Any = None, daemon: bool = False,
                       start: bool = False) -> list[RunnerThread]:
        forget_ended_threads()
        if len(self.enqueue_ops) != len(self._ops):
            raise unsupported("changing the enqueue_ops of a QueueRunner. Make a new one")
        if sess.graph is not self._ops[0].graph:
            raise ValueError(f"The runner of {self.name} belongs to another graph than the session's.")
        if not native.reserve_runner_threads(sess, self):
            return []
        self._session = sess._handle
        jobs: list[tuple[str, Optional[Operation]]] = [
            (getattr(given, "name", op.name), op) for given, op in zip(self.enqueue_ops, self._ops)]
        jobs += [("close_on_stop", None)] if coord else []
        threads = [RunnerThread(f"QueueRunnerThread-{self.name}-{job}", daemon, sess, self, op, coord)
                   for job, op in jobs]
        for thread in threads:
            if coord:
                coord.register_thread(thread)
            if start:
                thread.start()
        return threads


@export("train.")
def add_queue_runner(qr: QueueRunner, collection: str = GraphKeys.QUEUE_RUNNERS) -> None:
    add_to_collection(collection, qr)


@export("train.")
def start_queue_runners(sess: Any = None, coord: Any = None, daemon: bool = True, start: bool = True,
                        collection: str = GraphKeys.QUEUE_RUNNERS) -> list[RunnerThread]:
    sess = sess or graphs.get_default_session()
    if sess is None:
        raise ValueError("No default session is registered. Pass sess=sess to tf.train.start_queue_runners.")
    if hasattr(sess, "raw_session"):  # A monitored session has started them.
        return []
    if not isinstance(sess, BaseSession):
        raise TypeError(f"sess must be a tf.Session, not {sess!r}.")
    return [thread for runner in sess.graph.get_collection(collection)
            for thread in runner.create_threads(sess, coord=coord, daemon=daemon, start=start)]
