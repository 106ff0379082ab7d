"""Tells the engine which signals Python handles, so that one can end a wait."""
import signal
from typing import Any

import _flowstep as native

_set_handler = signal.signal


def _set_and_follow(signalnum: int, handler: Any) -> Any:
    earlier = _set_handler(signalnum, handler)
    native.follow_signal(int(signalnum), is_own=callable(handler) and handler is not signal.default_int_handler)
    return earlier


def install() -> None:
    vars(signal)["signal"] = _set_and_follow
