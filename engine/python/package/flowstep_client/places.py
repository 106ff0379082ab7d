"""Tells the user's own lines from those of libraries."""
import os
import re
import sys
from typing import Any, Dict, Iterable, Optional, Tuple

Place = Optional[Tuple[str, int]]

CLIENT_FOLDER = os.path.dirname(__file__) + os.sep
_LIBRARY_FOLDERS = CLIENT_FOLDER, os.path.dirname(os.__file__) + os.sep
_AUTOGRAPHS = re.compile(r"(tmp|__autograph_generated_file)[a-z0-9_]{8}\.py")  # Functions that it has rewritten.
_users_paths: Dict[str, str] = {}


def note_program(path: str) -> None:
    _users_paths[path] = path


def users_path(path: str) -> str:
    """The absolute path of a file of the user's, and else nothing."""
    if path not in _users_paths:
        is_users = not path.startswith(_LIBRARY_FOLDERS) and "-packages/" not in path and os.path.isfile(path) \
            and not _AUTOGRAPHS.fullmatch(os.path.basename(path))
        _users_paths[path] = os.path.abspath(path) if is_users else ""
    return _users_paths[path]


def innermost(frames: Iterable[Any]) -> Place:
    """Each frame begins with its file and its line, and the outermost is the first."""
    for frame in reversed(list(frames)):
        if users_path(frame[0]):
            return users_path(frame[0]), frame[1]
    return None


def users_frame() -> Any:
    frame: Any = sys._getframe(1)
    while frame is not None and not users_path(frame.f_code.co_filename):
        frame = frame.f_back
    return frame


def here() -> Place:
    frame = users_frame()
    return frame and (users_path(frame.f_code.co_filename), frame.f_lineno)
