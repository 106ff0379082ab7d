"""The errors of a run, and the built-in exceptions that stand for misuse of the API."""
import builtins
import contextlib
from typing import Any, Iterator

import _flowstep as native
from _flowstep import ErrorCode
from flowstep_host import sources
from tensorflow._api.exports import SYMBOLS, export

# The engine's other codes stand for Python's built-in exceptions.
STATUS_CODES = [code for code in ErrorCode if code.value <= ErrorCode.UNAUTHENTICATED.value]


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
        built = native.line_of(self.op) if self.op else None
        if built is None or not built.line:
            return self.message
        return f"{self.message}\n  The op {self.op.name} was built at {sources.path_of(built.file)}:{built.line}."


def _error_class(name: str, code: int) -> type:
    def start(self: OpError, node_def: Any, op: Any, message: str) -> None:
        OpError.__init__(self, node_def, op, message, code)

    def start_with_code(self: OpError, node_def: Any, op: Any, message: str, error_code: int = code) -> None:
        OpError.__init__(self, node_def, op, message, error_code)

    return type(name.title().replace("_", "") + "Error", (OpError,),
                {"__init__": start_with_code if name == "UNKNOWN" else start,
                 "__module__": "tensorflow.python.framework.errors_impl"})


BY_CODE: dict[ErrorCode, Any] = {code: export("errors.")(_error_class(code.name, code.value)) for code in STATUS_CODES}
SYMBOLS.update({"errors.OK": 0, **{"errors." + code.name: code.value for code in STATUS_CODES}})
AlreadyExistsError = BY_CODE[ErrorCode.ALREADY_EXISTS]
CancelledError = BY_CODE[ErrorCode.CANCELLED]
InternalError = BY_CODE[ErrorCode.INTERNAL]
InvalidArgumentError = BY_CODE[ErrorCode.INVALID_ARGUMENT]
NotFoundError = BY_CODE[ErrorCode.NOT_FOUND]
OutOfRangeError = BY_CODE[ErrorCode.OUT_OF_RANGE]
UnknownError = BY_CODE[ErrorCode.UNKNOWN]


def make(code: ErrorCode, class_name: str, message: str, op: Any) -> Exception:
    return BY_CODE[code](None, op, message) if code in BY_CODE else getattr(builtins, class_name)(message)


def codes_of(classes: Any) -> list[ErrorCode]:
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
