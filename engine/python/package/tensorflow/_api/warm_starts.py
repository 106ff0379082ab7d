"""Giving variables their first values from a checkpoint, or from arrays."""
from typing import Any, Callable

import numpy as np

from tensorflow._api import graphs
from tensorflow._api.checkpoint_state import latest_checkpoint
from tensorflow._api.checkpoints import load_checkpoint
from tensorflow._api.exports import export, tf
from tensorflow._api.op_table import build
from tensorflow._api.partitions import PartitionedVariable
from tensorflow._api.variable_objects import Variable

FRAMEWORK = "contrib.framework. contrib.slim."


@export(FRAMEWORK)
def get_variable_full_name(var: Any) -> str:
    return var._save_slice_info.full_name if var._save_slice_info else var.op.name


def _start_from(variable: Any, path: Any, key: str) -> None:
    place = variable._save_slice_info
    with graphs.device(variable.device), graphs.device("/cpu:0"):
        value, = build("RestoreV2", [path, [key], [place.spec if place else ""]], "checkpoint_initializer",
                       dtypes=[variable.dtype.base_dtype])
        value.set_shape(variable.shape)
        variable._initializer_op, variable._initial_value = variable.assign(value, read_value=False), value


def _targets(assignment_map: Any) -> list[tuple[str, list[Any]]]:
    """Each name in the checkpoint, with the variable that it is for, or that variable's parts."""
    shared: dict[str, list[Any]] = {}
    for variable in tf.global_variables() + tf.local_variables():
        if variable._is_shareable:
            shared.setdefault(get_variable_full_name(variable), []).append(variable)
    targets = []
    for key, target in sorted(assignment_map.items(), key=lambda pair: pair[0]):
        if not isinstance(target, str):
            targets.append((key, list(target) if isinstance(target, (list, PartitionedVariable)) else [target]))
        elif target in shared:
            targets.append((key, shared[target]))
        elif not key.endswith("/"):
            raise ValueError(f"There is no variable '{target}' from tf.get_variable. To map a scope to a scope, "
                             f"end both with a slash, as in '{key}/'.")
        else:
            scope = target.rpartition("/")[0]
            start = scope and scope + "/"
            targets += [((key.lstrip("/") + name[len(start):]).removesuffix("/"), parts)
                        for name, parts in sorted(shared.items()) if name.startswith(start)]
    return targets


@export("train.")
def init_from_checkpoint(ckpt_dir_or_file: Any, assignment_map: Any) -> None:
    saved = load_checkpoint(ckpt_dir_or_file).get_variable_to_shape_map()
    path = latest_checkpoint(ckpt_dir_or_file) if tf.gfile.IsDirectory(ckpt_dir_or_file) else ckpt_dir_or_file
    for key, parts in _targets(assignment_map):
        if key not in saved:
            raise ValueError(f"The checkpoint {ckpt_dir_or_file} has no tensor '{key}'.")
        for part in parts:
            shape = tf.TensorShape(part._save_slice_info.full_shape if part._save_slice_info else part.shape)
            if not shape.is_compatible_with(saved[key]):
                raise ValueError(f"The variable {part.name} has the shape {shape}, but '{key}' in the checkpoint has "
                                 f"the shape {saved[key]}.")
            _start_from(part, path, key)


export("contrib.framework.init_from_checkpoint")(
    lambda checkpoint_dir, assignment_map: init_from_checkpoint(checkpoint_dir, assignment_map))


def _assigning(pairs: list[tuple[Variable, Any]]) -> tuple[Any, dict]:
    feeds = {tf.placeholder(variable.dtype.base_dtype, variable.shape, "placeholder/" + variable.op.name):
             np.reshape(value, variable.shape.as_list()) for variable, value in pairs}
    return tf.group([variable.assign(fed) for (variable, _), fed in zip(pairs, feeds)]), feeds


@export(FRAMEWORK)
def assign_from_values(var_names_to_values: dict[str, Any]) -> tuple[Any, dict]:
    named = {name: variable for variable in tf.global_variables() for name in (variable.name, variable.op.name)}
    if missing := var_names_to_values.keys() - named.keys():
        raise ValueError(f"There is no variable named {min(missing)}.")
    return _assigning([(named[name], value) for name, value in var_names_to_values.items()])


@export(FRAMEWORK)
def assign_from_values_fn(var_names_to_values: dict[str, Any]) -> Callable[[Any], None]:
    assign, feeds = assign_from_values(var_names_to_values)
    return lambda session: session.run(assign, feeds)


@export(FRAMEWORK)
def assign_from_checkpoint(model_path: Any, var_list: Any, ignore_missing_vars: bool = False) -> tuple[Any, dict]:
    reader, pairs = load_checkpoint(model_path), []
    named = var_list.items() if isinstance(var_list, dict) else [(get_variable_full_name(v), v) for v in var_list]
    for key, given in named:
        if not reader.has_tensor(key) and not ignore_missing_vars:
            raise ValueError(f"The checkpoint {model_path} has no tensor '{key}'.")
        for part in tf.nest.flatten(given) if reader.has_tensor(key) else ():
            value = reader.get_tensor(key)
            if place := part._save_slice_info:
                value = value[tuple(slice(start, start + size) for start, size in zip(place.var_offset,
                                                                                      place.var_shape))]
            if np.shape(value) != tuple(part.shape.as_list()):
                raise ValueError(f"{part.name} has the shape {part.shape}, but '{key}' has {np.shape(value)}.")
            pairs.append((part, value))
    return _assigning(pairs)
