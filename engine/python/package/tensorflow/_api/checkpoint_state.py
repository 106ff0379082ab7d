"""The file that lists the checkpoints of a folder, and finding and removing checkpoints."""
import fnmatch
import os
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import errors, gfile, logs, messages
from tensorflow._api.exports import Name, export

STATE_FILE = "checkpoint"
V2 = 2  # The number of the format of checkpoints, in a SaverDef.


@export("train.")
def get_checkpoint_state(checkpoint_dir: Any, latest_filename: Name = None) -> Any:
    try:
        state = native.read_checkpoint_state(os.fspath(checkpoint_dir), latest_filename or STATE_FILE)
    except errors.OpError as error:
        logs.get_logger().warning("The list of checkpoints is ignored. %s", error)
        return None
    return state and _state_message(state.latest, state.all, state.times, state.last_preserved_time)


def _state_message(latest: str, paths: list[str], times: Any, preserved: Optional[float]) -> Any:
    return messages.message_class("CheckpointState")(
        model_checkpoint_path=latest, all_model_checkpoint_paths=paths, all_model_checkpoint_timestamps=times,
        last_preserved_timestamp=preserved)


@export("train.")
def generate_checkpoint_state_proto(save_dir: Any, model_checkpoint_path: Any, all_model_checkpoint_paths: Any = None,
                                    all_model_checkpoint_timestamps: Any = None,
                                    last_preserved_timestamp: Optional[float] = None) -> Any:
    paths = [os.fsdecode(path) for path in all_model_checkpoint_paths or ()]
    if paths[-1:] != [latest := os.fsdecode(model_checkpoint_path)]:
        paths.append(latest)
    if all_model_checkpoint_timestamps and len(all_model_checkpoint_timestamps) != len(paths):
        raise ValueError(f"There are {len(all_model_checkpoint_timestamps)} timestamps for the checkpoints {paths}.")
    if not os.path.isabs(save_dir):
        paths = [path if os.path.isabs(path) else os.path.relpath(path, save_dir or ".") for path in paths]
    return _state_message(paths[-1], paths, all_model_checkpoint_timestamps, last_preserved_timestamp)


@export("train.")
def update_checkpoint_state(save_dir: Any, model_checkpoint_path: Any, all_model_checkpoint_paths: Any = None,
                            latest_filename: Name = None, all_model_checkpoint_timestamps: Any = None,
                            last_preserved_timestamp: Optional[float] = None) -> None:
    state = generate_checkpoint_state_proto(save_dir, model_checkpoint_path, all_model_checkpoint_paths,
                                            all_model_checkpoint_timestamps, last_preserved_timestamp)
    state_path = os.path.join(save_dir, latest_filename or STATE_FILE)
    if state.model_checkpoint_path == state_path:
        raise RuntimeError(f"{state_path} lists the checkpoints, so none of them can have that name.")
    native.replace_file(state_path, str(state))


def file_of(prefix: Any) -> Name:
    """The index of a checkpoint, or else any file that its path matches, as one of the old format would be."""
    prefix = os.fsdecode(prefix)
    if native.checkpoint_exists(prefix):
        return prefix + ".index"
    return next(iter(gfile.glob([prefix + ".index", prefix])), None)


@export("train.")
def checkpoint_exists(checkpoint_prefix: Any) -> bool:
    return file_of(checkpoint_prefix) is not None


@export("train.")
def get_checkpoint_mtimes(checkpoint_prefixes: Any) -> list[float]:
    return [os.path.getmtime(file) for file in map(file_of, checkpoint_prefixes) if file]


@export("train.")
def latest_checkpoint(checkpoint_dir: Any, latest_filename: Name = None) -> Name:
    state = get_checkpoint_state(checkpoint_dir, latest_filename)
    if state and checkpoint_exists(state.model_checkpoint_path):
        return state.model_checkpoint_path
    if state:
        logs.get_logger().error("The latest checkpoint, %s, is missing.", state.model_checkpoint_path)
    return None


@export("train.")
def remove_checkpoint(checkpoint_prefix: Any, checkpoint_format_version: int = V2,
                      meta_graph_suffix: str = "meta") -> None:
    prefix = os.fsdecode(checkpoint_prefix)
    # TensorFlow reads the path as a pattern, and so keeps a checkpoint that has brackets in its path.
    if not fnmatch.fnmatchcase(prefix, prefix):
        return
    if checkpoint_format_version == V2:
        native.remove_checkpoint(prefix)
    for path in [f"{prefix}.{meta_graph_suffix}"] + [prefix] * (checkpoint_format_version != V2):
        if os.path.exists(path):
            gfile.remove(path)
