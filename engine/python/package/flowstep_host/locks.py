"""Locks whose waits the scheduler sees. The standard library builds events, conditions and queues from them."""
import _thread
import sys
from typing import Any

import _flowstep as native
from flowstep_host.clocks import microseconds


class Lock:
    def __init__(self) -> None:
        self._handle = native.create_lock()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout == -1:
            return native.acquire_lock(self._handle, None if blocking else 0)
        if timeout < 0 or not blocking:
            raise ValueError("Only an acquire that blocks takes a timeout, and it must be -1 or at least 0.")
        return native.acquire_lock(self._handle, microseconds(timeout))

    def release(self) -> None:
        native.release_lock(self._handle)

    def locked(self) -> bool:
        return native.is_lock_held(self._handle)

    __enter__ = acquire

    def __exit__(self, *_error: Any) -> None:
        native.release_lock(self._handle)

    _at_fork_reinit = __init__


def install() -> None:
    """Must come before `threading` is imported."""
    vars(_thread).update(allocate_lock=Lock, allocate=Lock, LockType=Lock)
    # `SimpleQueue` and `RLock` wait in C. The standard library has forms of both that are built from our locks.
    modules: dict[str, Any] = sys.modules
    modules["_queue"] = None
    import threading
    vars(threading)["_CRLock"] = vars(_thread)["RLock"] = vars(threading)["_PyRLock"]
