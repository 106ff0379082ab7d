"""Tracebacks that end at the user's line, as Flowstep's own frames would only hide it."""
import contextlib
import sys
import threading
import traceback
from typing import Any, Optional

import _flowstep as native
from flowstep_host import sources

NO_LINE = native.SourceLine(file=0, line=0)


def print_error(kind: Any, error: BaseException, frames: Any) -> None:
    report = traceback.TracebackException(kind, error, frames)
    pending: list[Optional[traceback.TracebackException]] = [report]
    while pending:
        if link := pending.pop():
            link.stack[:] = [frame for frame in link.stack
                             if not frame.filename.startswith((sources.LIBRARY_FOLDERS[0], "<frozen "))]
            for frame in link.stack:
                if frame.filename in sources.translated:
                    frame.colno = None
            pending += link.__cause__, link.__context__
    with contextlib.suppress(OSError):  # The exit status still tells of the error.
        sys.stderr.write("".join(report.format()))


def explain(error: BaseException) -> int:
    """Prints the cause below the traceback. Gives the place of its finding, or NO_ID."""
    if not (isinstance(error, Exception) and native.can_explain() and "tensorflow._api.bridge" in sys.modules):
        return native.NO_ID
    from flowstep_host import explaining
    finding = native.NO_ID
    # The frames may hold anything, and an explanation must not change how the program ends.
    with contextlib.suppress(Exception):
        finding = explaining.explain(error)
        if finding != native.NO_ID and (text := native.explanation_text(finding)):
            sys.stderr.write(f"\n{text}")
    return finding


def summarize(error: BaseException) -> native.UncaughtError:
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return native.UncaughtError(type=type(error).__name__, message=message.encode(errors="backslashreplace"),
                                line=_innermost_users_line(error), finding=explain(error))


def let_debugger_look(error: BaseException, summary: native.UncaughtError) -> None:
    """The window may stop here, while the calls of the traceback still have their locals."""
    if not (isinstance(error, Exception) and native.has_window()):
        return
    frames: list[object] = []
    lines = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        if source := sources.source_of(frame.f_code.co_filename):
            frames.append(frame)
            lines.append(native.SourceLine(file=source.number, line=source.first_line_of(line or 0)))
    native.reach_error(summary, frames, lines)


def _innermost_users_line(error: BaseException) -> native.SourceLine:
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    for path, line in reversed(places):
        file = sources.describe(path).number
        if file != sources.NOT_THE_USERS:
            return native.SourceLine(file=file, line=line or 0)
    return NO_LINE


def _print_thread_error(failure: Any) -> None:
    if failure.exc_type is not SystemExit:
        sys.stderr.write(f"Exception in thread {failure.thread.name}:\n")
        print_error(failure.exc_type, failure.exc_value, failure.exc_traceback)
        let_debugger_look(failure.exc_value, summarize(failure.exc_value))
        native.report_thread_error(failure.exc_type.__name__)


def install() -> None:
    sys.excepthook = print_error
    threading.excepthook = _print_thread_error
