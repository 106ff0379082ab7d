"""Cells that are made of other cells."""
import hashlib
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import arrays, linalg, nest, nn
from tensorflow._api.cells import CELLS, LSTMStateTuple, RNNCell, check_cell
from tensorflow._api.exports import Value, export
from tensorflow._api.graphs import NameScope, get_default_graph
from tensorflow._api.initializers import Constant
from tensorflow._api.layer_arguments import known_size
from tensorflow._api.layer_base import Layer
from tensorflow._api.random_ops import random_uniform
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor, convert_to_tensor, get_static_value
from tensorflow._api.variable_scopes import get_variable, variable_scope


@export(CELLS)
class MultiRNNCell(RNNCell):
    def __init__(self, cells: Any, state_is_tuple: bool = True) -> None:
        super().__init__()
        if not cells:
            raise ValueError("MultiRNNCell needs at least one cell.")
        if not nest.is_sequence(cells):
            raise TypeError(f"MultiRNNCell takes a list of cells, not {cells!r}.")
        if not state_is_tuple and any(nest.is_sequence(cell.state_size) for cell in cells):
            raise ValueError("With state_is_tuple=False, the state of each cell must be one tensor.")
        self._cells, self._state_is_tuple = cells, state_is_tuple
        self._line = native.users_line()

    @property
    def state_size(self) -> Any:
        sizes = tuple(cell.state_size for cell in self._cells)
        return sizes if self._state_is_tuple else sum(sizes)

    @property
    def output_size(self) -> Any:
        return self._cells[-1].output_size

    def _gathered(self, kind: str) -> list[Any]:
        return [weight for cell in self._cells if isinstance(cell, Layer) for weight in getattr(cell, kind)]

    @property
    def trainable_weights(self) -> list[Any]:
        return self._gathered("trainable_weights") if self.trainable else []

    @property
    def non_trainable_weights(self) -> list[Any]:
        return ([] if self.trainable else self._gathered("trainable_weights")) + self._gathered("non_trainable_weights")

    def zero_state(self, batch_size: Value, dtype: Any) -> Any:
        with self._zero_state_scope(batch_size):
            if self._state_is_tuple:
                return tuple(cell.zero_state(batch_size, dtype) for cell in self._cells)
            return super().zero_state(batch_size, dtype)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        if self._state_is_tuple and not nest.is_sequence(state):
            raise ValueError(f"The state must be a tuple with an entry for each cell, not {state!r}.")
        states, start = [], 0
        for number, cell in enumerate(self._cells):
            with variable_scope(f"cell_{number}"):
                if self._state_is_tuple:
                    own = state[number]
                else:
                    own = arrays.take_slice(state, [0, start], [-1, cell.state_size])
                    start += cell.state_size
                inputs, own = cell(inputs, own)
            states.append(own)
        if native.is_checking():
            from flowstep_host.explaining import cells
            cells.report_shared(self)
        return inputs, tuple(states) if self._state_is_tuple else arrays.concat(states, 1)


class Wrapper(RNNCell):
    """A cell with the state of the cell inside it."""

    def __init__(self, cell: RNNCell, **options: Any) -> None:
        super().__init__(**options)
        self.cell = self._cell = cell

    @property
    def state_size(self) -> Any:
        return self.cell.state_size

    @property
    def output_size(self) -> Any:
        return self.cell.output_size

    def zero_state(self, batch_size: Value, dtype: Any) -> Any:
        with self._zero_state_scope(batch_size):
            return self.cell.zero_state(batch_size, dtype)


def _spare_memory(state: Any) -> Any:
    """The usual filter: dropout reaches neither the memory of an LSTM nor a TensorArray."""
    return LSTMStateTuple(False, True) if isinstance(state, LSTMStateTuple) else not isinstance(state, TensorArray)


def _marks(visitor: Any, state: Any) -> Any:
    """A bool for each tensor of the state, or False for a whole branch. The visitor gives a bool for a branch, or one
    for each of its children."""
    verdict = visitor(state)
    if not nest.is_sequence(state) or verdict is False:
        verdicts = [verdict]
    else:
        verdicts = nest.children(verdict) if nest.is_sequence(verdict) else [verdict] * len(state)
    if not all(isinstance(entry, bool) for entry in verdicts):
        raise TypeError(f"dropout_state_filter_visitor must give a bool, or one for each child, not {verdict!r}.")
    if not nest.is_sequence(state) or verdict is False:
        return verdict
    return nest.like(state, [entry and _marks(visitor, child)
                             for entry, child in zip(verdicts, nest.children(state), strict=True)])


def _keep_probability(part: str, given: Value) -> Any:
    tensor = convert_to_tensor(given)
    known = get_static_value(tensor)
    if known is not None and not 0 <= known <= 1:
        raise ValueError(f"{part}_keep_prob must be between 0 and 1, not {known}.")
    return tensor if known is None else float(known)


