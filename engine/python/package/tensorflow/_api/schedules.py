"""Values that change as training goes on: learning rates and moving averages."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import variables
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.tensors import Operation, Tensor


@export("train.")
def exponential_decay(learning_rate: Value, global_step: Value, decay_steps: Value, decay_rate: Value,
                      staircase: bool = False, name: Name = None) -> Tensor:
    return native.exponential_decay((learning_rate, global_step, decay_steps), decay_rate, staircase, name)


@export("train.")
def natural_exp_decay(learning_rate: Value, global_step: Value, decay_steps: Value, decay_rate: Value,
                      staircase: bool = False, name: Name = None) -> Tensor:
    return native.natural_exp_decay((learning_rate, global_step, decay_steps), decay_rate, staircase, name)


@export("train.")
def inverse_time_decay(learning_rate: Value, global_step: Value, decay_steps: Value, decay_rate: Value,
                       staircase: bool = False, name: Name = None) -> Tensor:
    return native.inverse_time_decay((learning_rate, global_step, decay_steps), decay_rate, staircase, name)


@export("train.")
def polynomial_decay(learning_rate: Value, global_step: Value, decay_steps: Value,
                     end_learning_rate: Value = 0.0001, power: Value = 1.0, cycle: bool = False,
                     name: Name = None) -> Tensor:
    return native.polynomial_decay((learning_rate, global_step, decay_steps), end_learning_rate, power, cycle, name)


@export("train.")
def cosine_decay(learning_rate: Value, global_step: Value, decay_steps: Value, alpha: Value = 0.0,
                 name: Name = None) -> Tensor:
    return native.cosine_decay((learning_rate, global_step, decay_steps), alpha, name)


@export("train.")
def cosine_decay_restarts(learning_rate: Value, global_step: Value, first_decay_steps: Value, t_mul: Value = 2.0,
                          m_mul: Value = 1.0, alpha: Value = 0.0, name: Name = None) -> Tensor:
    return native.cosine_decay_restarts((learning_rate, global_step, first_decay_steps), t_mul, m_mul, alpha, name)


@export("train.")
def linear_cosine_decay(learning_rate: Value, global_step: Value, decay_steps: Value, num_periods: Value = 0.5,
                        alpha: Value = 0.0, beta: Value = 0.001, name: Name = None) -> Tensor:
    return native.linear_cosine_decay((learning_rate, global_step, decay_steps), num_periods, alpha, beta, None,
                                      name)


@export("train.")
def noisy_linear_cosine_decay(learning_rate: Value, global_step: Value, decay_steps: Value,
                              initial_variance: Value = 1.0, variance_decay: Value = 0.55,
                              num_periods: Value = 0.5, alpha: Value = 0.0, beta: Value = 0.001,
                              name: Name = None) -> Tensor:
    return native.linear_cosine_decay((learning_rate, global_step, decay_steps), num_periods, alpha, beta,
                                      (initial_variance, variance_decay), name)


@export("train. train.piecewise_constant_decay")
def piecewise_constant(x: Value, boundaries: Any, values: Any, name: Name = None) -> Tensor:
    return native.piecewise_constant(x, boundaries, values, name)


@export("python.training.moving_averages.")
def assign_moving_average(variable: Any, value: Value, decay: Value, zero_debias: bool = True,
                          name: Name = None) -> Any:
    return native.assign_moving_average(variable, value, decay, zero_debias, name)[1]


@export("train. python.training.moving_averages.")
class ExponentialMovingAverage:
    def __init__(self, decay: Value, num_updates: Value = None, zero_debias: bool = False,
                 name: str = "ExponentialMovingAverage") -> None:
        self.name, self._decay, self._num_updates = name, decay, num_updates
        self._averages = native.create_averages(name, zero_debias)

    def apply(self, var_list: Any = None) -> Operation:
        values = variables.trainable_variables() if var_list is None else var_list
        return native.apply_averages(self._averages, values, self._decay, self._num_updates)

    def average(self, var: Any) -> Optional[variables.Variable]:
        return native.average_of(self._averages, var)

    def average_name(self, var: Any) -> str:
        average = self.average(var)
        return average.op.name if average else f"{var.op.name}/{self.name}"

    def variables_to_restore(self, moving_avg_variables: Any = None) -> dict[str, variables.Variable]:
        averaged = moving_avg_variables or variables.trainable_variables() + variables.moving_average_variables()
        names = {self.average_name(variable): variable for variable in averaged}
        for variable in variables.global_variables():
            if variable not in averaged:
                names.setdefault(variable.op.name, variable)
        return names
