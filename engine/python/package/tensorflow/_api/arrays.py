"""Making tensors, and changing their layout."""
import collections
import numbers
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes, nest
from tensorflow._api.exports import SYMBOLS, Name, Value, export, renamed
from tensorflow._api.op_table import build, op
from tensorflow._api.shapes import Dimension, TensorShape
from tensorflow._api.tensors import Tensor, TensorLike

SYMBOLS["newaxis"] = None

op("batch_to_space_nd", "BatchToSpaceND", "input block_shape crops")
op("broadcast_dynamic_shape", "BroadcastArgs", "shape_x shape_y")
op("broadcast_to", "BroadcastTo", "input shape")
op("depth_to_space nn.depth_to_space", "DepthToSpace", "input block_size", name=None, data_format="NHWC")
op("dynamic_partition", "DynamicPartition", "data partitions num_partitions")
op("dynamic_stitch", "DynamicStitch", "indices data")
op("ensure_shape", "EnsureShape", "x shape")
op("fill", "Fill", "dims value")
op("gather_nd", "GatherNd", "params indices")
op("identity_n", "IdentityN", "input")
op("invert_permutation math.invert_permutation", "InvertPermutation", "x")
op("roll", "Roll", "input shift axis")
op("scatter_nd", "ScatterNd", "indices updates shape")
op("setdiff1d listdiff", "ListDiff", "x y", "index_dtype=out_idx", collections.namedtuple("ListDiff", "out idx"),
   index_dtype=dtypes.int32)
op("shape_n", "ShapeN", "input", out_type=dtypes.int32)
op("space_to_batch_nd", "SpaceToBatchND", "input block_shape paddings")
op("space_to_depth nn.space_to_depth", "SpaceToDepth", "input block_size", name=None, data_format="NHWC")
op("stop_gradient", "StopGradient", "input")
op("tensor_scatter_update tensor_scatter_nd_update", "TensorScatterUpdate", "tensor indices updates")
op("unique", "Unique", "x", result=collections.namedtuple("Unique", "y idx"), out_idx=dtypes.int32)
op("unique_with_counts", "UniqueWithCounts", "x", result=collections.namedtuple("UniqueWithCounts", "y idx count"),
   out_idx=dtypes.int32)
op("unravel_index", "UnravelIndex", "indices dims")
op("where_v2", "SelectV2", "condition x y")


@export()
def constant(value: Value, dtype: Any = None, shape: Any = None, name: Name = "Const",
             verify_shape: bool = False) -> Tensor:
    return native.constant(value, dtype, None if shape is None else TensorShape(shape), verify_shape, name)


@export()
def placeholder(dtype: Any, shape: Any = None, name: Name = None) -> Tensor:
    return build("Placeholder", [], name, dtype=dtypes.as_dtype(dtype), shape=TensorShape(shape))


@export()
def placeholder_with_default(input: Value, shape: Any, name: Name = None) -> Tensor:
    return build("PlaceholderWithDefault", [input], name, shape=TensorShape(shape))


@export()
def identity(input: Value, name: Name = None) -> Tensor:
    return native.identity(input, name)


def _sizes(shape: Any) -> Any:
    return [shape] if isinstance(shape, (numbers.Real, Dimension)) else shape


@export()
def zeros(shape: Value, dtype: Any = dtypes.float32, name: Name = None) -> Tensor:
    return native.zeros(_sizes(shape), dtypes.as_dtype(dtype), name)


@export()
def ones(shape: Value, dtype: Any = dtypes.float32, name: Name = None) -> Tensor:
    return native.ones(_sizes(shape), dtypes.as_dtype(dtype), name)


@export()
def zeros_like(tensor: Value, dtype: Any = None, name: Name = None, optimize: bool = True) -> Tensor:
    return native.zeros_like(tensor, dtype, name, optimize)


@export()
def ones_like(tensor: Value, dtype: Any = None, name: Name = None, optimize: bool = True) -> Tensor:
    return native.ones_like(tensor, dtype, name, optimize)


@export("range")
def make_range(start: Value, limit: Value = None, delta: Value = 1, dtype: Any = None,
               name: Name = None) -> Tensor:
    return native.range(*((0, start) if limit is None else (start, limit)), delta, dtype, name)


@export()
def shape(input: Value, name: Name = None, out_type: Any = dtypes.int32) -> Tensor:
    if hasattr(input, "_with_values"):
        return native.cast(input.dense_shape, out_type, name)
    return native.shape_of(input, out_type, name)


@export()
def size(input: Value, name: Name = None, out_type: Any = dtypes.int32) -> Tensor:
    return native.size_of(input, out_type, name)


@export()
def rank(input: Value, name: Name = None) -> Tensor:
    return native.rank_of(input, name)


@export()
def broadcast_static_shape(shape_x: Any, shape_y: Any) -> TensorShape:
    return native.broadcast_shapes(shape_x, shape_y)


@export()
def reshape(tensor: Value, shape: Value, name: Name = None) -> Tensor:
    return native.reshape(tensor, shape, name)


@export()
@renamed(dim="axis")
def expand_dims(input: Value, axis: Value = None, name: Name = None) -> Tensor:
    if axis is None:
        raise ValueError("tf.expand_dims needs an axis.")
    return native.expand_dims(input, axis, name)


@export()
@renamed(squeeze_dims="axis")
def squeeze(input: Value, axis: Any = None, name: Name = None) -> Tensor:
    return native.squeeze(input, [] if axis is None else nest.as_list(axis), name)


