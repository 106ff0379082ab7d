"""The named lists of a graph."""
import re
from collections.abc import MutableSequence
from typing import Any, Optional

import _flowstep as native
from tensorflow._api.exports import export


@export()
class GraphKeys:
    GLOBAL_VARIABLES = VARIABLES = "variables"
    LOCAL_VARIABLES = "local_variables"
    METRIC_VARIABLES = "metric_variables"
    MODEL_VARIABLES = "model_variables"
    MOVING_AVERAGE_VARIABLES = "moving_average_variables"
    TRAINABLE_VARIABLES = "trainable_variables"
    TRAINABLE_RESOURCE_VARIABLES = "trainable_resource_variables"
    ACTIVATIONS = "activations"
    ASSET_FILEPATHS = "asset_filepaths"
    BIASES = "biases"
    EVAL_STEP = "eval_step"
    GLOBAL_STEP = "global_step"
    INIT_OP = "init_op"
    LOCAL_INIT_OP = "local_init_op"
    LOSSES = "losses"
    QUEUE_RUNNERS = "queue_runners"
    READY_OP = "ready_op"
    REGULARIZATION_LOSSES = "regularization_losses"
    SAVEABLE_OBJECTS = "saveable_objects"
    SAVERS = "savers"
    SUMMARIES = "summaries"
    SUMMARY_OP = "summary_op"
    TABLE_INITIALIZERS = "table_initializer"
    TRAIN_OP = "train_op"
    UPDATE_OPS = "update_ops"
    WEIGHTS = "weights"


def _key(name: Any) -> str:
    return name if isinstance(name, str) else repr(name)


class LiveCollection(MutableSequence):
    """A list whose changes are those of the collection itself."""

    def __init__(self, graph: Any, name: str) -> None:
        self._graph, self._name = graph, name

    def _items(self) -> list[Any]:
        return native.collection(self._graph, self._name)

    def _change(self, method: str, *arguments: Any) -> None:
        items = self._items()
        getattr(items, method)(*arguments)
        native.set_collection(self._graph, self._name, items)

    def __getitem__(self, index: Any) -> Any:
        return self._items()[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._change("__setitem__", index, value)

    def __delitem__(self, index: Any) -> None:
        self._change("__delitem__", index)

    def insert(self, index: int, value: Any) -> None:
        self._change("insert", index, value)

    def __iter__(self) -> Any:
        return iter(self._items())

    def __len__(self) -> int:
        return len(self._items())

    def __add__(self, other: Any) -> list[Any]:
        return self._items() + list(other)

    def __eq__(self, other: Any) -> bool:
        return self._items() == other

    def __repr__(self) -> str:
        return repr(self._items())

    _as_operand = _items


class CollectionMethods:
    """The part of `Graph` that keeps collections."""

    @property
    def collections(self) -> list[str]:
        return native.collection_keys(self)

    def get_all_collection_keys(self) -> list[str]:
        return self.collections

    def add_to_collection(self, name: Any, value: Any) -> None:
        if native.is_finalized(self):
            raise RuntimeError("The graph is finalized, and cannot be modified.")
        native.add_to_collection(self, _key(name), value)

    def add_to_collections(self, names: Any, value: Any) -> None:
        for name in [names] if isinstance(names, str) else dict.fromkeys(names or ()):
            self.add_to_collection(name, value)

    def get_collection(self, name: Any, scope: Optional[str] = None) -> list[Any]:
        items = native.collection(self, _key(name))
        if scope is None:
            return items
        return [item for item in items if hasattr(item, "name") and re.match(scope, item.name)]

    def get_collection_ref(self, name: Any) -> LiveCollection:
        return LiveCollection(self, _key(name))

    def clear_collection(self, name: Any) -> None:
        native.set_collection(self, _key(name), [])


@export()
def add_to_collection(name: Any, value: Any) -> None:
    native.default_graph().add_to_collection(name, value)


@export()
def add_to_collections(names: Any, value: Any) -> None:
    native.default_graph().add_to_collections(names, value)


@export()
def get_collection(key: Any, scope: Optional[str] = None) -> list[Any]:
    return native.default_graph().get_collection(key, scope)


@export()
def get_collection_ref(key: Any) -> LiveCollection:
    return native.default_graph().get_collection_ref(key)
