"""Finding and reading checkpoints."""
import os
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes, messages
from tensorflow._api.exports import Name, export

STATE_FILE = "checkpoint"


@export("train.")
def get_checkpoint_state(checkpoint_dir: Any, latest_filename: Name = None) -> Any:
    state = native.read_checkpoint_state(checkpoint_dir, latest_filename or STATE_FILE)
    return state and messages.message_class("CheckpointState")(model_checkpoint_path=state[0],
                                                               all_model_checkpoint_paths=state[1])


@export("train.")
def update_checkpoint_state(save_dir: Any, model_checkpoint_path: str, all_model_checkpoint_paths: Any = None,
                            latest_filename: Name = None) -> None:
    paths = dict.fromkeys([*(all_model_checkpoint_paths or ()), model_checkpoint_path])
    native.write_checkpoint_state(save_dir, (model_checkpoint_path, paths), latest_filename or STATE_FILE, False)


@export("train.")
def checkpoint_exists(checkpoint_prefix: Any) -> bool:
    return native.checkpoint_exists(checkpoint_prefix)


@export("train.")
def remove_checkpoint(checkpoint_prefix: Any) -> None:
    native.remove_checkpoint(checkpoint_prefix)


@export("train.")
def latest_checkpoint(checkpoint_dir: Any, latest_filename: Name = None) -> Name:
    state = native.read_checkpoint_state(checkpoint_dir, latest_filename or STATE_FILE)
    return state[0] if state and checkpoint_exists(state[0]) else None


@export("train.NewCheckpointReader")
class CheckpointReader:
    def __init__(self, filepattern: Any) -> None:
        self._reader = native.open_checkpoint(filepattern)
        self._entries = native.checkpoint_entries(self._reader)

    def get_variable_to_shape_map(self) -> dict[str, list[int]]:
        return {name: shape.as_list() for name, (_, shape) in self._entries.items()}

    def get_variable_to_dtype_map(self) -> dict[str, dtypes.DType]:
        return {name: dtypes.as_dtype(number) for name, (number, _) in self._entries.items()}

    def has_tensor(self, tensor_str: str) -> bool:
        return tensor_str in self._entries

    def get_tensor(self, tensor_str: str) -> Any:
        return native.read_checkpoint_tensor(self._reader, tensor_str)[()]

    def debug_string(self) -> bytes:
        kinds = {"float32": "FLOAT", "float64": "DOUBLE", "float16": "HALF"}
        return "".join(
            f"{name} (DT_{kinds.get(dtype.name, dtype.name.upper())}) "
            f"[{','.join(map(str, self._entries[name][1]))}]\n"
            for name, dtype in self.get_variable_to_dtype_map().items()).encode()


@export("train. contrib.framework.")
def load_checkpoint(ckpt_dir_or_file: Any) -> CheckpointReader:
    path = latest_checkpoint(ckpt_dir_or_file) if os.path.isdir(ckpt_dir_or_file) else ckpt_dir_or_file
    if path is None:
        raise ValueError(f"There is no checkpoint in {ckpt_dir_or_file}.")
    return CheckpointReader(path)


@export("train. contrib.framework.")
def list_variables(ckpt_dir_or_file: Any) -> list[tuple[str, list[int]]]:
    return sorted(load_checkpoint(ckpt_dir_or_file).get_variable_to_shape_map().items())


@export("train. contrib.framework.")
def load_variable(ckpt_dir_or_file: Any, name: str) -> Any:
    return load_checkpoint(ckpt_dir_or_file).get_tensor(name.removesuffix(":0"))


@export("python.tools.inspect_checkpoint.")
def print_tensors_in_checkpoint_file(file_name: Any, tensor_name: Name, all_tensors: bool,
                                     all_tensor_names: bool = False) -> None:
    reader = CheckpointReader(file_name)
    if not (tensor_name or all_tensors or all_tensor_names):
        print(reader.debug_string().decode())
    for name in reader._entries if all_tensors or all_tensor_names else filter(None, [tensor_name]):
        print("tensor_name: ", name)
        if not all_tensor_names or all_tensors:
            print(reader.get_tensor(name))
