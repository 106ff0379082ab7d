"""Puts sleeps and timeouts on the virtual clock."""
import time
from typing import Callable

import _flowstep as native

LONGEST_WAIT = 1e9  # Seconds. The clock's microseconds cannot overflow by adding up such waits.


def microseconds(seconds: float) -> int:
    # Rounded up, so that a loop that waits for the rest of its time gets there.
    return -int(-min(max(seconds, 0), LONGEST_WAIT) * 1e6 // 1)


def _sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    native.sleep(microseconds(seconds))


def _monotonic() -> float:
    native.let_others_move()
    return native.read_clock() / 1e6


def _shifted(real: Callable[[], float]) -> Callable[[], float]:
    return lambda: native.read_real_clock(real())


def install() -> None:
    clocks = {"monotonic": _monotonic, "time": _shifted(time.time),
              "perf_counter": _shifted(time.perf_counter)}
    for name, clock in clocks.items():
        # A static method stays unbound when a class keeps it, as the built-in ones do.
        setattr(time, name, staticmethod(clock))
        setattr(time, name + "_ns", staticmethod(lambda read=clock: int(read() * 1e9)))
    vars(time).update(sleep=staticmethod(_sleep), clock=time.process_time)
