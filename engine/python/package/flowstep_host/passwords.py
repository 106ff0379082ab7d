"""Keeps what is typed for `getpass` out of the console and of recordings."""
import sys
from typing import Any, Optional, TextIO

import _flowstep as native
from flowstep_host import frames

PASSWORD_SIGN = "\x01"  # The window starts the line of a password with it.


def guard(module: Any) -> None:
    """Takes the module `getpass`."""
    ask_terminal = module.getpass

    def getpass(prompt: str = "Password: ", stream: Optional[TextIO] = None) -> str:
        password = _ask_window(prompt, stream or sys.stdout) if native.has_window() else ask_terminal(prompt, stream)
        frames.hide_texts()
        native.report_password(password.encode(errors="replace"))
        return password

    module.getpass = module.unix_getpass = getpass


def _ask_window(prompt: str, stream: TextIO) -> str:
    native.ask_for_password()
    stream.write(prompt)
    # As at a terminal, what was typed before the question has been echoed, and does not count.
    for line in sys.stdin:
        if line.startswith(PASSWORD_SIGN):
            stream.write("\n")
            return line[1:].removesuffix("\n")
    raise EOFError("No password was given.")
