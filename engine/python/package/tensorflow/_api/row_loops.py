"""Loops over the rows of tensors: `map_fn`, `scan` and the folds."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.control_flow import rebuild, tensors_of
from tensorflow._api.exports import Name, export
from tensorflow._api.tensors import Tensor, is_tensor


def _check(fn: Any, elems: Any) -> None:
    if not callable(fn):
        raise TypeError(f"fn must be a function, not {fn!r}.")
    if nest.is_composite(elems):
        raise TypeError("A sparse tensor has no rows to loop over. Loop over its values.")


@export()
def map_fn(fn: Any, elems: Any, dtype: Any = None, parallel_iterations: Optional[int] = None,
           back_prop: bool = True, swap_memory: bool = False, infer_shape: bool = True, name: Name = None) -> Any:
    _check(fn, elems)
    structure = elems if dtype is None else dtype

    def step(row: list[Tensor]) -> list[Any]:
        result = fn(nest.pack_sequence_as(elems, row))
        nest.assert_same_structure(structure, result)
        # A plain value takes the dtype of the array that collects it.
        return [leaf if is_tensor(leaf) else native.convert_preferring(leaf, wanted, None) for leaf, wanted in zip(
            nest.flatten(result), [item.dtype for item in row] if dtype is None else nest.flatten(dtype))]

    options = native.RowLoopOptions(parallel_iterations=parallel_iterations or 10, allows_gradients=back_prop,
                                    infers_shape=infer_shape, runs_backwards=False)
    results = native.map_rows(step, nest.flatten(elems), [] if dtype is None else nest.flatten(dtype), options, name)
    return nest.pack_sequence_as(structure, results)


def _fold(fn: Any, elems: Any, initializer: Any, options: native.RowLoopOptions, name: Name, *,
          keeps_all: bool) -> Any:
    _check(fn, elems)
    structure = elems if initializer is None else initializer

    def step(accumulated: list[Tensor], row: list[Tensor]) -> list[Any]:
        result = fn(rebuild(structure, accumulated), nest.pack_sequence_as(elems, row))
        nest.assert_same_structure(structure, result, is_branch=nest.is_sequence_or_composite)
        return tensors_of(result)

    initial = [] if initializer is None else tensors_of(initializer)
    loop = native.scan_rows if keeps_all else native.fold_rows
    return rebuild(structure, loop(step, nest.flatten(elems), initial, options, name))


@export()
def scan(fn: Any, elems: Any, initializer: Any = None, parallel_iterations: int = 10, back_prop: bool = True,
         swap_memory: bool = False, infer_shape: bool = True, reverse: bool = False, name: Name = None) -> Any:
    options = native.RowLoopOptions(parallel_iterations=parallel_iterations, allows_gradients=back_prop,
                                    infers_shape=infer_shape, runs_backwards=reverse)
    return _fold(fn, elems, initializer, options, name, keeps_all=True)


@export()
def foldl(fn: Any, elems: Any, initializer: Any = None, parallel_iterations: int = 10, back_prop: bool = True,
          swap_memory: bool = False, name: Name = None) -> Any:
    options = native.RowLoopOptions(parallel_iterations=parallel_iterations, allows_gradients=back_prop,
                                    infers_shape=True, runs_backwards=False)
    return _fold(fn, elems, initializer, options, name, keeps_all=False)


@export()
def foldr(fn: Any, elems: Any, initializer: Any = None, parallel_iterations: int = 10, back_prop: bool = True,
          swap_memory: bool = False, name: Name = None) -> Any:
    options = native.RowLoopOptions(parallel_iterations=parallel_iterations, allows_gradients=back_prop,
                                    infers_shape=True, runs_backwards=True)
    return _fold(fn, elems, initializer, options, name, keeps_all=False)
