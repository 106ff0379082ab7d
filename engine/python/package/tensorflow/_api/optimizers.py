"""Optimizers. Each names an update rule, which the engine builds."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import graphs, nest
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.gradients import gradients
from tensorflow._api.tensors import IndexedSlices, Operation
from tensorflow._api.variables import Variable, trainable_variables


@export("train.")
class Optimizer:
    """A program's own subclass gives `_apply_dense`, and perhaps the other hooks below."""

    GATE_NONE, GATE_OP, GATE_GRAPH = range(3)
    _rule: Any = None

    def __init__(self, use_locking: bool, name: str) -> None:
        self._use_locking, self._name = use_locking, name
        self._by_graph: dict[Any, Any] = {}
        self._slots: dict[str, dict[Variable, Variable]] = {}

    def _use(self, name: str, rule: Any, *settings: Any) -> None:
        Optimizer.__init__(self, False, name)
        # A setting may be a function, which is called when the update is built.
        self._rule = lambda: rule(*(setting() if callable(setting) else setting for setting in settings))
        self._lr = self._learning_rate = settings[0]

    def get_name(self) -> str:
        return self._name

    def minimize(self, loss: Any, global_step: Any = None, var_list: Any = None, gate_gradients: int = GATE_OP,
                 aggregation_method: Any = None, colocate_gradients_with_ops: bool = False, name: Name = None,
                 grad_loss: Any = None) -> Operation:
        pairs = self.compute_gradients(loss, var_list=var_list, gate_gradients=gate_gradients, grad_loss=grad_loss)
        return self.apply_gradients(pairs, global_step=global_step, name=name)

    def compute_gradients(self, loss: Any, var_list: Any = None, gate_gradients: int = GATE_OP,
                          aggregation_method: Any = None, colocate_gradients_with_ops: bool = False,
                          grad_loss: Any = None) -> list[tuple[Any, Variable]]:
        loss = loss() if callable(loss) else loss
        if not loss.dtype.is_floating:
            raise ValueError(f"The loss {loss.name} is {loss.dtype.name}, but must be floating point.")
        variables = trainable_variables() if var_list is None else nest.flatten(var_list)
        if not variables:
            raise ValueError("No variables to optimize.")
        found = gradients(loss, variables, grad_loss, gate_gradients=gate_gradients == self.GATE_OP)
        if gate_gradients == self.GATE_GRAPH:
            found = native.tuple(found, [], None)
        return list(zip(found, variables))

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Name = None) -> Operation:
        pairs = [(gradient, _variable(target)) for gradient, target in grads_and_vars]
        if not pairs:
            raise ValueError("No variables provided.")
        if all(gradient is None for gradient, _ in pairs):
            raise ValueError("No gradients provided for any variable: the loss does not depend on "
                             f"{', '.join(variable.name for _, variable in pairs)} through ops that have one.")
        step = None if global_step is None else _variable(global_step)
        if self._rule is None:
            return self._apply_by_hooks([pair for pair in pairs if pair[0] is not None], step, name)
        graph = pairs[0][1].graph
        if graph not in self._by_graph:
            self._by_graph[graph] = native.create_optimizer(self._rule(), self._name)
        update = native.apply_gradients(self._by_graph[graph], pairs, step, name)
        constrained = [variable for gradient, variable in pairs if variable.constraint and gradient is not None]
        if not constrained:
            return update
        with graph.control_dependencies([update]):
            return native.group([each.assign(each.constraint(each.read_value())) for each in constrained], None)

    def get_slot(self, var: Variable, name: str) -> Optional[Variable]:
        if var.graph in self._by_graph:
            return native.optimizer_slot(self._by_graph[var.graph], var, name)
        return self._slots.get(name, {}).get(var)

    def get_slot_names(self) -> list[str]:
        return sorted({*self._slots, *(name for optimizer in self._by_graph.values()
                                       for name in native.optimizer_slot_names(optimizer))})

    def variables(self) -> list[Variable]:
        if optimizer := self._by_graph.get(graphs.get_default_graph()):
            return native.optimizer_variables(optimizer)
        return sorted((slot for slots in self._slots.values() for slot in slots.values()), key=lambda v: v.name)

    def _apply_by_hooks(self, pairs: list[tuple], step: Any, name: Name) -> Operation:
        with graphs.init_scope():
            self._create_slots([variable for _, variable in pairs])
        with graphs.NameScope(name, self._name) as scope:
            self._prepare()
            updates = []
            for gradient, variable in pairs:
                with graphs.NameScope("update_" + variable.op.name):
                    apply = self._apply_sparse if isinstance(gradient, IndexedSlices) else self._apply_dense
                    updates.append(apply(gradient, variable))
            return native.finish_step(updates, step, scope)

    def _create_slots(self, var_list: list[Variable]) -> None:
        """For subclasses."""

    def _prepare(self) -> None:
        """For subclasses."""

    def _apply_dense(self, grad: Any, var: Variable) -> Any:
        raise NotImplementedError("A subclass of Optimizer must define _apply_dense.")

    def _apply_sparse(self, grad: IndexedSlices, var: Variable) -> Any:
        return self._apply_dense(grad._as_tensor(), var)

    def _zeros_slot(self, var: Variable, slot_name: str, op_name: str) -> Variable:
        slots = self._slots.setdefault(slot_name, {})
        if var not in slots:
            slots[var] = native.create_filled_slot(var._storage, op_name, 0)
        return slots[var]


