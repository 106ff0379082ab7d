"""Python functions as ops."""
import itertools
import traceback
import weakref
from typing import Any, Callable, Optional

import numpy as np

import _flowstep as native
from _flowstep import ErrorCode
from tensorflow._api import dtypes, nest
from tensorflow._api.exports import Name, Value, export

# The status that an exception of the function becomes.
CODES = {ValueError: ErrorCode.INVALID_ARGUMENT, TypeError: ErrorCode.INVALID_ARGUMENT,
         StopIteration: ErrorCode.OUT_OF_RANGE, MemoryError: ErrorCode.RESOURCE_EXHAUSTED,
         NotImplementedError: ErrorCode.UNIMPLEMENTED}

# A function's graph keeps it alive, since the function may well refer to that graph.
_functions: weakref.WeakValueDictionary[str, Callable[..., Any]] = weakref.WeakValueDictionary()
_numbers = itertools.count()
# With `--python` the functions are in another process, and this calls them.
call_elsewhere: Optional[Callable[[str, list[np.ndarray]], native.PyFuncOutcome]] = None


@export()
def py_func(func: Callable[..., Any], inp: list[Value], Tout: Any, stateful: bool = True,
            name: Name = None) -> Any:
    if not callable(func):
        raise TypeError(f"func must be a function, not {func!r}.")
    if not isinstance(inp, (list, tuple)) or any(item is None for item in inp):
        raise TypeError(f"inp must be a list of tensors, not {inp!r}.")
    token = f"pyfunc_{next(_numbers)}"
    op = native.build_op("PyFunc" if stateful else "PyFuncStateless", [list(inp)],
                         {"token": token, "Tout": list(map(dtypes.as_dtype, nest.as_list(Tout)))}, name)
    kept = _functions[token] = lambda *arguments: func(*arguments)
    op.graph._functions.append(kept)
    return (op.outputs or op) if isinstance(Tout, (list, tuple)) else op.outputs[0]


@export()
def numpy_function(func: Callable[..., Any], inp: list[Value], Tout: Any, name: Name = None) -> Any:
    return py_func(func, inp, Tout, name=name)


def _as_array(result: Any) -> np.ndarray:
    array = np.asarray(result)
    # NumPy's own string types drop the zero bytes at the end.
    return np.asarray(result, object) if array.dtype.kind in "SU" else array


def call_function(token: str, arguments: list[np.ndarray]) -> native.PyFuncOutcome:
    if call_elsewhere is not None:
        return call_elsewhere(token, arguments)
    try:
        if token not in _functions:
            raise ValueError(f"The function of {token} is not in this process. A saved graph has only its name.")
        returned = _functions[token](*(array if array.ndim else array[()] for array in arguments))
        results = [] if returned is None else [_as_array(item) for item in nest.as_list(returned)]
        for result in results:
            if result.dtype.kind == "O" and not all(isinstance(item, (str, bytes)) for item in result.flat):
                raise NotImplementedError(f"A py_func cannot return {result!r}.")
            dtypes.as_dtype(result.dtype)
        return native.PyFuncOutcome(error=None, message="", results=results, is_interrupt=False)
    except BaseException as error:
        code = next((code for kind, code in CODES.items() if isinstance(error, kind)), ErrorCode.UNKNOWN)
        frames = "".join(traceback.format_tb(error.__traceback__)[2:])
        message = f"{type(error).__name__}: {error}\n{frames}".rstrip()
        return native.PyFuncOutcome(error=code, message=message, results=[],
                                    is_interrupt=isinstance(error, KeyboardInterrupt))
