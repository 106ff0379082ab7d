"""Values that change as training goes on: learning rates and moving averages."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes, graphs, math_ops, slots, variables
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collection
from tensorflow._api.initializers import Zeros
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, Tensor, convert_to_tensor
from tensorflow._api.variable_objects import Variable
from tensorflow._api.variable_scopes import get_variable, variable_scope


@export("train.")
def exponential_decay(learning_rate: Value, global_step: Value, decay_steps: Value, decay_rate: Value,
                      staircase: bool = False, name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=decay_steps)
    return native.exponential_decay(schedule, decay_rate, staircase, name)


@export("train.")
def natural_exp_decay(learning_rate: Value, global_step: Value, decay_steps: Value, decay_rate: Value,
                      staircase: bool = False, name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=decay_steps)
    return native.natural_exp_decay(schedule, decay_rate, staircase, name)


@export("train.")
def inverse_time_decay(learning_rate: Value, global_step: Value, decay_steps: Value, decay_rate: Value,
                       staircase: bool = False, name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=decay_steps)
    return native.inverse_time_decay(schedule, decay_rate, staircase, name)


@export("train.")
def polynomial_decay(learning_rate: Value, global_step: Value, decay_steps: Value,
                     end_learning_rate: Value = 0.0001, power: Value = 1.0, cycle: bool = False,
                     name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=decay_steps)
    return native.polynomial_decay(schedule, last_rate=end_learning_rate, power=power, cycles=cycle, name=name)


@export("train.")
def cosine_decay(learning_rate: Value, global_step: Value, decay_steps: Value, alpha: Value = 0.0,
                 name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=decay_steps)
    return native.cosine_decay(schedule, alpha, name)


@export("train.")
def cosine_decay_restarts(learning_rate: Value, global_step: Value, first_decay_steps: Value, t_mul: Value = 2.0,
                          m_mul: Value = 1.0, alpha: Value = 0.0, name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=first_decay_steps)
    return native.cosine_decay_restarts(schedule, stretch=t_mul, shrink=m_mul, floor=alpha, name=name)


@export("train.")
def linear_cosine_decay(learning_rate: Value, global_step: Value, decay_steps: Value, num_periods: Value = 0.5,
                        alpha: Value = 0.0, beta: Value = 0.001, name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=decay_steps)
    return native.linear_cosine_decay(schedule, waves=num_periods, alpha=alpha, beta=beta, noise=None, name=name)


@export("train.")
def noisy_linear_cosine_decay(learning_rate: Value, global_step: Value, decay_steps: Value,
                              initial_variance: Value = 1.0, variance_decay: Value = 0.55,
                              num_periods: Value = 0.5, alpha: Value = 0.0, beta: Value = 0.001,
                              name: Name = None) -> Tensor:
    schedule = native.DecaySchedule(rate=learning_rate, step=global_step, period=decay_steps)
    noise = native.DecayNoise(variance=initial_variance, power=variance_decay)
    return native.linear_cosine_decay(schedule, waves=num_periods, alpha=alpha, beta=beta, noise=noise, name=name)


@export("train. train.piecewise_constant_decay")
def piecewise_constant(x: Value, boundaries: Any, values: Any, name: Name = None) -> Tensor:
    return native.piecewise_constant(x, boundaries, values, name)


@export("python.training.moving_averages.")
def assign_moving_average(variable: Any, value: Value, decay: Value, zero_debias: bool = True,
                          name: Name = None) -> Any:
    make_state = (lambda: _debiasing_state(variable)) if zero_debias else None
    return native.assign_moving_average(variable, value, decay, make_state, name)


def _debiasing_state(average: Any) -> list[Variable]:
    """The biased average and the count of steps. Each use gets its own, unless the scope reuses variables."""
    with variable_scope(average.name.removesuffix(":0")) as scope, average.graph.colocate_with(average):
        taken = set() if scope.reuse else {variable.op.name for variable in scope.global_variables()}

        def create(wanted: str, shape: Any) -> Variable:
            names = (f"{wanted}_{number}" if number else wanted for number in range(len(taken) + 1))
            name = next(name for name in names if f"{scope.name}/{name}" not in taken)
            return get_variable(name, shape, average.dtype, Zeros(), trainable=False)

        return [create("biased", average.shape), create("local_step", [])]


@export("train. python.training.moving_averages.")
class ExponentialMovingAverage:
    def __init__(self, decay: Value, num_updates: Value = None, zero_debias: bool = False,
                 name: str = "ExponentialMovingAverage") -> None:
        self._decay, self._num_updates, self._zero_debias, self._name = decay, num_updates, zero_debias, name
        self._averages: dict[Any, Variable] = {}

    @property
    def name(self) -> str:
        return self._name

    def apply(self, var_list: Any = None) -> Operation:
        values = variables.trainable_variables() if var_list is None else list(var_list)
        # Only a tensor's average starts at zero, and only the call that makes it makes up for that.
        debiased = {value for value in values
                    if self._zero_debias and not isinstance(value, Variable) and value not in self._averages}
        for value in values:
            if value not in self._averages:
                self._averages[value] = self._create_average(value)
        with graphs.NameScope(self.name) as scope:
            decay = convert_to_tensor(self._decay, name="decay")
            if self._num_updates is not None:
                count = math_ops.cast(self._num_updates, dtypes.float32, name="num_updates")
                decay = build("Minimum", [decay, (1.0 + count) / (10.0 + count)])
            return native.group([assign_moving_average(self._averages[value], value, decay, value in debiased)
                                 for value in values], scope)

    def _create_average(self, value: Any) -> Variable:
        if not value.dtype.is_floating:
            raise TypeError(f"{value.name} is {value.dtype.name}, but only floating values can have a moving average.")
        with graphs.init_scope():
            if not isinstance(value, Variable):
                is_storage = value.op.type in ("Variable", "VariableV2", "VarHandleOp")
                return slots.create_zeros_slot(value, self.name, colocate_with_primary=is_storage)
            average = slots.create_slot(value, value.initialized_value(), self.name)
        add_to_collection(GraphKeys.MOVING_AVERAGE_VARIABLES, value)
        return average

    def average(self, var: Any) -> Optional[Variable]:
        return self._averages.get(var)

    def average_name(self, var: Any) -> str:
        if var in self._averages:
            return self._averages[var].op.name
        return graphs.get_default_graph().unique_name(f"{var.op.name}/{self.name}", mark_as_used=False)

    def variables_to_restore(self, moving_avg_variables: Any = None) -> dict[str, Variable]:
        if moving_avg_variables is None:
            moving_avg_variables = variables.trainable_variables() + variables.moving_average_variables()
        names = {self.average_name(variable): variable for variable in moving_avg_variables}
        averaged = {variable.name for variable in names.values()}
        for variable in variables.global_variables():
            if variable.name not in averaged:
                names.setdefault(variable.op.name, variable)
        return names
