"""Static shapes, in which the rank or any size may be unknown."""
import math
import operator
from typing import Any, Callable, Iterator, Optional

import numpy as np

from tensorflow._api.exports import export, tf

INNER = "python.framework.tensor_shape."


def _lifted(function: Callable[[int, int], Any], is_reflected: bool = False, gives_size: bool = True) -> Any:
    def method(self: "Dimension", other: Any) -> Any:
        try:
            sizes = self.value, Dimension(other).value
        except (TypeError, ValueError):
            return NotImplemented
        result = None if None in sizes else function(*(sizes[::-1] if is_reflected else sizes))
        return Dimension(result) if gives_size else result
    return method


@export(". " + INNER)
class Dimension:
    value: Any

    def __init__(self, value: Any) -> None:
        value = value.value if isinstance(value, Dimension) else value
        if hasattr(value, "as_datatype_enum"):
            raise TypeError(f"A size is needed here, and not the dtype {value!r}.")
        self.value = None if value is None else int(value)
        if value is not None and not isinstance(value, (str, bytes)) and self.value != value:
            raise ValueError(f"A size must be a whole number, not {value}.")
        if (self.value or 0) < 0:
            raise ValueError(f"A size must be >= 0, not {value}. An unknown one is None.")

    __add__ = __radd__ = _lifted(operator.add)
    __mul__ = __rmul__ = _lifted(operator.mul)
    __sub__, __rsub__ = _lifted(operator.sub), _lifted(operator.sub, True)
    __floordiv__, __rfloordiv__ = _lifted(operator.floordiv), _lifted(operator.floordiv, True)
    __div__ = __floordiv__
    __mod__, __rmod__ = _lifted(operator.mod), _lifted(operator.mod, True)
    __eq__, __ne__ = _lifted(operator.eq, gives_size=False), _lifted(operator.ne, gives_size=False)
    __lt__, __le__ = _lifted(operator.lt, gives_size=False), _lifted(operator.le, gives_size=False)
    __gt__, __ge__ = _lifted(operator.gt, gives_size=False), _lifted(operator.ge, gives_size=False)

    def __index__(self) -> int:
        if self.value is None:
            raise TypeError("This size is unknown before a run. Use tf.shape.")
        return self.value

    def _as_operand(self) -> int:
        if self.value is None:
            raise ValueError("This size is unknown before a run, so it cannot become a tensor. Use tf.shape.")
        return self.value

    def is_compatible_with(self, other: Any) -> bool:
        return (self == Dimension(other)) is not False

    def assert_is_compatible_with(self, other: Any) -> None:
        if not self.is_compatible_with(other):
            raise ValueError(f"Dimensions {self} and {other} are not compatible")

    def merge_with(self, other: Any) -> "Dimension":
        self.assert_is_compatible_with(other)
        return Dimension(other) if self.value is None else self

    def __str__(self) -> str:
        return "?" if self.value is None else str(self.value)

    def __repr__(self) -> str:
        return f"Dimension({self.value})"


