"""Arrays of tensors, which a loop can fill."""
import copy
from typing import Any, Callable, Concatenate, ParamSpec, TypeVar

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.tensors import Operation, Tensor

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Array = native.TensorArrayHandle


@export()
class TensorArray:
    def __init__(self, dtype: Any, size: Value = None, dynamic_size: Any = None, clear_after_read: Any = None,
                 tensor_array_name: Name = None, handle: Any = None, flow: Any = None, infer_shape: bool = True,
                 element_shape: Any = None, colocate_with_first_write_call: bool = True,
                 name: Name = None) -> None:
        if handle is not None and not isinstance(handle, Tensor):
            raise TypeError(f"The handle of a TensorArray must be a tensor, not {handle!r}.")
        if (size is None) == (handle is None) or (handle is not None and flow is None):
            raise ValueError("A TensorArray needs either a size, or a handle and a flow.")
        if handle is not None and any(setting is not None for setting in (
                dynamic_size, clear_after_read, element_shape, tensor_array_name or None)):
            raise ValueError("A TensorArray that is given by its handle has its settings already.")
        dtype = dtypes.as_dtype(dtype)
        keeps = clear_after_read is not None and not clear_after_read
        options = native.TensorArrayOptions(
            element_shape=element_shape, grows=dynamic_size, clears_after_read=not keeps, infers_shape=infer_shape,
            array_name=tensor_array_name or "")
        self._adopt(native.create_tensor_array(dtype, size, options, name) if handle is None
                    else native.adopt_tensor_array(dtype, handle=handle, flow=flow, options=options))

    def _adopt(self, array: Array) -> "TensorArray":
        self._array = array
        self.dtype = native.array_dtype(array)
        self.handle, self.flow = native.array_handle(array), native.array_flow(array)
        return self

    def _call(self, function: Callable[Concatenate[Array, Arguments], Result], *args: Arguments.args,
              **kwargs: Arguments.kwargs) -> Result:
        with self.flow.graph.as_default():
            return function(self._array, *args, **kwargs)

    def _after(self, function: Callable[Concatenate[Array, Arguments], Array], *args: Arguments.args,
               **kwargs: Arguments.kwargs) -> "TensorArray":
        return copy.copy(self)._adopt(self._call(function, *args, **kwargs))

    def _with_flow(self, flow: Tensor) -> "TensorArray":
        return self._after(native.array_with_flow, flow)

    @property
    def element_shape(self) -> Any:
        return native.array_element_shape(self._array)

    def identity(self) -> "TensorArray":
        return self._with_flow(native.identity(self.flow, None))

    def grad(self, source: str, flow: Value = None, name: Name = None) -> "TensorArray":
        flow = self.flow if flow is None else flow
        with tf.name_scope(name, "TensorArrayGrad", [self.handle]):
            handle, _ = tf.raw_ops.TensorArrayGradV3(handle=self.handle, flow_in=flow, source=source)
            return TensorArray(self.dtype, handle=handle, infer_shape=False,
                               flow=native.with_dependencies([handle], flow, "gradient_flow"))

    def mark_used(self) -> None:
        """TensorFlow warns of an array that is written and never used, unless it is marked."""

    def read(self, index: Value, name: Name = None) -> Tensor:
        return self._call(native.array_read, index, name)

    def gather(self, indices: Value, name: Name = None) -> Tensor:
        return self._call(native.array_gather, indices, name)

    def stack(self, name: Name = None) -> Tensor:
        return self._call(native.array_stack, name)

    def concat(self, name: Name = None) -> Tensor:
        return self._call(native.array_concat, name)

    def size(self, name: Name = None) -> Tensor:
        return self._call(native.array_size, name)

    def close(self, name: Name = None) -> Operation:
        return self._call(native.array_close, name)

    def write(self, index: Value, value: Value, name: Name = None) -> "TensorArray":
        return self._after(native.array_write, index, value, name)

    def scatter(self, indices: Value, value: Value, name: Name = None) -> "TensorArray":
        return self._after(native.array_scatter, indices, value, name)

    def unstack(self, value: Value, name: Name = None) -> "TensorArray":
        return self._after(native.array_unstack, value, name)

    def split(self, value: Value, lengths: Value, name: Name = None) -> "TensorArray":
        return self._after(native.array_split, value, lengths, name)

    pack, unpack = stack, unstack
