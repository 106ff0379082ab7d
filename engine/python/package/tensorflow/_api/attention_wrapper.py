"""`tf.contrib.seq2seq`: a cell that looks back at an encoded sequence."""
import collections
from typing import Any

from tensorflow._api import arrays, checks, dtypes, nest
from tensorflow._api.attention import HERE, AttentionMechanism, times_matrices
from tensorflow._api.cells import RNNCell, batch_size_of, check_cell, zero_tensors
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope, control_dependencies
from tensorflow._api.layers import Dense
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensor_arrays import TensorArray
from tensorflow._api.tensors import Tensor


@export(HERE)
class AttentionWrapperState(collections.namedtuple(
        "AttentionWrapperState", "cell_state attention time alignments alignment_history attention_state")):
    def clone(self, **kwargs: Any) -> "AttentionWrapperState":
        """Each tensor of the copy is held to the shape of the one whose place it takes."""
        return nest.map_structure(_with_shape_of, self, self._replace(**kwargs))


def _shape_check(wanted: Any, tensor: Tensor) -> Any:
    """An op that fails unless the tensor has the wanted shape."""
    with NameScope("assert_shape") as check_name:
        actual = arrays.shape(tensor, "actual")
        with NameScope("is_shape") as verdict_name:
            rank = arrays.size(wanted)
            with NameScope("is_rank") as name:
                has_rank = build("Equal", [rank, arrays.rank(tensor, "actual")], name)
            with NameScope("shape_tensor_equal") as name:
                fits = [build("Equal", [wanted, -1]), build("Equal", [wanted, actual], "equal")]
                has_sizes = SYMBOLS["reduce_all"](build("LogicalOr", fits, "exclude_partial_shape"), name=name)
            verdict = build("LogicalAnd", [has_rank, has_sizes], verdict_name)
        return checks.Assert(verdict, [f"The wanted and the real shape of {tensor.name} differ:", wanted, actual],
                             name=check_name)


def _with_shape_of(old: Any, new: Any) -> Any:
    if not isinstance(old, Tensor) or not isinstance(new, Tensor):
        return new
    with NameScope(new.op.name + "/", values=[new]):
        is_known = old.shape.is_fully_defined()
        if is_known and old.shape.rank == 0 and (not new.shape.is_fully_defined() or new.shape.as_list() == [1]):
            return arrays.reshape(new, [])
        if is_known and new.shape.is_fully_defined():
            old.shape.assert_is_compatible_with(new.shape)
            return new
        wanted = old.shape.as_list() if is_known else arrays.shape(old, "expected_shape")
        with control_dependencies([_shape_check(wanted, new)]):
            checked = arrays.identity(new)
        checked.set_shape(wanted if is_known else None)
        return checked


def _attend(mechanism: Any, cell_output: Tensor, state: Any, layer: Any) -> tuple:
    alignments, state = mechanism(cell_output, state=state)
    context = times_matrices(alignments, mechanism.values)
    return context if layer is None else layer(arrays.concat([cell_output, context], 1)), alignments, state


