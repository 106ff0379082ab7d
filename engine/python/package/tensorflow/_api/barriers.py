"""Barriers, which gather the components of each item by its key."""
from typing import Any

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.exports import Name, Value, export, refusing
from tensorflow._api.op_table import build
from tensorflow._api.queues import bound_as_queue, shape_list
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Operation, Tensor


@export("python.ops.data_flow_ops.")
class Barrier:
    def __init__(self, types: Any, shapes: Any = None, shared_name: Name = None, name: Name = "barrier") -> None:
        self._types, given = nest.as_list(types), shape_list(shapes)
        if given and (len(given) != len(self._types) or not all(shape.num_elements() for shape in given)):
            raise ValueError(f"A barrier needs a full shape that is not empty for each dtype, not {given}.")
        self._shapes = given or [TensorShape(None)] * len(self._types)
        self.barrier_ref = build("Barrier", [], name, component_types=self._types, shapes=given,
                                 shared_name=shared_name)
        self.name = self.barrier_ref.op.name

    def _op(self, op_type: str, name: Name, *inputs: Value, **attributes: Any) -> Any:
        return build(op_type, [self.barrier_ref, *inputs], name or f"{self.name.rpartition('/')[2]}_{op_type}",
                     **attributes)

    def insert_many(self, component_index: int, keys: Value, values: Value, name: Name = None) -> Operation:
        return self._op("BarrierInsertMany", name, keys, values, component_index=component_index)

    @refusing("timeout")
    def take_many(self, num_elements: Value, allow_small_batch: bool = False, timeout: Any = None,
                  name: Name = None) -> tuple:
        taken = self._op("BarrierTakeMany", name, num_elements, component_types=self._types,
                         allow_small_batch=allow_small_batch)
        count = None if allow_small_batch else native.constant_value(taken[0].op.inputs[1])
        for tensor, shape in zip(taken, [[], [], *self._shapes]):
            tensor.set_shape(TensorShape([count]).concatenate(shape))
        return taken[0], taken[1], taken[2:]

    def close(self, cancel_pending_enqueues: bool = False, name: Name = None) -> Operation:
        return self._op("BarrierClose", name, cancel_pending_enqueues=cancel_pending_enqueues)

    def ready_size(self, name: Name = None) -> Tensor:
        return self._op("BarrierReadySize", name)

    def incomplete_size(self, name: Name = None) -> Tensor:
        return self._op("BarrierIncompleteSize", name)

    def _bound_to(self, name: str) -> native.NameBound:
        return bound_as_queue(self.barrier_ref, name)
