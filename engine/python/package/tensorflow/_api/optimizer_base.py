"""`tf.train.Optimizer`. Subclasses override and call its private methods, so those have TensorFlow's names."""
from typing import Any, Callable, Optional, cast

import _flowstep as native
from tensorflow._api import dtypes, graphs, nest, slots, variables
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.gradients import gradients
from tensorflow._api.graph_collections import GraphKeys, get_collection
from tensorflow._api.tensors import IndexedSlices, Operation, Tensor, convert_to_tensor_or_indexed_slices
from tensorflow._api.variable_objects import Variable

Pairs = list[tuple[Any, Variable]]


@export("train.")
class Optimizer:
    GATE_NONE, GATE_OP, GATE_GRAPH = range(3)

    def __init__(self, use_locking: bool, name: str) -> None:
        if not name:
            raise ValueError("An optimizer needs a name.")
        self._use_locking, self._name = use_locking, name
        self._slots: dict[str, dict[tuple, Variable]] = {}
        self._non_slot_dict: dict[tuple, Variable] = {}

    def get_name(self) -> str:
        return self._name

    def minimize(self, loss: Any, global_step: Any = None, var_list: Any = None, gate_gradients: int = GATE_OP,
                 aggregation_method: Any = None, colocate_gradients_with_ops: bool = False, name: Name = None,
                 grad_loss: Any = None) -> Operation:
        pairs = self.compute_gradients(
            loss, var_list=var_list, gate_gradients=gate_gradients, aggregation_method=aggregation_method,
            colocate_gradients_with_ops=colocate_gradients_with_ops, grad_loss=grad_loss)
        _require_gradients(pairs)
        return self.apply_gradients(pairs, global_step=global_step, name=name)

    def compute_gradients(self, loss: Any, var_list: Any = None, gate_gradients: int = GATE_OP,
                          aggregation_method: Any = None, colocate_gradients_with_ops: bool = False,
                          grad_loss: Any = None) -> Pairs:
        if callable(loss):
            return _gradients_of_function(loss, var_list, grad_loss)
        if gate_gradients not in (self.GATE_NONE, self.GATE_OP, self.GATE_GRAPH):
            raise ValueError(f"gate_gradients must be GATE_NONE, GATE_OP or GATE_GRAPH, not {gate_gradients!r}.")
        self._assert_valid_dtypes([loss] if grad_loss is None else [loss, grad_loss])
        if var_list is None:
            var_list = variables.trainable_variables() + get_collection(GraphKeys.TRAINABLE_RESOURCE_VARIABLES)
        targets = [_checked_target(target) for target in nest.flatten(var_list)]
        if not targets:
            raise ValueError("No variables to optimize.")
        found = gradients(loss, targets, grad_loss, gate_gradients=gate_gradients == self.GATE_OP,
                          aggregation_method=aggregation_method,
                          colocate_gradients_with_ops=colocate_gradients_with_ops)
        pairs = list(zip(SYMBOLS["tuple"](found) if gate_gradients == self.GATE_GRAPH else found, targets))
        self._assert_valid_dtypes([target for gradient, target in pairs
                                   if gradient is not None and target.dtype.name != "resource"])
        return pairs

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Name = None) -> Operation:
        pairs = [(None if gradient is None else convert_to_tensor_or_indexed_slices(gradient), _checked_target(target))
                 for gradient, target in grads_and_vars]
        _require_gradients(pairs)
        pairs = [pair for pair in pairs if pair[0] is not None]
        with graphs.init_scope():
            self._create_slots([variable for _, variable in pairs])
        with graphs.NameScope(name, self._name) as scope:
            self._prepare()
            updates = [_update(self, gradient, variable) for gradient, variable in pairs]
            step = self._finish(updates, scope if global_step is None else "update")
            if global_step is not None:
                step = _count_step(global_step, step, scope)
        step = step.op if isinstance(step, Tensor) else step
        if step not in get_collection(GraphKeys.TRAIN_OP):
            graphs.get_default_graph().add_to_collection(GraphKeys.TRAIN_OP, step)
        return step

    def get_slot(self, var: Variable, name: str) -> Optional[Variable]:
        return self._slots[name].get(_key_of(var)) if name in self._slots else None

    def get_slot_names(self) -> list[str]:
        return sorted(self._slots)

    def variables(self) -> list[Variable]:
        made = [*self._non_slot_variables(), *(slot for named in self._slots.values() for slot in named.values())]
        return sorted((each for each in made if each.graph is graphs.get_default_graph()), key=lambda each: each.name)

    def _valid_dtypes(self) -> Any:
        return set(map(dtypes.as_dtype, ("float16", "float32", "float64")))

    def _assert_valid_dtypes(self, tensors: Any) -> None:
        for tensor in tensors:
            if tensor.dtype.base_dtype not in self._valid_dtypes():
                raise ValueError(f"{tensor.name} is {tensor.dtype.base_dtype.name}, but this optimizer works with "
                                 f"{', '.join(sorted(dtype.name for dtype in self._valid_dtypes()))}.")

    def _create_slots(self, var_list: list[Variable]) -> None:
        """Makes the variables that the updates need."""

    def _prepare(self) -> None:
        """Makes the tensors that all updates share."""

    def _apply_dense(self, grad: Any, var: Variable) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _apply_dense.")

    def _resource_apply_dense(self, grad: Any, handle: Variable) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _resource_apply_dense.")

    def _apply_sparse(self, grad: IndexedSlices, var: Variable) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _apply_sparse.")

    def _resource_apply_sparse(self, grad: Any, handle: Variable, indices: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _resource_apply_sparse.")

    def _apply_sparse_duplicate_indices(self, grad: IndexedSlices, var: Variable) -> Any:
        return self._apply_sparse(cast(IndexedSlices, native.without_repeats(grad)), var)

    def _resource_apply_sparse_duplicate_indices(self, grad: Any, handle: Variable, indices: Any) -> Any:
        rows = cast(IndexedSlices, native.without_repeats(IndexedSlices(grad, indices)))
        return self._resource_apply_sparse(rows.values, handle, rows.indices)

    def _finish(self, update_ops: list[Any], name_scope: str) -> Any:
        return SYMBOLS["group"](*update_ops, name=name_scope)

    def _slot_dict(self, slot_name: str) -> dict[tuple, Variable]:
        return self._slots.setdefault(slot_name, {})

    def _slot_made_by(self, var: Variable, slot_name: str, make: Callable[[], Variable]) -> Variable:
        named = self._slot_dict(slot_name)
        if _key_of(var) not in named:
            named[_key_of(var)] = make()
        return named[_key_of(var)]

    def _get_or_make_slot(self, var: Variable, val: Any, slot_name: str, op_name: str) -> Variable:
        return self._slot_made_by(var, slot_name, lambda: slots.create_slot(var, val, op_name))

    def _get_or_make_slot_with_initializer(self, var: Variable, initializer: Any, shape: Any, dtype: Any,
                                           slot_name: str, op_name: str) -> Variable:
        return self._slot_made_by(
            var, slot_name, lambda: slots.create_slot_with_initializer(var, initializer, shape, dtype, op_name))

    def _zeros_slot(self, var: Variable, slot_name: str, op_name: str) -> Variable:
        return self._slot_made_by(var, slot_name, lambda: slots.create_zeros_slot(var, op_name))

    def _create_non_slot_variable(self, initial_value: Value, name: str, colocate_with: Any) -> Variable:
        graph = colocate_with.graph
        if (name, graph) not in self._non_slot_dict:
            with graph.colocate_with(colocate_with):
                self._non_slot_dict[name, graph] = Variable(
                    initial_value, False, name=name, use_resource=getattr(colocate_with, "_is_resource", False))
        return self._non_slot_dict[name, graph]

    def _get_non_slot_variable(self, name: str, graph: Any = None) -> Any:
        return self._non_slot_dict.get((name, graph))

    def _non_slot_variables(self) -> Any:
        return self._non_slot_dict.values()

    def _call_if_callable(self, param: Any) -> Any:
        return param() if callable(param) else param


def _key_of(variable: Any) -> tuple:
    return variable.op.graph, variable.op.name


def _checked_target(target: Any) -> Any:
    if not isinstance(target, (Variable, Tensor)):
        error = NotImplementedError if hasattr(target, "op") else AttributeError
        raise error(f"{target!r} is no variable, so an optimizer cannot update it.")
    return target


def _require_gradients(pairs: Pairs) -> None:
    if not pairs:
        raise ValueError("No variables provided.")
    if all(gradient is None for gradient, _ in pairs):
        raise ValueError("No gradients provided for any variable: the loss does not depend on "
                         f"{', '.join(variable.name for _, variable in pairs)} through ops that have one.")


def _gradients_of_function(compute_loss: Callable[[], Any], var_list: Any, grad_loss: Any) -> Pairs:
    """Without a list, the variables are the trainable resource variables that the function reads."""
    graph = graphs.get_default_graph()
    known_count = graph.version
    loss = compute_loss()
    if var_list is None:
        read = {tensor for op in graph.get_operations()[known_count:] for tensor in op.inputs}
        var_list = [each for each in variables.trainable_variables() if each._is_resource and each._storage in read]
    targets = nest.flatten(var_list)
    with graph.control_dependencies([loss]):
        return list(zip(gradients(loss, targets, grad_loss), targets)) if targets else []


def _update(optimizer: Optimizer, gradient: Any, variable: Any) -> Any:
    """Hands one gradient to the hook that suits it, and then applies the variable's constraint."""
    if not isinstance(variable, Variable):
        raise NotImplementedError(f"{variable.name} is a tensor and no variable, so an optimizer cannot update it.")
    with graphs.NameScope("update_" + variable.op.name), variable.graph.colocate_with(variable):
        if isinstance(gradient, IndexedSlices):
            if variable.constraint is not None:
                raise RuntimeError(f"{variable.name} has a constraint, which cannot go with a gradient of some rows.")
            if variable._is_resource:
                return optimizer._resource_apply_sparse_duplicate_indices(gradient.values, variable, gradient.indices)
            return optimizer._apply_sparse_duplicate_indices(gradient, variable)
        apply = optimizer._resource_apply_dense if variable._is_resource else optimizer._apply_dense
        update = apply(gradient, variable)
        if variable.constraint is None:
            return update
        with graphs.control_dependencies([update]):
            return variable.assign(variable.constraint(variable))


def _count_step(global_step: Any, update: Any, name: str) -> Any:
    with graphs.control_dependencies([update]), graphs.get_default_graph().colocate_with(global_step):
        if getattr(global_step, "_is_resource", False):
            return global_step.assign_add(1, name=name, read_value=False)
        return variables.assign_add(global_step, 1, name=name)
