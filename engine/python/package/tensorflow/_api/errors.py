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
    def __init__(self, node_def: Any, op: Any, message: str, error_code: int) -> None:
        super().__init__(node_def, op, message)
        self.op = op
        self.message = message
        self.error_code = error_code

    def __reduce__(self) -> tuple:
        return type(self), (None, None, self.message, *([self.error_code] if type(self) is OpError else []))

    @property
    def node_def(self) -> Any:
        return self.op.node_def if self.op else self.args[0]

    def __str__(self) -> str:
        file, line = native.line_of(self.op) if self.op else (0, 0)
        origin = f"\n  The op {self.op.name} was built at {sources.path_of(file)}:{line}." if line else ""
        return self.message + origin


def _error_class(name: str, code: int) -> type:
    def start(self: OpError, node_def: Any, op: Any, message: str) -> None:
        OpError.__init__(self, node_def, op, message, code)

    def start_with_code(self: OpError, node_def: Any, op: Any, message: str, error_code: int = code) -> None:
        OpError.__init__(self, node_def, op, message, error_code)

    return type(name.title().replace("_", "") + "Error", (OpError,),
                {"__init__": start_with_code if name == "UNKNOWN" else start,
                 "__module__": "tensorflow.python.framework.errors_impl"})


BY_CODE: dict[int, Any] = {}
for _code, _name in enumerate(CODE_NAMES):
    SYMBOLS["errors." + _name] = _code
    if _code:
        BY_CODE[_code] = export("errors.")(_error_class(_name, _code))
CancelledError, UnknownError, InvalidArgumentError, NotFoundError, AlreadyExistsError, OutOfRangeError = (
    BY_CODE[code] for code in (1, 2, 3, 5, 6, 11))
InternalError = BY_CODE[13]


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
