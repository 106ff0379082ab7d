"""Staging areas. Each is a queue here, which is what it does, and is drawn as one."""
from typing import Any

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.exports import Name, Value, export, refusing
from tensorflow._api.graphs import NameScope, get_default_graph
from tensorflow._api.op_table import build
from tensorflow._api.queues import bound_as_queue
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Operation, Tensor, convert_to_tensor


@export("contrib.staging. python.ops.data_flow_ops.")
class StagingArea:
    @refusing("memory_limit")
    def __init__(self, dtypes: Any, shapes: Any = None, names: Any = None, shared_name: Name = None, capacity: int = 0,
                 memory_limit: int = 0) -> None:
        if not isinstance(shared_name, (str, type(None))):
            raise ValueError(f"shared_name must be a string, not {shared_name!r}.")
        self.dtypes, self.names, self.capacity, self.memory_limit = dtypes, names, capacity, 0
        self._types = nest.as_list(dtypes)
        self.shapes = [TensorShape(shape) for shape in ([None] * len(self._types) if shapes is None else shapes)]
        if len(self.shapes) != len(self._types) or (names is not None and len(names) != len(self._types)):
            raise ValueError("A staging area needs as many shapes and names as dtypes.")
        self.name = shared_name or get_default_graph().unique_name("StagingArea")
        with get_default_graph().name_scope(None):
            self._area = build("FIFOQueueV2", [], self.name + "_area", component_types=self._types,
                               capacity=capacity or -1, shared_name=self.name)

    def put(self, values: Any, name: Name = None) -> Operation:
        if isinstance(values, dict) != bool(self.names) or (self.names and set(values) != set(self.names)):
            raise ValueError(f"This staging area takes a dict with the keys {self.names}." if self.names
                             else "Only a staging area with names takes a dict.")
        given = [values[key] for key in self.names] if self.names else nest.as_list(values)
        if len(given) != len(self._types):
            raise ValueError(f"This staging area takes {len(self._types)} value(s), not {len(given)}.")
        with NameScope(name, f"{self.name}_put", given) as scope:
            tensors = [convert_to_tensor(value, dtype, f"component_{index}")
                       for index, (value, dtype) in enumerate(zip(given, self._types))]
            for tensor, shape in zip(tensors, self.shapes):
                tensor.shape.assert_is_compatible_with(shape)
            return build("QueueEnqueueV2", [self._area, tensors], scope)

    def _item(self, op_type: str, name: str, *inputs: Value) -> Any:
        tensors = build(op_type, [self._area, *inputs], name, component_types=self._types)
        for tensor, shape in zip(tensors, self.shapes):
            tensor.set_shape(shape)
        return dict(zip(self.names, tensors)) if self.names else tensors

    def get(self, name: Name = None) -> Any:
        return self._item("QueueDequeueV2", name or f"{self.name}_get")

    def peek(self, index: Value, name: Name = None) -> Any:
        return self._item("QueuePeek", name or f"{self.name}_peek", index)

    def size(self, name: Name = None) -> Tensor:
        return build("QueueSizeV2", [self._area], name or f"{self.name}_size")

    def clear(self, name: Name = None) -> Operation:
        return build("QueueClear", [self._area], name or f"{self.name}_clear")

    def _bound_to(self, name: str) -> native.NameBound:
        return bound_as_queue(self._area, name)
