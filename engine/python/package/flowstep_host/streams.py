"""Standard output and error, written through the engine so that each line belongs to its step."""
import errno
import io
import os
import sys
from typing import Any

import _flowstep as native


class Outlet(io.RawIOBase):
    def __init__(self, descriptor: int, name: str) -> None:
        super().__init__()
        self._descriptor = descriptor
        self.name = name

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def write(self, data: Any) -> int:
        text = bytes(data)
        if text and not native.print(self._descriptor - 1, text):
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE))
        if text.endswith(b"\n"):
            native.let_others_move()
        return len(text)


def install() -> None:
    for descriptor, name in (1, "stdout"), (2, "stderr"):
        outlet: Any = Outlet(descriptor, f"<{name}>")
        stream = io.TextIOWrapper(outlet, "utf-8", "backslashreplace", write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
