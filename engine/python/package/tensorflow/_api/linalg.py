"""Matrices."""
import collections
import functools
import math
import numbers
from typing import Any

import _flowstep as native
from tensorflow._api import arrays, control_flow, dtypes, row_loops
from tensorflow._api.exports import Name, Value, either, export, renamed
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, flag, op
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
    a_use = native.MatrixUse(is_transposed=flag(transpose_a=transpose_a), is_adjoint=flag(adjoint_a=adjoint_a),
                             is_sparse=a_is_sparse)
    b_use = native.MatrixUse(is_transposed=flag(transpose_b=transpose_b), is_adjoint=flag(adjoint_b=adjoint_b),
                             is_sparse=b_is_sparse)
    return native.matmul(a, b, a_use, b_use, name)


@export("linalg.")
def matvec(a: Value, b: Value, transpose_a: bool = False, adjoint_a: bool = False, a_is_sparse: bool = False,
           b_is_sparse: bool = False, name: Name = None) -> Tensor:
    with NameScope(name, "MatVec", [a, b]):
        return arrays.squeeze(matmul(a, arrays.expand_dims(b, -1), transpose_a, adjoint_a=adjoint_a,
                                     a_is_sparse=a_is_sparse, b_is_sparse=b_is_sparse), -1)


def _last_and_first_axes(a: Tensor, count: Any) -> tuple[Value, Value]:
    rank: Any = a.shape.ndims
    if count < 0 or (rank is not None and count > rank):
        raise ValueError(f"A tensor of shape {a.shape} has no {count} axes to sum over.")
    if rank is not None:
        return range(rank - count, rank), range(count)
    end: Any = arrays.rank(a)
    return arrays.make_range(end - count, end, dtype=dtypes.int32), arrays.make_range(count, dtype=dtypes.int32)


def _paired_axes(axes: Any) -> tuple[Value, Value]:
    if not isinstance(axes, (list, tuple)):
        both = native.convert(axes, dtypes.int32, "axes")
        return both[0], both[1]
    sides = [[side] if isinstance(side, numbers.Integral) else side for side in axes]
    if len(sides) != 2 or len(sides[0]) != len(sides[1]):
        raise ValueError(f"axes must be a number, or two lists of equal length, not {axes!r}.")
    return sides[0], sides[1]


@export(BOTH)
def tensordot(a: Value, b: Value, axes: Any, name: Name = None) -> Tensor:
    with NameScope(name, "Tensordot", [a, b, axes]) as scope:
        a, b = native.convert(a, None, "a"), native.convert(b, None, "b")
        sides = _last_and_first_axes(a, axes) if isinstance(axes, numbers.Integral) else _paired_axes(axes)
        return native.tensordot(a, b, *sides, scope)


@export(BOTH)
def einsum(equation: str, *inputs: Value, name: Name = None) -> Tensor:
    return native.einsum(equation, inputs, name)


@export(BOTH)
def trace(x: Value, name: Name = None) -> Tensor:
    return native.trace(x, name)


@export(BOTH)
def eye(num_rows: Value, num_columns: Value = None, batch_shape: Value = None, dtype: Any = dtypes.float32,
        name: Name = None) -> Tensor:
    sides = [num_rows, num_rows if num_columns is None else num_columns]
    if not any(isinstance(side, Tensor) for side in sides) and not all(
            isinstance(side, numbers.Integral) for side in sides):
        raise TypeError(f"num_rows and num_columns must be integers or tensors, not {sides[0]!r} and {sides[1]!r}.")
    return native.eye(num_rows, num_columns, batch_shape, dtype, name)


@export(". linalg.transpose linalg.matrix_transpose")
def matrix_transpose(a: Value, name: Name = "matrix_transpose", conjugate: bool = False) -> Tensor:
    return native.matrix_transpose(a, name, conjugate)


def _order_of_norm(ord: Any, is_of_matrices: bool) -> Any:
    if ord == "euclidean" or (ord == "fro" and is_of_matrices):
        return 2
    if is_of_matrices and ord not in (1, 2, math.inf):
        raise ValueError(f"The order of a matrix norm must be 'fro', 'euclidean', 1, 2 or inf, not {ord!r}.")
    if not isinstance(ord, numbers.Real) or ord <= 0:
        raise ValueError(f"The order of a vector norm must be 'euclidean' or a positive number, not {ord!r}.")
    return ord


