"""Places in a dataset."""
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes, graphs
from tensorflow._api.elements import Form, HasForm
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, Tensor

OPTIMIZATIONS = ["map_and_batch_fusion", "noop_elimination", "shuffle_and_repeat_fusion"]


def _optimized(dataset: Any) -> Tensor:
    variant, attributes = dataset._variant, dataset._form.attributes()
    if not native.captures_reference_variable(variant):  # TensorFlow cannot rewrite those that do.
        steps = native.convert(OPTIMIZATIONS, dtypes.string, "optimizations")
        variant = build("OptimizeDataset", [variant, steps], **attributes)
    return build("ModelDataset", [variant], **attributes)


def _new_resource(form: Form, shared_name: Name) -> Tensor:
    return build("IteratorV2", [], container="", shared_name=shared_name or "", **form.attributes())


def _make_iterator(variant: Tensor, resource: Tensor, name: Name = None) -> Operation:
    with resource.graph.colocate_with(resource):
        return build("MakeIterator", [variant, resource], name)


@export("data.")
class Iterator(HasForm):
    def __init__(self, iterator_resource: Tensor, initializer: Any, output_types: Any, output_shapes: Any,
                 output_classes: Any) -> None:
        self._resource, self._initializer = iterator_resource, initializer
        self._form = Form.given(output_types, output_shapes, output_classes)
        self._string_handle = build("IteratorToStringHandle", [iterator_resource])
        iterator_resource.graph.add_to_collection("iterators", iterator_resource)

    @staticmethod
    def from_structure(output_types: Any, output_shapes: Any = None, shared_name: Name = None,
                       output_classes: Any = None) -> "Iterator":
        resource = _new_resource(Form.given(output_types, output_shapes, output_classes), shared_name)
        return Iterator(resource, None, output_types, output_shapes, output_classes)

    @staticmethod
    def from_string_handle(string_handle: Value, output_types: Any, output_shapes: Any = None,
                           output_classes: Any = None) -> "Iterator":
        resource = build("IteratorFromStringHandleV2", [native.convert(string_handle, dtypes.string, None)],
                         **Form.given(output_types, output_shapes, output_classes).attributes())
        return Iterator(resource, None, output_types, output_shapes, output_classes)

    @property
    def initializer(self) -> Operation:
        if self._initializer is None:
            raise ValueError("This iterator has no initializer. Use make_initializer or make_initializable_iterator.")
        return self._initializer

    def make_initializer(self, dataset: Any, name: Name = None) -> Operation:
        if self._form.outline() != dataset._form.outline():
            raise ValueError(f"The iterator's elements are laid out as {self.output_types}, but the dataset's as "
                             f"{dataset.output_types}.")
        if dataset.output_types != self.output_types or dataset._form.sparse != self._form.sparse or not all(
                mine.is_compatible_with(theirs) for mine, theirs in zip(self._form[1], dataset._form[1])):
            raise TypeError(f"The iterator gives {self.output_types} of the shapes {self.output_shapes}, but the "
                            f"dataset has {dataset.output_types} of {dataset.output_shapes}.")
        with graphs.NameScope(name, "make_initializer") as scope:
            return _make_iterator(dataset._variant, self._resource, scope)

    def get_next(self, name: Name = None) -> Any:
        return self._form.unpack(build("IteratorGetNext", [self._resource], name, **self._form.attributes()))

    def string_handle(self, name: Name = None) -> Tensor:
        return self._string_handle if name is None else build("IteratorToStringHandle", [self._resource], name)


@export("data.")
def make_initializable_iterator(dataset: Any, shared_name: Name = None) -> Iterator:
    variant = _optimized(dataset)
    resource = _new_resource(dataset._form, shared_name)
    return Iterator(resource, _make_iterator(variant, resource), dataset.output_types, dataset.output_shapes,
                    dataset.output_classes)


@export("data.")
def make_one_shot_iterator(dataset: Any) -> Iterator:
    native.require_self_contained(dataset._variant)
    name, function, _ = Form((), []).trace("OneShotIterator", lambda: [_optimized(dataset)])
    resource = build("OneShotIterator", [], name, **function, **dataset._form.attributes())
    return Iterator(resource, None, dataset.output_types, dataset.output_shapes, dataset.output_classes)


def _checked(dataset_or_iterator: Any) -> HasForm:
    if not isinstance(dataset_or_iterator, HasForm):
        raise TypeError(f"{dataset_or_iterator!r} is no dataset or iterator.")
    return dataset_or_iterator


export("data.get_output_types")(lambda dataset_or_iterator: _checked(dataset_or_iterator).output_types)
export("data.get_output_shapes")(lambda dataset_or_iterator: _checked(dataset_or_iterator).output_shapes)
export("data.get_output_classes")(lambda dataset_or_iterator: _checked(dataset_or_iterator).output_classes)
