"""Tells the engine which signals Python handles, so that one can end a wait."""
import signal
import sys
import threading
from typing import Any

import _flowstep as native
from flowstep_host import frames, sources

_set_handler = signal.signal


def _set_and_follow(signalnum: int, handler: Any) -> Any:
    earlier = _set_handler(signalnum, handler)
    native.follow_signal(int(signalnum), is_own=callable(handler) and handler is not signal.default_int_handler)
    return earlier


def main_catches_interrupt() -> bool:
    """Such a program may well be waiting for Ctrl+C."""
    innermost = sys._current_frames()[threading.main_thread().ident or 0]
    return any(map(sources.catches_interrupt, frames.outwards_from(innermost)))


def install() -> None:
    vars(signal)["signal"] = _set_and_follow
