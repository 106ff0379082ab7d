"""Starts the user's Python, serves it to its end, and tells how it has ended."""
import contextlib
import os
import shutil
import signal
import subprocess
import sys
from typing import Any

import _flowstep as native
from flowstep_client.channel import Channel
from flowstep_host import pools, programs, sources, tracebacks

CLIENT = os.path.join(sources.LIBRARY_FOLDERS[0], "flowstep_client", "__main__.py")
SIGNAL_STATUS = 128


def find_interpreter(given: str) -> str:
    """Links are not followed, since a virtualenv's Python is one."""
    found = shutil.which(os.path.join(given, "bin", "python") if os.path.isdir(given) else given)
    if found is None:
        raise programs.Unreadable(f"--python takes an interpreter or its environment's folder, and {given} is neither.")
    return os.path.abspath(found)


def _pass_on(child: subprocess.Popen[bytes], number: int) -> None:
    """A terminal has sent its Ctrl+C to both processes."""
    with contextlib.suppress(OSError), open("/dev/tty") as terminal:
        if number == signal.SIGINT and os.tcgetpgrp(terminal.fileno()) == os.getpgrp():
            return
    child.send_signal(number)


def _leave_request(*_: Any) -> None:
    """Nobody waits for the reply any more, and the request may be a run or a wait that never ends."""
    raise ConnectionResetError("The program's Python has ended.")


def run(interpreter: str, program: Any, words: list[str], seed: int) -> native.ProgramEnded:
    from flowstep_host.serving.requests import Server
    (main, far_main), (control, far_control) = Channel.pair(), Channel.pair()
    descriptors = far_main.fileno(), far_control.fileno()
    # Nothing shows the program's figures, and a backend with windows would block it.
    settings = {"PYTHONHASHSEED": str(seed), **os.environ, "MPLBACKEND": "Agg"}
    try:
        child = subprocess.Popen([interpreter, CLIENT, *map(str, descriptors)], pass_fds=descriptors, env=settings)
    except OSError as error:
        return _refusal(f"Cannot start {interpreter}: {error.strerror}.", 2)
    far_main.close()
    far_control.close()
    server = Server(control)
    pools.client = pools.Client(child.pid, server.idle_threads)
    signal.signal(signal.SIGTERM, lambda number, _: _pass_on(child, number))
    native.follow_signal(signal.SIGTERM, is_own=False)
    with contextlib.suppress(ConnectionError):
        try:
            signal.signal(signal.SIGCHLD, _leave_request)
            native.follow_end_of_child()
            main.send((program.path, program.text, words, seed))
            server.serve(main, lambda: _pass_on(child, signal.SIGINT))
        finally:
            signal.signal(signal.SIGCHLD, lambda *_: None)
    while child.returncode is None:
        with contextlib.suppress(KeyboardInterrupt):
            child.wait()
    if child.returncode < 0:
        return _refusal(f"The program's Python was ended by {signal.Signals(-child.returncode).name}.",
                        SIGNAL_STATUS - child.returncode)
    if not server.has_heard_from_program:
        return _refusal(f"{interpreter} has not run the program.", 2)
    return native.ProgramEnded(exit_status=child.returncode, error=server.error)


def _refusal(message: str, status: int) -> native.ProgramEnded:
    print(f"flowstep: {message}", file=sys.stderr)
    return native.ProgramEnded(exit_status=status, error=native.UncaughtError(
        type="ChildProcessError", message=message, line=tracebacks.NO_LINE, finding=native.NO_ID))
