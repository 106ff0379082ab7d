"""Queues."""
import hashlib
from typing import Any, Optional

import _flowstep as native
from _flowstep import QueueKind
from tensorflow._api import nest, random_ops
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Operation, Tensor

OP_TYPES = {QueueKind.FIFO: "FIFOQueueV2", QueueKind.PADDING_FIFO: "PaddingFIFOQueueV2",
            QueueKind.RANDOM_SHUFFLE: "RandomShuffleQueueV2", QueueKind.PRIORITY: "PriorityQueueV2"}


def shape_list(shapes: Any, pads: bool = False) -> list[TensorShape]:
    """From a list of shapes. Unless the queue pads, a single shape will do too."""
    if shapes is None:
        return []
    if not isinstance(shapes, (list, tuple, TensorShape)):
        raise TypeError(f"shapes must be a list of shapes, not {shapes!r}.")
    if isinstance(shapes, TensorShape) or all(size is None or isinstance(size, int) for size in shapes):
        if pads:
            raise ValueError(f"A queue that pads needs a list with one shape for each component, not {shapes!r}.")
        shapes = [shapes]
    return [TensorShape(shape) for shape in shapes]


def shuffle_seed(seed: Optional[int], shared_name: Name) -> Optional[int]:
    """Under a graph seed, all the ops of one shared queue must arrive at the same seed."""
    if seed is not None or shared_name is None or (graph_seed := random_ops.get_seed(None)[0]) is None:
        return seed
    return int.from_bytes(hashlib.md5(f"{graph_seed}{shared_name}".encode()).digest()[:4], "big") % 2 ** 31


def bound_as_queue(handle: Tensor, name: str) -> native.NameBound:
    return handle.op._bound_to(name, native.SubjectKind.QUEUE, handle.value_index)


@export(". queue. io.")
class QueueBase:
    def __init__(self, dtypes: Any, shapes: Any, names: Any, queue_ref: Tensor) -> None:
        self.dtypes, self.queue_ref = list(dtypes), queue_ref
        self.shapes = [TensorShape(shape) for shape in ([None] * len(self.dtypes) if shapes is None else shapes)]
        self.names = None if names is None else nest.as_list(names)
        if len(self.shapes) != len(self.dtypes) or (self.names is not None and len(self.names) != len(self.dtypes)):
            raise ValueError("A queue needs as many shapes and names as dtypes.")
        self._queue = native.Queue(handle=queue_ref, dtypes=self.dtypes, shapes=self.shapes)

    @staticmethod
    def _of(queue: native.Queue, names: Any = None, kind: Any = None) -> Any:
        made = object.__new__(kind or QueueBase)
        QueueBase.__init__(made, queue.dtypes, queue.shapes or None, names, queue.handle)
        return made

    def _create(self, kind: QueueKind, capacity: Optional[int], dtypes: Any, shapes: Any, names: Any, shared_name: Name,
                name: Name, *, min_after_dequeue: int = 0, seed: Optional[int] = None) -> None:
        if dtypes is None:
            raise TypeError("A queue needs the dtypes of its components.")
        layout = native.QueueLayout(kind=kind, capacity=-1 if capacity is None else capacity,
                                    min_after_dequeue=min_after_dequeue)
        spec = native.QueueSpec(layout=layout, dtypes=nest.as_list(dtypes),
                                shapes=shape_list(shapes, kind is QueueKind.PADDING_FIFO))
        queue = native.create_queue(spec, seed=seed, shared_name=shared_name, name=name or OP_TYPES[kind])
        QueueBase.__init__(self, queue.dtypes, queue.shapes or None, names, queue.handle)

    @staticmethod
    def from_list(index: Value, queues: list["QueueBase"]) -> "QueueBase":
        if not isinstance(queues, list) or not all(isinstance(queue, QueueBase) for queue in queues):
            raise TypeError(f"from_list takes a list of queues, not {queues!r}.")
        if any(queue.names != queues[0].names for queue in queues):
            raise TypeError("The queues to choose from must have the same names for their components.")
        return QueueBase._of(native.select_queue(index, [queue._queue for queue in queues]), queues[0].names)

    @property
    def name(self) -> str:
        return self.queue_ref.op.name

    def _components_of(self, vals: Any) -> list[Value]:
        if isinstance(vals, dict) != bool(self.names) or (self.names and set(vals) != set(self.names)):
            raise ValueError(f"This queue takes a dict with the keys {self.names}." if self.names
                             else "Only a queue with names takes a dict.")
        return [vals[name] for name in self.names] if self.names else nest.as_list(vals)

    def _item_of(self, tensors: list[Tensor]) -> Any:
        if self.names:
            return dict(zip(self.names, tensors))
        return tensors[0] if len(tensors) == 1 else tensors

    def enqueue(self, vals: Any, name: Name = None) -> Operation:
        return native.enqueue(self._queue, self._components_of(vals), name)

    def enqueue_many(self, vals: Any, name: Name = None) -> Operation:
        return native.enqueue_many(self._queue, self._components_of(vals), name)

    def dequeue(self, name: Name = None) -> Any:
        return self._item_of(native.dequeue(self._queue, name))

    def dequeue_many(self, n: Value, name: Name = None) -> Any:
        return self._item_of(native.dequeue_many(self._queue, n, name))

    def dequeue_up_to(self, n: Value, name: Name = None) -> Any:
        return self._item_of(native.dequeue_up_to(self._queue, n, name))

    def close(self, cancel_pending_enqueues: bool = False, name: Name = None) -> Operation:
        return native.close_queue(self._queue, cancel_pending_enqueues, name)

    def is_closed(self, name: Name = None) -> Tensor:
        return native.queue_is_closed(self._queue, name)

    def size(self, name: Name = None) -> Tensor:
        return native.queue_size(self._queue, name)

    def _bound_to(self, name: str) -> native.NameBound:
        return bound_as_queue(self.queue_ref, name)


@export(". queue.")
class FIFOQueue(QueueBase):
    def __init__(self, capacity: int, dtypes: Any, shapes: Any = None, names: Any = None,
                 shared_name: Name = None, name: Name = "fifo_queue") -> None:
        self._create(QueueKind.FIFO, capacity, dtypes, shapes, names, shared_name, name)


@export(". queue. io.")
class PaddingFIFOQueue(QueueBase):
    def __init__(self, capacity: int, dtypes: Any, shapes: Any, names: Any = None, shared_name: Name = None,
                 name: Name = "padding_fifo_queue") -> None:
        self._create(QueueKind.PADDING_FIFO, capacity, dtypes, shapes, names, shared_name, name)


@export(". queue. io.")
class RandomShuffleQueue(QueueBase):
    def __init__(self, capacity: int, min_after_dequeue: int, dtypes: Any, shapes: Any = None,
                 names: Any = None, seed: Optional[int] = None, shared_name: Name = None,
                 name: Name = "random_shuffle_queue") -> None:
        self._create(QueueKind.RANDOM_SHUFFLE, capacity, dtypes, shapes, names, shared_name, name,
                     min_after_dequeue=min_after_dequeue, seed=shuffle_seed(seed, shared_name))


@export(". queue. io.")
class PriorityQueue(QueueBase):
    def __init__(self, capacity: int, types: Any, shapes: Any = None, names: Any = None,
                 shared_name: Name = None, name: Name = "priority_queue") -> None:
        if shapes is None:
            raise TypeError("A PriorityQueue needs shapes.")
        self._create(QueueKind.PRIORITY, capacity, types, shapes, names, shared_name, name)
