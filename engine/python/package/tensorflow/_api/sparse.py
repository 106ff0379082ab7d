"""Sparse tensors: a shape, and the indices and values of the elements that are there."""
import collections
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op
from tensorflow._api.shapes import TensorShape, unknown_shape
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

    def get_shape(self) -> TensorShape:
        sizes = native.constant_value(self.dense_shape)
        return unknown_shape(self.dense_shape.shape[0].value) if sizes is None else TensorShape(sizes)

    shape = property(get_shape)

    def eval(self, feed_dict: Any = None, session: Any = None) -> Any:
        return self.graph._session_for(session).run(self, feed_dict)

    def _components(self) -> list[Tensor]:
        return [self.indices, self.values, self.dense_shape]

    def _from_values(self, values: list[Any]) -> Any:
        return SparseTensorValue(*values)

    def _with_values(self, values: Value) -> "SparseTensor":
        return SparseTensor(self.indices, values, self.dense_shape)

    def __str__(self) -> str:
        return f"SparseTensor(indices={self.indices}, values={self.values}, dense_shape={self.dense_shape})"


def _parts(sparse: Any) -> list[Tensor]:
    return (SparseTensor(*sparse) if isinstance(sparse, tuple) else sparse)._components()


@export(". sparse.placeholder")
def sparse_placeholder(dtype: Any, shape: Any = None, name: Name = None) -> SparseTensor:
    rank = TensorShape(shape).rank

    def part(label: str, kind: Any, sizes: list) -> Tensor:
        return build("Placeholder", [], name and f"{name}/{label}", dtype=kind, shape=sizes)

    dense_shape, values = part("shape", dtypes.int64, [rank]), part("values", dtype, [None])
    return SparseTensor(part("indices", dtypes.int64, [None, rank]), values, dense_shape)


@export(". sparse.to_dense")
def sparse_tensor_to_dense(sp_input: Any, default_value: Value = 0, validate_indices: bool = True,
                           name: Name = None) -> Tensor:
    indices, values, shape = _parts(sp_input)
    return sparse_to_dense(indices, shape, values, default_value, validate_indices, name)


@export(". sparse.reorder")
def sparse_reorder(sp_input: Any, name: Name = None) -> SparseTensor:
    parts = _parts(sp_input)
    return SparseTensor(*build("SparseReorder", parts, name), parts[2])


@export(". sparse.matmul sparse.sparse_dense_matmul")
def sparse_tensor_dense_matmul(sp_a: Any, b: Value, adjoint_a: bool = False, adjoint_b: bool = False,
                               name: Name = None) -> Tensor:
    return build("SparseTensorDenseMatMul", [*_parts(sp_a), b], name, adjoint_a=adjoint_a, adjoint_b=adjoint_b)


@export()
def edit_distance(hypothesis: Any, truth: Any, normalize: bool = True, name: Name = "edit_distance") -> Tensor:
    return build("EditDistance", _parts(hypothesis) + _parts(truth), name, normalize=normalize)
