"""A thread's calls, and the locals of one as text, found without running any of the program's code."""
import itertools
import reprlib
import types
from typing import Any, Iterator, Optional

import _flowstep as native

MOST_LOCALS = 60
PLAIN = (bool, int, float, complex, str, bytes, range, type(None))
CONTAINERS = (list, tuple, dict)
DEFINITIONS = (types.ModuleType, types.FunctionType, types.BuiltinFunctionType, type)


def _large_array(array: Any, has_room: bool) -> str:
    first = array.flat[:3].tolist() if has_room and array.dtype.kind in "biuf" else []
    start = "".join(f"{item:.4g}, " if type(item) is float else f"{item}, " for item in first)
    return f"<{array.dtype} {array.shape}: {start}…>" if first else f"<{array.dtype} array {array.shape}>"


class _Brief(reprlib.Repr):
    hides_texts = False

    def repr1(self, value: Any, level: int) -> str:
        kind = type(value)
        if kind is int and value.bit_length() > 1000:
            return f"<int of {value.bit_length()} bits>"
        if self.hides_texts and kind in (str, bytes):
            return f"<{kind.__name__}>"
        if kind is bytes:
            return repr(value[:self.maxstring])
        if kind in PLAIN or kind in CONTAINERS:
            return super().repr1(value, level)
        if kind.__module__ == "numpy" and hasattr(kind, "tolist"):
            return self.repr1(value.tolist(), level) if value.size <= 8 else _large_array(value, level == self.maxlevel)
        if kind.__module__.startswith("numpy") and hasattr(kind, "itemsize") or \
                kind.__module__ in ("tensorflow._api.shapes", "tensorflow._api.dtypes"):
            return repr(value)
        return f"<{kind.__name__}>"

    def repr_dict(self, value: dict, level: int) -> str:
        # The base class sorts the keys, which may call the program's comparisons.
        items = [f"{self.repr1(key, level - 1)}: {self.repr1(item, level - 1)}"
                 for key, item in itertools.islice(value.items(), self.maxdict if level > 0 else 0)]
        return "{" + ", ".join(items + ["..."] * (len(value) > len(items))) + "}"


_brief = _Brief()
_brief.maxlevel, _brief.maxstring = 2, 60


def brief(value: Any) -> str:
    return _brief.repr(value)


def outwards_from(frame: Optional[types.FrameType]) -> Iterator[types.FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def hide_texts() -> None:
    """Once a program has a password, any string may have been made from it."""
    _brief.hides_texts = True


def locals_of(frame: types.FrameType) -> list[tuple[str, Any]]:
    return [(name, value) for name, value in list(frame.f_locals.items())
            if type(name) is str and not name.startswith(("__", ".")) and not issubclass(type(value), DEFINITIONS)]


def hides_texts() -> bool:
    return _brief.hides_texts


def describe(frame: types.FrameType) -> native.FrameDescription:
    texts = [text for name, value in locals_of(frame)[-MOST_LOCALS:] for text in (name, brief(value))]
    shown = [text.encode(errors="replace").decode() for text in texts]
    return native.FrameDescription(function=frame.f_code.co_name, locals=shown)
