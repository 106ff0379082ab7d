"""Saving and restoring variables."""
import math
import os
import time
from typing import Any, Optional

import numpy as np

import _flowstep as native
from tensorflow._api import checkpoint_state, errors, logs, messages, meta_export, saved_variables, variables
from tensorflow._api.checkpoint_state import STATE_FILE, V2
from tensorflow._api.checkpoints import CheckpointReader, NewCheckpointReader
from tensorflow._api.exports import Name, export, refusing
from tensorflow._api.scoped_names import rename_all, with_scope, without_scope
from tensorflow._api.sessions import BaseSession

OP_FIELDS = "filename_tensor_name", "save_tensor_name", "restore_op_name"


@export("train.")
class Saver:
    @refusing("builder", "write_version")
    def __init__(self, var_list: Any = None, reshape: bool = False, sharded: bool = False,
                 max_to_keep: Optional[int] = 5, keep_checkpoint_every_n_hours: float = 10000.0, name: Name = None,
                 restore_sequentially: bool = False, saver_def: Any = None, builder: Any = None,
                 defer_build: bool = False, allow_empty: bool = False, write_version: int = V2,
                 pad_step_number: bool = False, save_relative_paths: bool = False, filename: Name = None) -> None:
        if defer_build and var_list:
            raise ValueError("defer_build takes the variables that exist at build(), so it cannot have a var_list.")
        self._var_list, self._allow_empty, self._name, self.saver_def = var_list, allow_empty, name, saver_def
        self._reshape, self._sharded, self._filename = reshape, sharded, filename
        self._max_to_keep, self._keep_checkpoint_every_n_hours = max_to_keep, keep_checkpoint_every_n_hours
        self._pad_step_number, self._save_relative_paths = pad_step_number, save_relative_paths
        self._last_checkpoints: list[tuple[str, float]] = []
        self._saver_for_objects: Optional[Saver] = None
        self._is_built = False
        if not defer_build:
            self.build()

    def build(self) -> None:
        if self._is_built:
            return
        if self.saver_def is None:
            self.saver_def = self._build_ops()
        elif not isinstance(self.saver_def, messages.message_class("SaverDef")) \
                or not (self.saver_def.save_tensor_name and self.saver_def.restore_op_name):
            raise ValueError("saver_def must be a SaverDef that names the ops for saving and restoring.")
        elif self._name:
            self.saver_def = rename_all(self.saver_def, with_scope, self._name)
        self._is_built = True
        if self.saver_def is not None:
            self._next_checkpoint_time = time.time() + self.saver_def.keep_checkpoint_every_n_hours * 3600

    def _build_ops(self) -> Any:
        if self._var_list is None:
            self._var_list = saved_variables.all_saveable()
        if not self._var_list:
            if self._allow_empty:
                return None
            raise ValueError("There are no variables to save. Make the Saver after the variables.")
        ops = native.build_saver(saved_variables.entries_of(self._var_list), native.SaverOptions(
            name=self._name, filename=self._filename or "model", reshapes=self._reshape, is_sharded=self._sharded))
        assert ops.restore is not None
        return messages.message_class("SaverDef")(
            filename_tensor_name=ops.filename.name, save_tensor_name=ops.save.name, restore_op_name=ops.restore.name,
            version=V2, sharded=self._sharded, max_to_keep=self._max_to_keep,
            keep_checkpoint_every_n_hours=self._keep_checkpoint_every_n_hours)

    def as_saver_def(self) -> Any:
        return self.saver_def

    def to_proto(self, export_scope: Name = None) -> Any:
        if export_scope is None or self.saver_def is None:
            return self.saver_def
        is_inside = all(getattr(self.saver_def, field).startswith(export_scope) for field in OP_FIELDS)
        return rename_all(self.saver_def, without_scope, export_scope) if is_inside else None

    @staticmethod
    def from_proto(saver_def: Any, import_scope: Name = None) -> "Saver":
        return Saver(saver_def=saver_def, name=import_scope)

    @property
    def last_checkpoints(self) -> list[str]:
        return [path for path, _ in self._last_checkpoints]

    def set_last_checkpoints(self, last_checkpoints: list[str]) -> None:
        """Their times are unknown, so they are never removed."""
        _require_list(last_checkpoints)
        self._last_checkpoints = [(path, math.inf) for path in last_checkpoints]

    def set_last_checkpoints_with_time(self, last_checkpoints_with_time: list[tuple[str, float]]) -> None:
        _require_list(last_checkpoints_with_time)
        self._last_checkpoints = list(last_checkpoints_with_time)

    def recover_last_checkpoints(self, checkpoint_paths: list[str]) -> None:
        self._last_checkpoints = [(path, os.path.getmtime(file)) for path in checkpoint_paths
                                  if (file := checkpoint_state.file_of(path))]

    @refusing("save_debug_info")
    def save(self, sess: Any, save_path: Any, global_step: Any = None, latest_filename: Name = None,
             meta_graph_suffix: str = "meta", write_meta_graph: bool = True, write_state: bool = True,
             strip_default_attrs: bool = False, save_debug_info: bool = False) -> Name:
        if not self._is_built:
            raise RuntimeError("A Saver with defer_build=True needs a call of build() before it can save.")
        state_file, path = latest_filename or STATE_FILE, os.fsdecode(save_path)
        if os.path.dirname(state_file):
            raise ValueError(f"latest_filename is a name in the checkpoint's folder, not a path: {state_file}")
        if global_step is not None:
            is_number = isinstance(global_step, (int, np.integer))
            step = int(global_step) if is_number else variables.global_step(sess, global_step)
            path += f"-{step:08d}" if self._pad_step_number else f"-{step}"
        elif os.path.basename(path) == state_file and not self._sharded:
            raise ValueError(f"'{state_file}' lists the checkpoints. Choose another save_path or latest_filename.")
        if not isinstance(sess, BaseSession):
            raise TypeError(f"sess must be a tf.Session, not a {type(sess).__name__}.")
        if self.saver_def is not None:
            self._write_values(sess, path)
        if write_meta_graph:
            meta_export.write(f"{path}.{meta_graph_suffix}", sess.graph, self.saver_def, strip_default_attrs)
        if self.saver_def is None:
            return None
        if write_state:
            self._record(path, state_file, meta_graph_suffix)
        return path

    def _write_values(self, sess: Any, path: str) -> None:
        folder = os.path.dirname(path) or "."
        feeds = {self.saver_def.filename_tensor_name: path}
        # A part that is the whole checkpoint goes straight to its place, so no folder of parts can be left behind.
        if len(parts := _parts_of(sess.graph, self.saver_def)) == 1 and os.path.isdir(folder):
            feeds[parts[0]] = path
        try:
            sess.run(self.saver_def.save_tensor_name, feeds)
        except errors.OpError as error:
            if not os.path.isdir(folder):
                raise ValueError(f"Cannot save {path}: there is no folder {folder}.") from error
            raise

    def _record(self, path: str, state_file: str, meta_graph_suffix: str) -> None:
        oldest = None
        if limit := self.saver_def.max_to_keep:
            self._last_checkpoints = [each for each in self._last_checkpoints if each[0] != path]
            self._last_checkpoints.append((path, time.time()))
            if len(self._last_checkpoints) > limit:
                oldest = self._last_checkpoints.pop(0)
        folder, listed = os.path.dirname(path), [*self.last_checkpoints, path]
        if self._save_relative_paths:
            folder, listed = os.path.relpath(folder or "."), list(map(os.path.relpath, listed))
        # The list goes first, so that it never names a checkpoint that is gone.
        checkpoint_state.update_checkpoint_state(folder, listed[-1], listed[:-1], state_file)
        if oldest is not None:
            self._retire(*oldest, meta_graph_suffix)

    def _retire(self, path: str, saved_at: float, meta_graph_suffix: str) -> None:
        if saved_at > self._next_checkpoint_time:
            self._next_checkpoint_time += self.saver_def.keep_checkpoint_every_n_hours * 3600
        # The list can have one checkpoint under two spellings.
        elif os.path.realpath(path) not in [os.path.realpath(each) for each in self.last_checkpoints]:
            try:
                checkpoint_state.remove_checkpoint(path, self.saver_def.version, meta_graph_suffix)
            except errors.OpError as error:
                logs.get_logger().warning("An old checkpoint stays. %s", error)

    def restore(self, sess: Any, save_path: Any) -> None:
        if self._is_built and self.saver_def is None:
            return
        if save_path is None or not checkpoint_state.checkpoint_exists(save_path):
            raise ValueError(f"There is no checkpoint to restore at {save_path}.")
        path, restore_op = os.fsdecode(save_path), self.saver_def.restore_op_name
        try:
            found = sess.graph.get_operation_by_name(restore_op)
        except KeyError:
            raise ValueError(f"The saver's op '{restore_op}' is not in the session's graph.") from None
        saved_variables.require_fitting_shapes(found, path)
        try:
            sess.run(restore_op, {self.saver_def.filename_tensor_name: path})
        except errors.InvalidArgumentError as error:
            raise errors.InvalidArgumentError(
                None, error.op, f"The checkpoint '{path}' does not fit the graph. {error.message}") from None
        except errors.NotFoundError:
            if not self._restore_objects(sess, path):
                raise

    def _restore_objects(self, sess: Any, path: str) -> bool:
        """Restores from a checkpoint that has all the variables under the paths of their objects, if it is one."""
        keys = CheckpointReader(path).keys_by_variable()
        named = saved_variables.by_name(self._var_list or saved_variables.all_saveable())
        if not named.keys() <= keys.keys() or all(keys[name] == name for name in named):
            return False
        if self._saver_for_objects is None:
            self._saver_for_objects = Saver({keys[name]: parts if parts[1:] else parts[0]
                                             for name, parts in named.items()})
        self._saver_for_objects.restore(sess, path)
        return True

    @refusing("save_debug_info")
    def export_meta_graph(self, filename: Any = None, collection_list: Any = None, as_text: bool = False,
                          export_scope: Name = None, clear_devices: bool = False,
                          clear_extraneous_savers: bool = False, strip_default_attrs: bool = False,
                          save_debug_info: bool = False) -> Any:
        return meta_export.export_meta_graph(
            filename, saver_def=self.saver_def, collection_list=collection_list, as_text=as_text,
            export_scope=export_scope, clear_devices=clear_devices, clear_extraneous_savers=clear_extraneous_savers,
            strip_default_attrs=strip_default_attrs)


