"""Gives each thread its logical thread in Flowstep, and has it sleep and join there, where that can be seen."""
import itertools
import sys
import threading
import time
from typing import Any, Dict, List, Optional

from flowstep_client import link
from flowstep_client.channel import Channel

_numbers = itertools.count(1)
# By the identity of each thread that has a logical one. The main thread has the number 0.
_linked: Dict[Optional[int], int] = {threading.get_ident(): 0}
_start, _join, _sleep = threading.Thread.start, threading.Thread.join, time.sleep


def new_number() -> int:
    return next(_numbers)


def take_number(number: int) -> None:
    _linked[threading.get_ident()] = number


def _start_linked(self: Any) -> None:
    if not link.is_usable() or self.ident is not None:
        return _start(self)
    own, far = Channel.pair()
    number, run = new_number(), self._bootstrap_inner

    def run_linked() -> None:
        del self._bootstrap_inner
        take_number(number)
        link.connect(own)
        try:
            run()
        finally:
            link.connect(None)
            del _linked[threading.get_ident()]
            if link.is_original_process():
                own.close()

    link.ask("start_thread", number, self.name, self.daemon, type(self).__module__.startswith("tqdm."), attached=far)
    self._bootstrap_inner, self.flowstep_number = run_linked, number
    _start(self)


def _join_linked(self: Any, timeout: Optional[float] = None) -> None:
    if link.is_usable() and hasattr(self, "flowstep_number") and self is not threading.current_thread():
        if not link.ask("join_thread", self.flowstep_number, timeout):
            return
    _join(self, timeout)


def _sleep_linked(seconds: float) -> None:
    if link.is_usable() and isinstance(seconds, (int, float)) and seconds > 0:
        link.ask("sleep", float(seconds))
    else:
        _sleep(seconds)


def _waits_for_others(frame: Any) -> bool:
    """Whether only another thread can wake it, as in `Queue.get` or `Event.wait`, and none has done so yet."""
    if frame.f_code is not threading.Condition.wait.__code__:
        return False
    names = frame.f_locals
    return names["timeout"] is None and "saved_state" in names and names["waiter"].locked() and not names.get("gotit")


def idle_threads() -> List[int]:
    return [_linked[identity] for identity, frame in sys._current_frames().items()
            if identity in _linked and _waits_for_others(frame)]


def install() -> None:
    setattr(threading.Thread, "start", _start_linked)
    setattr(threading.Thread, "join", _join_linked)
    time.sleep = _sleep_linked  # type: ignore[assignment]
