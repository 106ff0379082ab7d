"""Standard output and error, written through Flowstep so that each line belongs to its step."""
import io
import os
import sys
from typing import Any, List

from flowstep_client import link

MOST_PARTS = 100


class _LinkedStream(io.RawIOBase):
    def __init__(self, descriptor: int, name: str) -> None:
        super().__init__()
        self._descriptor = descriptor
        self._begun: List[bytes] = []
        self.name = name

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._descriptor

    def isatty(self) -> bool:
        return os.isatty(self._descriptor)

    def write(self, data: Any) -> int:
        """What one call of `print` writes in several parts is one step."""
        text = bytes(data)
        self._begun.append(text)
        if text.endswith(b"\n") or len(self._begun) > MOST_PARTS or len(text) > io.DEFAULT_BUFFER_SIZE:
            self.flush()
        return len(text)

    def flush(self) -> None:
        parts, self._begun = self._begun, []
        text = b"".join(parts)
        if text and not link.is_usable():
            with open(self._descriptor, "wb", closefd=False) as file:
                file.write(text)
        elif text:
            failure = link.ask("write", self._descriptor, text)
            if failure:
                raise OSError(failure, os.strerror(failure), self.name)


def install() -> None:
    for descriptor, name in (1, "stdout"), (2, "stderr"):
        raw: Any = _LinkedStream(descriptor, f"<{name}>")
        stream = io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
