"""Saving and restoring variables."""
import os
import time
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import checkpoints, graphs, messages, variables
from tensorflow._api.exports import Name, export


@export("train.")
class Saver:
    def __init__(self, var_list: Any = None, reshape: bool = False, sharded: bool = False,
                 max_to_keep: Optional[int] = 5, keep_checkpoint_every_n_hours: float = 10000.0, name: Name = None,
                 restore_sequentially: bool = False, saver_def: Any = None, builder: Any = None,
                 defer_build: bool = False, allow_empty: bool = False, write_version: int = 2,
                 pad_step_number: bool = False, save_relative_paths: bool = False, filename: Name = None) -> None:
        self._max_to_keep, self._keep_hours = max_to_keep or 0, keep_checkpoint_every_n_hours
        self._pads_step, self._saves_relative_paths = pad_step_number, save_relative_paths
        self._last_kept_for_good = time.time()
        self.last_checkpoints: list[str] = []
        self._names: Any = saver_def and (saver_def.filename_tensor_name, saver_def.save_tensor_name,
                                          saver_def.restore_op_name)
        if saver_def is None:
            self._var_list = variables.global_variables() if var_list is None else var_list
            if self._var_list:
                self._names = native.build_saver(_by_name(self._var_list), reshape, name)[:3]
            elif not allow_empty:
                raise ValueError("No variables to save")

    def _definition(self) -> Optional[tuple]:
        return self._names and (*self._names, self._max_to_keep, self._keep_hours)

    def as_saver_def(self) -> Any:
        fields = "filename_tensor_name save_tensor_name restore_op_name max_to_keep keep_checkpoint_every_n_hours"
        return messages.message_class("SaverDef")(version=2, **dict(zip(fields.split(), self._definition() or ())))

    saver_def = property(as_saver_def)

    def set_last_checkpoints(self, last_checkpoints: list[str]) -> None:
        self.last_checkpoints = list(last_checkpoints)

    def recover_last_checkpoints(self, checkpoint_paths: list[str]) -> None:
        self.last_checkpoints = list(filter(checkpoints.checkpoint_exists, checkpoint_paths))

    def save(self, sess: Any, save_path: Any, global_step: Any = None, latest_filename: Name = None,
             meta_graph_suffix: str = "meta", write_meta_graph: bool = True, write_state: bool = True,
             strip_default_attrs: bool = False) -> Name:
        path = os.fspath(save_path)
        if global_step is not None:
            step = global_step if hasattr(global_step, "__index__") else variables.global_step(sess, global_step)
            path += f"-{step:08d}" if self._pads_step else f"-{step}"
        if self._names is None:
            return None
        sess.run(self._names[1], {self._names[0]: path})
        if write_meta_graph:
            native.replace_file(f"{path}.{meta_graph_suffix}",
                                native.serialize_meta_graph(sess.graph, self._definition(), None))
        if write_state:
            self._record(path, latest_filename or checkpoints.STATE_FILE)
        return path

    def _record(self, path: str, state_file: str) -> None:
        paths = [earlier for earlier in self.last_checkpoints if earlier != path] + [path]
        self.last_checkpoints = paths[-self._max_to_keep:]
        # The list goes first, so that it never names a checkpoint that is gone.
        native.write_checkpoint_state(os.path.dirname(path), (path, self.last_checkpoints), state_file,
                                      self._saves_relative_paths)
        for old in paths[:-len(self.last_checkpoints)]:
            if time.time() > self._last_kept_for_good + self._keep_hours * 3600:
                self._last_kept_for_good = time.time()
            else:
                native.remove_checkpoint(old)

    def restore(self, sess: Any, save_path: Any) -> None:
        if self._names is None:
            return
        if save_path is None or not checkpoints.checkpoint_exists(save_path):
            raise ValueError(f"The passed save_path is not a valid checkpoint: {save_path}")
        sess.run(self._names[2], {self._names[0]: os.fspath(save_path)})

    def export_meta_graph(self, filename: Any = None, collection_list: Any = None, as_text: bool = False,
                          **placement: Any) -> Any:
        return _export(graphs.get_default_graph(), self._definition(), filename, collection_list, as_text)


def _by_name(var_list: Any) -> dict[str, Any]:
    if isinstance(var_list, dict):
        return var_list
    named: dict[str, Any] = {}
    for variable in var_list:
        if named.setdefault(variable.op.name, variable) is not variable:
            raise ValueError(f"At least two variables have the same name: {variable.op.name}")
    return {name: native.variable_of(variable) for name, variable in named.items()}


def _export(graph: Any, saver: Optional[tuple], filename: Any, keys: Any, as_text: bool) -> Any:
    data = native.serialize_meta_graph(graph, saver, keys)
    message = messages.parse("MetaGraphDef", data)
    if filename:
        native.replace_file(filename, str(message) if as_text else data)
    return message


@export("train.")
def export_meta_graph(filename: Any = None, *, saver_def: Any = None, collection_list: Any = None,
                      as_text: bool = False, graph: Any = None, **placement: Any) -> Any:
    saver = saver_def and Saver(saver_def=saver_def)._definition()
    return _export(graph or graphs.get_default_graph(), saver, filename, collection_list, as_text)


@export("train.")
def import_meta_graph(meta_graph_or_file: Any, clear_devices: bool = False, import_scope: Name = None,
                      input_map: Any = None) -> Optional[Saver]:
    is_path = isinstance(meta_graph_or_file, (str, os.PathLike))
    if is_path and not os.path.exists(meta_graph_or_file):
        raise OSError(f"File {meta_graph_or_file} does not exist.")
    data = native.read_meta_graph(meta_graph_or_file) if is_path else messages.serialized(meta_graph_or_file)
    graph = graphs.get_default_graph()
    with graphs.NameScope(import_scope or graph.get_name_scope() and graph.get_name_scope() + "/") as prefix:
        found = native.import_meta_graph(graph, data, (prefix, input_map or {}, []))
    if found is None:
        own = variables.global_variables(prefix)
        return Saver({variable.op.name.removeprefix(prefix): variable for variable in own}) if own else None
    saver = Saver([], max_to_keep=found[3], keep_checkpoint_every_n_hours=found[4], allow_empty=True)
    saver._names = found[:3]
    return saver


@export("contrib.framework. contrib.slim.")
def get_variables_to_restore(include: Any = None, exclude: Any = None) -> list[variables.Variable]:
    left_out = {variable for scope in exclude or () for variable in variables.global_variables(scope)}
    return [variable for scope in include or [None] for variable in variables.global_variables(scope)
            if variable not in left_out]


@export("contrib.framework. contrib.slim.")
def assign_from_checkpoint_fn(model_path: Any, var_list: Any, ignore_missing_vars: bool = False) -> Any:
    named = _by_name(var_list)
    if ignore_missing_vars:
        reader = checkpoints.CheckpointReader(model_path)
        named = {name: variable for name, variable in named.items() if reader.has_tensor(name)}
    saver = Saver(named, allow_empty=True)
    return lambda session: saver.restore(session, model_path)
