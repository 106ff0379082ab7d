"""Recurrent cells."""
import collections
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.initializers import Constant, Zeros
from tensorflow._api.layer_base import Layer, last_size
from tensorflow._api.layers import activation_of
from tensorflow._api.variable_scopes import get_variable_scope, variable_scope

CELLS = "nn.rnn_cell. contrib.rnn."


@export(CELLS)
class LSTMStateTuple(collections.namedtuple("LSTMStateTuple", "c h")):
    @property
    def dtype(self) -> Any:
        return self.c.dtype


@export(CELLS)
class RNNCell(Layer):
    state_size: Any
    output_size: Any

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Any:  # type: ignore[override]
        with variable_scope(scope or get_variable_scope()) as opened:
            return super().__call__(inputs, state, scope=scope and opened)

    def zero_state(self, batch_size: Value, dtype: Any) -> Any:
        with NameScope(type(self).__name__ + "ZeroState", values=[batch_size]):
            return nest.map_structure(lambda size: native.zero_state(batch_size, size, dtype), self.state_size)

    def get_initial_state(self, inputs: Any = None, batch_size: Value = None, dtype: Any = None) -> Any:
        return self.zero_state(batch_size, dtype)


@export("contrib.rnn.")
class LayerRNNCell(RNNCell):
    __call__ = Layer.__call__


class GatedCell(LayerRNNCell):
    def __init__(self, num_units: int, activation: Any, reuse: Any, name: Name, dtype: Any, **kwargs: Any) -> None:
        super().__init__(name=name, dtype=dtype, _reuse=reuse, **kwargs)
        self._num_units = self.state_size = self.output_size = num_units
        self._activation = activation_of(activation or "tanh")

    def _affine(self, prefix: str, input_shape: Any, blocks: int, kernel_initializer: Any = None,
                bias_initializer: Any = Zeros) -> tuple:
        width = blocks * self._num_units
        return (self.add_weight(prefix + "kernel", [last_size(input_shape) + self.output_size, width],
                                initializer=kernel_initializer),
                self.add_weight(prefix + "bias", [width], initializer=bias_initializer))


@export(CELLS)
class BasicRNNCell(GatedCell):
    def __init__(self, num_units: int, activation: Any = None, reuse: Any = None, name: Name = None,
                 dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)

    def build(self, input_shape: Any) -> None:
        self._weights = self._kernel, self._bias = self._affine("", input_shape, 1)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        output = native.basic_rnn_step(inputs, state, self._weights, self._activation)
        return output, output


@export(CELLS)
class GRUCell(GatedCell):
    def __init__(self, num_units: int, activation: Any = None, reuse: Any = None, kernel_initializer: Any = None,
                 bias_initializer: Any = None, name: Name = None, dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._initializers = kernel_initializer, bias_initializer

    def build(self, input_shape: Any) -> None:
        kernel, bias = self._initializers
        self._gates = self._affine("gates/", input_shape, 2, kernel, bias or Constant(1.0))
        self._candidate = self._affine("candidate/", input_shape, 1, kernel, bias or Zeros)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        output = native.gru_step(inputs, state, self._gates, self._candidate, self._activation)
        return output, output


@export("contrib.rnn. contrib.rnn.GRUBlockCell")
def GRUBlockCellV2(num_units: int, reuse: Any = None, name: Name = "gru_cell") -> GRUCell:
    return GRUCell(num_units, reuse=reuse, name=name)


class LstmBase(GatedCell):
    _step: Any
    _extras: tuple = [], None, None, None  # The peepholes and the projection, each with its limit.

    def _configure(self, forget_bias: float, state_is_tuple: bool, output_size: int) -> None:
        self._forget_bias, self._state_is_tuple, self.output_size = forget_bias, state_is_tuple, output_size
        sizes = LSTMStateTuple(self._num_units, output_size)
        self.state_size = sizes if state_is_tuple else sum(sizes)

    def build(self, input_shape: Any) -> None:
        self._weights = self._kernel, self._bias = self._affine("", input_shape, 4)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        output, *new_state = self._step(inputs, list(state) if self._state_is_tuple else [state],
                                        (self._weights, self._forget_bias, self._activation, *self._extras))
        return output, LSTMStateTuple(*new_state) if self._state_is_tuple else new_state[0]


@export(CELLS)
class BasicLSTMCell(LstmBase):
    _step = staticmethod(native.basic_lstm_step)

    def __init__(self, num_units: int, forget_bias: float = 1.0, state_is_tuple: bool = True, activation: Any = None,
                 reuse: Any = None, name: Name = None, dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._configure(forget_bias, state_is_tuple, num_units)


@export(CELLS + " contrib.rnn.LSTMBlockCell")
class LSTMCell(LstmBase):
    _step = staticmethod(native.lstm_step)

    def __init__(self, num_units: int, use_peepholes: bool = False, cell_clip: Optional[float] = None,
                 initializer: Any = None, num_proj: Optional[int] = None, proj_clip: Optional[float] = None,
                 num_unit_shards: Any = None, num_proj_shards: Any = None, forget_bias: float = 1.0,
                 state_is_tuple: bool = True, activation: Any = None, reuse: Any = None, name: Name = None,
                 dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._configure(forget_bias, state_is_tuple, num_proj or num_units)
        self._initializer, self._use_peepholes, self._num_proj = initializer, use_peepholes, num_proj
        self._limits = cell_clip, proj_clip

    def build(self, input_shape: Any) -> None:
        self._weights = self._kernel, self._bias = self._affine("", input_shape, 4, self._initializer)
        peepholes = [self.add_weight(f"w_{gate}_diag", [self._num_units], initializer=self._initializer)
                     for gate in ("fio" if self._use_peepholes else "")]
        projection = self.add_weight("projection/kernel", [self._num_units, self._num_proj],
                                     initializer=self._initializer) if self._num_proj else None
        self._extras = peepholes, self._limits[0], projection, self._limits[1]