def _require_list(checkpoints: Any) -> None:
    if not isinstance(checkpoints, list):
        raise AssertionError(f"The last checkpoints must be a list, not a {type(checkpoints).__name__}.")


def _parts_of(graph: Any, saver_def: Any) -> list[Any]:
    """The tensors that hold the paths of the parts which a sharded saver writes and then merges."""
    steps = graph.get_tensor_by_name(saver_def.save_tensor_name).op.control_inputs if saver_def.sharded else []
    return [part for op in steps if op.type == "MergeV2Checkpoints" for part in op.inputs[0].op.inputs]


def _variables_in(scopes: Any, argument: str) -> list[variables.Variable]:
    if not isinstance(scopes, (list, tuple)):
        raise TypeError(f"{argument} must be a list of scopes, not a {type(scopes).__name__}.")
    return [variable for scope in scopes for variable in variables.global_variables(getattr(scope, "name", scope))]


@export("contrib.framework. contrib.slim.")
def get_variables_to_restore(include: Any = None, exclude: Any = None) -> list[variables.Variable]:
    left_out = set(_variables_in([] if exclude is None else exclude, "exclude"))
    return [variable for variable in _variables_in([None] if include is None else include, "include")
            if variable not in left_out]


@export("contrib.framework. contrib.slim.")
def assign_from_checkpoint_fn(model_path: Any, var_list: Any, ignore_missing_vars: bool = False,
                              reshape_variables: bool = False) -> Any:
    if not var_list:
        raise ValueError("var_list has no variables to restore.")
    if ignore_missing_vars:
        reader = NewCheckpointReader(model_path)
        named = var_list if isinstance(var_list, dict) else {variable.op.name: variable for variable in var_list}
        var_list = {name: variable for name, variable in named.items() if reader.has_tensor(name)}
        for name in sorted(named.keys() - var_list.keys()):
            logs.get_logger().warning("The checkpoint %s has no variable %s.", model_path, name)
        if not var_list:
            return None
    saver = Saver(var_list, reshape_variables)
    return lambda session: saver.restore(session, model_path)
