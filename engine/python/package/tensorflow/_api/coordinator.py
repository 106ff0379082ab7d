"""The stop flag that threads share."""
import contextlib
import sys
import threading
import time
from typing import Any, Iterator, Optional

import _flowstep as native
from flowstep_host.clocks import delay, microseconds
from flowstep_host.threads import forget_ended_threads
from tensorflow._api import errors
from tensorflow._api.exports import export


@export("train.")
class Coordinator:
    def __init__(self, clean_stop_exception_types: Any = None) -> None:
        self._clean_types = tuple((errors.OutOfRangeError,) if clean_stop_exception_types is None
                                  else clean_stop_exception_types)
        self._handle = native.create_coordinator(errors.codes_of(self._clean_types))
        self._threads: list[Any] = []
        self._error: Optional[BaseException] = None

    def request_stop(self, ex: Any = None) -> None:
        error = ex[1] if isinstance(ex, tuple) else ex
        if isinstance(error, self._clean_types):
            error = None
        if error is not None and self.joined:
            raise error  # Nobody would ever see it.
        if error is not None and not isinstance(error, BaseException):
            error = ValueError(f"request_stop takes an exception or sys.exc_info(), not {ex!r}.")
        if native.request_stop(self, None if error is None else type(error).__name__):
            self._error = error
        native.let_others_move()

    def clear_stop(self) -> None:
        self._error = None
        native.clear_stop(self)

    def should_stop(self) -> bool:
        return native.should_stop(self)

    def wait_for_stop(self, timeout: Optional[float] = None) -> bool:
        return native.wait_for_stop(self, delay(timeout))

    @contextlib.contextmanager
    def stop_on_exception(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.request_stop(sys.exc_info())

    def register_thread(self, thread: Any) -> None:
        self._threads.append(thread)

    def join(self, threads: Any = None, stop_grace_period_secs: float = 120,
             ignore_live_threads: bool = False) -> None:
        started = {thread._logical: thread for thread in [*self._threads, *(threads or ())]
                   if hasattr(thread, "_logical")}
        stragglers = native.join_threads(self, started, microseconds(stop_grace_period_secs))
        self._threads = []
        forget_ended_threads()
        self.raise_requested_exception()
        if stragglers and not ignore_live_threads:
            raise RuntimeError("Coordinator stopped with threads still running: "
                               + " ".join(started[thread].name for thread in stragglers))

    @property
    def joined(self) -> bool:
        return native.is_joined(self)

    def raise_requested_exception(self) -> None:
        if self._error is None:
            self._error = native.error_of_stop(self)
        if self._error is not None:
            raise self._error

    def _bound_to(self, name: str) -> native.NameBound:
        return native.NameBound(name=name, kind=native.SubjectKind.COORDINATOR, graph=native.NO_ID,
                                id=native.coordinator_id(self), output=0)


@export("train.")
class LooperThread(threading.Thread):
    """Calls a function over and over, until its coordinator stops."""

    def __init__(self, coord: Coordinator, timer_interval_secs: Optional[float], target: Any = None,
                 args: Any = None, kwargs: Any = None) -> None:
        if not isinstance(coord, Coordinator):
            raise ValueError(f"coord must be a tf.train.Coordinator, not {coord!r}.")
        if target is None and (args or kwargs):
            raise ValueError("args and kwargs are for a target, and none is given.")
        super().__init__(daemon=True)
        self._coord, self._interval = coord, timer_interval_secs
        self._call = lambda: target and target(*(args or ()), **(kwargs or {}))
        coord.register_thread(self)

    @staticmethod
    def loop(coord: Coordinator, timer_interval_secs: Optional[float], target: Any, args: Any = None,
             kwargs: Any = None) -> "LooperThread":
        looper = LooperThread(coord, timer_interval_secs, target, args, kwargs)
        looper.start()
        return looper

    def run(self) -> None:
        with self._coord.stop_on_exception():
            self.start_loop()
            due = time.time()
            while not self._coord.should_stop():
                self.run_loop()
                if self._interval is not None:
                    due += self._interval  # The calls keep their pace, however long each takes.
                    self._coord.wait_for_stop(max(due - time.time(), 0))
            self.stop_loop()

    def start_loop(self) -> None:
        """For subclasses."""

    def stop_loop(self) -> None:
        """For subclasses."""

    def run_loop(self) -> None:
        self._call()
