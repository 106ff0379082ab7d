"""Requests to Flowstep. Each thread has a channel of its own, to the logical thread that stands for it."""
import collections
import contextlib
import os
import sys
import threading
from typing import Any, Deque, Optional, Tuple

from flowstep_client import places
from flowstep_client.channel import Channel


class Refusal(Exception):
    """Its arguments are a status code of TensorFlow's or the name of a built-in exception, a message, and the name of
    the op that has failed, if any."""


class _ThreadState(threading.local):
    channel: Optional[Channel] = None
    is_busy = False
    abandoned = 0  # Requests whose replies are still to come, and are wanted no more.


_state = _ThreadState()
_process = os.getpid()
_postponed: Deque[Tuple[str, Tuple[Any, ...]]] = collections.deque()


def connect(channel: Optional[Channel]) -> None:
    """For the calling thread."""
    _state.channel = channel


def is_original_process() -> bool:
    """A forked child must not touch its parent's channels."""
    return os.getpid() == _process


def is_usable() -> bool:
    """Not in a signal handler or a finalizer that has interrupted a request, nor in a thread of a native library."""
    return _state.channel is not None and not _state.is_busy and is_original_process()


def postpone(request: str, *arguments: Any) -> None:
    """It goes with the next request of any thread."""
    _postponed.append((request, arguments))


def ask(request: str, *arguments: Any, attached: Optional[Channel] = None) -> Any:
    channel = _state.channel
    if channel is None or not is_usable():
        raise RuntimeError("With --python, a session runs only in the threads of `threading`, and not in a signal "
                           "handler that has interrupted a run.")
    for stream in () if request == "write" else (sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(OSError, ValueError):
            stream.flush()  # A line that is begun comes before whatever may now wait.
    earlier = []
    with contextlib.suppress(IndexError):
        while _postponed:
            earlier.append(_postponed.popleft())
    _state.is_busy = True
    try:
        channel.send((request, arguments, places.here(), earlier), attached)
        _state.abandoned += 1
        while _state.abandoned:
            channel.await_message()
            is_done, reply = channel.receive()
            _state.abandoned -= 1
    except (EOFError, ConnectionError):
        end_without_flowstep()
    finally:
        _state.is_busy = False
    if not is_done:
        raise Refusal(*reply)
    return reply


def end_without_flowstep(_once: Any = threading.Lock()) -> None:
    with _once, contextlib.suppress(OSError):
        try:
            os.write(2, b"flowstep: Flowstep has ended, so the program cannot go on.\n")
        finally:
            os._exit(1)
