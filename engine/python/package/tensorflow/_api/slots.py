"""A slot is an untrained variable that belongs to a variable or tensor, and is named "OWNER/NAME"."""
import contextlib
from typing import Any

from tensorflow._api import arrays
from tensorflow._api.exports import export
from tensorflow._api.initializers import Zeros
from tensorflow._api.variable_objects import Variable
from tensorflow._api.variable_scopes import get_variable, variable_scope


def _create(owner: Any, name: str, is_colocated: bool, **request: Any) -> Any:
    with variable_scope(None, f"{owner.op.name}/{name}") as scope:
        scope.set_partitioner(None)
        with owner.graph.colocate_with(owner) if is_colocated else contextlib.nullcontext():
            slot = get_variable("", trainable=False, use_resource=getattr(owner, "_is_resource", None), **request)
    if (place := getattr(owner, "_save_slice_info", None)) and slot.shape == owner.shape:
        # The slots of a variable's parts are the parts of one slot.
        slot._set_save_slice_info(Variable.SaveSliceInfo(
            place.full_name + slot.op.name[len(owner.op.name):], place.full_shape, place.var_offset, place.var_shape))
    return slot


@export("python.training.slot_creator.")
def create_slot(primary: Any, val: Any, name: str, colocate_with_primary: bool = True) -> Any:
    return _create(primary, name, colocate_with_primary, initializer=val, validate_shape=val.shape.is_fully_defined())


@export("python.training.slot_creator.")
def create_slot_with_initializer(primary: Any, initializer: Any, shape: Any, dtype: Any, name: str,
                                 colocate_with_primary: bool = True) -> Any:
    return _create(primary, name, colocate_with_primary, initializer=initializer, dtype=dtype,
                   shape=shape if callable(initializer) else None, validate_shape=shape.is_fully_defined())


@export("python.training.slot_creator.")
def create_zeros_slot(primary: Any, name: str, dtype: Any = None, colocate_with_primary: bool = True) -> Any:
    dtype = dtype or primary.dtype
    if primary.shape.is_fully_defined():
        return create_slot_with_initializer(primary, Zeros(), primary.shape, dtype, name, colocate_with_primary)
    sizes = arrays.shape(primary.initialized_value() if isinstance(primary, Variable) else primary)
    return create_slot(primary, arrays.zeros(sizes, dtype), name, colocate_with_primary)
