"""Groups, branches and loops. The engine works on flat lists, and these keep the structure."""
import collections
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import graphs, nest
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import IndexedSlices, Operation, Tensor, is_tensor

INNER = "python.ops.control_flow_ops."
BOTH = ". " + INNER


def _parts(structure: Any) -> list[Any]:
    return nest.flatten(structure, nest.is_sequence_or_composite)


@export(INNER)
def switch(data: Value, pred: Value, dtype: Any = None, name: Name = None) -> tuple[Any, ...]:
    with graphs.NameScope(name, "Switch", [data, pred]) as scope:
        if not nest.is_composite(data):
            data = data if dtype is None else native.convert(data, dtype, "data")
            return tuple(build("Switch", [data, pred], scope))
        pred = native.convert(pred, None, "pred")
        when_false, when_true = zip(*(build("Switch", [part, pred]) for part in data._components()))
        return nest.like(data, when_false), nest.like(data, when_true)


@export(INNER)
def merge(inputs: Any, name: Name = None) -> tuple[Any, ...]:
    if not any(map(nest.is_composite, inputs)):
        return tuple(build("Merge", [nest.Items(inputs)], name))
    with graphs.NameScope(name, "Merge", inputs):
        for other in inputs[1:]:
            nest.assert_same_structure(inputs[0], other, is_branch=nest.is_sequence_or_composite)
        merged, indices = zip(*(build("Merge", [list(parts)]) for parts in zip(*map(_parts, inputs))))
        return nest.like(inputs[0], merged), indices[0]


@export(BOTH)
def no_op(name: Name = None) -> Operation:
    return build("NoOp", [], name)


@export(BOTH)
def group(*inputs: Any, name: Name = None, **unknown: Any) -> Operation:
    if unknown:
        raise ValueError(f"tf.group has no argument named {min(unknown)}.")
    items = _parts(inputs)
    for item in items:
        if not isinstance(item, Operation) and not is_tensor(item):
            raise TypeError(f"tf.group takes tensors and ops, not {item!r}.")
    return native.group(map(graphs.op_of, items), name)


@export(f"tuple {INNER}tuple")
def gate(tensors: Any, name: Name = None, control_inputs: Any = None) -> list[Any]:
    with graphs.NameScope(name, "tuple", tensors):
        items = [item if item is None or isinstance(item, Operation) or is_tensor(item)
                 else native.convert(item, None, None) for item in tensors]
        for item in control_inputs or ():
            if not isinstance(item, (Tensor, Operation)):
                raise TypeError(f"control_inputs takes tensors and ops, not {item!r}.")
        ops = {getattr(item, "op", item) for item in [*items, *(control_inputs or ())] if item is not None}
        if not ops:
            raise ValueError("tf.tuple needs at least one tensor.")
        all_done = group(*sorted(ops, key=lambda op: op._id))

        def gated(item: Any) -> Any:
            if not isinstance(item, Operation):
                return with_dependencies([all_done], item)
            with graphs.control_dependencies([all_done]):
                return group(item)
        return [None if item is None else gated(item) for item in items]


@export(INNER)
def with_dependencies(dependencies: Any, output_tensor: Value, name: Name = None) -> Any:
    ops = [graphs.op_of(item) for item in dependencies]
    if not isinstance(output_tensor, IndexedSlices):
        return native.with_dependencies(ops, output_tensor, name)
    return IndexedSlices(native.with_dependencies(ops, output_tensor.values, name), output_tensor.indices,
                         output_tensor.dense_shape)


def tensors_of(structure: Any) -> list[Any]:
    """The leaves of a structure, with a TensorArray as its flow and a sparse tensor as its parts."""
    return [leaf.flow if isinstance(leaf, TensorArray) else leaf for leaf in _parts(structure)]


def rebuild(structure: Any, tensors: list[Any]) -> Any:
    """Tensors in the places of a structure's leaves, with each TensorArray as one again."""
    return nest.pack_sequence_as(structure, [
        leaf._with_flow(tensor) if isinstance(leaf, TensorArray) else tensor
        for leaf, tensor in zip(_parts(structure), tensors)], nest.is_sequence_or_composite)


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
            if result is None or not _parts(result):
                raise ValueError("Each branch must have a return value.")
            if not self._is_strict and isinstance(result, (list, tuple)) and len(result) == 1:
                result = result[0]
            self._results.append(result)
            nest.assert_same_structure(self._results[0], result, is_branch=nest.is_sequence_or_composite)
            return [native.branch_result_for(leaf) if isinstance(leaf, Operation) else leaf
                    for leaf in tensors_of(result)]
        return branch

    def rebuild(self, tensors: list[Tensor]) -> Any:
        return rebuild(self._results[0], tensors)


@export(BOTH)
def cond(pred: Value, true_fn: Any = None, false_fn: Any = None, strict: bool = False, name: Name = None,
         fn1: Any = None, fn2: Any = None) -> Any:
    if (true_fn is not None and fn1 is not None) or (false_fn is not None and fn2 is not None):
        raise TypeError("fn1 and fn2 are the old names of true_fn and false_fn. Give only one of each.")
    branches = Branches(strict)
    when_true, when_false = branches.adapt(fn1 or true_fn), branches.adapt(fn2 or false_fn)
    if isinstance(pred, bool):
        raise TypeError("pred must be a tensor, not a Python bool.")
    return branches.rebuild(native.cond(pred, when_true=when_true, when_false=when_false, name=name))