@export(". " + INNER)
class TensorShape:
    dims: Any

    def __init__(self, dims: Any) -> None:
        if isinstance(dims, TensorShape):
            dims = dims.dims
        elif hasattr(dims, "unknown_rank"):  # A TensorShapeProto.
            dims = None if dims.unknown_rank else [None if dim.size < 0 else dim.size for dim in dims.dim]
        elif isinstance(dims, (str, bytes)):
            raise TypeError(f"A shape is a list of sizes, and not the string {dims!r}.")
        if dims is not None:
            dims = [Dimension(size) for size in (dims if np.iterable(dims) else [dims])]
        self.dims = dims

    @property
    def rank(self) -> Any:
        return None if self.dims is None else len(self.dims)

    ndims = rank

    def _known_dims(self) -> list[Dimension]:
        if self.dims is None:
            raise ValueError("This shape has an unknown rank.")
        return self.dims

    def __len__(self) -> int:
        return len(self._known_dims())

    def __iter__(self) -> Iterator[Dimension]:
        return iter(self._known_dims())

    def __bool__(self) -> bool:
        return self.dims is not None

    def __getitem__(self, key: Any) -> Any:
        if self.dims is not None:
            return TensorShape(self.dims[key]) if isinstance(key, slice) else self.dims[key]
        if not isinstance(key, slice):
            return Dimension(None)
        if key.step is not None:
            raise ValueError("A shape of unknown rank cannot be sliced in steps.")
        start = key.start or 0
        return unknown_shape(None if key.stop is None or min(start, key.stop) < 0 else key.stop - start)

    def as_list(self) -> list[Any]:
        return [dim.value for dim in self._known_dims()]

    def as_proto(self) -> Any:
        sizes = {"dim": [{"size": -1 if size is None else size} for size in self.as_list()]} if self else {}
        return tf.TensorShapeProto(unknown_rank=not self, **sizes)

    def _as_operand(self) -> Any:
        if not self.is_fully_defined():
            raise ValueError(f"The shape {self} is only partly known, so it cannot become a tensor.")
        sizes = self.as_list()
        return np.array(sizes, np.int32 if max(sizes, default=0) < 2 ** 31 else np.int64)

    def is_fully_defined(self) -> bool:
        return self.dims is not None and None not in self.as_list()

    def num_elements(self) -> Optional[int]:
        return math.prod(self.as_list()) if self.is_fully_defined() else None

    def is_compatible_with(self, other: Any) -> bool:
        other = TensorShape(other)
        return not (self and other) or (len(self) == len(other)
                                        and all(map(Dimension.is_compatible_with, self, other)))

    def assert_is_compatible_with(self, other: Any) -> None:
        if not self.is_compatible_with(other):
            raise ValueError(f"Shapes {self} and {TensorShape(other)} are incompatible")

    def assert_is_fully_defined(self) -> None:
        if not self.is_fully_defined():
            raise ValueError(f"Shape {self} is not fully defined")

    def assert_has_rank(self, rank: int) -> None:
        self.with_rank(rank)

    def assert_same_rank(self, other: Any) -> None:
        self.with_rank(TensorShape(other).rank)

    def merge_with(self, other: Any) -> "TensorShape":
        other = TensorShape(other)
        self.assert_is_compatible_with(other)
        return TensorShape(map(Dimension.merge_with, self, other)) if self and other else self or other

    def most_specific_compatible_shape(self, other: Any) -> "TensorShape":
        other = TensorShape(other)
        if not self or self.rank != other.rank:
            return unknown_shape()
        return TensorShape(mine if mine == theirs else None for mine, theirs in zip(self, other))

    def concatenate(self, other: Any) -> "TensorShape":
        other = TensorShape(other)
        return TensorShape(self.dims + other.dims if self and other else None)

    def with_rank(self, rank: Optional[int]) -> "TensorShape":
        return self.merge_with(unknown_shape(rank))

    def with_rank_at_least(self, rank: int) -> "TensorShape":
        if self and self.rank < rank:
            raise ValueError(f"Shape {self} must have rank at least {rank}")
        return self

    def with_rank_at_most(self, rank: int) -> "TensorShape":
        if self and self.rank > rank:
            raise ValueError(f"Shape {self} must have rank at most {rank}")
        return self

    def __eq__(self, other: Any) -> bool:
        try:
            return self.dims == TensorShape(other).dims
        except TypeError:
            return NotImplemented

    def __ne__(self, other: Any) -> bool:
        try:
            other = TensorShape(other)
        except TypeError:
            return NotImplemented
        if not self or not other:
            raise ValueError("Whether a shape of unknown rank differs from another cannot be told.")
        return self.dims != other.dims

    def __str__(self) -> str:
        if self.dims is None:
            return "<unknown>"
        return f"({', '.join(map(str, self.dims))}{',' * (self.rank == 1)})"

    def __repr__(self) -> str:
        return f"TensorShape({self.dims})"


@export(INNER)
def unknown_shape(rank: Optional[int] = None) -> TensorShape:
    return TensorShape(None if rank is None else [None] * rank)


@export(". compat. " + INNER)
def dimension_value(dimension: Any) -> Optional[int]:
    return dimension.value if isinstance(dimension, Dimension) else dimension


@export(". compat. " + INNER)
def dimension_at_index(shape: TensorShape, index: int) -> Dimension:
    return shape[index]


export(INNER + "as_shape")(TensorShape)
export(INNER + "scalar")(lambda: TensorShape([]))
export(INNER + "vector")(lambda length: TensorShape([length]))
export(INNER + "matrix")(lambda rows, cols: TensorShape([rows, cols]))
