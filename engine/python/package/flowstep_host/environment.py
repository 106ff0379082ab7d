"""What a program finds around it: import paths, seeds and the names that old programs expect."""
import glob
import importlib.machinery
import os
import random
import site
import sys
from typing import Any, Callable, Optional

from flowstep_host import passwords, pools, processes, submodules, threads
from flowstep_host.programs import Unreadable

PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__))
OUR_PYTHON = "python{}.{}".format(*sys.version_info)


def _pin_backend(matplotlib: Any) -> None:
    """A backend with windows of its own would block the program, or fail with no display."""
    matplotlib.use = lambda *backend, **options: None


# What is done to a module once it is imported.
ADAPTERS: dict[str, Callable[[Any], None]] = {
    "matplotlib": _pin_backend, "getpass": passwords.guard, "concurrent.futures": threads.order_futures,
    "multiprocessing.process": lambda module: processes.note_starts(module, pools.note_process),
    **dict.fromkeys(submodules.BY_PACKAGE, submodules.offer)}


def prepare(program: str, virtualenv: str, seed: int) -> None:
    sys.path.remove(PACKAGE_FOLDER)
    site.main()
    finder: Any = Finder(_add_virtualenv(virtualenv))
    sys.meta_path.insert(0, finder)
    ADAPTERS["multiprocessing.spawn"] = lambda module: processes.spawn_flowstep(module, virtualenv)
    if sys.version_info >= (3, 12):
        from flowstep_host import newer_python
        newer_python.install()
        ADAPTERS["unittest"] = newer_python.add_old_assertions
    for name in ADAPTERS.keys() & sys.modules.keys():
        ADAPTERS[name](sys.modules[name])
    os.environ["MPLBACKEND"] = "module://flowstep_host.figures"

    import numpy
    vars(numpy).update(float=float, int=int, bool=vars(numpy).get("bool", bool), object=object, str=str,
                       complex=complex, long=vars(numpy).get("long", int))
    if not numpy.__version__.startswith("1."):
        from flowstep_host import newer_numpy
        newer_numpy.install()
    numpy.random.seed(seed)
    random.seed(seed)
    sys.path.insert(0, os.path.dirname(program))


def _add_virtualenv(named: str) -> Optional[str]:
    """Gives its folder of packages if that belongs to another version of Python."""
    root = named or os.environ.get("VIRTUAL_ENV")
    folders = sorted(glob.glob(os.path.join(glob.escape(root), "lib/python*/site-packages"))) if root else []
    if not folders:
        if named:
            raise Unreadable(f"{named} is no virtualenv: it has no lib/python*/site-packages.")
        return None
    ours = [folder for folder in folders if f"/{OUR_PYTHON}/" in folder]
    before = list(sys.path)
    site.addsitedir((ours or folders)[0])
    if not ours:
        return folders[0]  # It stays last, so that packages which fit our Python win.
    first_site = next(at for at, folder in enumerate(sys.path) if folder.endswith("-packages"))
    sys.path[:] = before[:first_site] + sys.path[len(before):] + before[first_site:]
    return None


class Finder:
    """Comes before all other finders, so that our `tensorflow` shadows any other."""

    def __init__(self, foreign_packages: Optional[str]) -> None:
        self._foreign_packages = foreign_packages

    def find_spec(self, name: str, path: Any = None, _target: Any = None) -> Any:
        find = importlib.machinery.PathFinder.find_spec
        if name == "tensorflow":
            return find(name, [PACKAGE_FOLDER])
        if name in ADAPTERS and (spec := find(name, path)) and spec.loader:
            _adapt_after_loading(spec.loader, ADAPTERS[name])
            return spec
        if self._foreign_packages and name not in sys.builtin_module_names and not find(name, path):
            _refuse_if_compiled(name, path or [self._foreign_packages])
        return None


def _refuse_if_compiled(name: str, folders: list[str]) -> None:
    for folder in folders:
        if glob.glob(os.path.join(glob.escape(folder), name.rpartition(".")[2] + ".cpython-*.so")):
            raise ImportError(
                f"The package {name.partition('.')[0]} in {folder} was built for another Python, and "
                f"Flowstep runs {OUR_PYTHON}. Make a virtualenv with '{sys.executable} -m venv DIR', "
                "install the package there, and pass --venv DIR.", name=name)


def _adapt_after_loading(loader: Any, adapt: Callable[[Any], None]) -> None:
    execute = loader.exec_module

    def exec_module(module: Any) -> None:
        execute(module)
        adapt(module)

    loader.exec_module = exec_module
