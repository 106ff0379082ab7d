"""Makes each Python thread a logical thread of the scheduler."""
import _thread
import itertools
import os
import sys
from typing import Any, Callable, Optional

import _flowstep as native
from flowstep_host import locks


class LifeLock(locks.Lock):
    """Held while a thread lives. `Thread.join` and `is_alive` wait for it."""

    is_for_bookkeeping = True

    def __init__(self, thread: int) -> None:
        super().__init__()
        self.thread = thread
        self._is_held = True

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        return native.current_thread() == self.thread or super().acquire(blocking, timeout)

    def __hash__(self) -> int:
        return self.thread  # At exit Python joins a set of these, in an order that must not vary.

    def _describe_wait(self) -> tuple[native.Activity, int]:
        if native.current_thread() == native.MAIN_THREAD and not _life_locks[native.MAIN_THREAD].locked():
            return native.Activity.AWAITING_EXIT, native.NO_ID
        return native.Activity.JOINING_THREAD, self.thread


_life_locks = {native.MAIN_THREAD: LifeLock(native.MAIN_THREAD)}


def _start(function: Callable[..., Any], args: tuple, kwargs: Optional[dict] = None) -> int:
    import threading

    def body() -> None:
        try:
            function(*args, **(kwargs or {}))
        except SystemExit:
            pass
        except BaseException as error:
            sys.excepthook(type(error), error, error.__traceback__)
        native.end_step()
        vars(threading)["_shutdown_locks"].discard(_life_locks[logical])
        _life_locks.pop(logical).release()

    owner: Any = getattr(function, "__self__", None)
    is_owned = isinstance(owner, threading.Thread)
    name = owner.name.removesuffix(f" ({getattr(owner._target, '__name__', '')})") if is_owned else ""
    started = native.start_thread(body, name=name, label=name or "thread-", is_daemon=not is_owned or owner.daemon)
    logical = started.logical
    _life_locks[logical] = LifeLock(logical)
    if is_owned:
        # `start` would wait for the new thread to do this, and so always let it move first.
        vars(owner).update(_logical=logical, _ident=started.identity, _tstate_lock=_life_locks[logical])
        owner._started._flag = owner._started._cond._lock.is_for_bookkeeping = True
    native.let_others_move()
    return started.identity


def _own_life_lock() -> LifeLock:
    thread = native.current_thread()
    return _life_locks.setdefault(thread, LifeLock(thread))


def install() -> None:
    vars(_thread).update(start_new_thread=_start, start_new=_start, allocate_lock=locks.Lock,
                         allocate=locks.Lock, LockType=locks.Lock, _set_sentinel=_own_life_lock)
    # Without these two, which wait in C, the standard library builds them from our locks.
    del vars(_thread)["RLock"]
    import _queue
    del vars(_queue)["SimpleQueue"]
    import threading
    vars(_thread)["RLock"] = vars(threading)["_CRLock"] = vars(threading)["_PyRLock"]
    for lock in vars(threading)["_active_limbo_lock"]._block, vars(threading)["_shutdown_locks_lock"]:
        lock.is_for_bookkeeping = True
    # It looks at every thread whenever one starts. Each of ours takes itself off that list.
    vars(threading)["_maintain_shutdown_locks"] = lambda: None
    vars(threading)["_shutdown_locks"].clear()
    serials = itertools.count()
    setattr(threading.Thread, "__hash__", lambda self: self.__dict__.setdefault("_serial", next(serials)))
    os.register_at_fork(after_in_child=native.continue_alone)


def await_others() -> None:
    """What Python does when the main program is over."""
    vars(sys.modules["threading"])["_shutdown"]()
    native.await_others()
