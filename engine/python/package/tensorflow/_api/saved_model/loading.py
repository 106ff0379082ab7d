"""Loads a SavedModel into a session."""
import os
from typing import Any

from tensorflow._api import messages
from tensorflow._api.exports import Name, export, tf
from tensorflow._api.saved_model import places
from tensorflow._api.scoped_names import with_scope

FILE_NAMES = "saved_model.pb", "saved_model.pbtxt"


def _files_in(export_dir: Any) -> list[str]:
    return [path for name in FILE_NAMES if os.path.exists(path := os.path.join(os.fsdecode(export_dir), name))]


@export(places("loader") + " saved_model.contains_saved_model")
def maybe_saved_model_directory(export_dir: Any) -> bool:
    return bool(_files_in(export_dir))


def _read(export_dir: Any) -> Any:
    from google.protobuf import message, text_format
    for path in _files_in(export_dir):
        with open(path, "rb") as file:
            content = file.read()
        try:
            return messages.parse("SavedModel", content) if path.endswith(".pb") else text_format.Parse(
                content, messages.message_class("SavedModel")(), allow_unknown_field=True)
        except (message.DecodeError, text_format.ParseError) as error:
            raise OSError(f"{path} is no SavedModel: {error}") from None
    raise OSError(f"{os.fsdecode(export_dir)} has no {FILE_NAMES[0]}.")


def _asset_paths(meta: Any, folder: str, scope: Name) -> dict[str, str]:
    packed = meta.collection_def["saved_model_assets"].any_list.value if "saved_model_assets" in meta.collection_def \
        else []
    return {with_scope(asset.tensor_info.name, scope): os.path.join(folder, "assets", asset.filename)
            for asset in meta.asset_file_def or [messages.parse("AssetFileDef", each.value) for each in packed]}


def _main_ops(meta: Any) -> list[str]:
    key = "__saved_model_init_op"
    if key in meta.signature_def:
        return [meta.signature_def[key].outputs[key].name]
    return next((list(meta.collection_def[key].node_list.value) for key in ("saved_model_main_op", "legacy_init_op")
                 if key in meta.collection_def), [])


@export(places("loader"))
def load(sess: Any, tags: Any, export_dir: Any, import_scope: Name = None, **saver_kwargs: Any) -> Any:
    metas, folder = _read(export_dir).meta_graphs, os.fsdecode(export_dir)
    meta = next((meta for meta in metas if set(meta.meta_info_def.tags) == set(tags)), None)
    if meta is None:
        raise RuntimeError(f"No graph in {folder} has the tags {list(tags)}. There are "
                           f"{[list(meta.meta_info_def.tags) for meta in metas]}.")
    with sess.graph.as_default():
        saver = tf.train.import_meta_graph(meta, import_scope=import_scope, **saver_kwargs)
    if saver is not None:
        saver.restore(sess, os.path.join(folder, "variables", "variables"))
    if main_ops := _main_ops(meta):
        sess.run([with_scope(name, import_scope) for name in main_ops], _asset_paths(meta, folder, import_scope))
    return meta
