"""One program from start to exit, and the thread that takes Flowstep's own requests."""
import _thread
import builtins
import importlib.machinery
import importlib.util
import linecache
import os
import random
import sys
import traceback
import types
from typing import Any, Callable, Dict

from flowstep_client import kernels, link, places, runners, sessions, streams, threads
from flowstep_client.channel import Channel

UNUSABLE = 2
INTERRUPTED = 130


class _Adapter:
    """Changes some modules as soon as they are imported."""

    def __init__(self, changes: Dict[str, Callable[[Any], None]]) -> None:
        self._changes = changes

    def find_spec(self, name: str, path: Any = None, _target: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name, path) if name in self._changes else None
        if spec is not None:
            execute, change = spec.loader.exec_module, self._changes[name]

            def execute_and_change(module: Any) -> None:
                execute(module)
                change(module)

            spec.loader.exec_module = execute_and_change
        return spec


def _serve_control(control: Channel) -> None:
    try:
        while True:
            if control.receive() == "survey":
                control.send(threads.idle_threads())
            else:
                _thread.start_new_thread(kernels.serve, (control.take_attached(),))
    except (EOFError, ConnectionError):
        link.end_without_flowstep()


def _report(error: BaseException) -> None:
    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_code.co_filename.startswith(places.CLIENT_FOLDER):
        frames = frames.tb_next
    sys.excepthook(type(error), error.with_traceback(frames), frames)
    stack: Any = traceback.extract_tb(frames)
    if isinstance(error, SyntaxError) and error.filename:
        stack.append((error.filename, error.lineno))
    if link.is_usable():
        link.ask("fail", type(error).__name__, str(getattr(error, "message", error)), places.innermost(stack),
                 *sessions.failed_op_of(error))


def _run(path: str, text: str) -> int:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    linecache.cache[path] = len(text), None, [line + "\n" for line in text.split("\n")], path
    try:
        exec(compile(text, path, "exec", dont_inherit=True), vars(module))
    except SystemExit:
        raise
    except BaseException as error:
        _report(error)
        return INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
    finally:
        if link.is_usable():
            sessions.send_last_graph()
            link.ask("await_threads")
    return 0


def main(main_socket: int, control_socket: int) -> None:
    channel = Channel(main_socket)
    path, text, sys.argv, seed = channel.receive()
    sys.path.insert(0, os.path.dirname(path))
    if importlib.util.find_spec("tensorflow") is None:
        print(f"flowstep: {sys.executable} has no TensorFlow. Give --python an interpreter that runs the program, "
              "or leave it out.", file=sys.stderr)
        sys.exit(UNUSABLE)
    _thread.start_new_thread(_serve_control, (Channel(control_socket),))
    random.seed(seed)
    adapter: Any = _Adapter({"numpy.random": lambda module: module.seed(seed),
                             "tensorflow.python.client.session": sessions.install,
                             "tensorflow.python.training.coordinator": runners.install_coordinators,
                             "tensorflow.python.training.queue_runner_impl": runners.install_runners})
    sys.meta_path.insert(0, adapter)
    places.note_program(path)
    link.connect(channel)
    threads.install()
    streams.install()
    sys.exit(_run(path, text))
