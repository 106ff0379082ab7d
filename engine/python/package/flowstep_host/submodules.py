"""Importing TensorFlow imports these too, and programs use them without an import of their own."""
import importlib
import types
from typing import Any

BY_PACKAGE = {
    "PIL": "Image ImageEnhance ImageFilter ImageMode ImageStat",
    "concurrent": "futures",
    "distutils": "dir_util errors file_util log spawn util version",
    "email": "charset encoders errors header message parser utils",
    "http": "client",
    "importlib": "abc machinery resources util",
    "multiprocessing": "pool util",
    "scipy": "linalg ndimage sparse special",
    "unittest": "mock",
    "urllib": "error parse request response",
    "xml": "dom sax",
    "xml.dom": "minidom",
    "xml.sax": "saxutils",
}


def offer(package: types.ModuleType) -> None:
    """Each is imported only when it is used, which keeps the start quick."""
    find_other = vars(package).get("__getattr__")

    def find(name: str) -> Any:
        if name in BY_PACKAGE[package.__name__].split():
            return importlib.import_module(f"{package.__name__}.{name}")
        if find_other is not None:
            return find_other(name)
        raise AttributeError(f"module {package.__name__!r} has no attribute {name!r}")

    vars(package)["__getattr__"] = find
