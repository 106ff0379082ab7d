"""Recurrent cells."""
import collections
from typing import Any, Callable, Iterable, Optional

import _flowstep as native
from tensorflow._api import arrays, dtypes, nest
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.initializers import Constant
from tensorflow._api.layer_arguments import InputSpec, activation_of, initializer_of, known_size
from tensorflow._api.layer_base import Layer
from tensorflow._api.layers import ZEROS
from tensorflow._api.partitions import fixed_size_partitioner
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor, convert_to_tensor, get_static_value
from tensorflow._api.variable_scopes import get_variable_scope, variable_scope
from tensorflow._api.variables import Variable

CELLS = "nn.rnn_cell. contrib.rnn."


def check_cell(cell: Any, name: str = "cell") -> None:
    """Any object will do that behaves as a cell does."""
    missing = [part for part in ("output_size", "state_size", "__call__") if not hasattr(cell, part)]
    if not hasattr(cell, "get_initial_state") and not hasattr(cell, "zero_state"):
        missing.append("zero_state")
    if missing:
        raise TypeError(f"{name} must be an RNNCell, but {cell!r} has no {', '.join(missing)}.")


def size_vectors(*sizes: Any) -> list[Optional[Tensor]]:
    """Each size or shape as a vector, or None if it is not fully known. TensorFlow also builds these where it only
    wants a static shape, and the seeds of later ops count them."""
    def vector(size: Any) -> Optional[Tensor]:
        if not isinstance(size, Tensor):
            shape = TensorShape(size)
            return arrays.constant(shape.as_list(), dtypes.int32) if shape.is_fully_defined() else None
        if size.shape.rank not in (0, 1):
            raise ValueError(f"A size must be a scalar or a vector, but {size.name} has shape {size.shape}.")
        return size if size.shape.rank else arrays.expand_dims(size, 0)

    return list(map(vector, sizes))


def batch_of_zeros(batch_size: Value, size: Any, dtype: Any) -> Tensor:
    vectors = size_vectors(batch_size, size)
    if None in vectors:
        raise ValueError(f"The sizes of a cell must be known or be tensors, but they are {batch_size} and {size}.")
    return arrays.zeros(arrays.concat(vectors, 0), dtype)


def zero_tensors(sizes: Any, batch_size: Value, dtype: Any) -> Any:
    """A batch of zeros for each size of a structure."""
    def zeros(size: Any) -> Tensor:
        tensor = batch_of_zeros(batch_size, size, dtype)
        size_vectors(batch_size, size)
        return tensor

    return nest.map_structure(zeros, sizes)


@export(CELLS)
class LSTMStateTuple(collections.namedtuple("LSTMStateTuple", "c h")):
    __slots__ = ()

    @property
    def dtype(self) -> Any:
        if self.c.dtype != self.h.dtype:
            raise TypeError(f"The two parts of this state have different dtypes: {self.c.dtype}, {self.h.dtype}.")
        return self.c.dtype


@export(CELLS)
class RNNCell(Layer):
    @property
    def state_size(self) -> Any:
        raise NotImplementedError(f"The class {type(self).__name__} does not define state_size.")

    @property
    def output_size(self) -> Any:
        raise NotImplementedError(f"The class {type(self).__name__} does not define output_size.")

    def build(self, _: Any) -> None:
        """A cell may also make its variables in `call`, with tf.get_variable."""

    def __call__(self, inputs: Any, state: Any, scope: Any = None) -> Any:  # type: ignore[override]
        outer = vars(self).setdefault("_first_outer_scope", get_variable_scope()) if scope is None else scope
        with variable_scope(outer, custom_getter=self._rnn_get_variable) as opened:
            return super().__call__(inputs, state, scope=None if scope is None else opened)

    def _rnn_get_variable(self, getter: Any, *args: Any, **kwargs: Any) -> Any:
        variable = getter(*args, **kwargs)
        is_trained = isinstance(variable, Variable) and variable.trainable
        weights = self._trainable_weights if is_trained else self._non_trainable_weights
        if variable not in weights:
            weights.append(variable)
        return variable

    def zero_state(self, batch_size: Value, dtype: Any) -> Any:
        with self._zero_state_scope(batch_size):
            return zero_tensors(self.state_size, batch_size, dtype)

    def _zero_state_scope(self, batch_size: Value) -> NameScope:
        return NameScope(type(self).__name__ + "ZeroState", values=[batch_size])

    def get_initial_state(self, inputs: Any = None, batch_size: Value = None, dtype: Any = None) -> Any:
        if inputs is not None:
            inputs = convert_to_tensor(inputs, name="inputs")
            if batch_size is not None and get_static_value(batch_size) != inputs.shape[0].value:
                raise ValueError(f"batch_size is {batch_size}, but the inputs have shape {inputs.shape}.")
            if dtype is not None and inputs.dtype != dtype:
                raise ValueError(f"dtype is {dtype}, but the inputs have {inputs.dtype}.")
            batch_size, dtype = batch_size_of(inputs), inputs.dtype
        if batch_size is None or dtype is None:
            raise ValueError("An initial state needs either inputs, or a batch_size and a dtype.")
        return self.zero_state(batch_size, dtype)


