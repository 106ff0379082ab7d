"""Accumulators, which gather the gradients of several threads and give out their mean."""
from typing import Any

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.op_table import build
from tensorflow._api.queues import bound_as_queue
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import IndexedSlices, Operation, Tensor, convert_to_tensor


def _step(step: Value) -> Tensor:
    return tf.cast(convert_to_tensor(step), dtypes.int64)


@export()
class ConditionalAccumulatorBase:
    def __init__(self, dtype: Any, shape: Any, accumulator_ref: Tensor) -> None:
        self.dtype, self._shape, self.accumulator_ref = dtype, TensorShape(shape), accumulator_ref
        self.name = accumulator_ref.op.name.rpartition("/")[2]

    def num_accumulated(self, name: Name = None) -> Tensor:
        return build("AccumulatorNumAccumulated", [self.accumulator_ref], name or f"{self.name}_NumAccumulated")

    def set_global_step(self, new_global_step: Value, name: Name = None) -> Operation:
        return build("AccumulatorSetGlobalStep", [self.accumulator_ref, _step(new_global_step)], name)

    def _bound_to(self, name: str) -> Any:
        return bound_as_queue(self.accumulator_ref, name)


@export()
class ConditionalAccumulator(ConditionalAccumulatorBase):
    def __init__(self, dtype: Any, shape: Any = None, shared_name: Name = None, name: Name = "conditional_accumulator",
                 reduction_type: str = "MEAN") -> None:
        super().__init__(dtype, shape, build("ConditionalAccumulator", [], name, dtype=dtype, shape=TensorShape(shape),
                                             shared_name=shared_name, reduction_type=reduction_type))

    def apply_grad(self, grad: Value, local_step: Value = 0, name: Name = None) -> Operation:
        grad = convert_to_tensor(grad, self.dtype)
        grad.shape.assert_is_compatible_with(self._shape)
        return build("AccumulatorApplyGradient", [self.accumulator_ref, _step(local_step), grad], name)

    def take_grad(self, num_required: Value, name: Name = None) -> Tensor:
        taken = build("AccumulatorTakeGradient", [self.accumulator_ref, num_required], name, dtype=self.dtype)
        taken.set_shape(self._shape)
        return taken


@export(". sparse.")
class SparseConditionalAccumulator(ConditionalAccumulatorBase):
    def __init__(self, dtype: Any, shape: Any = None, shared_name: Name = None,
                 name: Name = "sparse_conditional_accumulator", reduction_type: str = "MEAN") -> None:
        super().__init__(dtype, shape, build(
            "SparseConditionalAccumulator", [], name, dtype=dtype, shape=TensorShape(shape), shared_name=shared_name,
            reduction_type=reduction_type))

    def apply_indexed_slices_grad(self, grad: Any, local_step: Value = 0, name: Name = None) -> Operation:
        return self.apply_grad(grad.indices, grad.values, grad.dense_shape, local_step, name)

    def apply_grad(self, grad_indices: Value, grad_values: Value, grad_shape: Value = None, local_step: Value = 0,
                   name: Name = None) -> Operation:
        inputs = [_step(local_step), tf.cast(grad_indices, dtypes.int64), grad_values,
                  tf.cast([] if grad_shape is None else grad_shape, dtypes.int64)]
        return build("SparseAccumulatorApplyGradient", [self.accumulator_ref, *inputs], name,
                     has_known_shape=grad_shape is not None)

    def take_grad(self, num_required: Value, name: Name = None) -> Any:
        return tf.raw_ops.SparseAccumulatorTakeGradient(handle=self.accumulator_ref, num_required=num_required,
                                                        dtype=self.dtype, name=name)

    def take_indexed_slices_grad(self, num_required: Value, name: Name = None) -> IndexedSlices:
        indices, values, shape = self.take_grad(num_required, name)
        return IndexedSlices(values, indices, shape)
