"""Builds `tensorflow` and the modules below it from the table of public names."""
import importlib
import importlib.machinery
import os
import pkgutil
import sys
import types
from typing import Any

from tensorflow._api import left_out, old_paths
from tensorflow._api.exports import SYMBOLS, Lazy, advice


class Namespace(types.ModuleType):
    _lazy: dict[str, Lazy]
    _rest: Any = None  # Another namespace, whose names this one has besides its own.

    def __getattr__(self, name: str) -> Any:
        if name in self._lazy:
            setattr(self, name, self._lazy[name].make())
            return vars(self)[name]
        if self._rest is not None and hasattr(self._rest, name):
            return getattr(self._rest, name)
        path = f"{self.__name__}.{name}".removeprefix("tensorflow.")
        raise AttributeError(left_out.explain(path) or f"Flowstep does not provide tf.{path}. {advice()}")


class Importer:
    """Lets `import` reach every namespace, by whatever path."""

    def find_spec(self, name: str, _path: Any = None, _target: Any = None) -> Any:
        if not name.startswith("tensorflow.") or name.startswith("tensorflow._api"):
            return None
        parent, _, last = name.rpartition(".")
        if reason := left_out.explain(f"{sys.modules[parent].__name__}.{last}".removeprefix("tensorflow.")):
            raise ImportError(reason)
        if not isinstance(getattr(sys.modules[parent], last, None), types.ModuleType):
            raise ImportError(f"Flowstep does not provide {name}. {advice()}", name=name)
        loader: Any = self
        return importlib.machinery.ModuleSpec(name, loader, is_package=True)

    def create_module(self, _spec: Any) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        parent, _, last = module.__name__.rpartition(".")
        sys.modules[module.__name__] = getattr(sys.modules[parent], last)


def populate(root: Any) -> None:
    for module in pkgutil.walk_packages([os.path.dirname(__file__)], f"{__package__}."):
        importlib.import_module(module.name)
    del root.sys, root.namespaces
    root.__class__ = Namespace
    root._lazy = {}
    for path, symbol in SYMBOLS.items():
        _place(root, path, symbol)
    for path, target in old_paths.ALIASES.items():
        folder, _, name = path.rpartition(".")
        own = vars(_namespace_at(root, folder)).setdefault(name, rest := _namespace_at(root, target))
        if own is not rest:
            own._rest = rest
    importer: Any = Importer()
    sys.meta_path.insert(0, importer)


def _place(root: Namespace, path: str, symbol: Any) -> None:
    folder, _, name = path.rpartition(".")
    namespace = _namespace_at(root, folder)
    (namespace._lazy if isinstance(symbol, Lazy) else vars(namespace))[name] = symbol


def _namespace_at(root: Namespace, path: str) -> Namespace:
    namespace = root
    for part in filter(None, path.split(".")):
        if part not in vars(namespace):
            inner = vars(namespace)[part] = Namespace(f"{namespace.__name__}.{part}")
            vars(inner).update(_lazy={}, __path__=[])
        namespace = vars(namespace)[part]
    return namespace