def batch_size_of(tensor: Tensor, axis: int = 0) -> Any:
    """A number if the size is known, and else a tensor."""
    return tensor.shape[axis].value or arrays.shape(tensor)[axis]


@export("contrib.rnn.")
class LayerRNNCell(RNNCell):
    def __call__(self, inputs: Any, state: Any, scope: Any = None,  # type: ignore[override]
                 *args: Any, **kwargs: Any) -> Any:
        return Layer.__call__(self, inputs, state, *args, scope=scope, **kwargs)


def _check_dtypes(*given: Any) -> None:
    for dtype in map(dtypes.as_dtype, filter(None, given)):
        if not dtype.is_floating and not dtype.is_complex:
            raise ValueError(f"A recurrent cell needs floating-point numbers, not {dtype.name}. Use tf.cast.")


def _check_step(inputs: Any, state: Any) -> None:
    _check_dtypes(*(tensor.dtype for tensor in nest.flatten([inputs, state])))


class UnitCell(LayerRNNCell):
    """A cell of `num_units` units, whose kernels have a row for each input and then for each output."""

    def __init__(self, num_units: int, activation: Any, reuse: Any, name: Name, dtype: Any, **kwargs: Any) -> None:
        super().__init__(name=name, dtype=dtype, _reuse=reuse, **kwargs)
        _check_dtypes(self.dtype)
        self._num_units, self._activation = num_units, activation_of(activation or "tanh")
        self.input_spec = InputSpec(2)

    @property
    def state_size(self) -> Any:
        return self._num_units

    @property
    def output_size(self) -> Any:
        return self._num_units

    def _add_affine(self, names: str, input_shape: Any, blocks: int, kernel_initializer: Any = None,
                    bias_initializer: Any = ZEROS, partitioner: Any = None) -> tuple:
        _check_dtypes(self.dtype)
        kernel, bias = names.split()
        rows = known_size(TensorShape(input_shape)) + (getattr(self, "_num_proj", None) or self._num_units)
        return (self.add_variable(kernel, [rows, blocks * self._num_units], initializer=kernel_initializer,
                                  partitioner=partitioner),
                self.add_variable(bias, [blocks * self._num_units], initializer=bias_initializer))


@export(CELLS)
class BasicRNNCell(UnitCell):
    def __init__(self, num_units: int, activation: Any = None, reuse: Any = None, name: Name = None,
                 dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)

    def build(self, input_shape: Any) -> None:
        self._kernel, self._bias = self._add_affine("kernel bias", input_shape, 1)
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        _check_step(inputs, state)
        weights = native.KernelAndBias(kernel=self._kernel, bias=self._bias)
        output = native.basic_rnn_step(inputs, state, weights, self._activation)
        return output, output


