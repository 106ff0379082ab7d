"""Functions that give the entries of sparse tensors other places, drop some, or pack them."""
import itertools
from collections.abc import Iterable
from typing import Any

import numpy as np

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, either, export, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import SparseTensor, as_sparse, parts_of, sparse_reorder, sparse_tensor_to_dense
from tensorflow._api.tensors import IndexedSlices, Tensor, convert_to_tensor

NOT_GIVEN = object()


def _known(shape: TensorShape, sizes: Tensor) -> Value:
    """The dense shape of a result: a constant where it is known, so that later ops know it too."""
    return shape.as_list() if shape.is_fully_defined() else sizes


@export(". sparse.concat")
def sparse_concat(axis: Any, sp_inputs: Any, name: Name = None, expand_nonconcat_dim: bool = False,
                  concat_dim: Any = None, expand_nonconcat_dims: Any = None) -> SparseTensor:
    if not isinstance(sp_inputs, (list, tuple)) or not sp_inputs:
        raise TypeError(f"sp_inputs must be a list of sparse tensors, not {sp_inputs!r}.")
    axis, inputs = either(axis=axis, concat_dim=concat_dim), list(map(as_sparse, sp_inputs))
    if len(inputs) == 1:
        return inputs[0]
    indices, values, shapes = map(list, zip(*map(parts_of, inputs)))
    if expand_nonconcat_dim if expand_nonconcat_dims is None else expand_nonconcat_dims:
        largest = tf.reduce_max(shapes, 0)
        is_joined = tf.equal(tf.range(tf.size(largest)), axis % tf.size(largest))
        shapes = [tf.where(is_joined, shape, largest) for shape in shapes]
    return SparseTensor(*build("SparseConcat", [indices, values, shapes], name, concat_dim=axis))


@export(". sparse.reshape")
def sparse_reshape(sp_input: Any, shape: Value, name: Name = None) -> SparseTensor:
    sparse, shape = as_sparse(sp_input), tf.cast(shape, dtypes.int64)
    with NameScope(name, "SparseReshape", [sparse.values]) as scope:
        indices, sizes = build("SparseReshape", [sparse.indices, sparse.dense_shape, shape], scope)
        if (wanted := native.constant_value(shape)) is not None and sparse.shape.is_fully_defined():
            # No element is made, and NumPy works out a size of -1, or refuses the shape.
            sizes = np.broadcast_to(False, sparse.shape.as_list()).reshape(wanted).shape
        return SparseTensor(indices, tf.identity(sparse.values), sizes)


@export("sparse.expand_dims")
def sparse_expand_dims(sp_input: Any, axis: Value = None, name: Name = None) -> SparseTensor:
    indices, values, shape = parts_of(sp_input)
    with NameScope(name, "expand_dims", [values]):
        axis = (-1 if axis is None else axis) % (tf.size(shape) + 1)
        return SparseTensor(tf.concat([indices[:, :axis], tf.zeros([tf.shape(indices)[0], 1], dtypes.int64),
                                       indices[:, axis:]], 1), values, tf.concat([shape[:axis], [1], shape[axis:]], 0))


@export("sparse.eye")
def sparse_eye(num_rows: Value, num_columns: Value = None, dtype: Any = dtypes.float32,
               name: Name = None) -> SparseTensor:
    with NameScope(name, "eye", [num_rows, num_columns]):
        sizes = [tf.cast(size, dtypes.int64) for size in (num_rows, num_rows if num_columns is None else num_columns)]
        diagonal = tf.range(tf.minimum(*sizes))
        return SparseTensor(tf.stack([diagonal, diagonal], 1), tf.ones(tf.shape(diagonal), dtype), sizes)


