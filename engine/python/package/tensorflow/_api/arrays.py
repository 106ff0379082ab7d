"""Making tensors, and changing their layout."""
import collections
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes, errors, nest
from tensorflow._api.exports import SYMBOLS, Name, Value, either, export, renamed
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import is_sparse
from tensorflow._api.tensors import Tensor, get_static_value

SYMBOLS["newaxis"] = None

op("batch_to_space_nd", "BatchToSpaceND", "input block_shape crops")
op("broadcast_to", "BroadcastTo", "input shape")
op("depth_to_space nn.depth_to_space", "DepthToSpace", "input block_size", name=None, data_format="NHWC")
op("dynamic_partition", "DynamicPartition", "data partitions num_partitions")
op("dynamic_stitch", "DynamicStitch", "indices data")
op("ensure_shape", "EnsureShape", "x shape")
op("fill", "Fill", "dims value")
op("guarantee_const", "GuaranteeConst", "input")
op("identity_n", "IdentityN", "input")
op("invert_permutation math.invert_permutation", "InvertPermutation", "x")
op("scatter_nd", "ScatterNd", "indices updates shape")
op("setdiff1d listdiff", "ListDiff", "x y", "index_dtype=out_idx", collections.namedtuple("ListDiff", "out idx"),
   index_dtype=dtypes.int32)
op("shape_n", "ShapeN", "input", out_type=dtypes.int32)
op("space_to_batch_nd", "SpaceToBatchND", "input block_shape paddings")
op("space_to_depth nn.space_to_depth", "SpaceToDepth", "input block_size", name=None, data_format="NHWC")
op("stop_gradient", "StopGradient", "input")
op("tensor_scatter_add tensor_scatter_nd_add", "TensorScatterAdd", "tensor indices updates")
op("tensor_scatter_sub tensor_scatter_nd_sub", "TensorScatterSub", "tensor indices updates")
op("tensor_scatter_update tensor_scatter_nd_update", "TensorScatterUpdate", "tensor indices updates")
op("unique", "Unique", "x", result=collections.namedtuple("Unique", "y idx"), out_idx=dtypes.int32)
op("unique_with_counts", "UniqueWithCounts", "x", result=collections.namedtuple("UniqueWithCounts", "y idx count"),
   out_idx=dtypes.int32)
op("unravel_index", "UnravelIndex", "indices dims")


@export()
def constant(value: Value, dtype: Any = None, shape: Any = None, name: Name = "Const",
             verify_shape: bool = False) -> Tensor:
    if isinstance(shape, int):
        raise TypeError(f"The shape of a constant is a list of sizes, as in [{shape}].")
    sizes: Any = None if shape is None else TensorShape(shape)
    return native.constant(value, dtype, sizes, verify_shape, name)


@export()
def placeholder(dtype: Any, shape: Any = None, name: Name = None) -> Tensor:
    return build("Placeholder", [], name, dtype=dtypes.as_dtype(dtype), shape=TensorShape(shape))


@export()
def placeholder_with_default(input: Value, shape: Any, name: Name = None) -> Tensor:
    return build("PlaceholderWithDefault", [input], name, shape=TensorShape(shape))


@export()
def identity(input: Value, name: Name = None) -> Tensor:
    return native.identity(input, name)


@export()
def zeros(shape: Value, dtype: Any = dtypes.float32, name: Name = None) -> Tensor:
    return native.zeros(shape, dtypes.as_dtype(dtype), name)


@export()
def ones(shape: Value, dtype: Any = dtypes.float32, name: Name = None) -> Tensor:
    return native.ones(shape, dtypes.as_dtype(dtype), name)


@export()
def zeros_like(tensor: Value, dtype: Any = None, name: Name = None, optimize: bool = True) -> Tensor:
    return native.zeros_like(tensor, dtype, name, optimize)


@export()
def ones_like(tensor: Value, dtype: Any = None, name: Name = None, optimize: bool = True) -> Tensor:
    return native.ones_like(tensor, dtype, name, optimize)


