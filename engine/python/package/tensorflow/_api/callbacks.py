"""Python functions as ops."""
import traceback
from typing import Any, Callable

import numpy as np

from tensorflow._api import dtypes, errors, nest
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.op_table import build

# The status that an exception of the function becomes.
CODES = {ValueError: 3, TypeError: 3, StopIteration: 11, MemoryError: 8, NotImplementedError: 12}

_functions: dict[str, Callable[..., Any]] = {}


@export(". numpy_function")
def py_func(func: Callable[..., Any], inp: list[Value], Tout: Any, stateful: bool = True,
            name: Name = None) -> Any:
    token = f"pyfunc_{len(_functions)}"
    _functions[token] = func
    results = build("PyFunc" if stateful else "PyFuncStateless", [list(inp)], name, token=token,
                    Tout=nest.as_list(Tout))
    return results if isinstance(Tout, (list, tuple)) else results[0]


def call_function(token: str, arguments: list[np.ndarray]) -> tuple[int, str, list[Any]]:
    """Gives a status code, its message and the results."""
    try:
        returned = _functions[token](*(array if array.ndim else array[()] for array in arguments))
        results = [] if returned is None else [np.asarray(item) for item in nest.as_list(returned)]
        for result in results:
            if result.dtype.kind == "O" and not all(isinstance(item, (str, bytes)) for item in result.flat):
                raise NotImplementedError(f"A py_func cannot return {result!r}.")
            dtypes.as_dtype(result.dtype)
        return 0, "", results
    except errors.OpError as error:
        return error.error_code, error.message, []
    except BaseException as error:
        code = next((code for kind, code in CODES.items() if isinstance(error, kind)), 2)
        frames = "".join(traceback.format_tb(error.__traceback__)[1:])
        return code, f"{type(error).__name__}: {error}\n{frames}".rstrip(), []
