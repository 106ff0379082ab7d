"""`tf.gfile`: local files, with TensorFlow's errors."""
import contextlib
import os
import shutil
from typing import Any, Iterator, Optional

import _flowstep as native
from tensorflow._api import errors
from tensorflow._api.exports import SYMBOLS, export
from tensorflow._api.strings import as_bytes

PermissionDeniedError = SYMBOLS["errors.PermissionDeniedError"]


@export("gfile. gfile.FastGFile gfile.Open io.gfile.")
class GFile:
    """Reading and writing each open the file on first use, and have a position of their own. Text is UTF-8."""

    def __init__(self, name: Any, mode: str = "r") -> None:
        self.name, self.mode = name, mode
        self._access = mode.replace("b", "")
        if self._access not in ("r", "w", "a", "r+", "w+", "a+"):
            raise errors.InvalidArgumentError(None, None, f"The mode {mode!r} is none of r, w and a, with + or b.")
        self._files: dict[str, Any] = {}

    @contextlib.contextmanager
    def _opened(self, action: str) -> Iterator[Any]:
        if "+" not in self._access and (action == "read") != (self._access == "r"):
            raise PermissionDeniedError(None, None, f"Cannot {action} {self.name} in the mode {self.mode!r}.")
        with errors.from_os_errors(action, self.name):
            if action not in self._files:
                self._files[action] = open(os.fspath(self.name),
                                           "rb" if action == "read" else "ab" if "a" in self._access else "wb")
            yield self._files[action]

    def _given(self, data: bytes) -> Any:
        return data if "b" in self.mode else data.decode()

    def read(self, n: int = -1) -> Any:
        if n < -1:
            raise OverflowError(f"Cannot read {n} bytes.")
        with self._opened("read") as file:
            return self._given(file.read(n))

    def readline(self) -> Any:
        with self._opened("read") as file:
            return self._given(file.readline().replace(b"\r", b""))

    def readlines(self) -> list[Any]:
        return list(self)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        if line := self.readline():
            return line
        raise StopIteration

    next = __next__

    def write(self, file_content: Any) -> None:
        with self._opened("write") as file:
            file.write(as_bytes(file_content))

    def size(self) -> int:
        with errors.from_os_errors("find", self.name):
            return os.path.getsize(self.name)

    def seekable(self) -> bool:
        return True

    def seek(self, offset: Optional[int] = None, whence: int = 0, position: Optional[int] = None) -> None:
        with self._opened("read") as file:
            if (offset is None) == (position is None):
                raise TypeError("seek takes either offset or position, its older name.")
            if whence not in (0, 1, 2):
                raise errors.InvalidArgumentError(None, None, f"whence must be 0, 1 or 2, not {whence}.")
            place = (offset or position or 0) + (0, file.tell(), self.size())[whence]
            if place < 0:
                raise errors.InvalidArgumentError(None, None, f"Cannot seek before the start of {self.name}.")
            if file.seek(min(place, self.size())) < place:
                raise errors.OutOfRangeError(None, None, f"Cannot seek past the end of {self.name}.")

    def tell(self) -> int:
        with self._opened("write" if self._access in ("w", "a") else "read") as file:
            return file.tell()

    def flush(self) -> None:
        with errors.from_os_errors("write", self.name):
            for file in self._files.values():
                file.flush()

    def close(self) -> None:
        with errors.from_os_errors("write", self.name):
            while self._files:
                self._files.popitem()[1].close()

    def __enter__(self) -> "GFile":
        return self

    def __exit__(self, *_error: Any) -> None:
        self.close()


@export("io.gfile.")
def exists(path: Any) -> bool:
    return os.path.exists(os.fspath(path))


@export("io.gfile.")
def isdir(path: Any) -> bool:
    return os.path.isdir(os.fspath(path))


@export("io.gfile.")
def glob(pattern: Any) -> list[str]:
    patterns = [pattern] if isinstance(pattern, (str, os.PathLike)) else pattern
    return [path for each in patterns for path in native.matching_files(os.fspath(each))]


