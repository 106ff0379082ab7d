"""Cells that are made of other cells."""
import hashlib
import itertools
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.cells import CELLS, LSTMStateTuple, RNNCell
from tensorflow._api.exports import Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.initializers import Zeros
from tensorflow._api.layer_base import last_size
from tensorflow._api.random_ops import random_uniform
from tensorflow._api.shapes import TensorShape
from tensorflow._api.variable_scopes import variable_scope


@export(CELLS)
class MultiRNNCell(RNNCell):
    def __init__(self, cells: Any, state_is_tuple: bool = True) -> None:
        super().__init__()
        if not cells or not nest.is_sequence(cells):
            raise ValueError("MultiRNNCell needs a list of at least one cell.")
        self._cells, self._state_is_tuple = cells, state_is_tuple
        sizes = tuple(cell.state_size for cell in cells)
        self.state_size, self.output_size = sizes if state_is_tuple else sum(sizes), cells[-1].output_size

    def zero_state(self, batch_size: Value, dtype: Any) -> Any:
        if not self._state_is_tuple:
            return super().zero_state(batch_size, dtype)
        with NameScope("MultiRNNCellZeroState", values=[batch_size]):
            return tuple(cell.zero_state(batch_size, dtype) for cell in self._cells)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        states, start = [], 0
        for number, cell in enumerate(self._cells):
            with variable_scope(f"cell_{number}"):
                if self._state_is_tuple:
                    own = state[number]
                else:
                    own = native.slice(state, [0, start], [-1, cell.state_size], None)
                    start += cell.state_size
                inputs, own = cell(inputs, own)
            states.append(own)
        self.trainable_weights = [weight for cell in self._cells for weight in cell.trainable_weights]
        return inputs, tuple(states) if self._state_is_tuple else native.concat(states, 1, "concat")


class Wrapper(RNNCell):
    def __init__(self, cell: RNNCell, **options: Any) -> None:
        super().__init__(**options)
        self._cell = self.wrapped_cell = cell
        self.state_size, self.output_size = cell.state_size, cell.output_size

    def zero_state(self, batch_size: Value, dtype: Any) -> Any:
        with NameScope(type(self).__name__ + "ZeroState", values=[batch_size]):
            return self._cell.zero_state(batch_size, dtype)


@export(CELLS)
class DropoutWrapper(Wrapper):
    def __init__(self, cell: RNNCell, input_keep_prob: Value = 1.0, output_keep_prob: Value = 1.0,
                 state_keep_prob: Value = 1.0, variational_recurrent: bool = False, input_size: Any = None,
                 dtype: Any = None, seed: Optional[int] = None) -> None:
        super().__init__(cell)
        self.trainable_weights = cell.trainable_weights
        self._seed = seed
        self._keep: dict[str, Any] = {}
        with NameScope("DropoutWrapperInit"):
            for part, share in ("input", input_keep_prob), ("state", state_keep_prob), ("output", output_keep_prob):
                tensor = native.convert(share, None, None)
                known = native.constant_value(tensor)
                if known is not None and not 0 <= known <= 1:
                    raise ValueError(f"{part}_keep_prob must be between 0 and 1, not {known}.")
                if known != 1:
                    self._keep[part] = tensor if known is None else float(known)
        sizes = {"input": input_size if "input" in self._keep else (), "state": cell.state_size,
                 "output": cell.output_size} if variational_recurrent else {}
        self._noise = {part: [random_uniform([1, *TensorShape(size).as_list()], dtype=dtype,
                                             seed=self._seed_for(part, index))
                              for index, size in enumerate(nest.flatten(structure))]
                       for part, structure in sizes.items()}

    def _seed_for(self, part: str, index: int) -> Optional[int]:
        digest = hashlib.md5(f"{self._seed}{part}_{index}".encode()).hexdigest()
        return None if self._seed is None else int(digest[:8], 16) & 0x7FFFFFFF

    def _drop(self, part: str, values: Any) -> Any:
        indices = itertools.count()

        def drop(value: Any) -> Any:
            if isinstance(value, LSTMStateTuple):  # An LSTM's memory is left whole.
                next(indices)
                return LSTMStateTuple(value.c, drop(value.h))
            if nest.is_sequence(value):
                return nest.like(value, list(map(drop, nest.children(value))))
            if self._noise:
                return native.variational_dropout(value, self._noise[part][next(indices)], self._keep[part])
            return native.dropout(value, self._keep[part], True, None, self._seed_for(part, next(indices)), None)

        return drop(values) if part in self._keep else values

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> tuple:  # type: ignore[override]
        output, state = self._cell(self._drop("input", inputs), state, scope=scope)
        state = self._drop("state", state)
        return self._drop("output", output), state


@export(CELLS)
class ResidualWrapper(Wrapper):
    def __init__(self, cell: RNNCell, residual_fn: Any = None) -> None:
        super().__init__(cell)
        self._combine = residual_fn or (lambda x, y: nest.map_structure(lambda a, b: a + b, x, y))

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> tuple:  # type: ignore[override]
        output, state = self._cell(inputs, state, scope=scope)
        return self._combine(inputs, output), state


@export(CELLS)
def DeviceWrapper(cell: RNNCell, device: Any) -> RNNCell:
    return cell


@export("contrib.rnn.")
class OutputProjectionWrapper(Wrapper):
    def __init__(self, cell: RNNCell, output_size: int, activation: Any = None, reuse: Any = None) -> None:
        super().__init__(cell, _reuse=reuse)
        self.output_size, self._activation = output_size, activation

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        output, state = self._cell(inputs, state)
        if not self.built:
            self._kernel = self.add_weight("kernel", [last_size(output.shape), self.output_size])
            self._bias = self.add_weight("bias", [self.output_size], initializer=Zeros)
        output = native.bias_add(native.dense_product(output, self._kernel), self._bias, False, None)
        return self._activation(output) if self._activation else output, state
