"""A sparse tensor goes through a queue as a number, under which the session keeps it."""
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Value, tf
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import SparseTensor, parts_of
from tensorflow._api.sparse_arranging import with_shape
from tensorflow._api.tensors import Tensor


class SparseStore:
    """Keeps one component of a batch's items, from however many sources."""

    def __init__(self, first: SparseTensor, holds_many: bool) -> None:
        self._name = first.graph.unique_name("sparse_map")
        self._dtype, self._holds_many = first.dtype, holds_many
        rank = first.dense_shape.shape.with_rank(1)[0].value
        self._batch_shape = TensorShape(None if rank is None else [None] * (rank + (not holds_many)))

    def put(self, sparse: Any, keep: Value) -> Tensor:
        """What is not kept for the batch is not stored either."""
        def store() -> Tensor:
            op_type = "AddManySparseToTensorsMap" if self._holds_many else "AddSparseToTensorsMap"
            return tf.expand_dims(build(op_type, parts_of(sparse), shared_name=self._name), -1)

        keep = native.convert(keep, dtypes.boolean, None)
        if keep.shape.rank == 1:
            handles = store()
            dropped = tf.cond(tf.reduce_all(keep), tf.no_op, lambda: self.take(tf.boolean_mask(handles, ~keep)).op)
            with tf.control_dependencies([dropped]):
                return tf.identity(handles)
        if native.constant_value(keep):
            return store()
        return tf.cond(keep, store, lambda: tf.fill([tf.cast(sparse.dense_shape[0], dtypes.int32), 1]
                                                    if self._holds_many else [1], tf.constant(-1, dtypes.int64)))

    def take(self, handles: Tensor) -> SparseTensor:
        return with_shape(build("TakeManySparseFromTensorsMap", [tf.squeeze(handles, [1])], dtype=self._dtype,
                                shared_name=self._name), self._batch_shape)
