"""The built-in optimizers. Each is a table of what its update op takes."""
from typing import Any, NamedTuple

import _flowstep as native
from tensorflow._api import arrays, graphs, initializers, math_ops
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.op_table import build
from tensorflow._api.optimizer_base import Optimizer
from tensorflow._api.tensors import IndexedSlices, convert_to_tensor
from tensorflow._api.variable_objects import Variable, write


class Setting(NamedTuple):
    """A number that all updates share. Subclasses read and change both attributes, so they have TensorFlow's names."""
    argument: str
    node_name: str
    given_attribute: str
    tensor_attribute: str


def _setting(argument: str, name: str) -> Setting:
    return Setting(argument, name, f"_{name}", f"_{name}_tensor")


def _short_setting(name: str, node_name: Name = None) -> Setting:
    return Setting(name, node_name or name, f"_{name}", f"_{name}_t")


RATE = _setting("lr", "learning_rate")
PENALTIES = _setting("l1", "l1_regularization_strength"), _setting("l2", "l2_regularization_strength")


class FormulaOptimizer(Optimizer):
    """One that builds a single op, "Apply" and its formula, for each variable."""

    _FORMULA: str
    _SETTINGS: tuple[Setting, ...]
    _SLOTS: dict[str, str] = {}  # The name of each slot, by the op's input.
    _GIVES_OP = True  # Whether the hooks give the op itself for a reference variable, or else its output.

    def _keep_settings(self, *values: Any) -> None:
        for setting, value in zip(self._SETTINGS, values):
            setattr(self, setting.given_attribute, value)
            setattr(self, setting.tensor_attribute, None)

    def _create_slots(self, var_list: list[Variable]) -> None:
        for variable in var_list:
            self._create_slots_of(variable)

    def _create_slots_of(self, variable: Variable) -> None:
        for name in self._SLOTS.values():
            self._zeros_slot(variable, name, self._name)

    def _prepare(self) -> None:
        values = [self._call_if_callable(getattr(self, setting.given_attribute)) for setting in self._SETTINGS]
        for setting, value in zip(self._SETTINGS, values):
            setattr(self, setting.tensor_attribute, convert_to_tensor(value, name=setting.node_name))

    def _formula_name(self) -> str:
        return self._FORMULA

    def _formula_flags(self) -> dict[str, Any]:
        return {"use_locking": self._use_locking}

    def _formula_arguments(self, variable: Variable) -> dict[str, Any]:
        arguments = {setting.argument: getattr(self, setting.tensor_attribute) for setting in self._SETTINGS}
        arguments.update({argument: self.get_slot(variable, name) for argument, name in self._SLOTS.items()})
        return {argument: value for argument, value in arguments.items() if value is not None}

    def _apply_formula(self, gradient: Any, variable: Variable) -> Any:
        op = native.build_update(self._formula_name(), variable, gradient, self._formula_arguments(variable),
                                 self._formula_flags())
        return op if self._GIVES_OP or variable._is_resource else op.outputs[0]

    def _apply_dense(self, grad: Any, var: Variable) -> Any:
        return self._apply_formula(convert_to_tensor(grad), var)

    def _resource_apply_dense(self, grad: Any, var: Variable) -> Any:
        return self._apply_formula(convert_to_tensor(grad), var)

    def _apply_sparse(self, grad: IndexedSlices, var: Variable) -> Any:
        return self._apply_formula(grad, var)

    def _resource_apply_sparse(self, grad: Any, var: Variable, indices: Any) -> Any:
        return self._apply_formula(IndexedSlices(grad, indices), var)


def _require_positive(initial_accumulator_value: float) -> None:
    if initial_accumulator_value <= 0:
        raise ValueError(f"initial_accumulator_value must be positive, not {initial_accumulator_value}.")


@export("train.")
class GradientDescentOptimizer(FormulaOptimizer):
    _FORMULA = "GradientDescent"
    _SETTINGS = (_setting("alpha", "learning_rate"),)
    _learning_rate: Any
    _learning_rate_tensor: Any

    def __init__(self, learning_rate: Value, use_locking: bool = False, name: str = "GradientDescent") -> None:
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate)

    # A scatter sums rows that repeat by itself.
    def _apply_sparse_duplicate_indices(self, grad: IndexedSlices, var: Variable) -> Any:
        step = grad.values * math_ops.cast(self._learning_rate_tensor, var.dtype.base_dtype)
        return write("ScatterSub", [var, grad.indices, step], None, use_locking=self._use_locking)

    def _resource_apply_sparse_duplicate_indices(self, grad: Any, handle: Variable, indices: Any) -> Any:
        return build("ResourceScatterAdd", [handle, indices, -grad * self._learning_rate])


