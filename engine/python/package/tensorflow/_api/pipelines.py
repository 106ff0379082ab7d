"""Input pipelines made of queues and runners."""
import inspect
from typing import Any, Optional

import _flowstep as native
from _flowstep import QueueKind
from tensorflow._api import queues
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graph_collections import GraphKeys
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.queues import FIFOQueue, QueueBase
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.sparse_batches import SparseStore
from tensorflow._api.tensors import Tensor
from tensorflow._api.variables import Variable

Count = Optional[int]


@export("train. io.")
def match_filenames_once(pattern: Value, name: Name = None) -> Variable:
    with NameScope(name, "matching_filenames", [pattern]) as scope:
        return Variable(build("MatchingFiles", [pattern]), False, [GraphKeys.LOCAL_VARIABLES], False, name=scope)


@export("train.")
def limit_epochs(tensor: Value, num_epochs: Count = None, name: Name = None) -> Value:
    return tensor if num_epochs is None else native.limit_epochs(tensor, num_epochs, name)


@export("train.")
def input_producer(input_tensor: Value, element_shape: Any = None, num_epochs: Count = None, shuffle: bool = True,
                   seed: Count = None, capacity: int = 32, shared_name: Name = None, summary_name: Name = None,
                   name: Name = None, cancel_op: Any = None) -> FIFOQueue:
    options = native.ProducerOptions(epochs=num_epochs, shuffles=shuffle, seed=seed, capacity=capacity,
                                     shared_name=shared_name, cancel_op=cancel_op)
    queue = native.produce_rows(input_tensor, element_shape, options, summary_name=summary_name or "", name=name)
    return QueueBase._of(queue, kind=FIFOQueue)


@export("train.")
def string_input_producer(string_tensor: Value, num_epochs: Count = None, shuffle: bool = True, seed: Count = None,
                          capacity: int = 32, shared_name: Name = None, name: Name = None,
                          cancel_op: Any = None) -> FIFOQueue:
    options = native.ProducerOptions(epochs=num_epochs, shuffles=shuffle, seed=seed, capacity=capacity,
                                     shared_name=shared_name, cancel_op=cancel_op)
    return QueueBase._of(native.produce_strings(string_tensor, options, name), kind=FIFOQueue)


@export("train.")
def range_input_producer(limit: Value, num_epochs: Count = None, shuffle: bool = True, seed: Count = None,
                         capacity: int = 32, shared_name: Name = None, name: Name = None) -> FIFOQueue:
    options = native.ProducerOptions(epochs=num_epochs, shuffles=shuffle, seed=seed, capacity=capacity,
                                     shared_name=shared_name, cancel_op=None)
    return QueueBase._of(native.produce_range(limit, options, name), kind=FIFOQueue)


@export("train.")
def slice_input_producer(tensor_list: Any, num_epochs: Count = None, shuffle: bool = True, seed: Count = None,
                         capacity: int = 32, shared_name: Name = None, name: Name = None) -> list[Tensor]:
    options = native.ProducerOptions(epochs=num_epochs, shuffles=shuffle, seed=seed, capacity=capacity,
                                     shared_name=shared_name, cancel_op=None)
    return native.produce_slices(tensor_list, options, name)


def _batch(sources: Any, size: Value, layout: native.QueueLayout, seed: Count, threads: int, enqueue_many: bool,
           shapes: Any, allows_smaller: bool, keep: Value, shared_name: Name, name: str) -> Any:
    keys = sorted(sources[0], key=str) if sources and isinstance(sources[0], dict) else None
    if keys is not None and any(source.keys() != set(keys) for source in sources):
        raise ValueError(f"Each dict of tensors must have the keys {keys}.")
    lists = [[source[key] for key in keys] if keys else list(source) for source in sources]
    kinds = [[isinstance(tensor, SparseTensor) for tensor in tensors] for tensors in lists]
    if any(map(any, kinds)) and any(kind != kinds[0] for kind in kinds):
        raise ValueError("Each list of tensors must have its sparse ones in the same places.")
    stores = {place: SparseStore(tensor, enqueue_many) for tensors in lists[:1] for place, tensor in enumerate(tensors)
              if kinds[0][place]}
    lists = [[stores[place].put(tensor, keep) if place in stores else tensor for place, tensor in enumerate(tensors)]
             for tensors in lists]
    options = native.BatchOptions(
        size=size, layout=layout, seed=queues.shuffle_seed(seed, shared_name), threads_per_source=threads,
        enqueues_many=enqueue_many, shapes=queues.shape_list(shapes, layout.kind is QueueKind.PADDING_FIFO),
        allows_smaller_last=allows_smaller, keep=keep, shared_name=shared_name)
    tensors = [stores[place].take(tensor) if place in stores else tensor
               for place, tensor in enumerate(native.batch(lists, options, name))]
    return dict(zip(keys, tensors)) if keys else tensors[0] if len(tensors) == 1 else tensors


