"""Makes each Python thread a logical thread of the scheduler.

CPython changes the insides of `threading` with each version. So this replaces the public methods that start and follow
a thread, and leaves the rest alone."""
import _thread
import itertools
import os
import re
import sys
import threading
from typing import Any, Callable, Optional

import _flowstep as native
from flowstep_host import pools
from flowstep_host.clocks import delay

# Keys for the director of a schedule; see `accesses`. Threads are numbered as they are made and as they start. The ends
# of two threads do not conflict, so an end reads the second key, and a look at who lives writes it.
NUMBERING, LIVES, START = "<numbering>", "<lives>", "<start>"

# The threads that may still run, the main one first. Each has the id of its logical thread as `_logical`.
_started: dict[int, threading.Thread] = {}
_by_identity: dict[int, threading.Thread] = {}
_main_is_over = threading.Event()
_current_foreign_thread = threading.current_thread
_first_thread = threading.main_thread()
_python_daemon = vars(threading.Thread)["daemon"]
_python_shutdown = vars(threading)["_shutdown"]


class ScheduledThread(threading.Thread):
    """These methods replace those of `threading.Thread`."""

    _logical: int
    _identity: int
    _system_id: Optional[int]

    def start(self) -> None:
        require_unstarted(self)
        name = re.sub(r"^(Thread-\d+) \(.*\)$", r"\1", self.name)  # Python adds the name of the target.
        # tqdm's monitor wakes every ten seconds to redraw its bars.
        is_housekeeping = getattr(self, "_is_housekeeping", False) or type(self).__module__.startswith("tqdm.")
        native.note_access(NUMBERING, 0, True, "")
        is_first = not native.has_started_thread()
        started = native.start_thread(lambda: _run(self), name=name, label=name or "thread-", is_daemon=self.daemon,
                                      is_housekeeping=is_housekeeping)
        register(self, started.logical, started.identity)
        _by_identity[started.identity] = self
        pools.note_thread(started.logical, started.identity)
        if is_first and native.is_directed():
            from flowstep_host import accesses
            accesses.begin_main_thread(sys._getframe(1))
        native.let_others_move()

    def join(self, timeout: Optional[float] = None) -> None:
        native.note_access(START, id(self), False, "")
        if not hasattr(self, "_logical"):
            raise RuntimeError("cannot join thread before it is started")
        if self is threading.current_thread():
            raise RuntimeError("cannot join current thread")
        if self is threading.main_thread():
            _main_is_over.wait(timeout)
        else:
            native.join_thread(self._logical, delay(timeout))

    def is_alive(self) -> bool:
        native.let_others_move()
        native.note_access(START, id(self), False, "")
        return _is_alive(self)

    @property
    def ident(self) -> Optional[int]:
        return getattr(self, "_identity", None)

    @property
    def native_id(self) -> Optional[int]:
        return getattr(self, "_system_id", None)

    def __repr__(self) -> str:
        state = "initial" if self.ident is None else "started" if _is_alive(self) else "stopped"
        identity = "" if self.ident is None else f" {self.ident}"
        return f"<{type(self).__name__}({self.name}, {state}{' daemon' * self.daemon}{identity})>"


def require_unstarted(thread: threading.Thread) -> None:
    native.note_access(START, id(thread), True, "")
    if hasattr(thread, "_logical"):
        raise RuntimeError("threads can only be started once")


def register(thread: threading.Thread, logical: int, identity: int) -> None:
    vars(thread).update(_logical=logical, _identity=identity)
    _started[logical] = thread


def forget_ended_threads() -> None:
    """Until then a runner's thread keeps its session and graph alive, as a real thread would."""
    for logical in list(_started):
        if native.has_ended(logical):
            del _started[logical]


def _is_alive(thread: Any) -> bool:
    native.note_access(LIVES, 0, True, "")
    if thread is threading.main_thread():
        return not _main_is_over.is_set()
    return hasattr(thread, "_logical") and not native.has_ended(thread._logical)


