"""Ops and their outputs. Only `bridge` makes them, one object for each."""
import collections
import linecache
from typing import Any, Iterator

import numpy as np

import _flowstep as native
from flowstep_host import sources
from tensorflow._api import dtypes, messages, nest
from tensorflow._api.exports import Name, Value, either, export, unsupported
from tensorflow._api.shapes import Dimension, TensorShape


@export()
class Operation:
    _proposed_device: Name = None  # While a device function chooses.
    _handle: native.NodeHandle
    _id: int
    _outputs: list["Tensor"]
    graph: Any
    name: str
    type: str

    def __init__(self, node_def: Any, g: Any, inputs: Any = None, output_types: Any = None,
                 control_inputs: Any = None, input_types: Any = None, original_op: Any = None,
                 op_def: Any = None) -> None:
        raise unsupported("making an Operation from a NodeDef. Use tf.import_graph_def or tf.raw_ops")

    @property
    def outputs(self) -> list["Tensor"]:
        return list(self._outputs)

    @property
    def inputs(self) -> list["Tensor"]:
        return native.inputs_of(self)

    @property
    def control_inputs(self) -> list["Operation"]:
        return native.control_inputs_of(self)

    @property
    def node_def(self) -> Any:
        return messages.parse("NodeDef", native.serialize_node(self))

    @property
    def device(self) -> str:
        return native.device_of(self) if self._proposed_device is None else self._proposed_device

    @property
    def op_def(self) -> Any:
        declared = native.declaration_of(self.type)
        inputs, outputs = ([{"name": spec.name, "is_ref": spec.is_ref, "number_attr": spec.count_attr,
                             "type_list_attr" if spec.is_list and not spec.count_attr else "type_attr": spec.type_attr,
                             "type": 0 if spec.type_attr else spec.dtype.as_datatype_enum} for spec in specs]
                           for specs in (declared.inputs, declared.outputs))
        return messages.message_class("OpDef")(name=self.type, input_arg=inputs, output_arg=outputs,
                                               attr=[{"name": spec.name} for spec in declared.attributes])

    @property
    def traceback(self) -> list[tuple[str, int, str, str]]:
        """Only the program's own line is kept."""
        built = native.line_of(self)
        path = sources.path_of(built.file) if built.line else ""
        return [(path, built.line, "", linecache.getline(path, built.line).strip())] if built.line else []

    def colocation_groups(self) -> list[bytes]:
        return [f"loc:@{name}".encode() for name in native.colocation_of(self) or [self.name]]

    def values(self) -> tuple["Tensor", ...]:
        return tuple(self._outputs)

    def get_attr(self, name: str) -> Any:
        def shown(value: Any) -> Any:
            return value.encode(errors="surrogateescape") if isinstance(value, str) else value

        if name == "_class" and native.colocation_of(self):
            return self.colocation_groups()
        value = native.attribute_of(self, name)
        if isinstance(value, TensorShape) or hasattr(value, "tobytes"):
            return getattr(self.node_def.attr[name], "shape" if isinstance(value, TensorShape) else "tensor")
        return list(map(shown, value)) if isinstance(value, list) else shown(value)

    def run(self, feed_dict: Any = None, session: Any = None) -> None:
        self.graph._session_for(session).run(self, feed_dict)

    def _update_input(self, index: int, tensor: "Tensor") -> None:
        native.replace_input(self, index, tensor)

    def _bound_to(self, name: str, kind: native.SubjectKind = native.SubjectKind.OP,
                  output: int = 0) -> native.NameBound:
        """The event by which the window learns that a Python name stands for this."""
        return native.NameBound(name=name, kind=kind, graph=self.graph._id, id=self._id - 1, output=output)

    def __hash__(self) -> int:
        return self._id

    def __str__(self) -> str:
        return str(self.node_def)

    def __repr__(self) -> str:
        return f"<tf.Operation '{self.name}' type={self.type}>"


class TensorLike:
    """What tensors and variables share. `operators` adds Python's operators to it."""

    __array_priority__ = 100  # So that `array + tensor` builds one op.
    op: Operation
    dtype: dtypes.DType
    shape: Any
    name: Any
    __getitem__: Any
    __add__: Any
    __radd__: Any
    __sub__: Any
    __rsub__: Any
    __mul__: Any
    __rmul__: Any
    __truediv__: Any
    __mod__: Any
    __invert__: Any

    @property
    def graph(self) -> Any:
        return self.op.graph

    @property
    def device(self) -> str:
        return self.op.device

    def get_shape(self) -> TensorShape:
        return self.shape

    def eval(self, feed_dict: Any = None, session: Any = None) -> Any:
        return self.graph._session_for(session).run(self, feed_dict)

    def _as_tensor(self) -> Any:
        return self

    def __iter__(self) -> Iterator[Any]:
        raise TypeError("A tensor has no items until it is run, so Python cannot go through it. "
                        "Use tf.unstack or tf.map_fn.")

    def __hash__(self) -> int:
        return self.op._id


