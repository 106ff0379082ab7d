"""The structure of a dataset's elements: nested tuples and dicts. A list there is one tensor."""
from typing import Any, NamedTuple

import _flowstep as native
from tensorflow._api import dtypes, nest
from tensorflow._api.shapes import TensorShape


def is_branch(value: Any) -> bool:
    return isinstance(value, (tuple, dict))


def flatten(structure: Any) -> list[Any]:
    return nest.flatten(structure, is_branch)


class Form(NamedTuple):
    types: Any
    flat_shapes: list[TensorShape]

    @staticmethod
    def of(structure: Any, tensors: list[Any]) -> "Form":
        return Form(nest.pack_sequence_as(structure, [tensor.dtype.base_dtype for tensor in tensors], is_branch),
                    [tensor.shape for tensor in tensors])

    @staticmethod
    def given(types: Any, shapes: Any = None) -> "Form":
        flat = [dtypes.as_dtype(dtype) for dtype in flatten(types)]
        sizes = [None] * len(flat) if shapes is None else nest.flatten_up_to(types, shapes, is_branch)
        return Form(nest.pack_sequence_as(types, flat, is_branch), [TensorShape(shape) for shape in sizes])

    def pack(self, leaves: list[Any]) -> Any:
        return nest.pack_sequence_as(self.types, leaves, is_branch)

    def reshaped(self, change: Any) -> "Form":
        return Form(self.types, [change(shape) for shape in self.flat_shapes])

    def attributes(self) -> dict[str, Any]:
        return {"output_types": flatten(self.types), "output_shapes": self.flat_shapes}

    def trace(self, op_type: str, body: Any) -> tuple[str, dict[str, Any], list[Any]]:
        """Builds a function of one element. Gives its op's name, attributes and extra inputs."""
        def call(tensors: list[Any]) -> list[Any]:
            element = self.pack(tensors)
            return body(*element) if type(element) is tuple else body(element)

        name, arguments, results, captured = native.trace_function(op_type, flatten(self.types), self.flat_shapes, call)
        return name, {"arguments": arguments, "results": results}, captured


class HasForm:
    _form: Form

    @property
    def output_types(self) -> Any:
        return self._form.types

    @property
    def output_shapes(self) -> Any:
        return self._form.pack(self._form.flat_shapes)
