"""The structure of a dataset's elements: nested tuples and dicts. A list there is one tensor."""
import contextlib
from typing import Any, Iterator, NamedTuple

import _flowstep as native
from tensorflow._api import dtypes, nest
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import SparseTensor, SparseTensorValue
from tensorflow._api.sparse_arranging import with_shape
from tensorflow._api.tensors import Tensor
from tensorflow._api.variables import Variable

VARIANT = dtypes.as_dtype("variant")


def is_branch(value: Any) -> bool:
    return isinstance(value, (tuple, dict)) and not isinstance(value, SparseTensorValue)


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


def _sparse_among(classes: Any) -> frozenset[int]:
    return frozenset(place for place, kind in enumerate(classes) if kind is SparseTensor)


def carriers(leaves: list[Any], op_type: str = "SerializeSparse") -> list[Tensor]:
    return [build(op_type, leaf._components(), out_type=VARIANT) if isinstance(leaf, SparseTensor) else leaf
            for leaf in leaves]


class Form(NamedTuple):
    types: Any
    flat_shapes: list[TensorShape]
    sparse: frozenset[int] = frozenset()  # The places of the leaves that travel packed, each as one variant.

    @staticmethod
    def of(structure: Any, tensors: list[Any]) -> "Form":
        return Form(nest.pack_sequence_as(structure, [tensor.dtype.base_dtype for tensor in tensors], is_branch),
                    [tensor.shape for tensor in tensors], _sparse_among(map(type, tensors)))

    @staticmethod
    def given(types: Any, shapes: Any = None, classes: Any = None) -> "Form":
        flat = [dtypes.as_dtype(dtype) for dtype in flatten(types)]
        sizes = [None] * len(flat) if shapes is None else flatten_up_to(types, shapes)
        return Form(nest.pack_sequence_as(types, flat, is_branch), [TensorShape(shape) for shape in sizes],
                    _sparse_among([] if classes is None else flatten_up_to(types, classes)))

    @staticmethod
    def joined(structure: Any) -> "Form":
        """Of elements that have one of each form in a structure."""
        def is_outer(value: Any) -> bool:
            return is_branch(value) and not isinstance(value, Form)

        forms = nest.flatten(structure, is_outer)
        return Form(nest.pack_sequence_as(structure, [form.types for form in forms], is_outer),
                    [shape for form in forms for shape in form.flat_shapes],
                    _sparse_among(kind for form in forms for kind in form.flat_classes()))

    def flat_classes(self) -> list[type]:
        return [SparseTensor if place in self.sparse else Tensor for place in range(len(self.flat_shapes))]

    def widened(self, other: "Form") -> "Form":
        """It fits the elements of both."""
        return self._replace(flat_shapes=list(map(TensorShape.most_specific_compatible_shape, self.flat_shapes,
                                                  other.flat_shapes)))

    def unpack(self, tensors: list[Any]) -> Any:
        """The element that these tensors carry."""
        return self.pack([
            with_shape(build("DeserializeSparse", [tensor], dtype=dtype), shape) if place in self.sparse else tensor
            for place, (tensor, dtype, shape) in enumerate(zip(tensors, flatten(self.types), self.flat_shapes))])

    def pack(self, leaves: list[Any]) -> Any:
        return nest.pack_sequence_as(self.types, leaves, is_branch)

    def outline(self) -> Any:
        return self.pack([None] * len(self.flat_shapes))

    def reshaped(self, change: Any) -> "Form":
        return self._replace(flat_shapes=[change(shape) for shape in self.flat_shapes])

    def attributes(self) -> dict[str, Any]:
        types, shapes = flatten(self.types), list(self.flat_shapes)
        for place in self.sparse:
            types[place], shapes[place] = VARIANT, TensorShape(None)
        return {"output_types": types, "output_shapes": shapes}

    def trace(self, op_type: str, body: Any) -> tuple[str, dict[str, Any], list[Any]]:
        """Builds a function of one element. Gives its op's name, attributes and extra inputs."""
        def call(tensors: list[Any]) -> list[Any]:
            element = self.unpack(tensors)
            with _own_collections():
                return body(*element) if type(element) is tuple else body(element)

        types, shapes = self.attributes().values()
        traced = native.trace_function(op_type, types, shapes, call)
        return traced.op_name, {"arguments": traced.arguments, "results": traced.results}, traced.captured


class HasForm:
    _form: Form

    @property
    def output_types(self) -> Any:
        return self._form.types

    @property
    def output_classes(self) -> Any:
        return self._form.pack(self._form.flat_classes())

    @property
    def output_shapes(self) -> Any:
        return self._form.pack(self._form.flat_shapes)
