"""Flowstep's own objects for the client's graphs, sessions, coordinators and threads, which it knows by numbers."""
import threading
from typing import Any, Optional

import _flowstep as native
from flowstep_client.channel import PackedArray, pack, unpack
from flowstep_host.clocks import microseconds
from tensorflow._api import errors, messages
from tensorflow._api.coordinator import Coordinator
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.graphs import Graph
from tensorflow._api.sessions import Session
from tensorflow._api.settings import ConfigProto, RunOptions

DescribedError = tuple[int | str, str, Optional[str]]


def describe_error(error: BaseException) -> DescribedError:
    if isinstance(error, errors.OpError):
        return error.error_code, error.message, error.op and error.op.name
    return type(error).__name__, str(error), None


class Twins:
    def __init__(self) -> None:
        self.graphs: dict[int, Graph] = {}
        self.threads: dict[int, Any] = {0: threading.main_thread()}
        self._sessions: dict[int, Session] = {}
        self._coordinators: dict[int, Coordinator] = {}

    def _graph(self, number: int) -> Graph:
        if number not in self.graphs:
            self.graphs[number] = Graph()
        return self.graphs[number]

    def extend_graph(self, number: int, more: bytes, names: dict[str, str]) -> None:
        graph = self._graph(number)
        native.extend_graph(graph, more)
        for label, name in names.items() if native.is_recording() else ():
            native.report_name(graph.as_graph_element(name)._bound_to(label))

    def drop_graph(self, number: int) -> None:
        self.graphs.pop(number, None)

    def open_session(self, number: int, graph: int, timeout_ms: int) -> None:
        self._sessions[number] = Session("", self._graph(graph), ConfigProto(operation_timeout_in_ms=timeout_ms))

    def close_session(self, number: int, is_on_purpose: bool) -> None:
        native.close_session(self._sessions[number], is_on_purpose)

    def drop_session(self, number: int) -> None:
        del self._sessions[number]

    def run(self, number: int, feeds: list[str], values: list[PackedArray], fetches: list[str], targets: list[str],
            timeout_ms: int, is_traced: bool) -> tuple[list[PackedArray], bytes]:
        session = self._sessions[number]
        find = session.graph.get_tensor_by_name
        ops = [session.graph.get_operation_by_name(name.partition(":")[0]) for name in targets]
        facts = messages.message_class("RunMetadata")() if is_traced else None
        results, _ = session.run(
            ([find(name) for name in fetches], ops), dict(zip(map(find, feeds), unpack(values))),
            RunOptions(timeout_in_ms=timeout_ms, trace_level=int(is_traced)) if timeout_ms or is_traced else None,
            facts)
        return pack(results), messages.serialized(facts) if is_traced else b""

    def logical_of(self, thread: int) -> int:
        """One that serves a `py_func` is numbered by the complement of its logical thread."""
        return self.threads[thread]._logical if thread >= 0 else ~thread

    def join_thread(self, number: int, timeout: Optional[float]) -> bool:
        """Whether it has ended."""
        self.threads[number].join(timeout)
        return not self.threads[number].is_alive()

    def create_runners(self, session: int, runner: int, coordinator: Optional[int], numbers: list[int]) -> list[str]:
        made = self._sessions[session].graph.get_collection(GraphKeys.QUEUE_RUNNERS)[runner].create_threads(
            self._sessions[session], None if coordinator is None else self._coordinators[coordinator])
        self.threads.update(zip(numbers, made))
        return [thread.name for thread in made]

    def start_runner(self, number: int, is_daemon: bool) -> None:
        self.threads[number].daemon = is_daemon
        self.threads[number].start()

    def runner_errors(self, graph: int, runner: int) -> list[DescribedError]:
        raised = self.graphs[graph].get_collection(GraphKeys.QUEUE_RUNNERS)[runner].exceptions_raised
        return list(map(describe_error, raised))

    def create_coordinator(self, number: int, clean_errors: list[str]) -> None:
        self._coordinators[number] = Coordinator(
            [kind for kind in errors.BY_CODE.values() if {kind.__name__, "OpError", "Exception"} & set(clean_errors)])

    def request_stop(self, number: int, error_type: Optional[str]) -> None:
        native.request_stop(self._coordinators[number], error_type)
        native.let_others_move()

    def clear_stop(self, number: int) -> None:
        self._coordinators[number].clear_stop()

    def wait_for_stop(self, number: int, timeout: Optional[float], is_stopped: bool) -> Optional[tuple[Any, ...]]:
        """None if it has not stopped. With a runner's error, the number of its graph and that error."""
        coordinator = self._coordinators[number]
        if is_stopped:
            native.request_stop(coordinator, None)
        if not coordinator.wait_for_stop(timeout):
            return None
        error: Any = native.error_of_stop(coordinator)
        if error is None:
            return ()
        graph = next((key for key, graph in self.graphs.items() if error.op and error.op.graph is graph), None)
        return graph, *describe_error(error)

    def join_threads(self, number: int, threads: list[int], grace: float) -> list[int]:
        """Gives those that still live."""
        started = {self.logical_of(each): each for each in threads if hasattr(self.threads[each], "_logical")}
        return [started[each] for each in native.join_threads(self._coordinators[number], started, microseconds(grace))]
