"""`tf.test`. It is made on first use, as unittest is slow to import."""
import contextlib
import functools
import random
import sys
from collections.abc import Mapping
from typing import Any, Iterator

import numpy as np

from tensorflow._api import flags, graphs, nest
from tensorflow._api.exports import SYMBOLS, export, refusing
from tensorflow._api.namespaces import Lazy
from tensorflow._api.random_ops import set_random_seed
from tensorflow._api.sessions import Session
from tensorflow._api.tensors import is_tensor

SEED = 87654321


class GraphChecks:
    _cached_session: Any = None
    _temp_dir: Any = None
    id: Any
    skipTest: Any

    def setUp(self) -> None:
        self._close_cached_session()
        random.seed(SEED)
        np.random.seed(SEED)
        graphs.reset_default_graph()
        set_random_seed(SEED)
        if self.id().endswith(".test_session"):
            self.skipTest("It opens a session, and only its name is that of a test.")

    def tearDown(self) -> None:
        self._close_cached_session()

    def _close_cached_session(self) -> None:
        if self._cached_session is not None:
            self._cached_session.close()
            self._cached_session = None

    def get_temp_dir(self) -> str:
        import tempfile
        self._temp_dir = self._temp_dir or tempfile.mkdtemp(dir=get_temp_dir())
        return self._temp_dir

    @refusing("force_gpu")
    @contextlib.contextmanager
    def session(self, graph: Any = None, config: Any = None, use_gpu: bool = False,
                force_gpu: bool = False) -> Iterator[Session]:
        with Session(graph=graph, config=config) as session:
            yield session

    @refusing("force_gpu")
    @contextlib.contextmanager
    def cached_session(self, graph: Any = None, config: Any = None, use_gpu: bool = False,
                       force_gpu: bool = False) -> Iterator[Session]:
        if self._cached_session is None:
            self._cached_session, self._cached_for = Session(graph=graph, config=config), (graph, config)
        elif graph is not self._cached_for[0] or config is not self._cached_for[1]:
            raise ValueError("This test's cached session has another graph or config. Use self.session().")
        with self._cached_session.graph.as_default(), self._cached_session.as_default():
            yield self._cached_session

    def test_session(self, graph: Any = None, config: Any = None, use_gpu: bool = False,
                     force_gpu: bool = False) -> Any:
        if graph is not None:
            return self.session(graph, config, use_gpu, force_gpu)
        graph, config = (None, config) if self._cached_session is None else self._cached_for
        return self.cached_session(graph, config, use_gpu, force_gpu)

    def evaluate(self, tensors: Any) -> Any:
        if session := graphs.get_default_session():
            return session.run(tensors)
        with self.test_session() as session:
            return session.run(tensors)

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


def _test_case() -> type:
    import unittest
    return type("TestCase", (GraphChecks, unittest.TestCase), {})


SYMBOLS["test.TestCase"] = Lazy(_test_case)


@export("test.")
def main(argv: Any = None) -> None:
    import unittest
    unittest.main(argv=flags.FLAGS(argv or sys.argv, known_only=True))


@export("test.")
@functools.cache
def get_temp_dir() -> str:
    import atexit
    import tempfile
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return folder.name
