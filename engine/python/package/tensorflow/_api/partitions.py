"""Variables that are cut into parts along one axis, and the functions that choose the cut."""
import math
from typing import Any, Callable, Iterator, Optional

from tensorflow._api import dtypes, graphs
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor
from tensorflow._api.variable_objects import Variable

Partitioner = Callable[..., list[int]]


class PartitionInfo:
    """Tells an initializer where the part that it fills lies in the whole."""

    def __init__(self, full_shape: list[int], var_offset: list[int]) -> None:
        self.full_shape, self.var_offset = full_shape, var_offset

    def single_slice_dim(self, shape: list[int]) -> Optional[int]:
        return next((axis for axis, size in enumerate(shape) if size != self.full_shape[axis]), None)

    def single_offset(self, shape: list[int]) -> int:
        axis = self.single_slice_dim(shape)
        return 0 if axis is None else self.var_offset[axis]


def checked_counts(counts: Any, shape: TensorShape) -> list[int]:
    """What a partitioner has given: the number of parts along each axis."""
    if not isinstance(counts, (list, tuple)) or len(counts) != len(shape) or min(counts) < 1:
        raise ValueError(f"A partitioner must give a positive number for each axis of {shape}, not {counts!r}.")
    cut = [(count, size) for count, size in zip(counts, shape.as_list()) if count > 1]
    if len(cut) > 1 or any(count > size for count, size in cut):
        raise ValueError(f"The shape {shape} cannot be cut into {counts} parts. One axis can be cut, into no more "
                         "parts than it is long.")
    return list(counts)


def boxes_of(sizes: list[int], counts: list[int]) -> Iterator[tuple[list[int], list[int]]]:
    """The offset and the shape of each part. The first ones take what is left over."""
    axis = counts.index(max(counts))
    length, extra = divmod(sizes[axis], counts[axis])
    for part in range(counts[axis]):
        offset, shape = [0] * len(sizes), list(sizes)
        offset[axis], shape[axis] = part * length + min(part, extra), length + (part < extra)
        yield offset, shape


@export("python.ops.variables.")
class PartitionedVariable:
    def __init__(self, name: str, shape: Any, dtype: Any, variable_list: Any, partitions: list[int]) -> None:
        if not isinstance(variable_list, (list, tuple)) or not isinstance(partitions, (list, tuple)):
            raise TypeError("variable_list and partitions must be lists.")
        if not variable_list or not all(part._get_save_slice_info() for part in variable_list):
            raise ValueError("A partitioned variable needs parts, each of which knows its place in the whole.")
        if len(shape) != len(partitions) or min(partitions) < 1:
            raise ValueError(f"partitions needs a positive number for each axis of {shape}, not {partitions}.")
        self.name, self.shape, self.dtype, self._partitions = name, shape, dtype, partitions
        self._variable_list = sorted(variable_list, key=lambda part: part._save_slice_info.var_offset)
        self._axis = list(partitions).index(max(partitions))

    def __iter__(self) -> Iterator[Variable]:
        return iter(self._variable_list)

    def __len__(self) -> int:
        return len(self._variable_list)

    def get_shape(self) -> Any:
        return self.shape

    def _get_variable_list(self) -> list[Variable]:
        return self._variable_list

    def _get_partitions(self) -> list[int]:
        return self._partitions

    def _concat(self) -> Tensor:
        whole: Value = self._variable_list[0]
        if len(self) > 1:
            with graphs.NameScope(self.name + "/ConcatPartitions/"):
                whole = tf.concat(self._variable_list, self._axis)
        with whole.graph.name_scope(None):
            return tf.identity(whole, self.name)

    def as_tensor(self) -> Tensor:
        with graphs.control_dependencies(None):
            return self._concat()

    _as_operand = as_tensor

    def _write(self, method: str, value: Any, use_locking: Any, name: Name, read_value: bool) -> list[Any]:
        if not isinstance(value, (list, PartitionedVariable)):
            value = tf.split(value, [part.shape[self._axis].value for part in self], self._axis)
        if len(value) != len(self):
            raise ValueError(f"{self.name} has {len(self)} parts, and is given {len(value)} values.")
        return [getattr(part, method)(piece, use_locking, name and f"{name}_{index}", read_value)
                for index, (part, piece) in enumerate(zip(self, value))]

    def assign(self, value: Any, use_locking: Any = False, name: Name = None, read_value: bool = True) -> list[Any]:
        return self._write("assign", value, use_locking, name, read_value)

    def assign_add(self, value: Any, use_locking: Any = False, name: Name = None, read_value: bool = True) -> list[Any]:
        return self._write("assign_add", value, use_locking, name, read_value)

    def assign_sub(self, value: Any, use_locking: Any = False, name: Name = None, read_value: bool = True) -> list[Any]:
        return self._write("assign_sub", value, use_locking, name, read_value)


def parts_of(variable: Any) -> list[Any]:
    return list(variable) if isinstance(variable, PartitionedVariable) else [variable]


def _along(axis: int, count_for: Callable[[list[int], dtypes.DType], int]) -> Partitioner:
    def partitioner(shape: Any, dtype: Any) -> list[int]:
        sizes = TensorShape(shape).as_list()
        if None in sizes or not -len(sizes) <= axis < len(sizes):
            raise ValueError(f"The shape {sizes} must be fully known, and have an axis {axis}, to be cut along it.")
        counts = [1] * len(sizes)
        counts[axis] = max(1, min(count_for(sizes, dtypes.as_dtype(dtype)), sizes[axis]))
        return counts
    return partitioner


def _bytes_of(sizes: list[int], dtype: dtypes.DType, bytes_per_string: int) -> int:
    return math.prod(sizes) * (bytes_per_string if dtype == dtypes.string else dtype.size)


@export()
def fixed_size_partitioner(num_shards: int, axis: int = 0) -> Partitioner:
    return _along(axis, lambda _sizes, _dtype: num_shards)


@export()
def variable_axis_size_partitioner(max_shard_bytes: int, axis: int = 0, bytes_per_string_element: int = 16,
                                   max_shards: Optional[int] = None) -> Partitioner:
    if max_shard_bytes < 1 or bytes_per_string_element < 1 or (max_shards is not None and max_shards < 1):
        raise ValueError("max_shard_bytes, bytes_per_string_element and max_shards must be positive.")

    def count(sizes: list[int], dtype: dtypes.DType) -> int:
        rows = max(1, max_shard_bytes * sizes[axis] // _bytes_of(sizes, dtype, bytes_per_string_element))
        return min(math.ceil(sizes[axis] / rows), max_shards or sizes[axis])
    return _along(axis, count)


@export()
def min_max_variable_partitioner(max_partitions: int = 1, axis: int = 0, min_slice_size: int = 256 << 10,
                                 bytes_per_string_element: int = 16) -> Partitioner:
    return _along(axis, lambda sizes, dtype: min(
        max_partitions, math.ceil(_bytes_of(sizes, dtype, bytes_per_string_element) / min_slice_size)))


@export()
def create_partitioned_variables(shape: Any, slicing: Any, initializer: Any, dtype: Any = dtypes.float32,
                                 trainable: bool = True, collections: Any = None, name: Name = None,
                                 reuse: Any = None) -> list[Variable]:
    with tf.variable_scope(name, "PartitionedVariable", reuse=reuse) as scope:
        whole = scope.name
    with tf.variable_scope(tf.VariableScope(scope.reuse, use_resource=scope.use_resource)):
        return list(tf.get_variable(whole, shape, dtype, initializer, scope.regularizer, trainable,
                                    collections, partitioner=lambda **_: slicing))