@export("range")
def make_range(start: Value, limit: Value = None, delta: Value = 1, dtype: Any = None,
               name: Name = "range") -> Tensor:
    return native.range(*((0, start) if limit is None else (start, limit)), delta, dtype,
                        "Range" if name is None else name)


@export()
def shape(input: Value, name: Name = None, out_type: Any = dtypes.int32) -> Tensor:
    if is_sparse(input):
        with NameScope(name, "Shape", [input.dense_shape]):
            return build("Cast", [input.dense_shape], DstT=out_type)
    return native.shape_of(input, out_type, name)


@export()
def size(input: Value, name: Name = None, out_type: Any = dtypes.int32) -> Tensor:
    if is_sparse(input):
        with NameScope(name, "Size", [input.dense_shape]) as scope:
            return build("Prod", [build("Cast", [input.dense_shape], DstT=out_type), 0], scope)
    return native.size_of(input, out_type, name)


@export()
def rank(input: Value, name: Name = None) -> Tensor:
    if is_sparse(input):
        return build("Size", [input.dense_shape], name or "Rank")
    return native.rank_of(input, name)


@export()
def broadcast_static_shape(shape_x: Any, shape_y: Any) -> TensorShape:
    try:
        return native.broadcast_shapes(shape_x, shape_y)
    except errors.InvalidArgumentError as error:
        raise ValueError(error.message) from None


@export()
def broadcast_dynamic_shape(shape_x: Value, shape_y: Value) -> Tensor:
    return build("BroadcastArgs", [shape_x, shape_y])


@export()
def reshape(tensor: Value, shape: Value, name: Name = None) -> Tensor:
    return native.reshape(tensor, shape, name)


@export()
def expand_dims(input: Value, axis: Value = None, name: Name = None, dim: Value = None) -> Tensor:
    if (axis := either(axis=axis, dim=dim)) is None:
        raise ValueError("tf.expand_dims needs an axis.")
    return native.expand_dims(input, axis, name)


@export()
def squeeze(input: Value, axis: Any = None, name: Name = None, squeeze_dims: Any = None) -> Tensor:
    axis = either(axis=axis, squeeze_dims=squeeze_dims)
    return native.squeeze(input, [] if axis is None else nest.as_list(axis), name)


@export()
def tile(input: Value, multiples: Value, name: Name = None) -> Tensor:
    return native.tile(input, multiples, name)


@export()
def transpose(a: Value, perm: Value = None, name: Name = "transpose", conjugate: bool = False) -> Tensor:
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
def reverse_sequence(input: Value, seq_lengths: Value, seq_axis: Optional[int] = None, batch_axis: Optional[int] = None,
                     name: Name = None, seq_dim: Optional[int] = None, batch_dim: Optional[int] = None) -> Tensor:
    return build("ReverseSequence", [input, seq_lengths], name, seq_dim=either(seq_axis=seq_axis, seq_dim=seq_dim),
                 batch_dim=either(batch_axis=batch_axis, batch_dim=batch_dim))


@export()
def roll(input: Value, shift: Value, axis: Value) -> Tensor:
    return build("Roll", [input, shift, axis])


@export(". concat_v2")
@renamed(concat_dim="axis")
def concat(values: Any, axis: Value, name: Name = "concat") -> Tensor:
    if isinstance(values, int) and not isinstance(axis, int):  # Before 1.0 the axis came first.
        values, axis = axis, values
    return native.concat(nest.Items(nest.as_list(values)), axis, name)


@export(". pack")
def stack(values: Any, axis: int = 0, name: Name = "stack") -> Tensor:
    return native.stack(values, axis, name)


@export()
def parallel_stack(values: Any, name: Name = "parallel_stack") -> Tensor:
    with NameScope(name):
        whole = TensorShape([len(values)]).concatenate(native.convert(values[0], None, None).shape)
        return build("ParallelConcat", [[expand_dims(value, 0) for value in values]], shape=whole)


@export(". unpack")
def unstack(value: Value, num: Optional[int] = None, axis: int = 0, name: Name = "unstack") -> list[Tensor]:
    return native.unstack(value, axis=axis, count=num, name=name)


