"""The ops that every training session needs."""
from typing import Any

from tensorflow._api import arrays, control_flow, dtypes, graphs, lookup, summaries, variables
from tensorflow._api.exports import export
from tensorflow._api.graph_collections import GraphKeys, add_to_collection, get_collection
from tensorflow._api.saver import Saver


def collected_or_made(key: str, make: Any) -> Any:
    """What an earlier session of this graph used, or else a new one, which later sessions will find."""
    if not get_collection(key) and (made := make()) is not None:
        add_to_collection(key, made)
    return next(iter(get_collection(key)), None)


def _with_resources(*initializers: Any) -> Any:
    """TensorFlow adds an op for the resources of its boosted trees and the like. Flowstep has none of
    those, so that op is empty here, as it mostly is there."""
    return control_flow.group(*initializers, control_flow.no_op("init"))


def _report_unready(var_list: Any = None) -> Any:
    names = variables.report_uninitialized_variables(var_list)
    with graphs.NameScope("report_uninitialized_resources"):
        resources = arrays.constant([], dtypes.as_dtype("string"))
    return arrays.concat([names, resources], 0)


@export("train.")
class Scaffold:
    def __init__(self, init_op: Any = None, init_feed_dict: Any = None, init_fn: Any = None, ready_op: Any = None,
                 ready_for_local_init_op: Any = None, local_init_op: Any = None, summary_op: Any = None,
                 saver: Any = None, copy_from_scaffold: Any = None) -> None:
        if not isinstance(copy_from_scaffold, (Scaffold, type(None))):
            raise TypeError(f"copy_from_scaffold must be a Scaffold, not a {type(copy_from_scaffold).__name__}.")

        def chosen(given: Any, attribute: str) -> Any:
            return getattr(copy_from_scaffold, attribute, None) if given is None else given

        self._init_op = chosen(init_op, "init_op")
        self._init_feed_dict = chosen(init_feed_dict, "init_feed_dict")
        self._user_init_fn = chosen(init_fn, "_user_init_fn")
        self._init_fn = self._user_init_fn and (lambda sess: self._user_init_fn(self, sess))
        self._ready_op = chosen(ready_op, "ready_op")
        self._ready_for_local_init_op = chosen(ready_for_local_init_op, "ready_for_local_init_op")
        self._local_init_op = chosen(local_init_op, "local_init_op")
        self._summary_op = chosen(summary_op, "summary_op")
        self._saver = chosen(saver, "saver")

    init_op = property(lambda self: self._init_op)
    init_feed_dict = property(lambda self: self._init_feed_dict)
    init_fn = property(lambda self: self._init_fn)
    ready_op = property(lambda self: self._ready_op)
    ready_for_local_init_op = property(lambda self: self._ready_for_local_init_op)
    local_init_op = property(lambda self: self._local_init_op)
    summary_op = property(lambda self: self._summary_op)
    saver = property(lambda self: self._saver)

    def finalize(self) -> "Scaffold":
        for name, key, make in (
                ("init_op", GraphKeys.INIT_OP, lambda: _with_resources(variables.global_variables_initializer())),
                ("ready_op", GraphKeys.READY_OP, _report_unready),
                ("ready_for_local_init_op", GraphKeys.READY_FOR_LOCAL_INIT_OP,
                 lambda: _report_unready(variables.global_variables())),
                ("local_init_op", GraphKeys.LOCAL_INIT_OP, self.default_local_init_op),
                ("summary_op", GraphKeys.SUMMARY_OP, summaries.merge_all),
                ("saver", GraphKeys.SAVERS, lambda: Saver(sharded=True, allow_empty=True))):
            if getattr(self, "_" + name) is None:
                setattr(self, "_" + name, self.get_or_default(name, key, make))
        self._saver.build()
        graphs.get_default_graph().finalize()
        return self

    @staticmethod
    def get_or_default(arg_name: str, collection_key: str, default_constructor: Any) -> Any:
        if (count := len(get_collection(collection_key))) > 1:
            raise RuntimeError(f"The collection '{collection_key}' has {count} items. Give the Scaffold the one "
                               f"to use, as {arg_name}.")
        return collected_or_made(collection_key, default_constructor)

    @staticmethod
    def default_local_init_op() -> Any:
        return _with_resources(variables.local_variables_initializer(), lookup.tables_initializer())