@export("train.")
class MomentumOptimizer(FormulaOptimizer):
    _FORMULA = "Momentum"
    _SETTINGS = RATE, _setting("momentum", "momentum")
    _SLOTS = {"accum": "momentum"}

    def __init__(self, learning_rate: Value, momentum: Value, use_locking: bool = False, name: str = "Momentum",
                 use_nesterov: bool = False) -> None:
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate, momentum)
        self._use_nesterov = use_nesterov

    def _formula_flags(self) -> dict[str, Any]:
        return {**super()._formula_flags(), "use_nesterov": self._use_nesterov}


@export("train.")
class AdagradOptimizer(FormulaOptimizer):
    _FORMULA = "Adagrad"
    _SETTINGS = (RATE,)
    _SLOTS = {"accum": "accumulator"}
    _GIVES_OP = False

    def __init__(self, learning_rate: Value, initial_accumulator_value: float = 0.1, use_locking: bool = False,
                 name: str = "Adagrad") -> None:
        _require_positive(initial_accumulator_value)
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate)
        self._initial_accumulator_value = initial_accumulator_value

    def _create_slots_of(self, variable: Variable) -> None:
        value, dtype = self._initial_accumulator_value, variable.dtype.base_dtype

        def fill() -> Any:
            return math_ops.cast(build("Fill", [arrays.shape(variable), value]), dtype)

        start = initializers.Constant(value, dtype) if variable.shape.is_fully_defined() else fill
        self._get_or_make_slot_with_initializer(variable, start, variable.shape, dtype, "accumulator", self._name)


@export("train.")
class AdadeltaOptimizer(FormulaOptimizer):
    _FORMULA = "Adadelta"
    _SETTINGS = tuple(map(_short_setting, ("lr", "rho", "epsilon")))
    _SLOTS = {"accum": "accum", "accum_update": "accum_update"}
    _GIVES_OP = False

    def __init__(self, learning_rate: Value = 0.001, rho: Value = 0.95, epsilon: Value = 1e-8,
                 use_locking: bool = False, name: str = "Adadelta") -> None:
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate, rho, epsilon)


@export("train.")
class RMSPropOptimizer(FormulaOptimizer):
    _SETTINGS = RATE, _setting("rho", "decay"), _setting("momentum", "momentum"), _setting("epsilon", "epsilon")
    _SLOTS = {"ms": "rms", "mg": "mg", "mom": "momentum"}

    def __init__(self, learning_rate: Value, decay: Value = 0.9, momentum: Value = 0.0, epsilon: Value = 1e-10,
                 use_locking: bool = False, centered: bool = False, name: str = "RMSProp") -> None:
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate, decay, momentum, epsilon)
        self._centered = centered

    def _formula_name(self) -> str:
        return "CenteredRMSProp" if self._centered else "RMSProp"

    def _create_slots_of(self, variable: Variable) -> None:
        start = initializers.Ones() if variable.shape.is_fully_defined() else arrays.ones_like(variable)
        self._get_or_make_slot_with_initializer(variable, start, variable.shape, variable.dtype.base_dtype, "rms",
                                                self._name)
        for name in ("mg", "momentum") if self._centered else ("momentum",):
            self._zeros_slot(variable, name, self._name)


@export("train.")
class AdamOptimizer(FormulaOptimizer):
    _FORMULA = "Adam"
    _SETTINGS = _short_setting("lr", "learning_rate"), *map(_short_setting, ("beta1", "beta2", "epsilon"))
    _SLOTS = {"m": "m", "v": "v"}
    _LOOKS_AHEAD = False

    def __init__(self, learning_rate: Value = 0.001, beta1: Value = 0.9, beta2: Value = 0.999,
                 epsilon: Value = 1e-8, use_locking: bool = False, name: str = "Adam") -> None:
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate, beta1, beta2, epsilon)

    def _get_beta_accumulators(self) -> tuple[Any, ...]:
        graph = graphs.get_default_graph()
        return tuple(self._get_non_slot_variable(f"{beta}_power", graph=graph) for beta in ("beta1", "beta2"))

    def _create_slots(self, var_list: list[Variable]) -> None:
        first = min(var_list, key=lambda variable: variable.name)
        for beta in "beta1", "beta2":
            self._create_non_slot_variable(initial_value=getattr(self, "_" + beta), name=beta + "_power",
                                           colocate_with=first)
        super()._create_slots(var_list)

    def _formula_flags(self) -> dict[str, Any]:
        return {"use_locking": bool(self._use_locking), "use_nesterov": self._LOOKS_AHEAD}

    def _formula_arguments(self, variable: Variable) -> dict[str, Any]:
        powers = zip(("beta1_power", "beta2_power"), self._get_beta_accumulators())
        return {**super()._formula_arguments(variable), **dict(powers)}

    def _apply_sparse_shared(self, grad: Any, var: Variable, indices: Any, scatter_add: Any) -> Any:
        return native.build_adam_for_rows(var, IndexedSlices(grad, indices), self._formula_arguments(var),
                                          self._formula_flags(), scatter_add)

    def _apply_sparse(self, grad: IndexedSlices, var: Variable) -> Any:
        def scatter_add(*inputs: Any) -> Any:
            return write("ScatterAdd", inputs, None, use_locking=self._use_locking)

        return self._apply_sparse_shared(grad.values, var, grad.indices, scatter_add)

    def _resource_scatter_add(self, x: Variable, i: Any, v: Any) -> Any:
        with graphs.control_dependencies([build("ResourceScatterAdd", [x, i, v])]):
            return x.value()

    def _resource_apply_sparse(self, grad: Any, var: Variable, indices: Any) -> Any:
        return self._apply_sparse_shared(grad, var, indices, self._resource_scatter_add)

    def _finish(self, update_ops: list[Any], name_scope: str) -> Any:
        powers = self._get_beta_accumulators()
        with graphs.control_dependencies(update_ops), powers[0].graph.colocate_with(powers[0]):
            advances = [power.assign(power * getattr(self, beta), use_locking=self._use_locking)
                        for power, beta in zip(powers, ("_beta1_t", "_beta2_t"))]
        return super()._finish([*update_ops, *advances], name_scope)


