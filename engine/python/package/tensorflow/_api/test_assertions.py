"""The assertions of `tf.test.TestCase` on values and errors."""
import contextlib
import operator
import re
from collections.abc import Mapping
from typing import Any, Callable, Iterator

import numpy as np

from tensorflow._api import errors, nest
from tensorflow._api.exports import tf
from tensorflow._api.tensors import is_tensor


def _bounded(relation: Callable[[Any, Any], Any], words: str) -> Any:
    def check(self: "ValueChecks", a: Any, comparison_target: Any) -> None:
        if not np.all(relation(value := np.asarray(self._value(a)), comparison_target)):
            raise AssertionError(f"Not all of {value} is {words} {comparison_target}.")
    return check


class ValueChecks:
    evaluate: Any
    assertEqual: Any

    def _value(self, value: Any) -> Any:
        return self.evaluate(value) if any(map(is_tensor, nest.flatten(value))) else value

    def assertAllEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        np.testing.assert_array_equal(*_same_shaped(self._value(a), self._value(b), msg), err_msg=msg or "")

    def assertAllClose(self, a: Any, b: Any, rtol: float = 1e-6, atol: float = 1e-6, msg: Any = None) -> None:
        for first, second in _paired_arrays(self._value(a), self._value(b)):
            np.testing.assert_allclose(*_same_shaped(first, second, msg), rtol=rtol, atol=atol, err_msg=msg or "")

    def assertNear(self, f1: Any, f2: Any, err: float, msg: Any = None) -> None:
        if not (f1 == f2 or abs(f1 - f2) <= err):
            raise AssertionError(f"{f1} and {f2} differ by more than {err}. {msg or ''}")

    def assertArrayNear(self, farray1: Any, farray2: Any, err: float, msg: Any = None) -> None:
        if len(farray1) != len(farray2):
            raise AssertionError(f"The lengths {len(farray1)} and {len(farray2)} differ. {msg or ''}")
        for first, second in zip(farray1, farray2):
            self.assertNear(float(first), float(second), err, msg)

    def assertAllCloseAccordingToType(self, a: Any, b: Any, rtol: float = 1e-6, atol: float = 1e-6,
                                      float_rtol: float = 1e-6, float_atol: float = 1e-6, half_rtol: float = 1e-3,
                                      half_atol: float = 1e-3, bfloat16_rtol: float = 1e-2,
                                      bfloat16_atol: float = 1e-2, msg: Any = None) -> None:
        a, b = np.asarray(self._value(a)), np.asarray(self._value(b))
        looser = {"float32": (float_rtol, float_atol), "complex64": (float_rtol, float_atol),
                  "float16": (half_rtol, half_atol), "bfloat16": (bfloat16_rtol, bfloat16_atol)}
        rtols, atols = zip((rtol, atol), *(looser.get(each.dtype.name, (0, 0)) for each in (a, b)))
        self.assertAllClose(a, b, max(rtols), max(atols), msg)

    def assertNotAllClose(self, a: Any, b: Any, **kwargs: Any) -> None:
        try:
            self.assertAllClose(a, b, **kwargs)
        except AssertionError:
            return
        raise AssertionError("The two values are close everywhere.")

    def assertNDArrayNear(self, ndarray1: Any, ndarray2: Any, err: float, msg: Any = None) -> None:
        self.assertNear(np.linalg.norm(np.subtract(self._value(ndarray1), self._value(ndarray2))), 0, err, msg)

    assertAllGreater, assertAllLess = _bounded(operator.gt, "above"), _bounded(operator.lt, "below")
    assertAllGreaterEqual, assertAllLessEqual = _bounded(operator.ge, "at least"), _bounded(operator.le, "at most")

    def assertAllInRange(self, target: Any, lower_bound: Any, upper_bound: Any, open_lower_bound: bool = False,
                         open_upper_bound: bool = False) -> None:
        value = self._value(target)
        (self.assertAllGreater if open_lower_bound else self.assertAllGreaterEqual)(value, lower_bound)
        (self.assertAllLess if open_upper_bound else self.assertAllLessEqual)(value, upper_bound)

    def assertAllInSet(self, target: Any, expected_set: Any) -> None:
        if (others := np.setdiff1d(self._value(target), list(expected_set))).size:
            raise AssertionError(f"The elements {others} are not in {expected_set}.")

    def assertDTypeEqual(self, target: Any, expected_dtype: Any) -> None:
        self.assertEqual(np.asarray(self._value(target)).dtype, expected_dtype)

    def assertShapeEqual(self, np_array: Any, tf_tensor: Any, msg: Any = None) -> None:
        self.assertEqual(list(np_array.shape), tf_tensor.shape.as_list(), msg)

    def assertDeviceEqual(self, device1: Any, device2: Any, msg: Any = None) -> None:
        self.assertEqual(*(tf.DeviceSpec.from_string(each).to_string() if isinstance(each, str) else each.to_string()
                           for each in (device1 or "", device2 or "")), msg)

    def assertStartsWith(self, actual: Any, expected_start: Any, msg: Any = None) -> None:
        self.assertEqual(actual[:len(expected_start)], expected_start, msg)

    def assertProtoEquals(self, expected_message_maybe_ascii: Any, message: Any, msg: Any = None) -> None:
        from google.protobuf import text_format
        expected = expected_message_maybe_ascii
        self.assertEqual(text_format.Parse(expected, type(message)()) if isinstance(expected, str) else expected,
                         message, msg)

    @contextlib.contextmanager
    def assertRaisesWithPredicateMatch(self, exception_type: Any, expected_err_re_or_predicate: Any) -> Iterator[None]:
        wanted = expected_err_re_or_predicate
        try:
            yield
        except exception_type as error:
            if not (wanted(error) if callable(wanted) else re.search(wanted, str(error))):
                raise AssertionError(f"The error is not the expected one: {error}") from error
        else:
            raise AssertionError(f"No {exception_type.__name__} was raised.")

    def assertRaisesOpError(self, expected_err_re_or_predicate: Any) -> Any:
        return self.assertRaisesWithPredicateMatch(errors.OpError, expected_err_re_or_predicate)


def _same_shaped(a: Any, b: Any, msg: Any) -> tuple[np.ndarray, np.ndarray]:
    if np.shape(a) != np.shape(b):
        raise AssertionError(f"The shapes {np.shape(a)} and {np.shape(b)} differ. {msg or ''}")
    return np.asarray(a), np.asarray(b)


def _is_array(value: Any) -> bool:
    """Whether it is no list of dicts or of arrays that differ in shape."""
    return not isinstance(value, (list, tuple)) or (
        all(_is_array(item) and not isinstance(item, Mapping) for item in value)
        and len({np.shape(item) for item in value}) < 2)


def _paired_arrays(a: Any, b: Any) -> Iterator[tuple[Any, Any]]:
    a, b = (value._asdict() if hasattr(value, "_asdict") else value for value in (a, b))
    if isinstance(a, Mapping) != isinstance(b, Mapping):
        raise ValueError("A dict or a named tuple can be compared only with another.")
    if isinstance(a, Mapping):
        if set(a) != set(b):
            raise AssertionError(f"The keys {list(a)} and {list(b)} differ.")
        a, b = list(a.values()), [b[key] for key in a]
    elif _is_array(a) and _is_array(b):
        yield a, b
        return
    if len(a) != len(b):
        raise ValueError(f"The lengths {len(a)} and {len(b)} differ.")
    for pair in zip(a, b):
        yield from _paired_arrays(*pair)
