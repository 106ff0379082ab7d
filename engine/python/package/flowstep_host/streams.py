"""Standard output and error, written through the engine so that each line belongs to its step."""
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
        self.write_count = 0

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def write(self, data: Any) -> int:
        text = bytes(data)
        self.write_count += 1
        if text and (failure := native.print(self._descriptor - 1, text)):
            raise OSError(failure, os.strerror(failure), self.name)
        if text.endswith(b"\n"):
            native.let_others_move()
        return len(text)


def install() -> None:
    for descriptor, name in (1, "stdout"), (2, "stderr"):
        outlet: Any = Outlet(descriptor, f"<{name}>")
        stream = io.TextIOWrapper(outlet, "utf-8", "backslashreplace", write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