@export()
@renamed(split_dim="axis", num_split="num_or_size_splits")
def split(value: Value, num_or_size_splits: Value, axis: Value = 0, num: Optional[int] = None,
          name: Name = "split") -> list[Tensor]:
    if isinstance(value, int):  # Before 1.0 the axis came first.
        value, axis = axis, value
    return native.split(value, num_or_size_splits, axis, num, name)


@export("slice")
def take_slice(input_: Value, begin: Value, size: Value, name: Name = None) -> Tensor:
    return native.slice(input_, begin, size, name)


@export()
def strided_slice(input_: Value, begin: Value, end: Value, strides: Value = None, begin_mask: int = 0,
                  end_mask: int = 0, ellipsis_mask: int = 0, new_axis_mask: int = 0, shrink_axis_mask: int = 0,
                  var: Any = None, name: Name = None) -> Tensor:
    part = build("StridedSlice", [input_, begin, end, ones_like(begin) if strides is None else strides], name,
                 begin_mask=begin_mask, end_mask=end_mask, ellipsis_mask=ellipsis_mask,
                 new_axis_mask=new_axis_mask, shrink_axis_mask=shrink_axis_mask)
    if var is not None:
        part.assign = lambda val, name=None: native.assign_slice(var, part, val, name)
    return part


@export()
def gather(params: Value, indices: Value, validate_indices: Any = None, name: Name = None, axis: Value = None,
           batch_dims: int = 0) -> Tensor:
    if batch_dims == 0:
        return native.gather(params, indices, 0 if axis is None else axis, name)
    if not isinstance(batch_dims, (int, type(None))) or not isinstance(axis, (int, type(None))):
        raise TypeError("With batch_dims, both that and the axis must be Python integers.")
    return native.batch_gather(params, indices, batch_axes=batch_dims, axis=axis, name=name or "Gather")


@export()
def batch_gather(params: Value, indices: Value, name: Name = None) -> Tensor:
    return native.batch_gather(params, indices, batch_axes=None, axis=None, name=name)


@export()
def gather_nd(params: Value, indices: Value, name: Name = None, batch_dims: Value = 0) -> Tensor:
    if (batch_axes := get_static_value(batch_dims)) is None:
        raise TypeError("batch_dims must be an integer that is known when the graph is built.")
    if batch_axes == 0:
        return native.gather_nd(params, indices, name)
    return native.batch_gather_nd(params, indices, int(batch_axes), name)


def _where(op_type: str, condition: Value, x: Value, y: Value, name: Name) -> Tensor:
    if (x is None) != (y is None):
        raise ValueError("tf.where takes both x and y, or neither.")
    return native.where(condition, name) if x is None else build(op_type, [condition, x, y], name)


@export(". select")
def where(condition: Value, x: Value = None, y: Value = None, name: Name = None) -> Tensor:
    return _where("Select", condition, x, y, name)


@export()
def where_v2(condition: Value, x: Value = None, y: Value = None, name: Name = None) -> Tensor:
    return _where("SelectV2", condition, x, y, name)


@export()
def boolean_mask(tensor: Value, mask: Value, name: Name = "boolean_mask", axis: Optional[int] = None) -> Tensor:
    return native.boolean_mask(tensor, mask, axis or 0, name)


@export()
def one_hot(indices: Value, depth: Value, on_value: Value = None, off_value: Value = None,
            axis: Optional[int] = None, dtype: Any = None, name: Name = None) -> Tensor:
    options = native.OneHotOptions(on=on_value, off=off_value, axis=-1 if axis is None else axis, dtype=dtype)
    return native.one_hot(indices, depth, options, name)


@export()
def sequence_mask(lengths: Value, maxlen: Value = None, dtype: Any = dtypes.boolean, name: Name = None) -> Tensor:
    return native.sequence_mask(lengths, maxlen, dtype, name)


@export()
def meshgrid(*args: Value, indexing: str = "xy", name: Name = None) -> list[Tensor]:
    if indexing not in ("xy", "ij"):
        raise ValueError(f"indexing must be 'xy' or 'ij', not {indexing!r}.")
    return native.meshgrid(args, indexing == "xy", name)
