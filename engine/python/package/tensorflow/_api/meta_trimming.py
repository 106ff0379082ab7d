"""Takes parts out of a MetaGraphDef: what is outside a scope, other savers, and default attributes."""
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import messages
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.scoped_names import rename_all, without_scope

# The collections whose items are written as messages, with the type of those.
ENGINE_MESSAGES = {**dict.fromkeys(native.variable_collections(), "VariableDef"),
                   GraphKeys.QUEUE_RUNNERS: "QueueRunnerDef"}
ITEM_MESSAGES = {**ENGINE_MESSAGES, GraphKeys.SAVERS: "SaverDef", GraphKeys.COND_CONTEXT: "CondContextDef",
                 GraphKeys.WHILE_CONTEXT: "WhileContextDef"}

UNBOUND = "$unbound_inputs_"
CHECKPOINT_OPS = "Save SaveSlices SaveV2 Restore RestoreSlice RestoreV2".split()


def _keep(items: Any, is_kept: Callable[[Any], bool]) -> None:
    kept = list(filter(is_kept, items))
    del items[:]
    items.extend(kept)


def _keep_nodes(meta: Any, is_kept: Callable[[str], bool]) -> None:
    _keep(meta.graph_def.node, lambda node: is_kept(node.name))
    types = {node.op for node in meta.graph_def.node}
    _keep(meta.meta_info_def.stripped_op_list.op, lambda op: op.name in types)
    for key, collection in list(meta.collection_def.items()):
        if collection.HasField("node_list"):
            _keep(collection.node_list.value, is_kept)
            if not collection.node_list.value:
                del meta.collection_def[key]


def remove_other_savers(meta: Any) -> None:
    def scope_of(name: str) -> str:
        return name.rpartition("/")[0] + "/"

    saving = {node.name + "/" for node in meta.graph_def.node if node.op in CHECKPOINT_OPS}
    scopes = tuple({scope_of(name[:-1]) for name in saving} - saving
                   - {scope_of(meta.saver_def.save_tensor_name), scope_of(meta.saver_def.restore_op_name)})
    _keep_nodes(meta, lambda name: not name.startswith(scopes))
    if meta.collection_def.pop(GraphKeys.SAVERS, None) is not None and meta.HasField("saver_def"):
        meta.collection_def[GraphKeys.SAVERS].bytes_list.value.append(messages.serialized(meta.saver_def))


def keep_scope(meta: Any, scope: str) -> list[str]:
    """Also takes the scope off the names. Gives the inputs that came from outside it, as they are now named."""
    _keep_nodes(meta, lambda name: name.startswith(scope))
    for node in meta.graph_def.node:
        _leave_scope(node, scope)
    for key, collection in list(meta.collection_def.items()):
        if collection.HasField("node_list"):
            collection.node_list.value[:] = [without_scope(name, scope) for name in collection.node_list.value]
        elif collection.HasField("bytes_list"):
            collection.bytes_list.value[:] = _items_within(scope, ITEM_MESSAGES.get(key), collection.bytes_list.value)
            if not collection.bytes_list.value:
                del meta.collection_def[key]
    return [name for node in meta.graph_def.node for name in node.input if name.startswith(UNBOUND)]


def _leave_scope(node: Any, scope: str) -> None:
    node.name = without_scope(node.name, scope)
    for place, name in enumerate(node.input):
        source = name.lstrip("^")
        node.input[place] = without_scope(name, scope) if source.startswith(scope) \
            else name.removesuffix(source) + UNBOUND + source
    if "_class" in node.attr:
        names = node.attr["_class"].list.s
        names[:] = [without_scope(name.decode(), scope).encode() for name in names
                    if name.decode().startswith("loc:@" + scope)]
    if "frame_name" in node.attr:
        node.attr["frame_name"].s = without_scope(node.attr["frame_name"].s.decode(), scope).encode()


def _items_within(scope: str, kind: Any, items: Any) -> list[bytes]:
    if kind is None:
        return [text for text in items if text.startswith(scope.encode())]
    # The first field of each kind of message names what it describes.
    return [messages.serialized(rename_all(item, without_scope, scope))
            for item in (messages.parse(kind, data) for data in items)
            if getattr(item, item.DESCRIPTOR.fields_by_number[1].name).startswith(scope)]


def strip_defaults(meta: Any) -> None:
    declared = {op.name: op.attr for op in meta.meta_info_def.stripped_op_list.op}
    for node in meta.graph_def.node:
        for attr in declared.get(node.op, ()):
            if attr.HasField("default_value") and node.attr.get(attr.name) == attr.default_value:
                del node.attr[attr.name]
    meta.meta_info_def.stripped_default_attrs = True
