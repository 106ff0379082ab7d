"""Ops that sum, count or search along axes and segments."""
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.op_table import build, op, ops
from tensorflow._api.tensors import Tensor

BOTH = ". math."
old_names = renamed(reduction_indices="axis", keep_dims="keepdims", input="input_tensor")

ops(BOTH, "x", "cumsum cumprod", axis=0, exclusive=False, reverse=False)
ops(BOTH, "data segment_ids", "segment_max segment_mean segment_min segment_prod segment_sum")
ops(BOTH, "data segment_ids num_segments",
    "unsorted_segment_max unsorted_segment_min unsorted_segment_prod unsorted_segment_sum")
ops(".", "data indices segment_ids", "sparse_segment_mean sparse_segment_sqrt_n sparse_segment_sum")
op("histogram_fixed_width", "HistogramFixedWidth", "values value_range", nbins=100, dtype=dtypes.int32)


def _add_reduction(kind: str, function: Any, *op_type: str) -> None:
    def reduce(input_tensor: Value, axis: Value = None, keepdims: Any = None, name: Name = None) -> Tensor:
        return function(*op_type, input_tensor, axis, keepdims, name)

    reduce.__name__ = reduce.__qualname__ = "reduce_" + kind
    export(BOTH)(old_names(reduce))


for _kind in "sum", "mean", "prod", "max", "min", "all", "any":
    _add_reduction(_kind, native.reduce, _kind.title())
_add_reduction("logsumexp", native.reduce_log_sum_exp)
_add_reduction("variance", native.reduce_variance)
_add_reduction("std", native.reduce_std)


@export(BOTH)
@old_names
def count_nonzero(input_tensor: Value, axis: Value = None, keepdims: Any = None, dtype: Any = dtypes.int64,
                  name: Name = None) -> Tensor:
    return native.count_nonzero(input_tensor, axis, keepdims, dtype, name)


@export(BOTH + " arg_max")
@renamed(dimension="axis")
def argmax(input: Value, axis: Value = None, name: Name = None, output_type: Any = dtypes.int64) -> Tensor:
    return build("ArgMax", [input, 0 if axis is None else axis], name, output_type=output_type)


@export(BOTH + " arg_min")
@renamed(dimension="axis")
def argmin(input: Value, axis: Value = None, name: Name = None, output_type: Any = dtypes.int64) -> Tensor:
    return build("ArgMin", [input, 0 if axis is None else axis], name, output_type=output_type)


@export(BOTH)
def unsorted_segment_mean(data: Value, segment_ids: Value, num_segments: Value, name: Name = None) -> Tensor:
    sums, counts = (build("UnsortedSegmentSum", [terms, segment_ids, num_segments], name)
                    for terms in (data, native.ones_like(data, None, None, True)))
    return sums / build("Maximum", [counts, 1])
