"""Locks whose waits the scheduler sees. Only the user's lines are pre-empted, so these are atomic."""
import _imp
from typing import Any

import _flowstep as native
from flowstep_host.clocks import microseconds


class Lock:
    _is_held: bool
    # Those with which `threading` keeps its own books would only multiply the schedules.
    is_for_bookkeeping = False

    def __init__(self) -> None:
        self._at_fork_reinit()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if native.has_rivals() and not _imp.lock_held() and not (self.is_for_bookkeeping and native.is_directed()):
            native.let_others_move()
        if not self._is_held:
            self._is_held = True
            return True
        return bool(blocking) and timeout != 0 and self._wait(timeout)

    def release(self) -> None:
        if not self._is_held:
            raise RuntimeError("release unlocked lock")
        # It goes straight to the longest waiter, so that none starves.
        if self._waiters:
            native.wake(self._waiters.pop(0))
        else:
            self._is_held = False

    def locked(self) -> bool:
        return self._is_held

    __enter__ = acquire

    def __exit__(self, *_error: Any) -> None:
        self.release()

    def _at_fork_reinit(self) -> None:
        self._is_held = False
        self._waiters: list[int] = []

    def _describe_wait(self) -> tuple[native.Activity, int]:
        """What a thread does while it waits for this, and for whom."""
        return native.Activity.AWAITING_LOCK, native.NO_ID

    def _wait(self, timeout: float) -> bool:
        thread = native.current_thread()
        deadline = None if timeout < 0 else native.clock() + microseconds(timeout)
        self._waiters.append(thread)
        try:
            while thread in self._waiters and native.wait(*self._describe_wait(), deadline):
                pass
            return thread not in self._waiters
        finally:
            if thread in self._waiters:
                self._waiters.remove(thread)