@export(HERE)
class AttentionWrapper(RNNCell):
    def __init__(self, cell: RNNCell, attention_mechanism: Any, attention_layer_size: Any = None,
                 alignment_history: bool = False, cell_input_fn: Any = None, output_attention: bool = True,
                 initial_cell_state: Any = None, name: Name = None, attention_layer: Any = None,
                 attention_fn: Any = None) -> None:
        super().__init__(name=name)
        check_cell(cell)
        self._cell, self._alignment_history, self._output_attention = cell, alignment_history, output_attention
        self._is_multi = isinstance(attention_mechanism, (list, tuple))
        self._attention_mechanisms = nest.as_list(attention_mechanism)
        if not all(isinstance(mechanism, AttentionMechanism) for mechanism in self._attention_mechanisms):
            raise TypeError(f"{attention_mechanism!r} is no AttentionMechanism, nor a list of them.")
        if cell_input_fn is not None and not callable(cell_input_fn):
            raise TypeError(f"cell_input_fn must be a function, not {cell_input_fn!r}.")
        self._cell_input_fn = cell_input_fn or (lambda *parts: arrays.concat(parts, -1))
        self._attention_fn = attention_fn or _attend
        self._set_layers(attention_layer_size, attention_layer)
        with NameScope(name, "AttentionWrapperInit"):
            self._initial_cell_state = None if initial_cell_state is None else self._checked(
                initial_cell_state, batch_size_of(nest.flatten(initial_cell_state)[-1]), "check_initial_cell_state")

    def _set_layers(self, sizes: Any, layers: Any) -> None:
        """Sets the layer of each mechanism, if there are any, and the size of all their results together."""
        mechanisms = self._attention_mechanisms
        given = [nest.as_list(entries) for entries in (sizes, layers) if entries is not None]
        if len(given) > 1 or given and len(given[0]) != len(mechanisms):
            raise ValueError("Give attention_layer_size or attention_layer, not both, and one for each mechanism.")
        self._attention_layers = given[0] if given else None
        if sizes is not None:
            widths = given[0]
            self._attention_layers = [Dense(size, use_bias=False, name="attention_layer", dtype=mechanism.dtype)
                                      for size, mechanism in zip(widths, mechanisms)]
        else:
            widths = [mechanism.values.shape[-1].value for mechanism in mechanisms]
        if layers is not None:
            widths = [layer.compute_output_shape([None, self._cell.output_size + depth])[-1].value
                      for layer, depth in zip(given[0], widths)]
        self._attention_layer_size = sum(widths)

    def _checked(self, tensors: Any, batch_size: Value, name: str) -> Any:
        message = f"The batch of {self._base_name} must be as large as that of its memory."
        with control_dependencies([SYMBOLS["assert_equal"](batch_size, mechanism.batch_size, message=message)
                                   for mechanism in self._attention_mechanisms]):
            return nest.map_structure(lambda tensor: arrays.identity(tensor, name), tensors)

    def _item_or_tuple(self, items: Any) -> Any:
        """What the state holds for the mechanisms: a tuple only if they were given as a list."""
        return tuple(items) if self._is_multi else tuple(items)[0]

    @property
    def output_size(self) -> Any:
        return self._attention_layer_size if self._output_attention else self._cell.output_size

    @property
    def state_size(self) -> AttentionWrapperState:
        steps = [mechanism.alignments_size for mechanism in self._attention_mechanisms]
        return AttentionWrapperState(
            self._cell.state_size, self._attention_layer_size, TensorShape([]), self._item_or_tuple(steps),
            self._item_or_tuple(steps if self._alignment_history else [()] * len(steps)),
            self._item_or_tuple(mechanism.state_size for mechanism in self._attention_mechanisms))

    def zero_state(self, batch_size: Value, dtype: Any) -> AttentionWrapperState:
        mechanisms = self._attention_mechanisms
        with self._zero_state_scope(batch_size):
            cell_state = self._initial_cell_state
            if cell_state is None:
                cell_state = self._cell.get_initial_state(batch_size=batch_size, dtype=dtype)
            cell_state = self._checked(cell_state, batch_size, "checked_cell_state")
            alignments = [mechanism.initial_alignments(batch_size, dtype) for mechanism in mechanisms]
            time = arrays.zeros([], dtypes.int32)
            attention = zero_tensors(self._attention_layer_size, batch_size, dtype)
            states = [mechanism.initial_state(batch_size, dtype) for mechanism in mechanisms]
            histories = [TensorArray(dtype, 0, dynamic_size=True, element_shape=first.shape)
                         if self._alignment_history else () for first in alignments]
            return AttentionWrapperState(cell_state, attention, time,
                                         *map(self._item_or_tuple, (alignments, histories, states)))

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        if not isinstance(state, AttentionWrapperState):
            raise TypeError(f"The state must be an AttentionWrapperState, not {state!r}. Use zero_state and clone.")
        output, cell_state = self._cell(self._cell_input_fn(inputs, state.attention), state.cell_state)
        output = self._checked(output, batch_size_of(output), "checked_cell_output")

        def attend(index: int, mechanism: Any) -> tuple:
            own, history = (part[index] if self._is_multi else part
                            for part in (state.attention_state, state.alignment_history))
            attention, alignments, own = self._attention_fn(mechanism, output, own,
                                                            self._attention_layers and self._attention_layers[index])
            return attention, alignments, history.write(state.time, alignments) if self._alignment_history else (), own

        attentions, *rest = zip(*(attend(*entry) for entry in enumerate(self._attention_mechanisms)))
        attention = arrays.concat(list(attentions), 1)
        return (attention if self._output_attention else output,
                AttentionWrapperState(cell_state, attention, state.time + 1, *map(self._item_or_tuple, rest)))
