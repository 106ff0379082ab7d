"""Lets the scheduler see sleeps, and a recording the readings of the clocks."""
import math
import time
from typing import Any, Callable, Optional

import _flowstep as native

LONGEST_WAIT = 1e9  # Seconds. The clock's microseconds cannot overflow by adding up such waits.


def microseconds(seconds: float) -> int:
    # Rounded up, so that a loop that waits for the rest of its time gets there.
    return math.ceil(min(max(seconds, 0), LONGEST_WAIT) * 1e6)


def delay(timeout: Optional[float]) -> Optional[int]:
    """A timeout as the engine takes it. None stands for none."""
    return None if timeout is None else microseconds(timeout)


class TimeFunction:
    """Like a built-in function, it stays unbound when a class keeps it, and is pickled by its name."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.__name__ = self.__qualname__ = name
        self.__module__ = "time"
        self._function = function

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments)

    def __reduce__(self) -> str:
        return self.__name__

    def __repr__(self) -> str:
        return f"<built-in function {self.__name__}>"


def _sleep(seconds: float) -> None:
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    native.sleep(microseconds(seconds))


def _wall_time() -> float:
    return native.read_clock(native.ClockKind.WALL)


def _monotonic_time() -> float:
    return native.read_clock(native.ClockKind.MONOTONIC)


def install() -> None:
    functions: dict[str, Callable[..., Any]] = {"sleep": _sleep}
    for name, read in ("time", _wall_time), ("monotonic", _monotonic_time), ("perf_counter", _monotonic_time):
        functions.update({name: read, name + "_ns": lambda read=read: int(read() * 1e9)})
    vars(time).update({name: TimeFunction(name, function) for name, function in functions.items()},
                      clock=time.process_time)
