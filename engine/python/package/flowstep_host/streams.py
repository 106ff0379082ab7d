"""Standard output and error, written through the engine so that each line belongs to its step."""
import io
import os
import sys
from typing import Any

import _flowstep as native


class EngineStream(io.RawIOBase):
    def __init__(self, stream: native.Stream, descriptor: int, name: str) -> None:
        super().__init__()
        self._stream = stream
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
        if text and (failure := native.print(self._stream, text)):
            raise OSError(failure, os.strerror(failure), self.name)
        if text.endswith(b"\n"):
            native.let_others_move()
        return len(text)


def install() -> None:
    for kind, descriptor, name in (native.Stream.OUTPUT, 1, "stdout"), (native.Stream.ERROR, 2, "stderr"):
        raw: Any = EngineStream(kind, descriptor, f"<{name}>")
        stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
