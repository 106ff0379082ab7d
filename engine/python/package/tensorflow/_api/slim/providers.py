"""slim's input pipeline: several readers fill one queue, whose records a decoder turns into named tensors."""
import glob
from typing import Any, Optional

from tensorflow._api import dtypes, nest
from tensorflow._api.exports import Name, export, tf
from tensorflow._api.readers import ReaderBase
from tensorflow._api.tensors import Tensor

Count = Optional[int]
READING = "contrib.slim.parallel_reader."


@export("contrib.slim.dataset.")
class Dataset:
    def __init__(self, data_sources: Any, reader: Any, decoder: Any, num_samples: int, items_to_descriptions: Any,
                 **kwargs: Any) -> None:
        vars(self).update(kwargs, data_sources=data_sources, reader=reader, decoder=decoder, num_samples=num_samples,
                          items_to_descriptions=items_to_descriptions)


def _show_fill(queue: Any, capacity: int) -> None:
    tf.summary.scalar(f"fraction_of_{capacity}_full", tf.cast(queue.size(), dtypes.float32) * (1 / capacity))


@export(READING)
class ParallelReader(ReaderBase):
    def __init__(self, reader_class: Any, common_queue: Any, num_readers: int = 4, reader_kwargs: Any = None) -> None:
        if common_queue.dtypes != [dtypes.string] * 2:
            raise TypeError("The common queue must hold two strings: a key and a record.")
        self._readers = [reader_class(**(reader_kwargs or {})) for _ in range(num_readers)]
        self.num_readers, self.common_queue = num_readers, common_queue

    def _fill_from(self, names: Any) -> Any:
        reads = [self.common_queue.enqueue(reader.read(names)) for reader in self._readers]
        tf.train.add_queue_runner(tf.train.QueueRunner(self.common_queue, reads))
        return self.common_queue

    def read(self, queue: Any, name: Name = None) -> Any:
        return self._fill_from(queue).dequeue(name)

    def read_up_to(self, queue: Any, num_records: Any, name: Name = None) -> Any:
        return self._fill_from(queue).dequeue_up_to(num_records, name)

    def num_records_produced(self, name: Name = None) -> Tensor:
        return tf.add_n([reader.num_records_produced() for reader in self._readers], name)

    def num_work_units_completed(self, name: Name = None) -> Tensor:
        return tf.add_n([reader.num_work_units_completed() for reader in self._readers], name)


@export(READING)
def get_data_files(data_sources: Any) -> list[str]:
    files = [path for source in nest.flatten(data_sources)
             for path in (tf.gfile.Glob(source) if glob.has_magic(source) else [source])]
    if not files:
        raise ValueError(f"No file matches {data_sources}.")
    return files


@export(READING)
def parallel_read(data_sources: Any, reader_class: Any, num_epochs: Count = None, num_readers: int = 4,
                  reader_kwargs: Any = None, shuffle: bool = True, dtypes: Any = None, capacity: int = 256,
                  min_after_dequeue: int = 128, seed: Count = None, scope: Name = None) -> Any:
    files, kinds = get_data_files(data_sources), dtypes or [tf.string, tf.string]
    with tf.name_scope(scope, "parallel_read"):
        names = tf.train.string_input_producer(files, num_epochs, shuffle, seed, name="filenames")
        records = tf.RandomShuffleQueue(capacity, min_after_dequeue, kinds, seed=seed, name="common_queue") \
            if shuffle else tf.FIFOQueue(capacity, kinds, name="common_queue")
        _show_fill(records, capacity)
        return ParallelReader(reader_class, records, num_readers, reader_kwargs).read(names)


@export(READING)
def single_pass_read(data_sources: Any, reader_class: Any, reader_kwargs: Any = None, scope: Name = None) -> Any:
    with tf.name_scope(scope, "single_pass_read"):
        names = tf.train.string_input_producer(get_data_files(data_sources), 1, False, capacity=1, name="filenames")
        return reader_class(**(reader_kwargs or {})).read(names)


@export("contrib.slim.data_provider.")
class DataProvider:
    def __init__(self, items_to_tensors: dict[str, Any], num_samples: int) -> None:
        self._items_to_tensors, self._num_samples = items_to_tensors, num_samples

    def get(self, items: Any) -> list[Any]:
        if not isinstance(items, (list, tuple)) or not set(items) <= self._items_to_tensors.keys():
            raise ValueError(f"Give a list of some of {self.list_items()}, not {items!r}.")
        return [self._items_to_tensors[item] for item in items]

    def list_items(self) -> list[str]:
        return list(self._items_to_tensors)

    def num_samples(self) -> int:
        return self._num_samples


@export("contrib.slim.dataset_data_provider.")
class DatasetDataProvider(DataProvider):
    def __init__(self, dataset: Any, num_readers: int = 1, reader_kwargs: Any = None, shuffle: bool = True,
                 num_epochs: Count = None, common_queue_capacity: int = 256, common_queue_min: int = 128,
                 record_key: str = "record_key", seed: Count = None, scope: Name = None) -> None:
        key, record = parallel_read(dataset.data_sources, dataset.reader, num_epochs, num_readers, reader_kwargs,
                                    shuffle, None, common_queue_capacity, common_queue_min, seed, scope)
        if record_key in (items := dataset.decoder.list_items()):
            raise ValueError(f"The decoder has an item '{record_key}', so the record's key needs another name.")
        super().__init__({**dict(zip(items, dataset.decoder.decode(record, items))), record_key: key},
                         dataset.num_samples)


@export("contrib.slim.prefetch_queue.")
def prefetch_queue(tensors: Any, capacity: int = 8, num_threads: int = 1, dynamic_pad: bool = False,
                   shared_name: Name = None, name: Name = None) -> Any:
    keys = list(tensors) if isinstance(tensors, dict) else None
    parts = [tensors[key] for key in keys] if keys else tensors
    with tf.name_scope(name, "prefetch_queue", parts):
        queue = (tf.PaddingFIFOQueue if dynamic_pad else tf.FIFOQueue)(
            capacity, [part.dtype for part in parts], [part.shape for part in parts], keys, shared_name)
        tf.train.add_queue_runner(tf.train.QueueRunner(queue, [queue.enqueue(tensors)] * num_threads))
        _show_fill(queue, capacity)
        return queue


@export("contrib.slim.queues.QueueRunners")
class _Runners:
    """Runs the queue runners for the length of a block."""

    def __init__(self, session: Any) -> None:
        self._session, self._coordinator = session, tf.train.Coordinator()

    def __enter__(self) -> None:
        tf.train.start_queue_runners(self._session, self._coordinator)

    def __exit__(self, *_error: Any) -> None:
        self._coordinator.request_stop()
        self._coordinator.join(ignore_live_threads=True)
