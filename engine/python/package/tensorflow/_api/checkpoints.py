"""Reading checkpoints."""
import math
import os
import re
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes, errors
from tensorflow._api.checkpoint_state import latest_checkpoint
from tensorflow._api.exports import Name, export


class CheckpointReader:
    def __init__(self, prefix: Any) -> None:
        self._reader = native.open_checkpoint(prefix)
        self._entries = native.checkpoint_entries(self._reader)

    def keys_by_variable(self) -> dict[str, str]:
        """Keras saves a variable under the path of its object, and lists its name apart."""
        return native.checkpoint_keys(self._reader)

    def get_variable_to_shape_map(self) -> dict[str, list[int]]:
        return {name: entry.shape.as_list() for name, entry in self._entries.items()}

    def get_variable_to_dtype_map(self) -> dict[str, dtypes.DType]:
        return {name: dtypes.as_dtype(entry.dtype_number) for name, entry in self._entries.items()}

    def has_tensor(self, tensor_str: str) -> bool:
        return os.fsdecode(tensor_str) in self._entries

    def get_tensor(self, tensor_str: str) -> Any:
        return native.read_checkpoint_tensor(self._reader, tensor_str)[()]

    def debug_string(self) -> bytes:
        kinds = {"float32": "FLOAT", "float64": "DOUBLE", "float16": "HALF"}
        return "".join(
            f"{name} (DT_{kinds.get(dtype.name, dtype.name.upper())}) "
            f"[{','.join(map(str, self._entries[name].shape))}]\n"
            for name, dtype in self.get_variable_to_dtype_map().items()).encode()


@export("train.")
def NewCheckpointReader(filepattern: Any) -> CheckpointReader:
    if not os.path.isdir(folder := os.path.dirname(filepattern) or "."):
        raise errors.InvalidArgumentError(None, None, f"There is no checkpoint {filepattern}: {folder} is no folder.")
    return CheckpointReader(filepattern)


@export("train.")
def load_checkpoint(ckpt_dir_or_file: Any) -> CheckpointReader:
    path = latest_checkpoint(ckpt_dir_or_file) if os.path.isdir(ckpt_dir_or_file) else ckpt_dir_or_file
    if path is None:
        raise ValueError(f"There is no checkpoint in {ckpt_dir_or_file}.")
    return NewCheckpointReader(path)


@export("train.")
def list_variables(ckpt_dir_or_file: Any) -> list[tuple[str, list[int]]]:
    return sorted(load_checkpoint(ckpt_dir_or_file).get_variable_to_shape_map().items())


@export("train.")
def load_variable(ckpt_dir_or_file: Any, name: str) -> Any:
    return load_checkpoint(ckpt_dir_or_file).get_tensor(name.removesuffix(":0"))


export("contrib.framework.load_checkpoint")(lambda filepattern: load_checkpoint(filepattern))
export("contrib.framework.list_variables")(lambda checkpoint_dir: list_variables(checkpoint_dir))
export("contrib.framework.load_variable")(lambda checkpoint_dir, name: load_variable(checkpoint_dir, name))


@export("python.tools.inspect_checkpoint.")
def print_tensors_in_checkpoint_file(file_name: Any, tensor_name: Name, all_tensors: bool,
                                     all_tensor_names: bool = False, count_exclude_pattern: str = "") -> None:
    try:
        reader = NewCheckpointReader(file_name)
        sizes = {name: math.prod(shape) for name, shape in reader.get_variable_to_shape_map().items()}
        if not (tensor_name or all_tensors or all_tensor_names):
            print(reader.debug_string().decode())
        for name in sizes if all_tensors or all_tensor_names else filter(None, [tensor_name]):
            print("tensor_name: ", name)
            if not all_tensor_names or all_tensors:
                print(reader.get_tensor(name))
    except errors.OpError as error:
        print(error)
        return
    if count_exclude_pattern:
        left_out = [sizes.pop(name) for name in list(sizes) if re.search(count_exclude_pattern, name)]
        print(f"# Excluding {len(left_out)} tensors ({sum(left_out)} params) that match {count_exclude_pattern} "
              "when counting.")
    print("# Total number of params:", sum(sizes.values()))
