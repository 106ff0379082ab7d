"""`tf.test`. It is made on first use, as unittest is slow to import."""
import contextlib
import functools
import importlib
import random
import sys
import threading
from typing import Any, Iterator, Optional

import numpy as np

from tensorflow._api import flags, graphs, messages
from tensorflow._api.exports import SYMBOLS, Lazy, export, refusing
from tensorflow._api.random_ops import set_random_seed
from tensorflow._api.sessions import Session
from tensorflow._api.test_assertions import ValueChecks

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

    def checkedThread(self, target: Any, args: Any = None, kwargs: Any = None) -> "CheckedThread":
        return CheckedThread(self, functools.partial(target, *(args or ()), **(kwargs or {})))


class CheckedThread(threading.Thread):
    """An error in it fails the test that joins it."""

    def __init__(self, test: Any, work: Any) -> None:
        super().__init__()
        self._test, self._work = test, work
        self._error: Optional[Exception] = None

    def run(self) -> None:
        try:
            self._work()
        except Exception as error:
            self._error = error

    def join(self) -> None:  # type: ignore[override]
        super().join()
        if self._error is not None:
            self._test.fail(f"A thread of the test has failed: {self._error}")


def _test_case() -> type:
    import unittest
    return type("TestCase", (GraphChecks, ValueChecks, unittest.TestCase), {})


SYMBOLS["test.TestCase"] = Lazy(_test_case)
SYMBOLS["test.mock"] = Lazy(lambda: importlib.import_module("unittest.mock"))


@export("test.")
@refusing("checkpoint_v2")
def assert_equal_graph_def(actual: Any, expected: Any, checkpoint_v2: bool = False) -> None:
    """The order of the nodes and of their control inputs does not count."""
    def nodes_of(graph_def: Any) -> dict[str, Any]:
        messages.require(graph_def, "GraphDef", "each graph")
        return {node.name: (node.op, node.device, [name for name in node.input if name[0] != "^"], set(node.input),
                            {key: value for key, value in node.attr.items() if key[0] != "_"})
                for node in graph_def.node}

    ours, theirs = nodes_of(actual), nodes_of(expected)
    if differing := [name for name in {**theirs, **ours} if ours.get(name) != theirs.get(name)]:
        raise AssertionError(f"The graphs differ in the node '{differing[0]}'.")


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
