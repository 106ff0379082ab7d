"""Writes a SavedModel: graphs with their signatures, one checkpoint, and the files that the graphs read."""
import filecmp
import itertools
import os
from typing import Any

import _flowstep as native
from tensorflow._api import gfile, messages, saved_variables
from tensorflow._api.exports import export, tf
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.saved_model import places
from tensorflow._api.saved_model.signatures import predict_signature_def
from tensorflow._api.tensors import Operation, Tensor

ASSET_TYPE = "type.googleapis.com/tensorflow.AssetFileDef"


@export("saved_model.Builder saved_model.builder. python.saved_model.builder.")
class SavedModelBuilder:
    def __init__(self, export_dir: Any) -> None:
        self._folder = os.fsdecode(export_dir)
        if os.path.exists(self._folder) and os.listdir(self._folder):
            raise AssertionError(f"The folder {self._folder} exists and is not empty. Choose another for the export.")
        gfile.makedirs(self._folder)
        self._saved_model = messages.message_class("SavedModel")(saved_model_schema_version=1)

    def _copy_of(self, path: str) -> str:
        """Copies an asset, and gives its name there. Another file of the same name gets a number."""
        gfile.makedirs(folder := os.path.join(self._folder, "assets"))
        stem = os.path.basename(path)
        name = next(name for name in itertools.chain([stem], (f"{stem}_{count}" for count in itertools.count(1)))
                    if not os.path.exists(copy := os.path.join(folder, name)) or filecmp.cmp(path, copy, False))
        gfile.copy(path, os.path.join(folder, name), overwrite=True)
        return name

    def _add(self, sess: Any, tags: Any, signatures: Any, assets: Any, main_op: Any, saver: Any,
             **options: Any) -> None:
        for key, signature in (signatures or {}).items():
            for info in [*signature.inputs.values(), *signature.outputs.values()]:
                if not info.WhichOneof("encoding") or not info.dtype:
                    raise AssertionError(f"Each tensor of the signature '{key}' needs a name and a dtype.")
        if main_op is not None:
            if not isinstance(main_op, Operation):
                raise TypeError(f"The main op must be an op, not {main_op!r}.")
            if tf.get_collection("saved_model_main_op") or tf.get_collection("legacy_init_op"):
                raise ValueError("The graph has a main op already.")
            tf.add_to_collection("saved_model_main_op", main_op)
        saver = saver or tf.train.Saver(saved_variables.all_saveable(), sharded=True, allow_empty=True)
        if sess is not None:
            gfile.makedirs(folder := os.path.join(self._folder, "variables"))
            saver.save(sess, os.path.join(folder, "variables"), write_meta_graph=False, write_state=False)
        meta = saver.export_meta_graph(**options)
        meta.meta_info_def.tags.extend(tags)
        for key, signature in (signatures or {}).items():
            meta.signature_def[key].CopyFrom(signature)
        for tensor in assets or ():
            if not isinstance(tensor, Tensor) or tensor.op.type != "Const" or tensor.dtype != tf.string:
                raise TypeError(f"An asset is a constant that holds the path of a file, not {tensor!r}.")
            asset = messages.message_class("AssetFileDef")(
                tensor_info={"name": tensor.name}, filename=self._copy_of(os.fsdecode(tensor.op.get_attr("value")
                                                                                      .string_val[0])))
            meta.collection_def["saved_model_assets"].any_list.value.add(type_url=ASSET_TYPE,
                                                                         value=messages.serialized(asset))
        self._saved_model.meta_graphs.add().CopyFrom(meta)

    def add_meta_graph_and_variables(self, sess: Any, tags: Any, signature_def_map: Any = None,
                                     assets_collection: Any = None, legacy_init_op: Any = None,
                                     clear_devices: bool = False, main_op: Any = None,
                                     strip_default_attrs: bool = False, saver: Any = None) -> None:
        if self._saved_model.meta_graphs:
            raise AssertionError("The variables are saved already. Add further graphs with add_meta_graph.")
        self._add(sess, tags, signature_def_map, assets_collection, main_op or legacy_init_op, saver,
                  clear_devices=clear_devices, strip_default_attrs=strip_default_attrs)

    def add_meta_graph(self, tags: Any, signature_def_map: Any = None, assets_collection: Any = None,
                       legacy_init_op: Any = None, clear_devices: bool = False, main_op: Any = None,
                       strip_default_attrs: bool = False, saver: Any = None) -> None:
        if not self._saved_model.meta_graphs:
            raise AssertionError("The first graph must be added with add_meta_graph_and_variables.")
        self._add(None, tags, signature_def_map, assets_collection, main_op or legacy_init_op, saver,
                  clear_devices=clear_devices, strip_default_attrs=strip_default_attrs)

    def save(self, as_text: bool = False) -> bytes:
        gfile.makedirs(self._folder)
        path = os.path.join(self._folder, "saved_model.pbtxt" if as_text else "saved_model.pb")
        native.replace_file(path, str(self._saved_model) if as_text else messages.serialized(self._saved_model))
        return os.fsencode(path)


@export("saved_model.")
def simple_save(session: Any, export_dir: Any, inputs: Any, outputs: Any, legacy_init_op: Any = None) -> None:
    builder = SavedModelBuilder(export_dir)
    builder.add_meta_graph_and_variables(
        session, ["serve"], {"serving_default": predict_signature_def(inputs, outputs)},
        tf.get_collection(GraphKeys.ASSET_FILEPATHS), legacy_init_op, True)
    builder.save()


@export("saved_model.main_op.")
def main_op() -> Operation:
    return tf.group(tf.global_variables_initializer(), tf.local_variables_initializer(), tf.tables_initializer())


@export(places("main_op"))
def main_op_with_restore(restore_op_name: Any) -> Operation:
    with tf.control_dependencies([main_op()]):
        return tf.group(restore_op_name)