def _in_order(capacity: int, pads: bool) -> native.QueueLayout:
    return native.QueueLayout(kind=QueueKind.PADDING_FIFO if pads else QueueKind.FIFO, capacity=capacity,
                              min_after_dequeue=0)


def _shuffled(capacity: int, min_after_dequeue: int) -> native.QueueLayout:
    return native.QueueLayout(kind=QueueKind.RANDOM_SHUFFLE, capacity=capacity, min_after_dequeue=min_after_dequeue)


@export("train.")
def batch(tensors: Any, batch_size: Value, num_threads: int = 1, capacity: int = 32, enqueue_many: bool = False,
          shapes: Any = None, dynamic_pad: bool = False, allow_smaller_final_batch: bool = False,
          shared_name: Name = None, name: Name = None, *, keep_input: Value = True) -> Any:
    return _batch([tensors], batch_size, _in_order(capacity, dynamic_pad), None, num_threads, enqueue_many, shapes,
                  allow_smaller_final_batch, keep_input, shared_name, name or "batch")


@export("train.")
def batch_join(tensors_list: Any, batch_size: Value, capacity: int = 32, enqueue_many: bool = False,
               shapes: Any = None, dynamic_pad: bool = False, allow_smaller_final_batch: bool = False,
               shared_name: Name = None, name: Name = None, *, keep_input: Value = True) -> Any:
    return _batch(tensors_list, batch_size, _in_order(capacity, dynamic_pad), None, 1, enqueue_many, shapes,
                  allow_smaller_final_batch, keep_input, shared_name, name or "batch_join")


@export("train.")
def shuffle_batch(tensors: Any, batch_size: Value, capacity: int, min_after_dequeue: int, num_threads: int = 1,
                  seed: Count = None, enqueue_many: bool = False, shapes: Any = None,
                  allow_smaller_final_batch: bool = False, shared_name: Name = None, name: Name = None, *,
                  keep_input: Value = True) -> Any:
    return _batch([tensors], batch_size, _shuffled(capacity, min_after_dequeue), seed, num_threads,
                  enqueue_many, shapes, allow_smaller_final_batch, keep_input, shared_name, name or "shuffle_batch")


@export("train.")
def shuffle_batch_join(tensors_list: Any, batch_size: Value, capacity: int, min_after_dequeue: int,
                       seed: Count = None, enqueue_many: bool = False, shapes: Any = None,
                       allow_smaller_final_batch: bool = False, shared_name: Name = None, name: Name = None, *,
                       keep_input: Value = True) -> Any:
    return _batch(tensors_list, batch_size, _shuffled(capacity, min_after_dequeue), seed, 1,
                  enqueue_many, shapes, allow_smaller_final_batch, keep_input, shared_name,
                  name or "shuffle_batch_join")


def _add_maybe(function: Any, position: int) -> None:
    def maybe(*args: Any, **kwargs: Any) -> Any:
        if len(args) > position:
            kwargs["keep_input"] = args[position]
        return function(*args[:position], *args[position + 1:], **kwargs)

    *parameters, keep = inspect.signature(function).parameters.values()
    parameters.insert(position, inspect.Parameter(keep.name, keep.POSITIONAL_OR_KEYWORD))
    vars(maybe)["__signature__"] = inspect.Signature(parameters)
    export("train.maybe_" + function.__name__)(maybe)


for _function, _position in (batch, 1), (batch_join, 1), (shuffle_batch, 4), (shuffle_batch_join, 4):
    _add_maybe(_function, _position)
