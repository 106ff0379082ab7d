"""What an import gives to Python 2 code: modules by their old names, and with their old functions."""
import builtins
import functools
import importlib
import importlib.machinery
import itertools
import math
import operator
import pickle
import random
import string
import sys
import types
from typing import Any, Callable, Optional

from flowstep_host.python2 import arithmetic

RENAMED = {"ConfigParser": "configparser", "HTMLParser": "html.parser", "Queue": "queue", "StringIO": "io",
           "SocketServer": "socketserver", "__builtin__": "builtins", "cPickle": "pickle", "cStringIO": "io",
           "commands": "subprocess", "copy_reg": "copyreg", "httplib": "http.client", "thread": "_thread",
           "urllib2": "urllib", "urlparse": "urllib.parse"}
# Where the names that a module has lost are now.
MOVED = {"urllib": ["urllib.request", "urllib.parse", "urllib.error"], "collections": ["collections.abc"]}


class _OldRandom(random.Random):
    """Draws from the module's generator as Python 2 did, so that a seed gives the same numbers."""

    def random(self) -> float:
        return random.random()

    def _randbelow(self, count: int) -> int:
        return int(random.random() * count) if count < 2 ** 53 else random.randrange(count)


def _to_float(function: Callable) -> Callable:
    return lambda x: math.copysign(function(float(x)), x) if math.isfinite(x) else float(x)


def _binary(file: Any) -> Any:
    """A pickle was often opened as text."""
    return getattr(file, "buffer", file)


_random: Any = _OldRandom(0)
CHANGED: dict[str, dict[str, Any]] = {
    "collections": {},
    "itertools": {"izip": zip, "imap": map, "ifilter": filter, "ifilterfalse": itertools.filterfalse,
                  "izip_longest": itertools.zip_longest},
    "math": {"floor": _to_float(math.floor), "ceil": _to_float(math.ceil)},
    "numpy": {"divide": arithmetic.divide_arrays},
    "operator": {"div": arithmetic.divide, "idiv": arithmetic.divide_in_place, "__div__": arithmetic.divide},
    "pickle": {"load": lambda file: pickle.load(_binary(file), encoding="latin1"),
               "loads": functools.partial(pickle.loads, encoding="latin1"),
               "dump": lambda obj, file, protocol=2: pickle.dump(obj, _binary(file), protocol)},
    "random": {name: getattr(_random, name) for name in ("choice", "randint", "randrange", "sample", "shuffle")},
    "string": {"letters": string.ascii_letters, "lowercase": string.ascii_lowercase,
               "uppercase": string.ascii_uppercase},
    "sys": {"maxint": sys.maxsize, "setdefaultencoding": operator.truth},
    "urllib": {},
}


class OldModule(types.ModuleType):
    """Differs from the module only in what has changed. Libraries go on using the module itself."""

    def __getattr__(self, name: str) -> Any:
        module = sys.modules[self.__name__]
        if name == "__all__":
            return [*getattr(module, name, (key for key in vars(module) if not key.startswith("_"))),
                    *CHANGED[self.__name__]]
        for other in map(importlib.import_module, () if hasattr(module, name) else MOVED.get(self.__name__, ())):
            if hasattr(other, name):
                return getattr(other, name)
        return getattr(module, name)

    def __setattr__(self, name: str, value: Any) -> None:
        vars(self).pop(name, None)
        setattr(sys.modules[self.__name__], name, value)


@functools.cache
def _old_module(name: str) -> OldModule:
    module = OldModule(name)
    vars(module).update(CHANGED[name])
    return module


def _is_sibling(name: str, importer: dict) -> bool:
    """Within a package, a plain import looks beside the importing module first."""
    package = sys.modules.get(importer.get("__package__") or "")
    if package is None or "absolute_import" in importer:
        return False
    spec = importlib.machinery.PathFinder.find_spec(name.partition(".")[0], list(package.__path__))
    return spec is not None and spec.origin is not None


def import_module(name: str, globals: Optional[dict] = None, locals: Optional[dict] = None, fromlist: Any = (),
                  level: int = 0) -> Any:
    """`__import__`."""
    if level <= 0:
        level = int(_is_sibling(name, globals or {}))
    try:
        module = builtins.__import__(name, globals, locals, fromlist, level)
    except ModuleNotFoundError as error:
        if error.name != name or name not in RENAMED:
            raise
        module = importlib.import_module(RENAMED[name])
    found = getattr(module, "__name__", None)
    return _old_module(found) if found in CHANGED else module


def reload(module: types.ModuleType) -> types.ModuleType:
    return module if isinstance(module, OldModule) else importlib.reload(module)
