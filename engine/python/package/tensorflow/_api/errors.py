"""The errors of a run, and the built-in exceptions that stand for misuse of the API."""
import builtins
import contextlib
from typing import Any, Iterator

import _flowstep as native
from flowstep_host import sources
from tensorflow._api.exports import SYMBOLS, export

CODE_NAMES = ("OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS "
              "PERMISSION_DENIED RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED "
              "INTERNAL UNAVAILABLE DATA_LOSS UNAUTHENTICATED").split()


@export(". errors.")
class OpError(Exception):
    error_code = 2

    def __init__(self, node_def: Any, op: Any, message: str, error_code: Any = None) -> None:
        super().__init__(node_def, op, message)
        self.op = op
        self.message = message
        self.error_code = error_code or self.error_code

    @property
    def node_def(self) -> Any:
        return self.op.node_def if self.op else self.args[0]

    def __str__(self) -> str:
        file, line = native.line_of(self.op) if self.op else (0, 0)
        origin = f"\n  The op {self.op.name} was built at {sources.path_of(file)}:{line}." if line else ""
        return self.message + origin


BY_CODE: dict[int, Any] = {}
for _code, _name in enumerate(CODE_NAMES):
    SYMBOLS["errors." + _name] = _code
    if _code:
        BY_CODE[_code] = export("errors.")(type(
            _name.title().replace("_", "") + "Error", (OpError,),
            {"error_code": _code, "__module__": "tensorflow.python.framework.errors_impl"}))
CancelledError, UnknownError, InvalidArgumentError, NotFoundError, AlreadyExistsError, OutOfRangeError = (
    BY_CODE[code] for code in (1, 2, 3, 5, 6, 11))


def make(code: int, class_name: str, message: str, op: Any) -> Exception:
    return BY_CODE[code](None, op, message) if code in BY_CODE else getattr(builtins, class_name)(message)


def codes_of(classes: Any) -> list[int]:
    return [code for code, kind in BY_CODE.items() if issubclass(kind, tuple(classes))]


@contextlib.contextmanager
def from_os_errors(action: str, path: Any) -> Iterator[None]:
    """Turns an OSError into the OpError that TensorFlow's file functions raise."""
    try:
        yield
    except OSError as error:
        reason = error.errno or 0
    else:
        return
    native.fail_on_file(action, path, reason)