def _largest_singular_values(x: Tensor, axes: Any) -> Tensor:
    """Of the matrices along two axes, which stay with the size 1. The loops are there because TensorFlow has them."""
    rank = arrays.rank(x)
    sides = row_loops.map_fn(lambda axis: control_flow.cond(axis >= 0, lambda: axis, lambda: axis + rank),
                             native.convert(axes, None, None))
    all_axes = arrays.make_range(rank)
    order = arrays.concat([build("ListDiff", [all_axes, sides])[0], sides], 0)

    def place_of(axis: Tensor) -> Tensor:
        return native.cast(arrays.squeeze(arrays.where(build("Equal", [order, axis]))), dtypes.int32, None)

    way_back = row_loops.map_fn(place_of, all_axes)
    values = native.abs(svd(arrays.transpose(x, order), compute_uv=False), None)
    return arrays.transpose(arrays.expand_dims(native.reduce("Max", values, -1, True, None), -1), way_back)


@export(BOTH)
def norm(tensor: Value, ord: Any = "euclidean", axis: Any = None, keepdims: Any = None, name: Name = None,
         keep_dims: Any = None) -> Tensor:
    keepdims = either(keepdims=keepdims, keep_dims=keep_dims)
    is_of_matrices = isinstance(axis, (list, tuple)) and len(axis) == 2
    axes = axis if is_of_matrices else None if axis is None else [axis]
    if axes and (not all(isinstance(item, int) for item in axes) or len(set(axes)) < len(axes)):
        raise ValueError(f"axis must be None, an integer or two different integers, not {axis!r}.")
    order = _order_of_norm(ord, is_of_matrices)
    if not is_of_matrices or ord != 2:
        return native.norm(tensor, order, axes, keepdims, name)
    with NameScope(name, "norm", [tensor]):
        norms = _largest_singular_values(native.convert(tensor, None, None), axes)
        return norms if keepdims else arrays.squeeze(norms, axes)


@export(BOTH)
def svd(tensor: Value, full_matrices: bool = False, compute_uv: bool = True, name: Name = None) -> Any:
    parts = build("Svd", [tensor], name, full_matrices=full_matrices, compute_uv=compute_uv)
    return tuple(parts) if compute_uv else parts[0]


@export(". linalg.eigvalsh")
def self_adjoint_eigvals(tensor: Value, name: Name = None) -> Tensor:
    return build("SelfAdjointEigV2", [tensor], name, compute_v=False)[0]


@export(BOTH)
def cholesky_solve(chol: Value, rhs: Value, name: Name = None) -> Tensor:
    with NameScope(name, "cholesky_solve", [chol, rhs]):
        halfway = build("MatrixTriangularSolve", [chol, rhs])
        return build("MatrixTriangularSolve", [chol, halfway], adjoint=True)


def _solve_normal_equations(matrix: Tensor, rhs: Value, penalty: Value, is_tall: bool) -> Tensor:
    """Works with the smaller of the two products of the matrix and its transpose."""
    square: Any = matmul(matrix, matrix, adjoint_a=is_tall, adjoint_b=not is_tall)
    if isinstance(penalty, Tensor) or penalty != 0:
        sizes = arrays.shape(matrix)
        batch, side = sizes[:-2], sizes[-1 if is_tall else -2]
        identity = eye(side, batch_shape=batch, dtype=matrix.dtype)
        identity.set_shape(square.shape)
        square += penalty * identity
    factor = build("Cholesky", [square])
    if is_tall:
        return cholesky_solve(factor, matmul(matrix, rhs, adjoint_a=True))
    return matmul(matrix, cholesky_solve(factor, rhs), adjoint_a=True)


@export(". linalg.lstsq")
def matrix_solve_ls(matrix: Value, rhs: Value, l2_regularizer: Value = 0.0, fast: bool = True,
                    name: Name = None) -> Tensor:
    matrix = native.convert(matrix, None, "matrix")
    if not flag(fast=fast):
        return build("MatrixSolveLs", [matrix, rhs, l2_regularizer], name, fast=False)
    with NameScope(name, "matrix_solve_ls", [matrix, rhs, l2_regularizer]):
        solve = functools.partial(_solve_normal_equations, matrix, rhs, l2_regularizer)
        if matrix.shape.with_rank_at_least(2)[-2:].is_fully_defined():
            return solve(bool(matrix.shape[-2] >= matrix.shape[-1]))
        sides = arrays.shape(matrix)[-2:]
        return control_flow.cond(sides[-2] >= sides[-1], lambda: solve(True), lambda: solve(False))


@export("linalg.")
def adjoint(matrix: Value, name: Name = None) -> Tensor:
    with NameScope(name, "adjoint", [matrix]):
        return matrix_transpose(native.convert(matrix, None, "matrix"), conjugate=True)


@export("linalg.")
def logdet(matrix: Value, name: Name = None) -> Tensor:
    """For positive definite matrices, of which it reads the lower triangle."""
    with NameScope(name, "logdet", [matrix]):
        diagonal = build("MatrixDiagPart", [build("Cholesky", [matrix])])
        return 2.0 * native.reduce("Sum", build("Log", [diagonal]), [-1], False, None)
