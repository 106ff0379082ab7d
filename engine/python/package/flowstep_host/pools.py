"""Knows which threads and processes belong to a pool, since those of an idle one cannot end a wait."""
import sys
import types
import weakref
from typing import Any, Callable, NamedTuple, Optional

import _flowstep as native
from flowstep_host import sources
from flowstep_host.frames import outwards_from

# For each kind of pool whose threads wait outside Flowstep: its module, its class, and what holds its open jobs. A
# pool that lacks the last counts as busy.
KINDS = (("multiprocessing.pool", "Pool", "_cache"),
         ("concurrent.futures.process", "ProcessPoolExecutor", "_pending_work_items"))


class Membership(NamedTuple):
    jobs: Any
    identity: int  # Of the real thread or the process.


class Client(NamedTuple):
    """The user's own Python. Its threads have logical ones, so the process itself cannot end a wait."""
    process: int
    idle_threads: Callable[[], list[int]]


client: Optional[Client] = None
_threads: dict[int, Membership] = {}
_processes: "weakref.WeakKeyDictionary[Any, Membership]" = weakref.WeakKeyDictionary()


def _is_users(frame: types.FrameType) -> bool:
    path = frame.f_code.co_filename
    return not sources.is_library(path) and not path.startswith("<frozen ")


def _membership(identity: int) -> Optional[Membership]:
    """In the pool whose code is starting a thread or a process just now, if any."""
    for frame in outwards_from(sys._getframe()):
        if _is_users(frame):
            return None
        for module, kind, jobs in KINDS:
            if frame.f_globals.get("__name__") == module:
                if isinstance(pool := frame.f_locals.get("self"), frame.f_globals[kind]):
                    return Membership(getattr(pool, jobs, True), identity)
    own = _threads.get(native.current_thread())
    return own and own._replace(identity=identity)


def note_thread(logical: int, identity: int) -> None:
    if membership := _membership(identity):
        _threads[logical] = membership


def forget_thread(logical: int) -> None:
    _threads.pop(logical, None)


def note_process(process: Any) -> None:
    if membership := _membership(process.pid):
        _processes[process] = membership


def forget_all() -> None:
    _threads.clear()
    _processes.clear()


def survey() -> native.PoolSurvey:
    if client is not None:
        return native.PoolSurvey(is_busy=False, idle_threads=client.idle_threads(), idle_processes=[client.process])
    frames = sys._current_frames() if _threads else {}
    idle_threads = [logical for logical, member in _threads.items()
                    if not member.jobs and not any(map(_is_users, outwards_from(frames.get(member.identity))))]
    return native.PoolSurvey(is_busy=any(member.jobs for member in _threads.values()), idle_threads=idle_threads,
                             idle_processes=[member.identity for member in _processes.values() if not member.jobs])
