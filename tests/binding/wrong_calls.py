"""Wrong calls of the native module. Each must fail in two ways.

When it runs, it must raise a TypeError with the given words. And mypy must find the mistake that its
`type: ignore` names, since .ci/mypy.ini makes it an error to ignore one that is not there.
"""
from typing import Callable

import _flowstep as native
from tensorflow._api.arrays import ones
from tensorflow._api.sessions import Session


def refused(words: str, call: Callable[[], object]) -> None:
    try:
        call()
    except TypeError as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"This was not refused: {words}")


def multiply(use: native.MatrixUse) -> list[int]:
    as_it_is = native.MatrixUse(is_transposed=False, is_adjoint=False, is_sparse=False)
    return native.matmul(ones([2, 3]), ones([2, 4]), use, as_it_is, None).shape.as_list()


x = ones([4, 4, 3])
label = native.SummaryLabel(name="loss", family=None, collections=None)
assert multiply(native.MatrixUse(is_sparse=False, is_adjoint=False, is_transposed=True)) == [3, 4]
assert native.crop_to_box(x, width=1, height=2, left=0, top=0).shape.as_list() == [2, 1, 3]

# Structs.
refused("MatrixUse has no field 'is_transpose'", lambda: multiply(
    native.MatrixUse(is_transpose=True, is_adjoint=False, is_sparse=False)))  # type: ignore[call-arg]
refused("MatrixUse needs its field 'is_sparse'", lambda: multiply(
    native.MatrixUse(is_transposed=True, is_adjoint=False)))  # type: ignore[call-arg]
refused("MatrixUse has no field 'spare'", lambda: multiply(
    native.MatrixUse(is_transposed=True, is_adjoint=False, is_sparse=False, spare=1)))  # type: ignore[call-arg]
refused("argument", lambda: native.MatrixUse(True, False, False))  # type: ignore[misc]
refused("Expected MatrixUse", lambda: multiply((True, False, False)))  # type: ignore[arg-type]
refused("Expected MatrixUse", lambda: native.matmul(x, x, label, label, None))  # type: ignore[arg-type]
refused("Expected a string", lambda: native.summary(
    "ScalarSummary", native.SummaryLabel(name=7, family=None, collections=None), [], None))  # type: ignore[arg-type]

# Enums.
refused("Expected Reuse", lambda: native.find_shared_variable("w", None, None, 1))  # type: ignore[arg-type]
refused("Expected Reuse", lambda: native.find_shared_variable(
    "w", None, None, native.Stream.ERROR))  # type: ignore[arg-type]

# Keywords, counts, plain values, handles and the results of callbacks.
refused("the keywords top, left, height, width", lambda: native.crop_to_box(x, 0, 0, 2, 2))  # type: ignore[misc]
refused("the keywords top, left, height, width", lambda: native.crop_to_box(
    x, top=0, left=0, height=2, wide=2))  # type: ignore[call-arg]
refused("takes 2 arguments, not 1", lambda: native.identity(x))  # type: ignore[call-arg]
refused("Expected a whole number", lambda: native.stack([x], "first", None))  # type: ignore[arg-type]
refused("Cannot convert", lambda: native.identity(x.op, None))  # type: ignore[arg-type]
refused("Expected CoordinatorHandle", lambda: native.clear_stop(Session()))  # type: ignore[arg-type]
refused("Expected a list", lambda: native.cond(
    True, when_true=lambda: 1, when_false=None, name=None))  # type: ignore[arg-type, return-value]
print("All were refused.")