@export(". sparse.transpose")
def sparse_transpose(sp_input: Any, perm: Value = None, name: Name = None) -> SparseTensor:
    sparse = as_sparse(sp_input)
    with NameScope(name, "SparseTranspose", [sparse.values]):
        if perm is None:
            rank = sparse.shape.rank
            perm = tf.range(tf.size(sparse.dense_shape) - 1, -1, -1) if rank is None else np.arange(rank)[::-1]
        order = native.constant_value(convert_to_tensor(perm))
        shape = TensorShape([sparse.shape[axis] for axis in order] if order is not None and sparse.shape else None)
        return sparse_reorder(SparseTensor(tf.gather(sparse.indices, perm, axis=1), sparse.values,
                                           _known(shape, tf.gather(sparse.dense_shape, perm))))


@export(". sparse.slice")
def sparse_slice(sp_input: Any, start: Value, size: Value, name: Name = None) -> SparseTensor:
    parts = parts_of(sp_input)
    with NameScope(name, "SparseSlice", parts) as scope:
        return SparseTensor(*build("SparseSlice", [*parts, start, size], scope))


@export(". sparse.split")
def sparse_split(keyword_required: Any = NOT_GIVEN, sp_input: Any = None, num_split: Any = None, axis: Value = None,
                 name: Name = None, split_dim: Value = None) -> list[SparseTensor]:
    axis = either(axis=axis, split_dim=split_dim)
    if keyword_required is not NOT_GIVEN or sp_input is None or num_split is None or axis is None:
        raise ValueError("Give the arguments of sparse_split by name: sp_input=..., num_split=..., axis=....")
    outputs = build("SparseSplit", [axis, *parts_of(sp_input)], name, num_split=num_split)
    return [SparseTensor(*outputs[part::num_split]) for part in range(num_split)]


@export(". sparse.retain")
def sparse_retain(sp_input: Any, to_retain: Value) -> SparseTensor:
    sparse, keeps = as_sparse(sp_input), convert_to_tensor(to_retain)
    keeps.shape.with_rank(1).assert_is_compatible_with(sparse.values.shape)
    kept = tf.reshape(tf.where(keeps), [-1])
    return SparseTensor(tf.gather(sparse.indices, kept), tf.gather(sparse.values, kept),
                        tf.identity(sparse.dense_shape))


@export(". sparse.mask")
def sparse_mask(a: IndexedSlices, mask_indices: Value, name: Name = None) -> IndexedSlices:
    with NameScope(name, "sparse_mask", [a.values, mask_indices]) as scope:
        indices, kept = tf.setdiff1d(a.indices, mask_indices)
        return IndexedSlices(tf.gather(a.values, kept, name=scope), indices, a.dense_shape)


@export(". sparse.reset_shape")
def sparse_reset_shape(sp_input: Any, new_shape: Value = None) -> SparseTensor:
    indices, values, shape = map(tf.identity, parts_of(sp_input))
    if new_shape is None:
        return SparseTensor(indices, values, tf.maximum(tf.reduce_max(indices, 0) + 1, 0))
    wanted = convert_to_tensor(new_shape)
    wanted.shape.with_rank(1).assert_is_compatible_with(shape.shape)
    wanted = tf.cast(wanted, dtypes.int64)
    old, new = as_sparse(sp_input).shape, native.constant_value_as_shape(wanted)
    if old.is_fully_defined() and new.is_fully_defined():
        if any(after < before for before, after in zip(old.as_list(), new.as_list())):
            raise ValueError(f"The new shape {new} is smaller than {old} along an axis.")
        return SparseTensor(indices, values, wanted)
    with tf.control_dependencies([tf.assert_equal(tf.shape(shape), tf.shape(wanted))]):
        with tf.control_dependencies([tf.assert_less_equal(shape, tf.identity(wanted))]):
            return SparseTensor(indices, values, tf.identity(wanted))


