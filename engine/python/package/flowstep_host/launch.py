"""One program from start to exit."""
import atexit
import builtins
import os
import sys
import types
from typing import Callable

import _flowstep as native
from flowstep_host import clocks, locks, processes, streams

UNREADABLE_INPUT = 2
INTERRUPTED = 130
SECONDS_AFTER_INTERRUPT = 2  # For threads that are not daemons to end by themselves.


def main(words: list[str], text_path: str, virtualenv: str, python: str, seed: int,
         child_code: str) -> native.ProgramEnded:
    # These come before any module that would take the real clocks and locks.
    processes.prepare_forks(seed)
    clocks.install()
    locks.install()
    streams.install()
    from flowstep_host import dialect, environment, pools, programs, signals, sources, threads, tracebacks
    threads.install()
    if native.has_window():  # Now, since the program may be stopped in the midst of an import.
        from flowstep_host import inspecting  # noqa: F401
    signals.install()
    os.register_at_fork(after_in_child=threads.adopt_main_thread)
    os.register_at_fork(after_in_child=pools.forget_all)

    try:
        program = programs.Script("<string>", child_code) if child_code else programs.load(words[0], text_path)
        if not child_code:
            sources.add(program.path, program.text)
        native.connect_sources(sources)
        if python:
            return _serve_own_python(python, program, words, seed)
        environment.prepare(program.path, virtualenv, seed)
    except programs.Unreadable as error:
        print(f"flowstep: {error}", file=sys.stderr)
        return native.ProgramEnded(exit_status=UNREADABLE_INPUT, error=native.UncaughtError(
            type="Cannot run the program", message=str(error), line=tracebacks.NO_LINE, finding=native.NO_ID))
    language = dialect.Dialect(program.verdict())
    language.install()
    sys.argv = words
    tracebacks.install()
    if native.is_directed():
        from flowstep_host import accesses
        accesses.install()
    if native.will_fork():
        from flowstep_host import forking
        forking.prepare(program)
    native.begin_program()

    ending = native.ProgramEnded(exit_status=0, error=None)
    names = vars(sys.modules["__main__"] if child_code else _main_module(program.path))
    _run_part(lambda: program.run(names, language), ending)
    _run_part(lambda: _await_threads(ending.exit_status == INTERRUPTED and ending.error is not None), ending)
    atexit._run_exitfuncs()
    if native.will_fork():
        forking.note_unseeded_draws()
    if ending.error is None:  # A traceback is no step of the program's.
        native.end_step()
    return ending


def _serve_own_python(python: str, program: object, words: list[str], seed: int) -> native.ProgramEnded:
    import site

    from flowstep_host import programs
    from flowstep_host.serving import process
    if not isinstance(program, programs.Script):
        raise programs.Unreadable("--python runs only .py files. Save the notebook as a script first.")
    interpreter = process.find_interpreter(python)
    site.main()
    native.begin_program()
    return process.run(interpreter, program, words, seed)


def _run_part(part: Callable[[], None], ending: native.ProgramEnded) -> None:
    from flowstep_host import tracebacks
    try:
        part()
    except SystemExit as request:
        ending.exit_status = _status_of(request)
    except BaseException as error:
        if not (isinstance(error, KeyboardInterrupt) and ending.exit_status == INTERRUPTED):
            sys.excepthook(type(error), error, error.__traceback__)
            ending.exit_status = INTERRUPTED if isinstance(error, KeyboardInterrupt) else 1
            ending.error = summary = tracebacks.summarize(error)
            tracebacks.let_debugger_look(error, summary)


def _await_threads(is_interrupted: bool) -> None:
    import signal
    import threading

    from flowstep_host import threads
    if not is_interrupted or all(thread.daemon for thread in threading.enumerate()[1:]):
        return threads.await_others()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    deadline = threading.Timer(SECONDS_AFTER_INTERRUPT, os.kill, (os.getpid(), signal.SIGINT))
    deadline.daemon = True
    deadline.start()
    threads.await_others()
    deadline.cancel()


def _main_module(path: str) -> types.ModuleType:
    module = sys.modules["__main__"]
    vars(module).update(__file__=os.path.abspath(path), __builtins__=builtins)
    return module


def _status_of(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) % 256
    print(request.code, file=sys.stderr)
    return 1
