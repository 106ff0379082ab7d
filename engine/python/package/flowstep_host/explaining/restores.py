"""A restore that has failed: a path that is no prefix, or a checkpoint that does not fit the graph."""
import difflib
import glob
import os
import re
from typing import Any, Optional

import _flowstep as native
from flowstep_host.explaining.failure import Failure, report, say
from tensorflow._api import checkpoint_state, errors, saved_variables
from tensorflow._api.checkpoints import CheckpointReader
from tensorflow._api.saved_variables import stored_shape
from tensorflow._api.saver import Saver
from tensorflow._api.tensors import Operation

FILE_ENDING = re.compile(r"\.(index|meta|data(-\d+-of-\d+)?)$")
MOST_COMPARED = 200  # To look for renames takes a comparison of each pair.
Shapes = dict[str, list[int]]


def explain(failure: Failure) -> Optional[int]:
    restoring = failure.locals_of(Saver.restore)
    if restoring is None or not isinstance(restoring["save_path"], (str, bytes, os.PathLike)):
        return None
    path = os.fsdecode(restoring["save_path"])
    if not native.checkpoint_exists(path):
        prefix = _prefix_meant_by(path)
        restore_op = restoring["self"].saver_def.restore_op_name
        return None if prefix is None else report(
            "checkpoint_path_not_prefix", say("check.checkpoint_path_not_prefix", path),
            say("fix.checkpoint_path_not_prefix", prefix), failure.line,
            [op for op in restoring["sess"].graph.get_operations() if op.name == restore_op])
    if "found" not in restoring:
        return None
    try:
        saved = CheckpointReader(path).get_variable_to_shape_map()
    except errors.OpError:
        return None  # The error tells of the damage.
    wanted = {key: write.inputs[0].op for key, write, _ in saved_variables.restored_keys(restoring["found"])}
    return _compare(path, wanted, saved, failure.line)


def _prefix_meant_by(path: str) -> Optional[str]:
    """For one of a checkpoint's files, for its folder, or for a prefix without its step."""
    if native.checkpoint_exists(stem := FILE_ENDING.sub("", path)):
        return stem
    folder = path if os.path.isdir(path) else os.path.dirname(path) or "."
    indexes = glob.glob(os.path.join(glob.escape(folder), "*.index"))
    latest = checkpoint_state.latest_checkpoint(folder) if indexes else None
    return latest or (max(indexes, key=os.path.getmtime).removesuffix(".index") if indexes else None)


def _is_trainable(variable: Operation) -> bool:
    known = native.variable_of(variable)
    return known is not None and known.trainable


def _compare(path: str, wanted: dict[str, Operation], saved: Shapes, line: native.SourceLine) -> Optional[int]:
    missing = [key for key in wanted if key not in saved]
    spare = sorted(saved.keys() - wanted.keys())
    other = [key for key in wanted if key in saved and not stored_shape(wanted[key]).is_compatible_with(saved[key])]
    if not missing and not other:
        return None
    renames = _likely_renames({key: wanted[key] for key in missing}, {key: saved[key] for key in spare})
    evidence = [say("restore.missing", len(missing), native.list_of(missing, ", "))] if missing else []
    if (copies := _second_copies(wanted, missing, saved)) is not None:
        copy, first = copies
        is_imported = native.is_imported(copy) or native.is_imported(first)
        return report("model_built_twice", say("check.model_built_twice", copy.name, first.name),
                      say("fix.model_built_twice.imported") if is_imported else say("fix.model_built_twice"),
                      native.line_of(copy), [copy, first], evidence)
    if spare:
        evidence.append(say("restore.spare", len(spare), native.list_of(spare, ", ")))
    if renames:
        evidence.append(say("restore.renamed", native.list_of([f"{a} = {b}" for a, b in renames.items()], "; ")))
    if other:
        evidence.append(say("restore.shapes", native.list_of(
            [f"{key} {stored_shape(wanted[key]).as_list()} ≠ {saved[key]}" for key in other], "; ")))
    culprit = wanted[next(iter([*other, *renames, *missing]))]
    fix = (say("fix.checkpoint_mismatch.shapes") if other else
           say("fix.checkpoint_mismatch.renamed") if renames else
           say("fix.checkpoint_mismatch") if any(_is_trainable(wanted[key]) for key in missing) else
           say("fix.checkpoint_mismatch.optimizer"))
    return report("checkpoint_mismatch", say("check.checkpoint_mismatch", path), fix,
                  native.line_of(culprit) if native.line_of(culprit).line else line, [culprit], evidence)


def _second_copies(wanted: dict[str, Operation], missing: list[str], saved: Shapes) -> Optional[tuple[Any, Any]]:
    """A missing variable and its first copy, if each that is missing is a numbered copy of one that is there."""
    if not missing:
        return None
    graph = wanted[missing[0]].graph
    present = [op for op in graph.get_operations() if op.name in saved and op.type in saved_variables.STORAGE_TYPES]
    firsts: dict[tuple[str, str], Operation] = {}
    for op in present:
        firsts.setdefault((native.without_numbers(op.name), str(stored_shape(op))), op)
    pairs = [(wanted[key], firsts.get((native.without_numbers(key), str(stored_shape(wanted[key])))))
             for key in missing]
    weights = [(copy, first) for copy, first in pairs if _is_trainable(copy)] or pairs
    # One more layer has a numbered name too, but a second model has as many weights as the first.
    is_whole = len(weights) >= sum(map(_is_trainable, present))
    return weights[0] if is_whole and all(first is not None for _, first in weights) else None


def _likely_renames(missing: dict[str, Operation], spare: Shapes) -> dict[str, str]:
    """Pairs names of equal shapes, the most alike first. A shape that is on each side once pairs its names too."""
    def likeness(key: str, old: str) -> float:
        if key.endswith("/" + old) or old.endswith("/" + key):
            return 1
        return difflib.SequenceMatcher(None, key, old).ratio()

    fitting = {key: [old for old in list(spare)[:MOST_COMPARED] if stored_shape(op).is_compatible_with(spare[old])]
               for key, op in list(missing.items())[:MOST_COMPARED]}
    ranked = sorted(((likeness(key, old), key, old) for key, olds in fitting.items() for old in olds),
                    key=lambda pair: -pair[0])
    renames: dict[str, str] = {}
    for score, key, old in ranked:
        is_only = fitting[key] == [old] and spare[old] and list(fitting.values()).count([old]) == 1
        if key not in renames and old not in renames.values() and (score > 0.6 or is_only):
            renames[key] = old
    return {key: renames[key] for key in missing if key in renames}