def _run(thread: Any) -> None:
    thread._system_id = threading.get_native_id()
    for hook, install_hook in (threading.gettrace(), sys.settrace), (threading.getprofile(), sys.setprofile):
        if hook:
            install_hook(hook)  # type: ignore[arg-type]
    if native.is_directed():
        from flowstep_host import accesses
        accesses.begin_thread(thread)
    try:
        thread.run()
    except BaseException as error:
        failure = threading.ExceptHookArgs((type(error), error, error.__traceback__, thread))
        _report_errors_of(lambda: threading.excepthook(failure))
    native.end_step()
    native.note_access(LIVES, 0, False, "")
    if thread is _main_thread():  # It has forked, and this is the child.
        await_others()
        os._exit(0)
    del _by_identity[thread.ident], _started[thread._logical]
    pools.forget_thread(thread._logical)


def _report_errors_of(function: Callable[[], Any]) -> None:
    try:
        function()
    except SystemExit:
        pass
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)


def _start_bare_thread(function: Callable[..., Any], args: tuple, kwargs: Optional[dict] = None) -> int:
    def body() -> None:
        _report_errors_of(lambda: function(*args, **(kwargs or {})))
        native.end_step()

    started = native.start_thread(body, name="", label="thread-", is_daemon=True, is_housekeeping=False)
    native.let_others_move()
    return started.identity


def _current_thread() -> threading.Thread:
    thread = _by_identity.get(threading.get_ident())
    if thread is None:  # It was started by `_thread`, or by a native library.
        thread = _current_foreign_thread()
        vars(thread).update(_logical=native.current_thread(), _identity=threading.get_ident())
    return thread


def _main_thread() -> threading.Thread:
    return next(iter(_started.values()))


def _set_daemon(thread: threading.Thread, is_daemon: bool) -> None:
    if hasattr(thread, "_logical"):
        raise RuntimeError("cannot set daemon status of active thread")
    _python_daemon.fset(thread, is_daemon)


def _live_threads() -> list[threading.Thread]:
    for key in NUMBERING, LIVES:
        native.note_access(key, 0, True, "")
    forget_ended_threads()
    return list(_started.values())


def adopt_main_thread() -> None:
    """At the start, and in a process that was forked off."""
    main = _by_identity.get(threading.get_ident()) or _first_thread
    _started.clear()
    _by_identity.clear()
    register(main, native.current_thread(), threading.get_ident())
    vars(main)["_system_id"] = threading.get_native_id()
    _by_identity[threading.get_ident()] = main


def await_others() -> None:
    """What Python does when the main program is over."""
    if any(f"concurrent.futures.{kind}" in sys.modules for kind in ("thread", "process")):
        native.note_world(True)
    _python_shutdown()  # It lets those executors finish.
    if not _main_is_over.is_set():
        native.note_access(LIVES, 0, False, "")
        _main_is_over.set()
    native.await_others()
    native.note_world(True)  # For what comes now, and since it ends the daemons.


def install() -> None:
    adopt_main_thread()
    for name in "start", "join", "is_alive", "ident", "native_id", "__repr__":
        setattr(threading.Thread, name, vars(ScheduledThread)[name])
    setattr(threading.Thread, "isAlive", ScheduledThread.is_alive)
    setattr(threading.Thread, "daemon", _python_daemon.setter(_set_daemon))
    hash_by_serial(threading.Thread)
    vars(_thread).update(start_new_thread=_start_bare_thread, start_new=_start_bare_thread)
    # `multiprocessing` calls the last one at the end of a child process.
    vars(threading).update(current_thread=_current_thread, main_thread=_main_thread, enumerate=_live_threads,
                           active_count=lambda: len(_live_threads()), _shutdown=await_others)


def hash_by_serial(kind: type) -> None:
    """A set of these would otherwise have the order of their addresses, which no seed decides."""
    serials = itertools.count()

    def serial_of(item: Any) -> int:
        if "_serial" not in vars(item):
            vars(item)["_serial"] = next(serials)
        return vars(item)["_serial"]

    setattr(kind, "__hash__", serial_of)


def order_futures(futures: Any) -> None:
    """Makes `as_completed` and `wait` of `concurrent.futures` repeat under a seed."""
    hash_by_serial(futures.Future)
    vars(sys.modules[futures.Future.__module__])["id"] = hash  # They lock the futures in the order of their ids.
