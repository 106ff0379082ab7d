"""The Python side of `Dataset.from_generator`."""
import itertools
from typing import Any, Callable, Iterator

import numpy as np

from tensorflow._api import callbacks, dtypes, elements
from tensorflow._api.elements import Form
from tensorflow._api.tensors import Tensor


class GeneratorPasses:
    """Calls the generator anew for each pass over the dataset. The graph knows a pass by its number."""

    def __init__(self, generator: Callable[..., Any], form: Form) -> None:
        self._generator, self._form = generator, form
        self._passes: dict[int, Iterator[Any]] = {}
        self._numbers = itertools.count()
        self._numpy_types = [dtype.as_numpy_dtype for dtype in elements.flatten(form.types)]
        self._checked_shapes: list[tuple[int, ...]] = []

    def begin(self, args: list[Tensor]) -> Tensor:
        return callbacks.py_func(self._begin, args, dtypes.int64)

    def next_element(self, number: Tensor) -> Any:
        tensors = callbacks.py_func(self._advance, [number], elements.flatten(self._form.types))
        for tensor, shape in zip(tensors, self._form.flat_shapes):
            tensor.set_shape(shape)
        return self._form.pack(tensors)

    def _begin(self, *args: Any) -> np.int64:
        number = next(self._numbers)
        self._passes[number] = iter(self._generator(*args))
        return np.int64(number)

    def _advance(self, number: int) -> list[np.ndarray]:
        try:
            item = next(self._passes[number])
        except StopIteration:
            del self._passes[number]
            raise
        arrays = list(map(np.asarray, elements.flatten_up_to(self._form.types, item), self._numpy_types))
        # Most elements have the shapes of the one before, and the check costs more than all the rest.
        if (shapes := [array.shape for array in arrays]) != self._checked_shapes:
            for given, shape in zip(shapes, self._form.flat_shapes):
                if not shape.is_compatible_with(given):
                    raise ValueError(f"The generator gave a value of shape {given}, but output_shapes has {shape}.")
            self._checked_shapes = shapes
        return arrays
