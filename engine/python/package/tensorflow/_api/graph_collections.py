"""The named lists of a graph."""
import re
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
    COND_CONTEXT = "cond_context"
    WHILE_CONTEXT = "while_context"
    READY_FOR_LOCAL_INIT_OP = "ready_for_local_init_op"
    RESOURCES = "resources"
    LOCAL_RESOURCES = "local_resources"
    CONCATENATED_VARIABLES = "concatenated_variables"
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


class LiveCollection(list):
    """A list whose changes are those of the collection itself. The engine adds to collections too, so each
    of its methods first catches up with that. Without a graph it is a plain list."""

    _graph: Any = None
    _name = ""

    def _catch_up(self) -> "LiveCollection":
        if self._graph is not None:
            list.__setitem__(self, slice(None), native.collection(self._graph, self._name))
        return self

    def __reduce__(self) -> tuple:
        return list, (self.copy(),)  # A copy must not write to the collection.

    def __radd__(self, other: list[Any]) -> list[Any]:
        return other + list(self)


def _forward_to_list(name: str, writes: bool) -> None:
    def method(self: LiveCollection, *args: Any, **kwargs: Any) -> Any:
        result = getattr(list, name)(self._catch_up(), *args, **kwargs)
        if writes and self._graph is not None:
            native.set_collection(self._graph, self._name, list.copy(self))
        return result
    setattr(LiveCollection, name, method)


for _name in "add contains eq getitem iter len mul ne repr reversed".split():
    _forward_to_list(f"__{_name}__", False)
for _name in "copy count index".split():
    _forward_to_list(_name, False)
for _name in "__delitem__ __iadd__ __imul__ __setitem__ append clear extend insert pop remove reverse sort".split():
    _forward_to_list(_name, True)


class CollectionMethods:
    """The part of `Graph` that keeps collections. Where `self` is typed `Any`, it is passed on as that graph."""

    _live_collections: dict[str, LiveCollection]
    _key_names: dict[Any, str]  # The engine's name for each key that is not a string.

    def _key(self, name: Any) -> str:
        if isinstance(name, str):
            return name
        return self._key_names.setdefault(name, f"{name!r} (key {len(self._key_names)})")

    @property
    def collections(self: Any) -> list[Any]:
        keys = {name: key for key, name in self._key_names.items()}
        return [keys.get(name, name) for name in sorted({*native.collection_keys(self), *self._live_collections})]

    def get_all_collection_keys(self) -> list[str]:
        return [key for key in self.collections if isinstance(key, str)]

    def add_to_collection(self: Any, name: Any, value: Any) -> None:
        native.add_to_collection(self, self._key(name), value)

    def add_to_collections(self, names: Any, value: Any) -> None:
        for name in [names] if isinstance(names, str) else dict.fromkeys(names or ()):
            self.add_to_collection(name, value)

    def get_collection(self: Any, name: Any, scope: Optional[str] = None) -> list[Any]:
        items = native.collection(self, self._key(name))
        if scope is None:
            return items
        found = [item for item in items if hasattr(item, "name") and re.match(scope, item.name)]
        if name == GraphKeys.UPDATE_OPS and len(found) < len(items) and native.is_checking():
            left_out = set(map(id, items)) - set(map(id, found))
            ops: list[Any] = [getattr(item, "op", item) for item in items
                              if id(item) in left_out and hasattr(item, "graph")]
            if ops:
                native.check_update_query(scope, ops, bool(found))
        return found

    def get_collection_ref(self, name: Any) -> LiveCollection:
        key = self._key(name)
        items = self._live_collections.setdefault(key, LiveCollection())
        items._graph, items._name = self, key
        return items._catch_up()

    def clear_collection(self: Any, name: Any) -> None:
        if native.is_finalized(self):
            raise RuntimeError("The graph is finalized, so its collections cannot change.")
        key = self._key(name)
        if key in self._live_collections:  # Whoever holds the old list keeps its items.
            self._live_collections.pop(key)._catch_up()._graph = None
        native.set_collection(self, key, [])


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
