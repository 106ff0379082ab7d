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
    attributes = dataset._form.attributes()
    steps = native.convert(OPTIMIZATIONS, dtypes.string, "optimizations")
    return build("ModelDataset", [build("OptimizeDataset", [dataset._variant, steps], **attributes)], **attributes)


@export("data.")
class Iterator(HasForm):
    def __init__(self, resource: Tensor, form: Form, initializer: Any = None) -> None:
        self._resource, self._form, self._initializer = resource, form, initializer
        self._string_handle = build("IteratorToStringHandle", [resource])
        graphs.get_default_graph().add_to_collection("iterators", resource)

    @staticmethod
    def from_structure(output_types: Any, output_shapes: Any = None, shared_name: Name = None,
                       output_classes: Any = None) -> "Iterator":
        form = Form.given(output_types, output_shapes)
        return Iterator(build("IteratorV2", [], shared_name=shared_name, **form.attributes()), form)

    @staticmethod
    def from_string_handle(string_handle: Value, output_types: Any, output_shapes: Any = None,
                           output_classes: Any = None) -> "Iterator":
        form = Form.given(output_types, output_shapes)
        return Iterator(build("IteratorFromStringHandleV2", [string_handle], **form.attributes()), form)

    @property
    def initializer(self) -> Operation:
        if self._initializer is None:
            raise ValueError("This iterator has no initializer. Use make_initializer or make_initializable_iterator.")
        return self._initializer

    def make_initializer(self, dataset: Any, name: Name = None) -> Operation:
        if dataset.output_types != self.output_types or not all(
                mine.is_compatible_with(theirs) for mine, theirs in zip(self._form[1], dataset._form[1])):
            raise TypeError(f"The iterator gives {self.output_types} of the shapes {self.output_shapes}, but the "
                            f"dataset has {dataset.output_types} of {dataset.output_shapes}.")
        with graphs.NameScope(name, "make_initializer") as scope:
            return build("MakeIterator", [dataset._variant, self._resource], scope)

    def get_next(self, name: Name = None) -> Any:
        return self._form.pack(build("IteratorGetNext", [self._resource], name, **self._form.attributes()))

    def string_handle(self, name: Name = None) -> Tensor:
        return self._string_handle


@export("data.")
def make_initializable_iterator(dataset: Any, shared_name: Name = None) -> Iterator:
    variant = _optimized(dataset)
    resource = build("IteratorV2", [], shared_name=shared_name, **dataset._form.attributes())
    return Iterator(resource, dataset._form, build("MakeIterator", [variant, resource]))


@export("data.")
def make_one_shot_iterator(dataset: Any) -> Iterator:
    name, function, _ = Form((), []).trace("OneShotIterator", lambda: [_optimized(dataset)])
    return Iterator(build("OneShotIterator", [], name, **function, **dataset._form.attributes()), dataset._form)


export("data.get_output_types")(lambda dataset_or_iterator: dataset_or_iterator.output_types)
export("data.get_output_shapes")(lambda dataset_or_iterator: dataset_or_iterator.output_shapes)