@export()
class Tensor(TensorLike):
    _handle: native.OutputHandle
    value_index: int

    def __init__(self, op: Operation, value_index: int, dtype: Any) -> None:
        raise unsupported("making a Tensor by hand. Use op.outputs")

    @property
    def name(self) -> str:
        return f"{self.op.name}:{self.value_index}"

    @property
    def shape(self) -> TensorShape:
        return native.static_shape(self)

    def set_shape(self, shape: Any) -> None:
        native.set_shape(self, shape)

    def consumers(self) -> list[Operation]:
        return [op for op in native.consumers_of(self) if self in op.inputs]

    def _bound_to(self, name: str) -> native.NameBound:
        return self.op._bound_to(name, native.SubjectKind.TENSOR, self.value_index)

    def __bool__(self) -> bool:
        raise TypeError("A tf.Tensor has no value until it is run, so it cannot be a Python bool. "
                        "Use tf.cond, or test `is not None`.")

    def __copy__(self) -> "Tensor":
        return self

    def __str__(self) -> str:
        shape = self.shape
        return f'Tensor("{self.name}"{f", shape={shape}" if shape else ""}, dtype={self.dtype.name})'

    def __repr__(self) -> str:
        return f"<tf.Tensor '{self.name}' shape={self.shape} dtype={self.dtype.name}>"


def make_operation(graph: Any, parts: native.OperationParts) -> Operation:
    op = object.__new__(Operation)
    op._handle, op._id, op.graph, op.name, op.type = parts.handle, parts.id + 1, graph, parts.name, parts.type
    op._outputs = []
    for index, output in enumerate(parts.outputs):
        tensor = object.__new__(Tensor)
        tensor._handle, tensor.op, tensor.value_index = output.handle, op, index
        tensor.dtype = dtypes.BY_NUMBER[output.dtype_number + dtypes.REF_OFFSET * output.is_ref]
        op._outputs.append(tensor)
    return op


IndexedSlicesValue = collections.namedtuple("IndexedSlicesValue", "values indices dense_shape")


@export()
class IndexedSlices(TensorLike):
    """Some rows of a tensor, as the gradient of a lookup is."""

    def __init__(self, values: Value, indices: Value, dense_shape: Value = None) -> None:
        self.values, self.indices, self.dense_shape = values, indices, dense_shape
        if isinstance(values, TensorLike):  # Plain values make one that is only fed.
            self.op, self.dtype, self.name = values.op, values.dtype, values.name

    def _as_tensor(self, name: Name = None) -> Tensor:
        return native.to_dense(self, name)

    _as_operand = _as_tensor

    def _components(self) -> list[Tensor]:
        return [part for part in (self.values, self.indices, self.dense_shape) if part is not None]

    def _from_values(self, values: list[Any]) -> Any:
        return IndexedSlicesValue(*[*values, None][:3])

    def __str__(self) -> str:
        shape = "" if self.dense_shape is None else f", dense_shape={self.dense_shape}"
        return f"IndexedSlices(indices={self.indices}, values={self.values}{shape})"


@export(". contrib.framework.")
def is_tensor(x: Any) -> bool:
    return isinstance(x, TensorLike) or nest.is_composite(x)


@export()
def convert_to_tensor(value: Value, dtype: Any = None, name: Name = None, preferred_dtype: Any = None,
                      dtype_hint: Any = None) -> Tensor:
    if name is None and isinstance(value, (TensorShape, Dimension)):
        name = "shape_as_tensor"
    preferred = either(preferred_dtype=preferred_dtype, dtype_hint=dtype_hint)
    if dtype is None and preferred is not None:
        return native.convert_preferring(value, preferred, name)
    return native.convert(value, dtype, name)


@export()
def convert_to_tensor_or_indexed_slices(value: Value, dtype: Any = None, name: Name = None) -> Any:
    if not nest.is_composite(value):
        return native.convert(value, dtype, name)
    if dtype is not None and not dtypes.as_dtype(dtype).is_compatible_with(value.dtype):
        raise ValueError(f"A {dtypes.as_dtype(dtype).name} value is needed, but this one is {value.dtype.name}.")
    return value


@export(". contrib.util.constant_value python.framework.tensor_util.constant_value")
def get_static_value(tensor: Value, partial: bool = False) -> Any:
    if not isinstance(tensor, Tensor):
        return None if is_tensor(tensor) else tensor
    value = native.static_value(tensor)
    if value is None and partial and tensor.op.type == "Pack" and tensor.op.get_attr("axis") == 0:
        value = np.array([get_static_value(item, partial) for item in tensor.op.inputs], object)
    if value is not None:
        # The graph may now be built on that value, and would be wrong for another.
        tensor.graph.prevent_feeding(tensor)
    return value[()] if value is not None and tensor.op.type != "Const" else value