def _variable(target: Any) -> Variable:
    variable = target if isinstance(target, Variable) else native.variable_of(target)
    if variable is None:
        raise TypeError(f"{target!r} is no variable, so an optimizer cannot update it.")
    return variable


@export("train.")
class GradientDescentOptimizer(Optimizer):
    def __init__(self, learning_rate: Value, use_locking: bool = False, name: str = "GradientDescent") -> None:
        self._use(name, native.gradient_descent, learning_rate)


@export("train.")
class MomentumOptimizer(Optimizer):
    def __init__(self, learning_rate: Value, momentum: Value, use_locking: bool = False, name: str = "Momentum",
                 use_nesterov: bool = False) -> None:
        self._use(name, native.momentum, learning_rate, momentum, use_nesterov)


@export("train.")
class AdagradOptimizer(Optimizer):
    def __init__(self, learning_rate: Value, initial_accumulator_value: float = 0.1, use_locking: bool = False,
                 name: str = "Adagrad") -> None:
        self._use(name, native.adagrad, learning_rate, initial_accumulator_value)


@export("train.")
class AdadeltaOptimizer(Optimizer):
    def __init__(self, learning_rate: Value = 0.001, rho: Value = 0.95, epsilon: Value = 1e-8,
                 use_locking: bool = False, name: str = "Adadelta") -> None:
        self._use(name, native.adadelta, learning_rate, rho, epsilon)


@export("train.")
class RMSPropOptimizer(Optimizer):
    def __init__(self, learning_rate: Value, decay: Value = 0.9, momentum: Value = 0.0, epsilon: Value = 1e-10,
                 use_locking: bool = False, centered: bool = False, name: str = "RMSProp") -> None:
        self._use(name, native.rms_prop, learning_rate, decay, momentum, epsilon, centered)


@export("train.")
class AdamOptimizer(Optimizer):
    _uses_nesterov = False

    def __init__(self, learning_rate: Value = 0.001, beta1: Value = 0.9, beta2: Value = 0.999,
                 epsilon: Value = 1e-8, use_locking: bool = False, name: str = "Adam") -> None:
        self._use(name, native.adam, learning_rate, beta1, beta2, epsilon, self._uses_nesterov)

    def _get_beta_accumulators(self) -> tuple[Variable, ...]:
        return tuple(variable for variable in self.variables() if "_power" in variable.name)


@export("contrib.opt.")
class NadamOptimizer(AdamOptimizer):
    _uses_nesterov = True


@export("train.")
class FtrlOptimizer(Optimizer):
    def __init__(self, learning_rate: Value, learning_rate_power: float = -0.5,
                 initial_accumulator_value: float = 0.1, l1_regularization_strength: float = 0.0,
                 l2_regularization_strength: float = 0.0, use_locking: bool = False, name: str = "Ftrl",
                 l2_shrinkage_regularization_strength: float = 0.0) -> None:
        self._use(name, native.ftrl, learning_rate, learning_rate_power, initial_accumulator_value,
                  l1_regularization_strength, l2_regularization_strength, l2_shrinkage_regularization_strength)


@export("train.")
class ProximalGradientDescentOptimizer(Optimizer):
    def __init__(self, learning_rate: Value, l1_regularization_strength: Value = 0.0,
                 l2_regularization_strength: Value = 0.0, use_locking: bool = False,
                 name: str = "ProximalGradientDescent") -> None:
        self._use(name, native.proximal_gradient_descent, learning_rate, l1_regularization_strength,
                  l2_regularization_strength)


@export("train.")
class ProximalAdagradOptimizer(Optimizer):
    def __init__(self, learning_rate: Value, initial_accumulator_value: float = 0.1,
                 l1_regularization_strength: Value = 0.0, l2_regularization_strength: Value = 0.0,
                 use_locking: bool = False, name: str = "ProximalAdagrad") -> None:
        self._use(name, native.proximal_adagrad, learning_rate, initial_accumulator_value,
                  l1_regularization_strength, l2_regularization_strength)
