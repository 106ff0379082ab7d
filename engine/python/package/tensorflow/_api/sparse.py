"""Sparse tensors: a shape, and the indices and values of the elements that are there."""
import collections
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor

SparseTensorValue: Any = export()(collections.namedtuple("SparseTensorValue", "indices values dense_shape"))

sparse_to_dense = op("sparse_to_dense", "SparseToDense", "sparse_indices output_shape sparse_values",
                     default_value=0, validate_indices=True)


@export(". sparse.")
class SparseTensor:
    @renamed(shape="dense_shape")
    def __init__(self, indices: Value, values: Value, dense_shape: Value) -> None:
        with NameScope("SparseTensor", values=[indices, values, dense_shape]):
            self.indices = native.convert(indices, dtypes.int64, "indices")
            self.values = native.convert(values, None, "values")
            self.dense_shape = native.convert(dense_shape, dtypes.int64, "dense_shape")
        self.dtype, self.op, self.graph = self.values.dtype, self.values.op, self.values.graph
        count, rank = self.values.shape.with_rank(1)[0], self.dense_shape.shape.with_rank(1)[0]
        if not self.indices.shape.is_compatible_with([count, rank]):
            raise ValueError(f"The indices need a row for each of {count} values and a column for each of {rank} "
                             f"axes, but have the shape {self.indices.shape}.")

    @classmethod
    def from_value(cls, sparse_tensor_value: Any) -> "SparseTensor":
        return SparseTensor(*parts_of(sparse_tensor_value, converts=False))

    def get_shape(self) -> TensorShape:
        return native.constant_value_as_shape(self.dense_shape)

    shape = property(get_shape)

    def eval(self, feed_dict: Any = None, session: Any = None) -> Any:
        return self.graph._session_for(session).run(self, feed_dict)

    def consumers(self) -> list[Any]:
        return list(dict.fromkeys(op for part in self._components() for op in part.consumers()))

    def _components(self) -> list[Tensor]:
        return [self.indices, self.values, self.dense_shape]

    def _from_values(self, values: list[Any]) -> Any:
        return SparseTensorValue(*values)

    def _with_values(self, values: Value) -> "SparseTensor":
        return SparseTensor(self.indices, values, self.dense_shape)

    def __str__(self) -> str:
        return f"SparseTensor(indices={self.indices}, values={self.values}, dense_shape={self.dense_shape})"


def is_sparse(x: Any) -> bool:
    return isinstance(x, (SparseTensor, SparseTensorValue))


def parts_of(sparse: Any, converts: bool = True) -> list[Any]:
    if not is_sparse(sparse):
        raise TypeError(f"A SparseTensor is needed here, not {sparse!r}.")
    if converts and isinstance(sparse, tuple):
        sparse = SparseTensor(*sparse)
    return [sparse.indices, sparse.values, sparse.dense_shape]


def as_sparse(sparse: Any) -> SparseTensor:
    return sparse if isinstance(sparse, SparseTensor) else SparseTensor.from_value(sparse)


@export(". contrib.framework.")
def convert_to_tensor_or_sparse_tensor(value: Any, dtype: Any = None, name: Name = None) -> Any:
    if not is_sparse(value):
        return native.convert(value, dtype, name)
    if dtype is not None and not dtypes.as_dtype(dtype).is_compatible_with(as_sparse(value).dtype):
        raise RuntimeError(f"A {dtypes.as_dtype(dtype).name} value is needed, but this sparse one is another.")
    return as_sparse(value)


@export(". sparse.placeholder")
def sparse_placeholder(dtype: Any, shape: Any = None, name: Name = None) -> SparseTensor:
    def part(label: str, kind: Any, sizes: list) -> Tensor:
        return build("Placeholder", [], name and f"{name}/{label}", dtype=kind, shape=sizes)

    if isinstance(shape, Tensor) or TensorShape(shape).is_fully_defined():
        dense_shape = native.convert(shape, dtypes.int64, name and f"{name}/shape")
    else:
        dense_shape = part("shape", dtypes.int64, [TensorShape(shape).rank])
    values = part("values", dtype, [None])
    return SparseTensor(part("indices", dtypes.int64, [None, dense_shape.shape[0]]), values, dense_shape)


@export(". sparse.to_dense")
def sparse_tensor_to_dense(sp_input: Any, default_value: Value = 0, validate_indices: bool = True,
                           name: Name = None) -> Tensor:
    indices, values, shape = parts_of(sp_input)
    return sparse_to_dense(indices, shape, values, default_value, validate_indices, name)


@export(". sparse.reorder")
def sparse_reorder(sp_input: Any, name: Name = None) -> SparseTensor:
    parts = parts_of(sp_input)
    indices, values = build("SparseReorder", parts, name)
    shape = native.constant_value_as_shape(parts[2])
    return SparseTensor(indices, values, shape.as_list() if shape.is_fully_defined() else build("Identity", parts[2:]))


@export(". sparse.matmul sparse.sparse_dense_matmul")
def sparse_tensor_dense_matmul(sp_a: Any, b: Value, adjoint_a: bool = False, adjoint_b: bool = False,
                               name: Name = None) -> Tensor:
    parts = parts_of(sp_a)
    with NameScope(name, "SparseTensorDenseMatMul", [*parts, b]):
        return build("SparseTensorDenseMatMul", [*parts, native.convert(b, None, "b")], adjoint_a=adjoint_a,
                     adjoint_b=adjoint_b)


@export()
def edit_distance(hypothesis: Any, truth: Any, normalize: bool = True, name: Name = "edit_distance") -> Tensor:
    return build("EditDistance", parts_of(hypothesis, converts=False) + parts_of(truth, converts=False), name,
                 normalize=normalize)
