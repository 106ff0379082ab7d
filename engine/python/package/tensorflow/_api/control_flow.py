"""Groups, branches and loops. The engine works on flat lists, and these keep the structure."""
from typing import Any, Callable, Optional

import _flowstep as native
from tensorflow._api import graphs, nest
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.op_table import build, op
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Operation, Tensor, is_tensor

INNER = "python.ops.control_flow_ops."
BOTH = ". " + INNER

op(INNER + "switch", "Switch", "data pred", result=lambda *sides: sides)
op(INNER + "merge", "Merge", "inputs", result=lambda *outputs: outputs)


@export(BOTH)
def no_op(name: Name = None) -> Operation:
    return build("NoOp", [], name)


@export(BOTH)
def group(*inputs: Any, name: Name = None, **unknown: Any) -> Operation:
    if unknown:
        raise ValueError(f"tf.group has no argument named {min(unknown)}.")
    items = nest.flatten(inputs)
    for item in items:
        if not isinstance(item, Operation) and not is_tensor(item):
            raise TypeError(f"tf.group takes tensors and ops, not {item!r}.")
    return native.group(map(graphs.op_of, items), name)


@export(f"tuple {INNER}tuple")
def gate(tensors: Any, name: Name = None, control_inputs: Any = None) -> list[Any]:
    ops = [item for item in tensors if isinstance(item, Operation)]
    gated = native.tuple([None if item in ops else item for item in tensors],
                         [*ops, *(control_inputs or ())], name)
    others = [tensor.op.control_inputs[0] for tensor in gated if tensor is not None][:1]
    return [group(item, *others) if item in ops else tensor for item, tensor in zip(tensors, gated)]


@export(INNER)
def with_dependencies(dependencies: Any, output_tensor: Value, name: Name = None) -> Tensor:
    return native.with_dependencies(dependencies, output_tensor, name)


def _as_flow(item: Any) -> Any:
    return item.flow if isinstance(item, TensorArray) else item


def _rebuild(structure: Any, tensors: list[Any]) -> Any:
    """Tensors in the places of a structure's leaves, with each TensorArray as one again."""
    return nest.pack_sequence_as(structure, [
        leaf._with_flow(tensor) if isinstance(leaf, TensorArray) else tensor
        for leaf, tensor in zip(nest.flatten(structure), tensors)])


class Branches:
    """Calls the functions of a cond or case, and holds them to one structure of results."""

    def __init__(self, is_strict: bool) -> None:
        self._is_strict = is_strict
        self._results: list[Any] = []

    def adapt(self, function: Any) -> Callable[[], list[Any]]:
        if not callable(function):
            raise TypeError(f"A branch must be a function, such as `lambda: x`, not {function!r}.")

        def branch() -> list[Any]:
            result = function()
            if result is None:
                raise ValueError("Each branch must have a return value.")
            if not self._is_strict and type(result) in (list, tuple) and len(result) == 1:
                result = result[0]
            self._results.append(result)
            nest.assert_same_structure(self._results[0], result)
            return [native.branch_result_for(leaf) if isinstance(leaf, Operation) else _as_flow(leaf)
                    for leaf in nest.flatten(result)]
        return branch

    def rebuild(self, tensors: list[Tensor]) -> Any:
        return _rebuild(self._results[0], tensors)


@export(BOTH)
@renamed(fn1="true_fn", fn2="false_fn")
def cond(pred: Value, true_fn: Any = None, false_fn: Any = None, strict: bool = False, name: Name = None) -> Any:
    if isinstance(pred, bool):
        raise TypeError("pred must be a tensor, not a Python bool.")
    branches = Branches(strict)
    return branches.rebuild(native.cond(pred, branches.adapt(true_fn), branches.adapt(false_fn), name))


@export(BOTH)
def case(pred_fn_pairs: Any, default: Any = None, exclusive: bool = False, strict: bool = False,
         name: Name = None) -> Any:
    if type(pred_fn_pairs) is dict:
        pred_fn_pairs = sorted(pred_fn_pairs.items(), key=lambda pair: pair[0].name)
    branches = Branches(strict)
    cases = [(predicate, branches.adapt(function)) for predicate, function in (
        pred_fn_pairs.items() if hasattr(pred_fn_pairs, "items") else pred_fn_pairs)]
    return branches.rebuild(native.first_case(cases, default and branches.adapt(default), exclusive, name))