@export(". sparse.fill_empty_rows")
def sparse_fill_empty_rows(sp_input: Any, default_value: Value, name: Name = None) -> tuple[SparseTensor, Tensor]:
    parts = parts_of(sp_input)
    with NameScope(name, "SparseFillEmptyRows", parts):
        indices, values, were_empty, _ = build("SparseFillEmptyRows",
                                               [*parts, convert_to_tensor(default_value, parts[1].dtype)])
        return SparseTensor(indices, values, parts[2]), were_empty


@export(". sparse.merge")
def sparse_merge(sp_ids: Any, sp_values: Any, vocab_size: Any, name: Name = None,
                 already_sorted: bool = False) -> SparseTensor:
    """The values of `sp_ids` take the place of the last index."""
    is_single = not isinstance(sp_ids, list) and not (type(sp_ids) is tuple)
    all_ids, sizes = ([sp_ids], [vocab_size]) if is_single else (sp_ids, vocab_size)
    if not isinstance(sizes, Iterable) or not all(isinstance(size, (int, np.integer, Tensor)) for size in sizes):
        raise TypeError(f"vocab_size must be an integer or a tensor for each tensor of ids, not {vocab_size!r}.")
    if len(all_ids) != len(list(sizes)):
        raise ValueError("sp_ids and vocab_size must have the same length.")
    all_ids, values = list(map(as_sparse, all_ids)), as_sparse(sp_values).values
    with NameScope(name, "SparseMerge", [values]):
        columns = [tf.expand_dims(tf.cast(ids.values, dtypes.int64), 1) for ids in all_ids]
        merged = SparseTensor(tf.concat([all_ids[0].indices[:, :-1], *columns], 1), values, tf.concat(
            [all_ids[0].dense_shape[:-1], [tf.cast(size, dtypes.int64) for size in sizes]], 0))
        return merged if already_sorted else sparse_reorder(merged)


@export(". sparse.to_indicator")
def sparse_to_indicator(sp_input: Any, vocab_size: Value, name: Name = None) -> Tensor:
    sparse = as_sparse(sp_input)
    with NameScope(name, "SparseToIndicator", [sparse.values]) as scope:
        marks = sparse._with_values(tf.fill(tf.shape(sparse.values), True))
        return sparse_tensor_to_dense(sparse_merge(sparse, marks, vocab_size), False, False, scope)


@export("contrib.layers. contrib.slim.")
def dense_to_sparse(tensor: Value, eos_token: Value = 0, outputs_collections: Any = None,
                    scope: Any = None) -> SparseTensor:
    with tf.variable_scope(scope, "dense_to_sparse", [tensor]):
        tensor = convert_to_tensor(tensor)
        indices = tf.where(tf.not_equal(tensor, tf.constant(eos_token, tensor.dtype)))
        sparse = SparseTensor(indices, tf.gather_nd(tensor, indices), tf.shape(tensor, out_type=dtypes.int64))
    if outputs_collections:
        tf.add_to_collections(outputs_collections, sparse)
    return sparse


@export(". io.")
def serialize_sparse(sp_input: Any, name: Name = None, out_type: Any = dtypes.string) -> Tensor:
    return build("SerializeSparse", parts_of(sp_input), name, out_type=out_type)


@export(". io.")
def serialize_many_sparse(sp_input: Any, name: Name = None, out_type: Any = dtypes.string) -> Tensor:
    return build("SerializeManySparse", parts_of(sp_input), name, out_type=out_type)


def with_shape(parts: list[Tensor], shape: TensorShape) -> SparseTensor:
    """From the outputs of an op that does not know the rank or the sizes of what it gives."""
    for part, known in zip(parts, ([None, shape.rank], [None], [shape.rank])):
        part.set_shape(known)
    return SparseTensor(*parts)


@export(". io.")
def deserialize_many_sparse(serialized_sparse: Value, dtype: Any, rank: Any = None, name: Name = None) -> SparseTensor:
    return with_shape(build("DeserializeManySparse", [serialized_sparse], name, dtype=dtype),
                      TensorShape(None if rank is None else itertools.repeat(None, rank)))