@export("io.gfile.")
def listdir(path: Any) -> list[str]:
    if not isdir(path):
        raise errors.NotFoundError(None, None, f"There is no folder {os.fsdecode(path)}.")
    with errors.from_os_errors("list", path):
        return os.listdir(os.fsdecode(path))


@export("io.gfile.")
def walk(top: Any, topdown: bool = True, onerror: Any = None) -> Iterator[tuple[str, list[str], list[str]]]:
    def report(error: OSError) -> None:
        try:
            listdir(error.filename)
        except errors.NotFoundError as missing:
            if onerror:
                onerror(missing)

    return os.walk(top.decode() if isinstance(top, bytes) else str(top), topdown, report, followlinks=True)


@export("io.gfile.")
def mkdir(path: Any) -> None:
    with errors.from_os_errors("make", path), contextlib.suppress(FileExistsError):
        os.mkdir(os.fspath(path) or ".")


@export("io.gfile.")
def makedirs(path: Any) -> None:
    with errors.from_os_errors("make", path), contextlib.suppress(FileExistsError):
        os.makedirs(os.fspath(path) or ".")


@export("io.gfile.")
def remove(path: Any) -> None:
    with errors.from_os_errors("remove", path):
        os.remove(path)


@export("io.gfile.")
def rmtree(path: Any) -> None:
    with errors.from_os_errors("remove", path):
        shutil.rmtree(path)


def _require_free(target: Any, overwrite: bool) -> None:
    if not overwrite and exists(target):
        raise errors.AlreadyExistsError(None, None, f"{target} already exists.")


@export("io.gfile.")
def copy(src: Any, dst: Any, overwrite: bool = False) -> None:
    _require_free(dst, overwrite)
    with errors.from_os_errors("copy", src), contextlib.suppress(shutil.SameFileError):
        shutil.copyfile(src, dst)


@export("io.gfile.")
def rename(src: Any, dst: Any, overwrite: bool = False) -> None:
    _require_free(dst, overwrite)
    with errors.from_os_errors("rename", src):
        os.replace(src, dst)


# The older names also have other keywords.
export("gfile.Copy")(lambda oldpath, newpath, overwrite=False: copy(oldpath, newpath, overwrite))
export("gfile.DeleteRecursively")(lambda dirname: rmtree(dirname))
export("gfile.Exists")(lambda filename: exists(filename))
export("gfile.Glob")(lambda filename: glob(filename))
export("gfile.IsDirectory")(lambda dirname: isdir(dirname))
export("gfile.ListDirectory")(lambda dirname: listdir(dirname))
export("gfile.MakeDirs")(lambda dirname: makedirs(dirname))
export("gfile.MkDir")(lambda dirname: mkdir(dirname))
export("gfile.Remove")(lambda filename: remove(filename))
export("gfile.Rename")(lambda oldname, newname, overwrite=False: rename(oldname, newname, overwrite))
export("gfile.Walk")(lambda top, in_order=True: walk(top, in_order))


FILE_IO = "python.lib.io.file_io."
for _name, _same in dict(file_exists="Exists", is_directory="IsDirectory", create_dir="MkDir",
                         recursive_create_dir="MakeDirs", delete_file="Remove", delete_recursively="DeleteRecursively",
                         get_matching_files="Glob", list_directory="ListDirectory", copy="Copy", rename="Rename",
                         walk="Walk").items():
    SYMBOLS[FILE_IO + _name] = SYMBOLS["gfile." + _same]


@export(FILE_IO)
class FileIO(GFile):
    def __init__(self, name: Any, mode: str) -> None:
        super().__init__(name, mode)


@export(FILE_IO)
def read_file_to_string(filename: Any, binary_mode: bool = False) -> Any:
    with GFile(filename, "rb" if binary_mode else "r") as file:
        return file.read()


@export(FILE_IO)
def write_string_to_file(filename: Any, file_content: Any) -> None:
    with GFile(filename, "w") as file:
        file.write(file_content)