@export(CELLS)
class GRUCell(UnitCell):
    def __init__(self, num_units: int, activation: Any = None, reuse: Any = None, kernel_initializer: Any = None,
                 bias_initializer: Any = None, name: Name = None, dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._kernel_initializer, self._bias_initializer = map(initializer_of, (kernel_initializer, bias_initializer))

    def build(self, input_shape: Any) -> None:
        kernel, bias = self._kernel_initializer, self._bias_initializer
        self._gate_kernel, self._gate_bias = self._add_affine("gates/kernel gates/bias", input_shape, 2, kernel,
                                                              bias or Constant(1.0))
        self._candidate_kernel, self._candidate_bias = self._add_affine("candidate/kernel candidate/bias", input_shape,
                                                                        1, kernel, bias or ZEROS)
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        _check_step(inputs, state)
        output = native.gru_step(
            inputs, state, gates=native.KernelAndBias(kernel=self._gate_kernel, bias=self._gate_bias),
            candidate=native.KernelAndBias(kernel=self._candidate_kernel, bias=self._candidate_bias),
            activation=self._activation)
        return output, output


class LstmBase(UnitCell):
    _kernel: Any
    _bias: Any
    _forget_bias: Value
    _state_is_tuple: bool

    @property
    def state_size(self) -> Any:
        memory, output = self._num_units, getattr(self, "_num_proj", None) or self._num_units
        return LSTMStateTuple(memory, output) if self._state_is_tuple else memory + output

    def _lstm_step(self, step: Callable[[Tensor, list[Tensor], native.LstmParameters], list[Tensor]], inputs: Any,
                   state: Any, *, peepholes: Iterable[Value] = (), cell_limit: Optional[float] = None,
                   projection: Value = None, projection_limit: Optional[float] = None) -> tuple:
        parts = list(state) if self._state_is_tuple else [state]
        if self._state_is_tuple and len(parts) != 2:
            raise ValueError(f"An LSTM's state is a pair (c, h), not {len(parts)} tensors.")
        _check_step(inputs, parts)
        output, *parts = step(inputs, parts, native.LstmParameters(
            weights=native.KernelAndBias(kernel=self._kernel, bias=self._bias), forget_bias=self._forget_bias,
            activation=self._activation, peepholes=peepholes, cell_limit=cell_limit, projection=projection,
            projection_limit=projection_limit))
        return output, LSTMStateTuple(*parts) if self._state_is_tuple else parts[0]


@export(CELLS)
class BasicLSTMCell(LstmBase):
    def __init__(self, num_units: int, forget_bias: float = 1.0, state_is_tuple: bool = True, activation: Any = None,
                 reuse: Any = None, name: Name = None, dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._forget_bias, self._state_is_tuple = forget_bias, state_is_tuple

    def build(self, input_shape: Any) -> None:
        self._kernel, self._bias = self._add_affine("kernel bias", input_shape, 4)
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        return self._lstm_step(native.basic_lstm_step, inputs, state)


@export(CELLS)
class LSTMCell(LstmBase):
    def __init__(self, num_units: int, use_peepholes: bool = False, cell_clip: Optional[float] = None,
                 initializer: Any = None, num_proj: Optional[int] = None, proj_clip: Optional[float] = None,
                 num_unit_shards: Any = None, num_proj_shards: Any = None, forget_bias: float = 1.0,
                 state_is_tuple: bool = True, activation: Any = None, reuse: Any = None, name: Name = None,
                 dtype: Any = None, **kwargs: Any) -> None:
        super().__init__(num_units, activation, reuse, name, dtype, **kwargs)
        self._forget_bias, self._state_is_tuple, self._use_peepholes = forget_bias, state_is_tuple, use_peepholes
        self._cell_clip, self._num_proj, self._proj_clip = cell_clip, num_proj, proj_clip
        self._initializer = initializer_of(initializer)
        self._kernel_cut, self._projection_cut = (count and fixed_size_partitioner(count)
                                                  for count in (num_unit_shards, num_proj_shards))

    @property
    def output_size(self) -> Any:
        return self._num_proj or self._num_units

    def build(self, input_shape: Any) -> None:
        self._kernel, self._bias = self._add_affine("kernel bias", input_shape, 4, self._initializer,
                                                    partitioner=self._kernel_cut)
        if self._use_peepholes:
            self._w_f_diag, self._w_i_diag, self._w_o_diag = (
                self.add_variable(f"w_{gate}_diag", [self._num_units], initializer=self._initializer) for gate in "fio")
        self._proj_kernel = None if self._num_proj is None else self.add_variable(
            "projection/kernel", [self._num_units, self._num_proj], initializer=self._initializer,
            partitioner=self._projection_cut)
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        peepholes = [self._w_f_diag, self._w_i_diag, self._w_o_diag] if self._use_peepholes else []
        return self._lstm_step(native.lstm_step, inputs, state, peepholes=peepholes, cell_limit=self._cell_clip,
                               projection=self._proj_kernel, projection_limit=self._proj_clip)
