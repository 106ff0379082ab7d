"""The structure of a dataset's elements: nested tuples and dicts. A list there is one tensor."""
import contextlib
from typing import Any, Iterator, NamedTuple

import _flowstep as native
from tensorflow._api import dtypes, nest
from tensorflow._api.exports import unsupported
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor
from tensorflow._api.variables import Variable


def is_branch(value: Any) -> bool:
    return isinstance(value, (tuple, dict))


def flatten(structure: Any) -> list[Any]:
    return nest.flatten(structure, is_branch)


def flatten_up_to(outline: Any, structure: Any) -> list[Any]:
    """What the structure has in the places of the outline's leaves."""
    if not is_branch(outline):
        return [structure]
    if not isinstance(structure, type(outline)):
        raise TypeError(f"{structure!r} must be a {type(outline).__name__}, to match {outline!r}.")
    if len(structure) != len(outline) or (isinstance(outline, dict) and outline.keys() != structure.keys()):
        raise ValueError(f"{structure!r} does not have the structure of {outline!r}.")
    return [leaf for parts in zip(nest.children(outline), nest.children(structure)) for leaf in flatten_up_to(*parts)]


def require_dense(leaves: list[Any]) -> None:
    if any(hasattr(leaf, "_with_values") for leaf in leaves):
        raise unsupported("sparse tensors in a dataset: make them dense first")


@contextlib.contextmanager
def _own_collections() -> Iterator[None]:
    """What a function collects, such as a summary, does not reach the graph. Its variables and tables do."""
    graph = native.default_graph()
    counts = {key: len(graph.get_collection_ref(key)) for key in graph.get_all_collection_keys()}
    yield
    for key in graph.get_all_collection_keys():
        items, count = graph.get_collection_ref(key), counts.get(key, 0)
        if key != GraphKeys.TABLE_INITIALIZERS and len(items) > count:
            items[count:] = [item for item in items[count:] if isinstance(item, Variable)]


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
        sizes = [None] * len(flat) if shapes is None else flatten_up_to(types, shapes)
        return Form(nest.pack_sequence_as(types, flat, is_branch), [TensorShape(shape) for shape in sizes])

    def pack(self, leaves: list[Any]) -> Any:
        return nest.pack_sequence_as(self.types, leaves, is_branch)

    def outline(self) -> Any:
        return self.pack([None] * len(self.flat_shapes))

    def reshaped(self, change: Any) -> "Form":
        return Form(self.types, [change(shape) for shape in self.flat_shapes])

    def attributes(self) -> dict[str, Any]:
        return {"output_types": flatten(self.types), "output_shapes": self.flat_shapes}

    def trace(self, op_type: str, body: Any) -> tuple[str, dict[str, Any], list[Any]]:
        """Builds a function of one element. Gives its op's name, attributes and extra inputs."""
        def call(tensors: list[Any]) -> list[Any]:
            element = self.pack(tensors)
            with _own_collections():
                return body(*element) if type(element) is tuple else body(element)

        traced = native.trace_function(op_type, flatten(self.types), self.flat_shapes, call)
        return traced.op_name, {"arguments": traced.arguments, "results": traced.results}, traced.captured


class HasForm:
    _form: Form

    @property
    def output_types(self) -> Any:
        return self._form.types

    @property
    def output_classes(self) -> Any:
        return self._form.pack([Tensor] * len(self._form.flat_shapes))

    @property
    def output_shapes(self) -> Any:
        return self._form.pack(self._form.flat_shapes)
