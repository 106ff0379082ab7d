"""Adds a MetaGraphDef's nodes and collections to a graph."""
import os
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import context_messages, errors, graph_files, graphs, messages, saved_variables
from tensorflow._api.exports import Name, export
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.meta_trimming import ENGINE_MESSAGES, ITEM_MESSAGES
from tensorflow._api.saver import Saver
from tensorflow._api.scoped_names import with_scope
from tensorflow._api.strings import as_text


@export("train.")
def import_meta_graph(meta_graph_or_file: Any, clear_devices: bool = False, import_scope: Name = None, *,
                      graph: Any = None, input_map: Any = None, return_elements: Any = None,
                      unbound_inputs_col_name: Name = "unbound_inputs",
                      restore_collections_predicate: Any = lambda key: True) -> Optional[Saver]:
    parts = native.split_meta_graph(_read(meta_graph_or_file))
    meta = messages.parse("MetaGraphDef", parts.rest)
    unbound = meta.collection_def.pop(unbound_inputs_col_name or "", None)
    if unbound and (missing := set(map(as_text, unbound.bytes_list.value)) - set(map(as_text, input_map or ()))):
        raise ValueError(f"The MetaGraph was cut out of a larger graph. input_map must give {sorted(missing)}.")
    for key in list(meta.collection_def):
        if not restore_collections_predicate(key):
            del meta.collection_def[key]
    with (graph or graphs.get_default_graph()).as_default() as graph:
        scope = graph.unique_name(import_scope, mark_as_used=False) if import_scope else graph.get_name_scope()
        prefix = with_scope("", scope)
        first_node = graph.version
        graph_files.import_nodes(parts.graph_def, input_map, return_elements, import_scope or prefix,
                                 meta.meta_info_def.stripped_op_list, clear_devices)
        native.note_import(graph, first_node)
        native.import_collections(graph, messages.serialized(meta), prefix)
        for key, collection in sorted(meta.collection_def.items()):
            if ENGINE_MESSAGES.get(key) == "VariableDef":
                _note_slices(graph, collection, prefix)
            for item in _plain_items(key, collection, prefix):
                graph.add_to_collection(key, item)
    if meta.HasField("saver_def"):
        return Saver.from_proto(meta.saver_def, prefix)
    return Saver() if saved_variables.all_saveable(import_scope) else None


def _read(source: Any) -> bytes:
    if isinstance(source, messages.message_class("MetaGraphDef")):
        return messages.serialized(source)
    if not os.path.exists(os.fspath(source)):
        raise OSError(f"File {source} does not exist.")
    try:
        return native.read_meta_graph(source)
    except errors.InvalidArgumentError as error:
        raise OSError(error.message) from None


def _note_slices(graph: Any, variables: Any, prefix: str) -> None:
    for definition in (messages.parse("VariableDef", data) for data in variables.bytes_list.value):
        if definition.HasField("save_slice_info_def"):
            part: Any = native.variable_of(graph.get_tensor_by_name(prefix + definition.variable_name).op)
            part._save_slice_info = part.SaveSliceInfo(save_slice_info_def=definition.save_slice_info_def,
                                                       import_scope=prefix)


def _plain_items(key: str, collection: Any, prefix: str) -> list[Any]:
    """Those of a collection that the engine does not import."""
    kind = collection.WhichOneof("kind")
    if kind in ("int64_list", "float_list"):
        return list(getattr(collection, kind).value)
    if kind != "bytes_list" or key in ENGINE_MESSAGES:
        return []
    if key not in ITEM_MESSAGES:
        # TensorFlow takes every string for a name.
        return [with_scope(text.decode(), prefix) if prefix else text for text in collection.bytes_list.value]
    adopt: Any = Saver.from_proto if key == GraphKeys.SAVERS else context_messages.imported
    return [adopt(messages.parse(ITEM_MESSAGES[key], data), prefix) for data in collection.bytes_list.value]
