"""Sorting, and searching what is sorted."""
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.tensors import Tensor


def _descends(direction: str) -> bool:
    if direction not in ("ASCENDING", "DESCENDING"):
        raise ValueError(f"The direction must be 'ASCENDING' or 'DESCENDING', not {direction!r}.")
    return direction == "DESCENDING"


@export(". contrib.framework.")
def sort(values: Value, axis: Value = -1, direction: str = "ASCENDING", name: Name = None) -> Tensor:
    return native.sort(values, axis, _descends(direction), name)


@export(". contrib.framework.")
def argsort(values: Value, axis: Value = -1, direction: str = "ASCENDING", stable: bool = False,
            name: Name = None) -> Tensor:
    return native.argsort(values, axis, _descends(direction), name)


@export()
def searchsorted(sorted_sequence: Value, values: Value, side: str = "left", out_type: Any = dtypes.int32,
                 name: Name = None) -> Tensor:
    if side not in ("left", "right"):
        raise ValueError(f"The side must be 'left' or 'right', not {side!r}.")
    return native.search_sorted(sorted_sequence, values, side == "right", out_type, name)
