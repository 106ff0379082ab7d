"""`tf.gfile`: local files, with TensorFlow's errors."""
import functools
import os
import shutil
from typing import Any, Callable, Iterator

import _flowstep as native
from tensorflow._api import errors
from tensorflow._api.exports import export
from tensorflow._api.strings import as_bytes


@export("gfile. gfile.FastGFile gfile.Open io.gfile.")
class GFile:
    """Opened on first use. Text is UTF-8 with its line ends as they are."""

    def __init__(self, name: Any, mode: str = "r") -> None:
        self.name, self.mode = name, mode

    @functools.cached_property
    def _file(self) -> Any:
        with errors.from_os_errors("open", self.name):
            return open(self.name, self.mode.replace("b", "").replace("t", "") + "b")

    def _given(self, data: bytes) -> Any:
        return data if "b" in self.mode else data.decode()

    def read(self, n: int = -1) -> Any:
        return self._given(self._file.read(n))

    def readline(self) -> Any:
        return self._given(self._file.readline())

    def readlines(self) -> list[Any]:
        return list(self)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        return self._given(next(self._file))

    def write(self, file_content: Any) -> None:
        self._file.write(as_bytes(file_content) if isinstance(file_content, str) else file_content)

    def size(self) -> int:
        return os.fstat(self._file.fileno()).st_size

    def __getattr__(self, name: str) -> Any:
        if name not in ("flush", "seek", "seekable", "tell"):
            raise AttributeError(f"A GFile has no attribute '{name}'.")
        return getattr(self._file, name)

    def close(self) -> None:
        if "_file" in vars(self):
            self._file.close()

    def __enter__(self) -> "GFile":
        return self

    def __exit__(self, *error: Any) -> None:
        self.close()


def _add(old_name: str, new_name: str, action: str, function: Callable[..., Any]) -> None:
    def call(path: Any, *args: Any, **kwargs: Any) -> Any:
        with errors.from_os_errors(action, path):
            return function(path, *args, **kwargs)

    export(f"gfile.{old_name} io.gfile.{new_name}")(call)


def _unless_there(function: Callable[[Any, Any], Any]) -> Callable[..., None]:
    def call(source: Any, target: Any, overwrite: bool = False) -> None:
        if not overwrite and os.path.exists(target):
            raise errors.AlreadyExistsError(None, None, f"{target} already exists.")
        function(source, target)
    return call


_add("Copy", "copy", "copy", _unless_there(shutil.copyfile))
_add("DeleteRecursively", "rmtree", "remove", shutil.rmtree)
_add("Exists", "exists", "find", os.path.exists)
_add("Glob", "glob", "match", lambda patterns: [
    path for pattern in (patterns if isinstance(patterns, list) else [patterns])
    for path in native.matching_files(pattern)])
_add("IsDirectory", "isdir", "find", os.path.isdir)
_add("ListDirectory", "listdir", "list", os.listdir)
_add("MakeDirs", "makedirs", "make", lambda path: os.makedirs(path, exist_ok=True))
_add("MkDir", "mkdir", "make", lambda path: None if os.path.isdir(path) else os.mkdir(path))
_add("Remove", "remove", "remove", os.remove)
_add("Rename", "rename", "rename", _unless_there(os.replace))
_add("Walk", "walk", "list", lambda top, in_order=True: os.walk(top, in_order))