@export("contrib.opt.")
class NadamOptimizer(AdamOptimizer):
    _LOOKS_AHEAD = True


@export("train.")
class FtrlOptimizer(FormulaOptimizer):
    _SETTINGS = (RATE, *PENALTIES, _setting("l2_shrinkage", "l2_shrinkage_regularization_strength"),
                 _setting("lr_power", "learning_rate_power"))
    _SLOTS = {"accum": "accum", "linear": "linear"}
    _GIVES_OP = False
    _l2_shrinkage_regularization_strength: float

    def __init__(self, learning_rate: Value, learning_rate_power: float = -0.5,
                 initial_accumulator_value: float = 0.1, l1_regularization_strength: float = 0.0,
                 l2_regularization_strength: float = 0.0, use_locking: bool = False, name: str = "Ftrl",
                 accum_name: Name = None, linear_name: Name = None,
                 l2_shrinkage_regularization_strength: float = 0.0) -> None:
        super().__init__(use_locking, name)
        penalties = l1_regularization_strength, l2_regularization_strength, l2_shrinkage_regularization_strength
        if learning_rate_power > 0:
            raise ValueError(f"learning_rate_power cannot be positive, as {learning_rate_power} is.")
        if any(value < 0 for value in (initial_accumulator_value, *penalties)):
            raise ValueError("Ftrl's initial_accumulator_value and regularization strengths cannot be negative.")
        self._keep_settings(learning_rate, *penalties, learning_rate_power)
        self._initial_accumulator_value = initial_accumulator_value
        self._accum_name, self._linear_name = accum_name, linear_name

    def _formula_name(self) -> str:
        return "FtrlV2" if self._l2_shrinkage_regularization_strength > 0 else "Ftrl"

    def _create_slots_of(self, variable: Variable) -> None:
        with variable.graph.colocate_with(variable):
            start = _constant_like(variable, self._initial_accumulator_value)
            self._get_or_make_slot(variable, start, "accum", self._accum_name or self._name)
            self._zeros_slot(variable, "linear", self._linear_name or self._name)


def _constant_like(variable: Variable, value: float) -> Any:
    return arrays.constant(value, variable.dtype.base_dtype, variable.shape.as_list())


@export("train.")
class ProximalGradientDescentOptimizer(FormulaOptimizer):
    _FORMULA = "ProximalGradientDescent"
    _SETTINGS = _setting("alpha", "learning_rate"), *PENALTIES

    def __init__(self, learning_rate: Value, l1_regularization_strength: Value = 0.0,
                 l2_regularization_strength: Value = 0.0, use_locking: bool = False,
                 name: str = "ProximalGradientDescent") -> None:
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate, l1_regularization_strength, l2_regularization_strength)


@export("train.")
class ProximalAdagradOptimizer(FormulaOptimizer):
    _FORMULA = "ProximalAdagrad"
    _SETTINGS = RATE, *PENALTIES
    _SLOTS = {"accum": "accumulator"}
    _GIVES_OP = False

    def __init__(self, learning_rate: Value, initial_accumulator_value: float = 0.1,
                 l1_regularization_strength: Value = 0.0, l2_regularization_strength: Value = 0.0,
                 use_locking: bool = False, name: str = "ProximalAdagrad") -> None:
        _require_positive(initial_accumulator_value)
        super().__init__(use_locking, name)
        self._keep_settings(learning_rate, l1_regularization_strength, l2_regularization_strength)
        self._initial_accumulator_value = initial_accumulator_value

    def _create_slots_of(self, variable: Variable) -> None:
        with variable.graph.colocate_with(variable):
            start = _constant_like(variable, self._initial_accumulator_value)
        self._get_or_make_slot(variable, start, "accumulator", self._name)
