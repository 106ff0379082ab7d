"""Arithmetic on sparse tensors, and embeddings of sparse ids."""
from typing import Any

from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, either, export, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.sparse import SparseTensor, as_sparse, is_sparse, parts_of
from tensorflow._api.tensors import Tensor, convert_to_tensor


@export(". sparse.add")
def sparse_add(a: Any, b: Any, threshold: Value = None, thresh: Value = None) -> Any:
    if not is_sparse(a) and not is_sparse(b):
        raise TypeError("sparse_add needs at least one sparse tensor. Use tf.add for two dense ones.")
    if not is_sparse(a) or not is_sparse(b):
        return build("SparseTensorDenseAdd", [*parts_of(a), b] if is_sparse(a) else [*parts_of(b), a])
    a, b, least = as_sparse(a), as_sparse(b), either(threshold=threshold, thresh=thresh)
    a.shape.assert_is_compatible_with(b.shape)
    indices, values, shape = build("SparseAdd", [*parts_of(a), *parts_of(b), convert_to_tensor(
        0 if least is None else least, a.dtype.real_dtype.base_dtype, "thresh")])
    known = a.shape.merge_with(b.shape)
    return SparseTensor(indices, values, known.as_list() if known.is_fully_defined() else shape)


def _add_extreme(kind: str) -> None:
    def extreme(sp_a: Any, sp_b: Any, name: Name = None) -> SparseTensor:
        first = parts_of(sp_a)
        with NameScope(name, "SparseSparse" + kind.title(), first) as scope:
            return SparseTensor(*build("SparseSparse" + kind.title(), first + parts_of(sp_b), scope), first[2])

    export(f"sparse_{kind} sparse.{kind}")(extreme)


def _add_reduction(kind: str, stays_sparse: bool) -> None:
    def reduce(sp_input: Any, axis: Value = None, keepdims: Any = None, reduction_axes: Value = None,
               keep_dims: Any = None) -> Any:
        parts, axes = parts_of(sp_input), either(axis=axis, reduction_axes=reduction_axes)
        result = build(f"SparseReduce{kind.title()}" + "Sparse" * stays_sparse,
                       [*parts, tf.range(tf.size(parts[2])) if axes is None else axes],
                       keep_dims=bool(either(keepdims=keepdims, keep_dims=keep_dims)))
        return SparseTensor(*result) if stays_sparse else result

    name = f"reduce_{kind}" + "_sparse" * stays_sparse
    export(f"sparse_{name} sparse.{name}")(reduce)


def _add_operator(name: str, op_type: str) -> None:
    def apply(sparse: SparseTensor, dense: Value) -> SparseTensor:
        with NameScope(name, values=[sparse.values, dense]) as scope:
            values, dense = sparse.values, convert_to_tensor(dense, sparse.dtype.base_dtype, "y")
            if name == "truediv" and values.dtype.is_integer:
                wide = dtypes.float64 if values.dtype.size > 2 else dtypes.float32
                values, dense = tf.cast(values, wide), tf.cast(dense, wide)
            return sparse._with_values(build(op_type, [sparse.indices, values, sparse.dense_shape, dense], scope))

    setattr(SparseTensor, f"__{name}__", apply)


for _kind in "maximum", "minimum":
    _add_extreme(_kind)
for _kind in "sum", "max":
    _add_reduction(_kind, False)
    _add_reduction(_kind, True)
for _name, _type in ("mul", "SparseDenseCwiseMul"), ("div", "SparseDenseCwiseDiv"), ("truediv", "SparseDenseCwiseDiv"):
    _add_operator(_name, _type)


@export(". sparse.softmax")
def sparse_softmax(sp_input: Any, name: Name = None) -> SparseTensor:
    sparse = as_sparse(sp_input)
    with NameScope(name, "SparseSoftmax", [sparse.values]):
        return sparse._with_values(build("SparseSoftmax", parts_of(sparse)))


@export("nn.")
def embedding_lookup_sparse(params: Any, sp_ids: Any, sp_weights: Any, partition_strategy: str = "mod",
                            name: Name = None, combiner: Name = None, max_norm: Value = None) -> Tensor:
    combiner = combiner or "mean"
    if combiner not in ("mean", "sqrtn", "sum"):
        raise ValueError(f"combiner must be 'mean', 'sqrtn' or 'sum', not {combiner!r}.")
    if not isinstance(sp_ids, SparseTensor) or not isinstance(sp_weights, (SparseTensor, type(None))):
        raise TypeError("sp_ids must be a SparseTensor, and sp_weights one too, or None.")
    with NameScope(name, "embedding_lookup_sparse", [sp_ids.values]) as scope:
        rows = tf.cast(sp_ids.indices[:, 0], dtypes.int32)
        ids, places = tf.unique(sp_ids.values)
        found = tf.nn.embedding_lookup(params, ids, partition_strategy, max_norm=max_norm)
        if sp_weights is None:
            return getattr(tf, "sparse_segment_" + combiner.replace("sqrtn", "sqrt_n"))(found, places, rows, scope)
        sp_ids.values.shape.assert_is_compatible_with(sp_weights.values.shape)
        found = tf.gather(found, places)
        weights = tf.reshape(tf.cast(sp_weights.values, found.dtype),
                             tf.concat([[-1], tf.ones([tf.rank(found) - 1], dtypes.int32)], 0))
        weights.set_shape(found.shape and [None, *[1] * (len(found.shape) - 1)])
        if combiner == "sum":
            return tf.segment_sum(found * weights, rows, scope)
        total = tf.segment_sum(weights, rows) if combiner == "mean" else tf.sqrt(tf.segment_sum(weights ** 2, rows))
        return tf.div(tf.segment_sum(found * weights, rows), total, scope)


@export("nn.")
def safe_embedding_lookup_sparse(embedding_weights: Any, sparse_ids: Any, sparse_weights: Any = None,
                                 combiner: str = "mean", default_id: Any = None, name: Name = None,
                                 partition_strategy: str = "div", max_norm: Value = None) -> Tensor:
    """Leaves out negative ids, and weights that are not positive. A row with nothing left gives zeros."""
    with NameScope(name, "embedding_lookup", [sparse_ids.values]):
        shape = sparse_ids.dense_shape
        ids = tf.sparse_reshape(sparse_ids, [tf.reduce_prod(shape[:-1]), shape[-1]])
        is_valid, weights = ids.values >= 0, None
        if sparse_weights is not None:
            is_valid &= True if combiner == "sum" else sparse_weights.values > 0
            weights, _ = tf.sparse_fill_empty_rows(tf.sparse_retain(ids._with_values(sparse_weights.values), is_valid),
                                                   1.0)
        ids, is_empty = tf.sparse_fill_empty_rows(tf.sparse_retain(ids, is_valid), default_id or 0)
        rows = embedding_lookup_sparse(embedding_weights, ids, weights, partition_strategy, None, combiner, max_norm)
        if default_id is None:
            rows = tf.where(is_empty, tf.zeros_like(rows), rows)
        result = tf.reshape(rows, tf.concat([tf.cast(shape[:-1], dtypes.int32), tf.shape(rows)[1:]], 0))
        if (rank := shape.shape[0].value) is not None:
            result.set_shape(tf.TensorShape([None] * (rank - 1)).concatenate(rows.shape[1:]))
        return result
