"""Matrices."""
import collections
import math
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes, nest
from tensorflow._api.exports import Name, Value, export, renamed, unsupported
from tensorflow._api.op_table import build, op
from tensorflow._api.tensors import Tensor

BOTH = ". linalg."

op("cholesky linalg.cholesky batch_cholesky", "Cholesky", "input")
op("cross linalg.cross", "Cross", "a b")
op("diag linalg.tensor_diag", "Diag", "diagonal")
op("diag_part linalg.tensor_diag_part", "DiagPart", "input")
op("matrix_band_part linalg.band_part", "MatrixBandPart", "input num_lower num_upper")
op("matrix_determinant linalg.det batch_matrix_determinant", "MatrixDeterminant", "input")
op("matrix_diag linalg.diag", "MatrixDiag", "diagonal")
op("matrix_diag_part linalg.diag_part", "MatrixDiagPart", "input")
op("matrix_inverse linalg.inv batch_matrix_inverse", "MatrixInverse", "input", adjoint=False)
op("matrix_set_diag linalg.set_diag", "MatrixSetDiag", "input diagonal")
op("matrix_solve linalg.solve", "MatrixSolve", "matrix rhs", adjoint=False)
op("matrix_solve_ls linalg.lstsq", "MatrixSolveLs", "matrix rhs", l2_regularizer=0.0, fast=True)
op("matrix_triangular_solve linalg.triangular_solve", "MatrixTriangularSolve", "matrix rhs", lower=True,
   adjoint=False)
op("qr linalg.qr", "Qr", "input", result=collections.namedtuple("Qr", "q r"), full_matrices=False)
op("self_adjoint_eig linalg.eigh", "SelfAdjointEigV2", "tensor", result=lambda *pair: pair)
op("linalg.slogdet", "LogMatrixDeterminant", "input",
   result=collections.namedtuple("LogMatrixDeterminant", "sign log_abs_determinant"))


@export(BOTH + " batch_matmul")
@renamed(adj_x="adjoint_a", adj_y="adjoint_b")
def matmul(a: Value, b: Value, transpose_a: bool = False, transpose_b: bool = False, adjoint_a: bool = False,
           adjoint_b: bool = False, a_is_sparse: bool = False, b_is_sparse: bool = False,
           name: Name = None) -> Tensor:
    return native.matmul(a, b, (transpose_a, adjoint_a), (transpose_b, adjoint_b), name)


@export("linalg.")
def matvec(a: Value, b: Value, transpose_a: bool = False, adjoint_a: bool = False, name: Name = None) -> Tensor:
    return native.squeeze(matmul(a, native.expand_dims(b, -1, None), transpose_a, adjoint_a=adjoint_a), [-1], name)


@export(BOTH)
def tensordot(a: Value, b: Value, axes: Any, name: Name = None) -> Tensor:
    a_axes, b_axes = (range(-axes, 0), range(axes)) if isinstance(axes, int) else map(nest.as_list, axes)
    return native.tensordot(a, b, a_axes, b_axes, name)


@export(BOTH)
def einsum(equation: str, *inputs: Value, name: Name = None) -> Tensor:
    return native.einsum(equation, inputs, name)


@export(BOTH)
def trace(x: Value, name: Name = None) -> Tensor:
    return native.trace(x, name)


@export(BOTH)
def eye(num_rows: Value, num_columns: Value = None, batch_shape: Value = None, dtype: Any = dtypes.float32,
        name: Name = None) -> Tensor:
    return native.eye(num_rows, num_columns, batch_shape, dtype, name)


@export(". linalg.transpose linalg.matrix_transpose")
def matrix_transpose(a: Value, name: Name = None, conjugate: bool = False) -> Tensor:
    return native.matrix_transpose(a, name, conjugate)


@export(BOTH)
@renamed(keep_dims="keepdims")
def norm(tensor: Value, ord: Any = "euclidean", axis: Any = None, keepdims: Any = None,
         name: Name = None) -> Tensor:
    if isinstance(axis, tuple) and ord not in ("euclidean", "fro", 1, math.inf):
        raise unsupported(f"the matrix norm of order {ord}")
    return native.norm(tensor, 2 if ord in ("euclidean", "fro") else ord,
                       None if axis is None else nest.as_list(axis), keepdims, name)


@export(BOTH)
def svd(tensor: Value, full_matrices: bool = False, compute_uv: bool = True, name: Name = None) -> Any:
    parts = build("Svd", [tensor], name, full_matrices=full_matrices, compute_uv=compute_uv)
    return tuple(parts) if compute_uv else parts[0]


@export(". linalg.eigvalsh")
def self_adjoint_eigvals(tensor: Value, name: Name = None) -> Tensor:
    return build("SelfAdjointEigV2", [tensor], name, compute_v=False)[0]


@export(BOTH)
def cholesky_solve(chol: Value, rhs: Value, name: Name = None) -> Tensor:
    halfway = build("MatrixTriangularSolve", [chol, rhs])
    return build("MatrixTriangularSolve", [chol, halfway], name, adjoint=True)


@export("linalg.")
def adjoint(matrix: Value, name: Name = None) -> Tensor:
    return matrix_transpose(matrix, name, conjugate=True)


@export("linalg.")
def logdet(matrix: Value, name: Name = None) -> Tensor:
    return build("LogMatrixDeterminant", [matrix], name)[1]
