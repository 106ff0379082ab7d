"""Which variables a saver takes, under which names, and whether a checkpoint's values fit them."""
from typing import Any, Iterator, Optional

import _flowstep as native
from tensorflow._api import errors, variables
from tensorflow._api.checkpoints import CheckpointReader
from tensorflow._api.exports import Name
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.partitions import PartitionedVariable
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Operation, Tensor, get_static_value

STORAGE_TYPES = "Variable", "VariableV2", "VarHandleOp"


def all_saveable(scope: Name = None) -> list[Any]:
    return variables.global_variables(scope) + get_collection(GraphKeys.SAVEABLE_OBJECTS, scope)


def by_name(var_list: Any) -> dict[str, list[Any]]:
    """For each name in the checkpoint: a variable, the parts of one, or a table."""
    if isinstance(var_list, dict):
        if not all(isinstance(name, str) for name in var_list):
            raise TypeError("The keys of var_list must be strings: the names in the checkpoint.")
        pairs = [(name, part) for name, given in var_list.items() for part in _checked_parts(given)]
    elif isinstance(var_list, (list, tuple, set)):
        pairs = [(_name_of(part), part) for given in var_list for part in _checked_parts(given)]
    else:
        raise TypeError(f"var_list must be a list or a dict of variables, not a {type(var_list).__name__}.")
    named: dict[str, list[Any]] = {}
    seen = set()
    for name, part in pairs:
        if (stored := part if hasattr(part, "_saved_tensors") else _saved_tensor(part)) in seen:
            raise ValueError(f"var_list has the variable {_name_of(part)} twice.")
        seen.add(stored)
        if name in named and not (_slice_of(part) and _slice_of(named[name][0])):
            raise ValueError(f"Two variables of var_list have the same name, {name}.")
        named.setdefault(name, []).append(part)
    return named


def entries_of(var_list: Any) -> Iterator[native.SavedVariable]:
    for name, parts in sorted(by_name(var_list).items()):
        for part in parts:
            if hasattr(part, "_saved_tensors"):
                yield from part._saved_tensors(name)
            else:
                yield native.SavedVariable(key=name, slice=_slice_of(part).spec if _slice_of(part) else "",
                                           value=_saved_tensor(part), restore=None)


def _slice_of(variable: Any) -> Any:
    return getattr(variable, "_save_slice_info", None)


def _checked_parts(given: Any) -> list[Any]:
    if not isinstance(given, (list, tuple, PartitionedVariable)):
        return [given]
    if not all(map(_slice_of, given)) or len({_slice_of(part).full_name for part in given}) != 1:
        raise ValueError("A list within var_list must hold parts of one partitioned variable.")
    return list(given)


def _name_of(part: Any) -> str:
    if hasattr(part, "_saved_tensors"):
        return part.name
    return _slice_of(part).full_name if _slice_of(part) else _storage_of(_saved_tensor(part)).name


def _saved_tensor(variable: Any) -> Tensor:
    tensor = variable._as_graph_element() if isinstance(variable, variables.Variable) else variable
    if not (isinstance(tensor, Tensor) and tensor.op.type in ("Variable", "VariableV2", "ReadVariableOp")):
        raise TypeError(f"A saver takes variables, and {variable!r} is none.")
    return tensor


def _storage_of(tensor: Tensor) -> Operation:
    return tensor.op.inputs[0].op if tensor.op.type == "ReadVariableOp" else tensor.op


def _writes(op: Operation) -> Iterator[Operation]:
    if op.type in ("Assign", "AssignVariableOp"):
        yield op
    elif op.type == "NoOp":
        for earlier in op.control_inputs:
            yield from _writes(earlier)


def stored_shape(storage: Operation) -> TensorShape:
    return TensorShape(storage.get_attr("shape"))


def restored_keys(restore_op: Operation) -> Iterator[tuple[str, Operation, Optional[TensorShape]]]:
    """Each name that a restore reads whole, the write that takes it, and the shape that it is changed to, if any."""
    keys: dict[Operation, Any] = {}
    for write in _writes(restore_op):
        value, reshaped = write.inputs[1], None
        value = value.op.inputs[0] if value.op.type == "Identity" else value
        if value.op.type == "Reshape":
            reshaped, value = value.shape, value.op.inputs[0]
        if value.op.type != "RestoreV2":
            continue
        if value.op not in keys:
            keys[value.op] = [get_static_value(each) for each in value.op.inputs[1:]]
        names, slices = keys[value.op]
        if names is not None and slices is not None and not slices[value.value_index]:
            yield names[value.value_index].decode(), write, reshaped


def require_fitting_shapes(restore_op: Operation, path: str) -> None:
    """An Assign op checks the shape of its value. A write to a resource variable does not, and a
    Reshape op before a write cannot tell which variable it is for."""
    saved = CheckpointReader(path).get_variable_to_shape_map()
    for key, write, reshaped in restored_keys(restore_op):
        storage, reshapes = write.inputs[0].op, reshaped is not None
        if not reshapes and storage.type != "VarHandleOp":
            continue
        wanted = stored_shape(storage) if reshaped is None else reshaped
        found = TensorShape(saved.get(key))
        sizes = {wanted.num_elements(), found.num_elements()} - {None}
        if len(sizes) > 1 if reshapes else not wanted.is_compatible_with(found):
            raise errors.InvalidArgumentError(
                None, write, f"The variable '{storage.name}' has the shape {wanted}, but '{key}' in the checkpoint "
                             f"'{path}' has the shape {found}.")