@export(BOTH)
def switch_case(branch_index: Tensor, branch_fns: Any, default: Any = None, name: Name = None) -> Any:
    if not isinstance(branch_fns, dict):
        branch_fns = dict(enumerate(branch_fns) if callable(branch_fns[0]) else branch_fns)
    pairs = [(build("Equal", [branch_index, index]), branch_fns[index]) for index in sorted(branch_fns)]
    return case(pairs if default else pairs[:-1], default or pairs[-1][1], name=name or "switch_case")


@export(BOTH)
def while_loop(cond: Any, body: Any, loop_vars: Any, shape_invariants: Any = None, parallel_iterations: int = 10,
               back_prop: bool = True, swap_memory: bool = False, name: Name = None,
               maximum_iterations: Value = None, return_same_structure: bool = False) -> Any:
    if not callable(cond) or not callable(body):
        raise TypeError("cond and body must be functions.")
    if not nest.is_sequence(loop_vars) or not loop_vars:
        raise ValueError("loop_vars must be a list or tuple of at least one value.")
    structure = [loop_vars]

    def flat_body(tensors: list[Tensor]) -> list[Any]:
        result = body(*_rebuild(loop_vars, tensors))
        structure[0] = result if nest.is_sequence(result) else [result]
        nest.assert_same_structure(list(loop_vars), list(structure[0]))
        return [_as_flow(leaf) for leaf in nest.flatten(structure[0])]

    leaves = nest.flatten(loop_vars)
    invariants = [] if shape_invariants is None else [
        TensorShape(None if isinstance(leaf, TensorArray) else shape)
        for leaf, shape in zip(leaves, nest.flatten_up_to(loop_vars, shape_invariants))]
    exits = native.while_loop(lambda tensors: cond(*_rebuild(loop_vars, tensors)), flat_body,
                              map(_as_flow, leaves),
                              (invariants, parallel_iterations, back_prop, maximum_iterations), name)
    results = _rebuild(structure[0], exits)
    return results[0] if len(exits) == 1 and not return_same_structure else results


@export()
def map_fn(fn: Any, elems: Any, dtype: Any = None, parallel_iterations: Optional[int] = None,
           back_prop: bool = True, swap_memory: bool = False, infer_shape: bool = True, name: Name = None) -> Any:
    structure = elems if dtype is None else dtype
    results = native.map_rows(
        lambda row: nest.flatten_up_to(structure, fn(nest.pack_sequence_as(elems, row))), nest.flatten(elems),
        [] if dtype is None else nest.flatten(dtype), (parallel_iterations or 10, back_prop, infer_shape, False),
        name)
    return nest.pack_sequence_as(structure, results)


def _fold(function: Any, fn: Any, elems: Any, initializer: Any, options: tuple, name: Name) -> Any:
    structure = elems if initializer is None else initializer

    def step(accumulated: list[Tensor], row: list[Tensor]) -> list[Any]:
        result = fn(nest.pack_sequence_as(structure, accumulated), nest.pack_sequence_as(elems, row))
        return nest.flatten_up_to(structure, result)

    initial = [] if initializer is None else nest.flatten(initializer)
    return nest.pack_sequence_as(structure, function(step, nest.flatten(elems), initial, options, name))


@export()
def scan(fn: Any, elems: Any, initializer: Any = None, parallel_iterations: int = 10, back_prop: bool = True,
         swap_memory: bool = False, infer_shape: bool = True, reverse: bool = False, name: Name = None) -> Any:
    return _fold(native.scan_rows, fn, elems, initializer, (parallel_iterations, back_prop, infer_shape, reverse),
                 name)


@export()
def foldl(fn: Any, elems: Any, initializer: Any = None, parallel_iterations: int = 10, back_prop: bool = True,
          swap_memory: bool = False, name: Name = None) -> Any:
    return _fold(native.fold_rows, fn, elems, initializer, (parallel_iterations, back_prop, True, False), name)


@export()
def foldr(fn: Any, elems: Any, initializer: Any = None, parallel_iterations: int = 10, back_prop: bool = True,
          swap_memory: bool = False, name: Name = None) -> Any:
    return _fold(native.fold_rows, fn, elems, initializer, (parallel_iterations, back_prop, True, True), name)
