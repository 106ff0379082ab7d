"""The cells of `tf.contrib.rnn` that take a step in one op."""
from typing import Any, Optional

from tensorflow._api import arrays
from tensorflow._api.cells import LSTMStateTuple, UnitCell
from tensorflow._api.exports import Name, export
from tensorflow._api.initializers import Constant
from tensorflow._api.op_table import build


@export("contrib.rnn.")
class GRUBlockCell(UnitCell):
    _variable_names = "w_ru b_ru", "w_c b_c"

    def __init__(self, num_units: Any = None, cell_size: Any = None, reuse: Any = None,
                 name: Name = "gru_cell") -> None:
        if (num_units is None) == (cell_size is None):
            raise ValueError("Give num_units, or cell_size, which is its older name, but not both.")
        super().__init__(cell_size if num_units is None else num_units, None, reuse, name, None)

    def build(self, input_shape: Any) -> None:
        gates, candidate = self._variable_names
        self._gate_kernel, self._gate_bias = self._add_affine(gates, input_shape, 2, None, Constant(1.0))
        self._candidate_kernel, self._candidate_bias = self._add_affine(candidate, input_shape, 1, None, Constant(0.0))
        self.built = True

    def call(self, inputs: Any, h_prev: Any) -> tuple:  # type: ignore[override]
        if h_prev.get_shape().with_rank(2)[1] != self._num_units:
            raise ValueError(f"The state of a cell of {self._num_units} units cannot have shape {h_prev.shape}.")
        output = build("GRUBlockCell", [inputs, h_prev, self._gate_kernel, self._candidate_kernel, self._gate_bias,
                                        self._candidate_bias])[-1]
        return output, output


@export("contrib.rnn.")
class GRUBlockCellV2(GRUBlockCell):
    _variable_names = "gates/kernel gates/bias", "candidate/kernel candidate/bias"


@export("contrib.rnn.")
class LSTMBlockCell(UnitCell):
    def __init__(self, num_units: int, forget_bias: float = 1.0, cell_clip: Optional[float] = None,
                 use_peephole: bool = False, dtype: Any = None, reuse: Any = None, name: Name = "lstm_cell") -> None:
        super().__init__(num_units, None, reuse, name, dtype)
        self._forget_bias, self._use_peephole = forget_bias, use_peephole
        self._cell_clip = -1 if cell_clip is None else cell_clip

    @property
    def state_size(self) -> LSTMStateTuple:
        return LSTMStateTuple(self._num_units, self._num_units)

    def build(self, inputs_shape: Any) -> None:
        self._kernel, self._bias = self._add_affine("kernel bias", inputs_shape, 4, None, Constant(0.0))
        self._peepholes = [self.add_variable(f"w_{gate}_diag", [self._num_units])
                           for gate in ("ifo" if self._use_peephole else "")]
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        if len(state) != 2:
            raise ValueError(f"An LSTM's state is a pair (c, h), not {len(state)} tensors.")
        peepholes = self._peepholes or [arrays.zeros([self._num_units], self.dtype)] * 3
        _, memory, *_, output = build("LSTMBlockCell", [inputs, *state, self._kernel, *peepholes, self._bias],
                                      forget_bias=self._forget_bias, cell_clip=self._cell_clip,
                                      use_peephole=self._use_peephole)
        return output, LSTMStateTuple(memory, output)
