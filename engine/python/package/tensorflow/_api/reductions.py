"""Ops that sum, count or search along axes and segments."""
import functools
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, either, export, renamed, tf
from tensorflow._api.op_table import build, flag, ops
from tensorflow._api.tensors import Tensor

BOTH = ". math."

ops(BOTH, "x", "cumsum cumprod", axis=0, exclusive=False, reverse=False)
ops(BOTH, "data segment_ids", "segment_max segment_mean segment_min segment_prod segment_sum")
ops(BOTH, "data segment_ids num_segments",
    "unsorted_segment_max unsorted_segment_min unsorted_segment_prod unsorted_segment_sum")
ops(".", "input dimension", "arg_max arg_min", output_type=dtypes.int64)


def _add_reduction(kind: str, function: Callable[[Value, Value, bool, Name], Tensor]) -> None:
    def reduce(input_tensor: Value, axis: Value = None, keepdims: Any = None, name: Name = None,
               reduction_indices: Value = None, keep_dims: Any = None) -> Tensor:
        return function(input_tensor, either(axis=axis, reduction_indices=reduction_indices),
                        flag(keepdims=either(keepdims=keepdims, keep_dims=keep_dims)), name)

    reduce.__name__ = reduce.__qualname__ = "reduce_" + kind
    export(BOTH)(renamed(input="input_tensor")(reduce))


for _kind in "sum", "mean", "prod", "max", "min", "all", "any":
    _add_reduction(_kind, functools.partial(native.reduce, _kind.title()))
_add_reduction("logsumexp", native.reduce_log_sum_exp)


@export(BOTH)
def reduce_variance(input_tensor: Value, axis: Value = None, keepdims: Any = False, name: Name = None) -> Tensor:
    return native.reduce_variance(input_tensor, axis, flag(keepdims=keepdims), name)


@export(BOTH)
def reduce_std(input_tensor: Value, axis: Value = None, keepdims: Any = False, name: Name = None) -> Tensor:
    return native.reduce_std(input_tensor, axis, flag(keepdims=keepdims), name)


@export(BOTH)
def count_nonzero(input_tensor: Value = None, axis: Value = None, keepdims: Any = None, dtype: Any = dtypes.int64,
                  name: Name = None, reduction_indices: Value = None, keep_dims: Any = None,
                  input: Value = None) -> Tensor:
    return native.count_nonzero(either(input=input, input_tensor=input_tensor),
                                either(axis=axis, reduction_indices=reduction_indices),
                                flag(keepdims=either(keepdims=keepdims, keep_dims=keep_dims)), dtype, name)


@export(BOTH)
def argmax(input: Value, axis: Value = None, name: Name = None, dimension: Value = None,
           output_type: Any = dtypes.int64) -> Tensor:
    return build("ArgMax", [input, _axis_or_first(axis, dimension)], name, output_type=output_type)


@export(BOTH)
def argmin(input: Value, axis: Value = None, name: Name = None, dimension: Value = None,
           output_type: Any = dtypes.int64) -> Tensor:
    return build("ArgMin", [input, _axis_or_first(axis, dimension)], name, output_type=output_type)


def _axis_or_first(axis: Value, dimension: Value) -> Value:
    axis = either(axis=axis, dimension=dimension)
    return 0 if axis is None else axis


@export(BOTH)
def unsorted_segment_mean(data: Value, segment_ids: Value, num_segments: Value, name: Name = None) -> Tensor:
    return native.unsorted_segment_mean(data, segment_ids, num_segments, name)


@export(BOTH)
def unsorted_segment_sqrt_n(data: Value, segment_ids: Value, num_segments: Value, name: Name = None) -> Tensor:
    with tf.name_scope(name, "UnsortedSegmentSqrtN", [data, segment_ids]):
        sums, counts = (tf.unsorted_segment_sum(each, segment_ids, num_segments) for each in (data, tf.ones_like(data)))
        return sums / tf.sqrt(tf.maximum(counts, 1))


@export("math.")
def reduce_euclidean_norm(input_tensor: Value, axis: Value = None, keepdims: Any = False, name: Name = None) -> Tensor:
    with tf.name_scope(name, "EuclideanNorm", [input_tensor]) as scope:
        x = tf.convert_to_tensor(input_tensor)
        squares = tf.reduce_sum(x * tf.conj(x), axis, keepdims)
        root = tf.sqrt(tf.cast(squares, dtypes.float64) if x.dtype.is_integer else squares)
        return tf.stop_gradient(tf.cast(root, x.dtype), scope)  # TensorFlow 1.14 gives it no gradient.


@export()
def histogram_fixed_width(values: Value, value_range: Value, nbins: Value = 100, dtype: Any = dtypes.int32,
                          name: Name = None) -> Tensor:
    return build("HistogramFixedWidth", [values, value_range, nbins], name or "histogram_fixed_width", dtype=dtype)


def _add_sparse_segments(function_name: str, op_type: str) -> None:
    def fold(data: Value, indices: Value, segment_ids: Value, name: Name = None, num_segments: Value = None) -> Tensor:
        if num_segments is None:
            return build(op_type, [data, indices, segment_ids], name)
        return build(op_type + "WithNumSegments", [data, indices, segment_ids, num_segments], name)

    fold.__name__ = fold.__qualname__ = function_name
    export(". sparse." + function_name.removeprefix("sparse_"))(fold)


_add_sparse_segments("sparse_segment_sum", "SparseSegmentSum")
_add_sparse_segments("sparse_segment_mean", "SparseSegmentMean")
_add_sparse_segments("sparse_segment_sqrt_n", "SparseSegmentSqrtN")