@export(CELLS)
class DropoutWrapper(Wrapper):
    def __init__(self, cell: RNNCell, input_keep_prob: Value = 1.0, output_keep_prob: Value = 1.0,
                 state_keep_prob: Value = 1.0, variational_recurrent: bool = False, input_size: Any = None,
                 dtype: Any = None, seed: Optional[int] = None, dropout_state_filter_visitor: Any = None) -> None:
        super().__init__(cell)
        check_cell(cell)
        if dropout_state_filter_visitor is not None and not callable(dropout_state_filter_visitor):
            raise TypeError(f"dropout_state_filter_visitor must be a function, not {dropout_state_filter_visitor!r}.")
        self._seed, self._dropout_state_filter = seed, dropout_state_filter_visitor or _spare_memory
        with NameScope("DropoutWrapperInit"):
            self._input_keep_prob = _keep_probability("input", input_keep_prob)
            self._state_keep_prob = _keep_probability("state", state_keep_prob)
            self._output_keep_prob = _keep_probability("output", output_keep_prob)
        self._noise: dict[str, Any] = {}
        if variational_recurrent:
            if dtype is None or input_size is None and self._drops("input"):
                raise ValueError("variational_recurrent needs a dtype, and an input_size if inputs are dropped.")
            self._noise = {part: self._make_noise(part, sizes, dtype) for part, sizes in (
                ("input", input_size if self._drops("input") else ()), ("state", cell.state_size),
                ("output", cell.output_size))}

    @property
    def wrapped_cell(self) -> RNNCell:
        return self.cell

    def _drops(self, part: str) -> bool:
        keep = getattr(self, f"_{part}_keep_prob")
        return not isinstance(keep, float) or keep < 1

    def _seed_for(self, part: str, index: int) -> Optional[int]:
        digest = hashlib.md5(f"{self._seed}{part}_{index}".encode()).hexdigest()
        return None if self._seed is None else int(digest[:8], 16) & 0x7FFFFFFF

    def _make_noise(self, part: str, sizes: Any, dtype: Any) -> Any:
        return nest.pack_sequence_as(sizes, [
            random_uniform(arrays.concat([[1], TensorShape(size).as_list()], 0), dtype=dtype,
                           seed=self._seed_for(part, index)) for index, size in enumerate(nest.flatten(sizes))])

    def _drop(self, part: str, values: Any) -> Any:
        if not self._drops(part):
            return values
        keep = getattr(self, f"_{part}_keep_prob")
        marks = _marks(self._dropout_state_filter, values) if part == "state" else values

        def drop(index: int, value: Tensor) -> Tensor:
            if not self._noise:
                return nn.dropout(value, rate=1.0 - keep, seed=self._seed_for(part, index))
            dropped = native.variational_dropout(value, nest.flatten_up_to(marks, self._noise[part])[index], keep)
            dropped.set_shape(value.shape)
            return dropped

        pairs = zip(nest.flatten(marks), nest.flatten_up_to(marks, values))
        return nest.pack_sequence_as(marks, [value if mark is False else drop(index, value)
                                             for index, (mark, value) in enumerate(pairs)])

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> tuple:  # type: ignore[override]
        output, state = self.cell(self._drop("input", inputs), state, scope=scope)
        state = self._drop("state", state)
        return self._drop("output", output), state


def _add_inputs(inputs: Any, outputs: Any) -> Any:
    nest.map_structure(lambda x, y: x.shape.assert_is_compatible_with(y.shape), inputs, outputs)
    return nest.map_structure(lambda x, y: x + y, inputs, outputs)


@export(CELLS)
class ResidualWrapper(Wrapper):
    def __init__(self, cell: RNNCell, residual_fn: Any = None) -> None:
        super().__init__(cell)
        self._residual_fn = residual_fn

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> tuple:  # type: ignore[override]
        output, state = self.cell(inputs, state, scope=scope)
        return (self._residual_fn or _add_inputs)(inputs, output), state


@export(CELLS)
class DeviceWrapper(Wrapper):
    def __init__(self, cell: RNNCell, device: Any) -> None:
        super().__init__(cell)
        self._device = device

    def zero_state(self, batch_size: Value, dtype: Any) -> Any:
        with get_default_graph().device(self._device):
            return super().zero_state(batch_size, dtype)

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> tuple:  # type: ignore[override]
        with get_default_graph().device(self._device):
            return self.cell(inputs, state, scope=scope)


@export("contrib.rnn.")
class OutputProjectionWrapper(Wrapper):
    def __init__(self, cell: RNNCell, output_size: int, activation: Any = None, reuse: Any = None) -> None:
        super().__init__(cell, _reuse=reuse)
        check_cell(cell)
        if output_size < 1:
            raise ValueError(f"output_size must be positive, not {output_size}.")
        self._output_size, self._activation = output_size, activation
        self._projection: list[Any] = []

    @property
    def output_size(self) -> int:
        return self._output_size

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        output, state = self.cell(inputs, state)
        parts = nest.as_list(output)
        if not self._projection:
            depth, dtype = sum(known_size(part.shape.with_rank(2)) for part in parts), parts[0].dtype
            self._projection = [get_variable("kernel", [depth, self._output_size], dtype),
                                get_variable("bias", [self._output_size], dtype, Constant(0.0))]
        joined = parts[0] if len(parts) == 1 else arrays.concat(parts, arrays.constant(1))
        output = nn.bias_add(linalg.matmul(joined, self._projection[0]), self._projection[1])
        return self._activation(output) if self._activation else output, state
