"""Reads the requests of the client's threads, and has the client compute what Flowstep cannot."""
import contextlib
import sys
import threading
import time
from typing import Any, Callable, Optional

import _flowstep as native
import tensorflow  # noqa: F401
from flowstep_client.channel import Channel, pack, unpack
from flowstep_host import sources, threads, tracebacks
from flowstep_host.explaining import ABOUT_NUMBERS
from flowstep_host.serving.twins import Twins, describe_error
from tensorflow._api import callbacks, errors

Place = Optional[tuple[str, int]]


def _line_at(place: Place) -> native.SourceLine:
    if place is None or not sources.is_users_file(place[0]):
        return tracebacks.NO_LINE
    source = sources.source_of(place[0])
    assert source is not None
    return native.SourceLine(file=source.number, line=source.first_line_of(place[1]))


class Server:
    """A request is the name of a method of this class or of `Twins`, with its arguments."""

    def __init__(self, control: Channel) -> None:
        self.error: Optional[native.UncaughtError] = None
        self.has_heard_from_program = False
        self._control = control
        self._twins = Twins()
        self._spare_callers: list[Channel] = []
        self._current = threading.local()
        callbacks.call_elsewhere = self._call

    def serve(self, channel: Channel, on_interrupt: Callable[[], None] = lambda: None) -> Any:
        """Until the thread ends, or a function that Flowstep has called returns. Gives what that has given."""
        while True:
            try:
                channel.await_message()
                request, arguments, place, earlier = channel.receive()
            except KeyboardInterrupt:
                on_interrupt()
                continue
            except (EOFError, ConnectionError):
                return None
            if request == "return":
                return arguments
            self.has_heard_from_program = True
            self._current.channel = channel
            with contextlib.suppress(ConnectionError):
                channel.send(self._reply_to([*earlier, (request, arguments)], place, on_interrupt))

    def _reply_to(self, requests: list[tuple[str, Any]], place: Place, on_interrupt: Callable[[], None]) -> Any:
        try:
            # What a library asks for on the way is no line that a user would stop at.
            if place is not None and requests[-1][0] not in ("describe_file", "extend_graph"):
                native.reach_line(_line_at(place))
            results = [getattr(self if hasattr(self, name) else self._twins, name)(*given) for name, given in requests]
            native.end_step()
            return True, results[-1]
        except KeyboardInterrupt:
            on_interrupt()
            return False, (errors.CancelledError(None, None, "").error_code, "The run was interrupted.", None)
        except Exception as error:
            return False, describe_error(error)

    def _call(self, token: str, inputs: list[Any]) -> native.PyFuncOutcome:
        with contextlib.suppress(ConnectionError):
            if self._spare_callers:
                channel = self._spare_callers.pop()
            else:
                channel, far = Channel.pair()
                self._control.send("serve", far)
            channel.send((token, pack(inputs), ~native.current_thread()))
            if outcome := self.serve(channel):
                self._spare_callers.append(channel)
                code, message, results = outcome
                return native.PyFuncOutcome(error=code and native.ErrorCode(code), message=message,
                                            results=unpack(results), is_interrupt=False)
        return native.PyFuncOutcome(error=native.ErrorCode.ABORTED, message="The program's Python has ended.",
                                    results=[], is_interrupt=False)

    def idle_threads(self) -> list[int]:
        try:
            self._control.send("survey")
            return [self._twins.logical_of(number) for number in self._control.receive()]
        except (EOFError, ConnectionError):
            return []

    def describe_file(self, path: str) -> tuple[int, list[int]]:
        file = sources.describe(path)
        return file.number, list(file.statement_of_line) or [0]

    def write(self, descriptor: int, text: bytes) -> int:
        try:
            (sys.stdout if descriptor == 1 else sys.stderr).buffer.write(text)
            return 0
        except OSError as error:
            return error.errno or 0

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def start_thread(self, number: int, name: str, is_daemon: bool, is_housekeeping: bool) -> None:
        thread = threading.Thread(target=self._serve_thread, args=[self._current.channel.take_attached()], name=name,
                                  daemon=is_daemon)
        vars(thread)["_is_housekeeping"] = is_housekeeping
        self._twins.threads[number] = thread
        thread.start()

    def _serve_thread(self, channel: Channel) -> None:
        self.serve(channel)
        channel.close()

    def await_threads(self) -> None:
        threads.await_others()

    def fail(self, kind: str, message: str, place: Place, graph: Optional[int], op_name: Optional[str]) -> None:
        finding = native.NO_ID
        if native.can_explain():
            op = self._twins.graphs[graph].get_operation_by_name(op_name) if graph is not None and op_name else None
            finding = native.explain_failure(native.UncaughtFailure(
                op=op, message=message.encode(errors="backslashreplace"),
                is_about_numbers=ABOUT_NUMBERS.search(message) is not None))
            if finding != native.NO_ID and (text := native.explanation_text(finding)):
                sys.stderr.write(f"\n{text}")
        self.error = native.UncaughtError(type=kind, message=message.encode(errors="backslashreplace"),
                                          line=_line_at(place), finding=finding)