@export()
def tile(input: Value, multiples: Value, name: Name = None) -> Tensor:
    return native.tile(input, multiples, name)


@export()
def transpose(a: Value, perm: Value = None, name: Name = None, conjugate: bool = False) -> Tensor:
    return native.transpose(a, perm, name, conjugate)


@export()
def pad(tensor: Value, paddings: Value, mode: str = "CONSTANT", name: Name = None,
        constant_values: Value = 0) -> Tensor:
    return native.pad(tensor, paddings, mode.upper(), constant_values, name)


@export(". reverse_v2")
@renamed(dims="axis")
def reverse(tensor: Value, axis: Value, name: Name = None) -> Tensor:
    if isinstance(axis, list) and axis and all(isinstance(flag, bool) for flag in axis):  # As before 1.0.
        axis = [index for index, flag in enumerate(axis) if flag]
    return build("ReverseV2", [tensor, axis], name)


@export()
@renamed(seq_dim="seq_axis", batch_dim="batch_axis")
def reverse_sequence(input: Value, seq_lengths: Value, seq_axis: int, batch_axis: Optional[int] = None,
                     name: Name = None) -> Tensor:
    return build("ReverseSequence", [input, seq_lengths], name, seq_dim=seq_axis, batch_dim=batch_axis)


@export(". concat_v2")
@renamed(concat_dim="axis")
def concat(values: Any, axis: Value, name: Name = "concat") -> Tensor:
    if isinstance(values, int):  # Before 1.0 the axis came first.
        values, axis = axis, values
    return native.concat(nest.Items(nest.as_list(values)), axis, name)


@export(". pack parallel_stack")
def stack(values: Any, axis: int = 0, name: Name = "stack") -> Tensor:
    return native.stack(values, axis, name)


@export(". unpack")
def unstack(value: Value, num: Optional[int] = None, axis: int = 0, name: Name = "unstack") -> list[Tensor]:
    return native.unstack(value, axis, num, name)


@export()
@renamed(split_dim="axis", num_split="num_or_size_splits")
def split(value: Value, num_or_size_splits: Value, axis: Value = 0, num: Optional[int] = None,
          name: Name = "split") -> list[Tensor]:
    if isinstance(value, int) and isinstance(axis, TensorLike):  # Before 1.0 the axis came first.
        value, axis = axis, value
    return native.split(value, num_or_size_splits, axis, num, name)


@export("slice")
def take_slice(input_: Value, begin: Value, size: Value, name: Name = None) -> Tensor:
    return native.slice(input_, begin, size, name)


@export()
def strided_slice(input_: Value, begin: Value, end: Value, strides: Value = None, begin_mask: int = 0,
                  end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0,
                  var: Any = None, name: Name = None) -> Tensor:
    return build("StridedSlice", [input_, begin, end, ones_like(begin) if strides is None else strides], name,
                 begin_mask=begin_mask, end_mask=end_mask, ellipsis_mask=ellipsis_mask,
                 new_axis_mask=new_axis_mask, shrink_axis_mask=shrink_axis_mask)


@export()
def gather(params: Value, indices: Value, validate_indices: Any = None, name: Name = None, axis: Value = None,
           batch_dims: int = 0) -> Tensor:
    if batch_dims:
        return native.batch_gather(params, indices, batch_dims, name)
    return native.gather(params, indices, 0 if axis is None else axis, name)


@export()
def batch_gather(params: Value, indices: Value, name: Name = None) -> Tensor:
    return native.batch_gather(params, indices, None, name)


@export(". select")
def where(condition: Value, x: Value = None, y: Value = None, name: Name = None) -> Tensor:
    if (x is None) != (y is None):
        raise ValueError("tf.where takes both x and y, or neither.")
    return native.where(condition, name) if x is None else native.select(condition, x, y, name)


@export()
def boolean_mask(tensor: Value, mask: Value, name: Name = None, axis: Optional[int] = None) -> Tensor:
    return native.boolean_mask(tensor, mask, axis or 0, name)


@export()
def one_hot(indices: Value, depth: Value, on_value: Value = None, off_value: Value = None,
            axis: Optional[int] = None, dtype: Any = None, name: Name = None) -> Tensor:
    return native.one_hot(indices, depth, (on_value, off_value, -1 if axis is None else axis, dtype), name)


@export()
def sequence_mask(lengths: Value, maxlen: Value = None, dtype: Any = dtypes.boolean, name: Name = None) -> Tensor:
    return native.sequence_mask(lengths, maxlen, dtype, name)


@export()
def meshgrid(*args: Value, indexing: str = "xy", name: Name = None) -> list[Tensor]:
    return native.meshgrid(args, indexing == "xy", name)


@export(". contrib.framework.")
def sort(values: Value, axis: Value = -1, direction: str = "ASCENDING", name: Name = None) -> Tensor:
    return native.sort(values, axis, direction == "DESCENDING", name)


@export(". contrib.framework.")
def argsort(values: Value, axis: Value = -1, direction: str = "ASCENDING", stable: bool = False,
            name: Name = None) -> Tensor:
    return native.argsort(values, axis, direction == "DESCENDING", name)


@export()
def searchsorted(sorted_sequence: Value, values: Value, side: str = "left", out_type: Any = dtypes.int32,
                 name: Name = None) -> Tensor:
    return native.search_sorted(sorted_sequence, values, side == "right", out_type, name)
