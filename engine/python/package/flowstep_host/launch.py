"""One program from start to exit."""
import atexit
import builtins
import os
import sys
import types

import _flowstep as native
from flowstep_host import clocks, streams, threads

UNREADABLE_INPUT = 2


def main(words: list[str], text_path: str, virtualenv: str, seed: int) -> native.ProgramEnded:
    # These come before any module that would take the real clocks and locks.
    clocks.install()
    threads.install()
    streams.install()
    from flowstep_host import dialect, environment, programs, sources, tracebacks

    try:
        program = programs.load(words[0], text_path)
        sources.add(program.path, program.text)
        native.connect_sources(sources)
        environment.prepare(program.path, virtualenv, seed)
    except programs.Unreadable as error:
        print(f"flowstep: {error}", file=sys.stderr)
        return native.ProgramEnded(exit_status=UNREADABLE_INPUT, error=native.UncaughtError(
            type="Cannot run the program", message=str(error), line=tracebacks.NO_LINE))
    language = dialect.Dialect(program.verdict())
    language.install()
    sys.argv = words
    tracebacks.install()
    if native.will_fork():
        from flowstep_host import forking
        forking.prepare(program)
    native.begin_program()

    ending = native.ProgramEnded(exit_status=0, error=None)
    try:
        program.run(vars(_main_module(program.path)), language)
    except SystemExit as request:
        ending.exit_status = _status_of(request)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        ending.exit_status = 130 if isinstance(error, KeyboardInterrupt) else 1
        ending.error = tracebacks.summarize(error)
    threads.await_others()
    atexit._run_exitfuncs()
    if ending.error is None:  # A traceback is no step of the program's.
        native.end_step()
    return ending


def _main_module(path: str) -> types.ModuleType:
    module = sys.modules["__main__"]
    vars(module).update(__file__=os.path.abspath(path), __builtins__=builtins)
    return module


def _status_of(request: SystemExit) -> int:
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) % 256
    print(request.code, file=sys.stderr)
    return 1
