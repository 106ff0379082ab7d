"""Writes a graph with its collections and its saver, as a MetaGraphDef."""
import os
from typing import Any

import _flowstep as native
from tensorflow._api import context_messages, graph_files, graphs, logs, messages, meta_trimming
from tensorflow._api.exports import Name, export, refusing
from tensorflow._api.meta_trimming import ENGINE_MESSAGES, ITEM_MESSAGES
from tensorflow._api.strings import as_bytes


def serialize(graph: Any, graph_def: Any = None, saver_def: Any = None, keys: Any = None) -> bytes:
    """Python's protobuf is slow. So the engine writes the nodes, variables and queue runners, and
    the rest follows as a second message, which a reader merges with the first."""
    rest = messages.message_class("MetaGraphDef")(saver_def=saver_def)
    contexts = context_messages.built_in(graph)
    keys = [key for key in dict.fromkeys([*graph.collections, *contexts] if keys is None else keys)
            if isinstance(key, str)]
    for_engine = {key for key in ENGINE_MESSAGES.keys() & keys
                  if not any(getattr(item, "_is_redefined", False) or getattr(item, "_save_slice_info", None)
                             for item in graph.get_collection(key))}
    for key in keys:
        if key not in for_engine and (items := graph.get_collection(key) + contexts.get(key, [])):
            try:
                _encode(key, items, rest.collection_def[key])
            except (AttributeError, TypeError, ValueError) as error:
                logs.get_logger().warning("The collection '%s' is left out of the MetaGraph: %s", key, error)
                del rest.collection_def[key]
    given = None if graph_def is None else messages.serialized(graph_def)
    return native.serialize_meta_graph(graph, for_engine, given) + messages.serialized(rest)


def _encode(key: str, items: list[Any], collection: Any) -> None:
    if key in ITEM_MESSAGES:
        items = [item.to_proto() if hasattr(item, "to_proto") else item for item in items]
        collection.bytes_list.value.extend(messages.serialized(item) for item in items if item is not None)
    elif isinstance(items[0], (str, bytes)):
        collection.bytes_list.value.extend(map(as_bytes, items))
    elif isinstance(items[0], int):
        collection.int64_list.value.extend(items)
    elif isinstance(items[0], float):
        collection.float_list.value.extend(items)
    else:
        collection.node_list.value.extend(item.name for item in items)


def write(path: str, graph: Any, saver_def: Any, strip_default_attrs: bool) -> None:
    if strip_default_attrs:
        export_meta_graph(path, saver_def=saver_def, graph=graph, strip_default_attrs=True)
    else:
        graph_files.write_graph(serialize(graph, None, saver_def), *os.path.split(path), as_text=False)


@export("train.")
@refusing("save_debug_info")
def export_meta_graph(filename: Any = None, meta_info_def: Any = None, graph_def: Any = None, saver_def: Any = None,
                      collection_list: Any = None, as_text: bool = False, graph: Any = None,
                      export_scope: Name = None, clear_devices: bool = False, clear_extraneous_savers: bool = False,
                      strip_default_attrs: bool = False, save_debug_info: bool = False,
                      unbound_inputs_col_name: Name = "unbound_inputs") -> Any:
    for value, kind, argument in ((meta_info_def, "MetaGraphDef.MetaInfoDef", "meta_info_def"),
                                  (graph_def, "GraphDef", "graph_def"), (saver_def, "SaverDef", "saver_def")):
        if value:
            messages.require(value, kind, argument)
    if graph and not isinstance(graph, graphs.Graph):
        raise TypeError(f"graph must be a tf.Graph, not a {type(graph).__name__}.")
    meta = messages.parse("MetaGraphDef", serialize(graph or graphs.get_default_graph(), graph_def or None,
                                                    saver_def or None, collection_list))
    if meta_info_def:
        info, version = meta.meta_info_def, meta.meta_info_def.tensorflow_version
        if meta_info_def.stripped_op_list.op:
            info.ClearField("stripped_op_list")
        info.MergeFrom(meta_info_def)
        info.tensorflow_version = version
    if clear_extraneous_savers:
        meta_trimming.remove_other_savers(meta)
    if export_scope:
        unbound = meta_trimming.keep_scope(meta, export_scope)
        if unbound and unbound_inputs_col_name and (collection_list is None
                                                    or unbound_inputs_col_name in collection_list):
            meta.collection_def[unbound_inputs_col_name].bytes_list.value[:] = map(as_bytes, unbound)
    for node in meta.graph_def.node if clear_devices else ():
        node.device = ""
    if strip_default_attrs:
        meta_trimming.strip_defaults(meta)
    if filename:
        graph_files.write_graph(meta, *os.path.split(os.fsdecode(filename)), as_text=as_text)
    return meta