def _pairs_of(given: Any, what: str) -> list[tuple[Any, Any]]:
    if not isinstance(given, (list, tuple, dict)):
        raise TypeError(f"{what} must be a list, a tuple or a dict, not {given!r}.")
    pairs = list(given.items() if isinstance(given, dict) else given)
    if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs):
        raise TypeError(f"Each entry of {what} must be a tuple of two.")
    return pairs


@export(BOTH)
def case(pred_fn_pairs: Any, default: Any = None, exclusive: bool = False, strict: bool = False,
         name: Name = "case") -> Any:
    pairs = _pairs_of(pred_fn_pairs, "pred_fn_pairs")
    if not all(isinstance(predicate, Tensor) for predicate, _ in pairs):
        raise TypeError("The predicates of tf.case must be tensors.")
    if isinstance(pred_fn_pairs, dict) and not isinstance(pred_fn_pairs, collections.OrderedDict):
        pairs.sort(key=lambda pair: pair[0].name)
    branches = Branches(strict)
    cases = [native.Case(predicate=predicate, build=branches.adapt(function)) for predicate, function in pairs]
    fallback = None if default is None else branches.adapt(default)
    return branches.rebuild(native.first_case(cases, fallback, exclusive, name))


@export(BOTH)
def switch_case(branch_index: Tensor, branch_fns: Any, default: Any = None, name: Name = "switch_case") -> Any:
    if not isinstance(branch_index, Tensor) or branch_index.dtype.base_dtype.name != "int32":
        raise TypeError(f"branch_index must be a tensor of int32, not {branch_index!r}.")
    if not branch_fns:
        raise ValueError("tf.switch_case needs at least one branch.")
    is_plain_list = isinstance(branch_fns, (list, tuple)) and all(map(callable, branch_fns))
    pairs = list(enumerate(branch_fns)) if is_plain_list else _pairs_of(branch_fns, "branch_fns")
    if not all(isinstance(number, int) for number, _ in pairs):
        raise TypeError("The branches of tf.switch_case must be numbered with Python integers.")
    pairs.sort(key=lambda pair: pair[0])
    if [number for number, _ in pairs] != list(range(len(pairs))):
        raise ValueError("The branches of tf.switch_case must be numbered from 0, with no gap and no repeat.")
    branches = Branches(is_strict=True)
    functions = [function for _, function in pairs] + ([] if default is None else [default])
    return branches.rebuild(native.indexed_case(branch_index, map(branches.adapt, functions), name))


def _invariants_of(leaf: Any, shape: Any) -> list[Any]:
    """For each tensor of a loop variable. None stands for the shape that it starts with."""
    if shape is not None and not isinstance(shape, TensorShape):
        raise ValueError(f"A shape invariant must be a tf.TensorShape, not {shape!r}.")
    if isinstance(leaf, IndexedSlices):
        shape = leaf.values.shape if shape is None else shape
        return [shape, shape[:1], TensorShape([shape.ndims])][:len(leaf._components())]
    if nest.is_composite(leaf):
        shape = (leaf.dense_shape.shape if shape is None else shape).with_rank(1)
        return [TensorShape([None, shape[0]]), TensorShape([None]), shape]
    return [shape]


@export(BOTH)
def while_loop(cond: Any, body: Any, loop_vars: Any, shape_invariants: Any = None, parallel_iterations: int = 10,
               back_prop: bool = True, swap_memory: bool = False, name: Name = None,
               maximum_iterations: Value = None, return_same_structure: bool = False) -> Any:
    if not loop_vars or not nest.is_sequence(loop_vars):
        raise ValueError("loop_vars must be a list or tuple of at least one value.")
    if not callable(cond) or not callable(body):
        raise TypeError("cond and body must be functions.")
    # With a limit, TensorFlow lets a lone variable's body give the value itself, whatever its structure.
    is_lone = maximum_iterations is not None and len(loop_vars) == 1
    structure = [loop_vars]

    def flat_body(tensors: list[Tensor]) -> list[Any]:
        result = body(*rebuild(loop_vars, tensors))
        is_bare = not nest.is_sequence(result) or (is_lone and nest.is_sequence(loop_vars[0]))
        structure[0] = [result] if is_bare else result
        nest.assert_same_structure(list(loop_vars), list(structure[0]), is_branch=nest.is_sequence_or_composite)
        return tensors_of(structure[0])

    leaves = nest.flatten(loop_vars)
    if shape_invariants is not None:
        nest.assert_same_structure(loop_vars, shape_invariants, check_types=not is_lone)
    shapes = [None] * len(leaves) if shape_invariants is None else nest.flatten(shape_invariants)
    invariants = [invariant for leaf, shape in zip(leaves, shapes) for invariant in _invariants_of(leaf, shape)]
    options = native.LoopOptions(shape_invariants=invariants, parallel_iterations=parallel_iterations,
                                 allows_gradients=back_prop, maximum_iterations=maximum_iterations)
    exits = native.while_loop(lambda tensors: cond(*rebuild(loop_vars, tensors)), flat_body, tensors_of(loop_vars),
                              options, name)
    results = rebuild(structure[0], exits)
    is_unpacked = is_lone if maximum_iterations is not None else len(exits) == 1 and not return_same_structure
    return results[0] if is_unpacked else results
