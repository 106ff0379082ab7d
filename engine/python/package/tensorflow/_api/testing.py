"""`tf.test`. It is made on first use, as unittest is slow to import."""
import contextlib
import functools
from typing import Any, Iterator

import numpy as np

from tensorflow._api import graphs, nest
from tensorflow._api.exports import SYMBOLS, export
from tensorflow._api.namespaces import Lazy
from tensorflow._api.random_ops import set_random_seed
from tensorflow._api.sessions import Session
from tensorflow._api.tensors import is_tensor


class GraphChecks:
    _cached_session: Any = None
    addCleanup: Any

    def setUp(self) -> None:
        graphs.reset_default_graph()
        set_random_seed(87654321)

    def get_temp_dir(self) -> str:
        return get_temp_dir()

    def session(self, graph: Any = None, config: Any = None, **placement: Any) -> Session:
        return Session(graph=graph, config=config)

    @contextlib.contextmanager
    def cached_session(self, graph: Any = None, config: Any = None, **placement: Any) -> Iterator[Session]:
        if self._cached_session is None or graph not in (None, self._cached_session.graph):
            self._cached_session = self.session(graph, config)
            self.addCleanup(self._cached_session.close)
        with self._cached_session.graph.as_default(), self._cached_session.as_default():
            yield self._cached_session

    test_session = cached_session

    def evaluate(self, tensors: Any) -> Any:
        if session := graphs.get_default_session():
            return session.run(tensors)
        with self.cached_session() as session:
            return session.run(tensors)

    def _value(self, value: Any) -> Any:
        return self.evaluate(value) if any(map(is_tensor, nest.flatten(value))) else value

    def assertAllEqual(self, a: Any, b: Any, msg: Any = None) -> None:
        self._assert_alike(np.testing.assert_array_equal, a, b, msg)

    def assertAllClose(self, a: Any, b: Any, rtol: float = 1e-6, atol: float = 1e-6, msg: Any = None) -> None:
        self._assert_alike(functools.partial(np.testing.assert_allclose, rtol=rtol, atol=atol), a, b, msg)

    def assertNear(self, f1: Any, f2: Any, err: float, msg: Any = None) -> None:
        self.assertAllClose(f1, f2, 0, err, msg)

    assertArrayNear = assertNear

    def _assert_alike(self, check: Any, a: Any, b: Any, msg: Any) -> None:
        a, b = np.asarray(self._value(a)), np.asarray(self._value(b))
        if a.shape != b.shape:
            raise AssertionError(f"The shapes {a.shape} and {b.shape} differ. {msg or ''}")
        check(a, b, err_msg=msg or "")


def _test_case() -> type:
    import unittest
    return type("TestCase", (GraphChecks, unittest.TestCase), {})


SYMBOLS["test.TestCase"] = Lazy(_test_case)


@export("test.")
def main(argv: Any = None) -> None:
    import unittest
    unittest.main(argv=argv)


@export("test.")
@functools.cache
def get_temp_dir() -> str:
    import atexit
    import tempfile
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return folder.name
