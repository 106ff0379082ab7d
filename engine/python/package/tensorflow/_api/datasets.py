"""`tf.data`."""
import itertools
from typing import Any, Optional

import numpy as np

import _flowstep as native
from tensorflow._api import arrays, callbacks, dtypes, elements, iterators, nest, random_ops
from tensorflow._api.elements import Form, HasForm
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor

SYMBOLS["data.experimental.AUTOTUNE"] = SYMBOLS["data.AUTOTUNE"] = -1
FILE_OPS = "TextLineDataset", "FixedLengthRecordDatasetV2"


def _count(value: Value, name: str) -> Tensor:
    return native.convert(value, dtypes.int64, name)


def _components(structure: Any) -> list[Tensor]:
    with NameScope("tensors"), NameScope("normalize_tensors"):
        return [native.convert(leaf, None, f"component_{index}")
                for index, leaf in enumerate(elements.flatten(structure))]


def _seeds(seed: Optional[int]) -> list[Tensor]:
    first, second = random_ops.get_seed(seed)
    seed_tensor = _count(first or 0, "seed")
    if second is None:
        return [seed_tensor, _count(0, "seed2")]
    with NameScope("seed2") as scope:  # Two zeros would mean no seed.
        given = _count(second, "Const")
        are_zero = build("Equal", [seed_tensor, 0]) & build("Equal", [given, 0])
        return [seed_tensor, arrays.where(are_zero, _count(2 ** 31 - 1, "Const"), given, scope)]


@export("data.")
class Dataset(HasForm):
    def __init__(self, op_type: str, inputs: list[Value], form: Form, name: Name = None, **attributes: Any) -> None:
        self._form = form
        self._label = op_type.removesuffix("V2") + "V1" if op_type in FILE_OPS else "DatasetV1Adapter"
        self._variant = build(op_type, inputs, name, **form.attributes(), **attributes)

    @staticmethod
    def from_tensors(tensors: Any) -> "Dataset":
        components = _components(tensors)
        return Dataset("TensorDataset", [components], Form.of(tensors, components))

    @staticmethod
    def from_tensor_slices(tensors: Any) -> "Dataset":
        components = _components(tensors)
        for component in components:
            component.shape.with_rank_at_least(1)[0].assert_is_compatible_with(components[0].shape[0])
        return Dataset("TensorSliceDataset", [components], Form.of(tensors, components).reshaped(lambda s: s[1:]))

    @staticmethod
    def range(*args: Value) -> "Dataset":
        bounds = (0, *args, 1) if len(args) == 1 else (*args, 1)[:3]
        return Dataset("RangeDataset", list(map(_count, bounds, ("start", "stop", "step"))),
                       Form.given(dtypes.int64, []))

    @staticmethod
    def zip(datasets: Any) -> "Dataset":
        parts = elements.flatten(datasets)
        if not all(isinstance(part, Dataset) for part in parts):
            raise TypeError("Dataset.zip takes a tuple or dict of datasets.")
        types = nest.pack_sequence_as(datasets, [part.output_types for part in parts], elements.is_branch)
        return Dataset("ZipDataset", [[part._variant for part in parts]],
                       Form(types, [shape for part in parts for shape in part._form.flat_shapes]))

    @staticmethod
    def list_files(file_pattern: Value, shuffle: Optional[bool] = None, seed: Optional[int] = None) -> "Dataset":
        names = build("MatchingFiles", [file_pattern])
        files = Dataset.from_tensor_slices(names)
        return files if shuffle is False else files.shuffle(arrays.size(names, out_type=dtypes.int64), seed)

    @staticmethod
    def from_generator(generator: Any, output_types: Any, output_shapes: Any = None, args: Any = None) -> "Dataset":
        form = Form.given(output_types, output_shapes)
        kinds = elements.flatten(form.types)
        passes: dict[Any, Any] = {}
        numbers = itertools.count()

        def begin(*values: Any) -> np.int64:
            passes[number := next(numbers)] = iter(generator(*values))
            return np.int64(number)

        def advance(number: np.int64) -> list[np.ndarray]:
            values = nest.flatten_up_to(form.types, next(passes[number]), elements.is_branch)
            return [np.asarray(value, kind.as_numpy_dtype) for value, kind in zip(values, kinds)]

        def element(number: Tensor) -> Any:
            tensors = callbacks.py_func(advance, [number], kinds)
            for tensor, shape in zip(tensors, form.flat_shapes):
                tensor.set_shape(shape)
            return form.pack(tensors)

        return Dataset.from_tensors(0).flat_map(
            lambda _: Dataset.from_tensors(callbacks.py_func(begin, args or [], dtypes.int64)).repeat().map(element))

    def _then(self, op_type: str, *inputs: Value, form: Any = None, **attributes: Any) -> "Dataset":
        return Dataset(op_type, [self._variant, *inputs], form or self._form, **attributes)

    def repeat(self, count: Value = None) -> "Dataset":
        return self._then("RepeatDataset", _count(-1 if count is None else count, "count"))

    def take(self, count: Value) -> "Dataset":
        return self._then("TakeDataset", _count(count, "count"))

    def skip(self, count: Value) -> "Dataset":
        return self._then("SkipDataset", _count(count, "count"))

    def shard(self, num_shards: Value, index: Value) -> "Dataset":
        return self._then("ShardDataset", _count(num_shards, "num_shards"), _count(index, "index"))

    def prefetch(self, buffer_size: Value) -> "Dataset":
        return self._then("PrefetchDataset", _count(-1 if buffer_size is None else buffer_size, "buffer_size"))

    def cache(self, filename: Value = "") -> "Dataset":
        return self._then("CacheDataset", filename)

    def concatenate(self, dataset: "Dataset") -> "Dataset":
        if dataset.output_types != self.output_types:
            raise TypeError(f"Datasets of {self.output_types} and {dataset.output_types} cannot be joined.")
        shapes = map(TensorShape.most_specific_compatible_shape, self._form.flat_shapes, dataset._form.flat_shapes)
        return self._then("ConcatenateDataset", dataset._variant, form=Form(self.output_types, list(shapes)))

    def shuffle(self, buffer_size: Value, seed: Optional[int] = None,
                reshuffle_each_iteration: Optional[bool] = None) -> "Dataset":
        return self._then("ShuffleDataset", _count(buffer_size, "buffer_size"), *_seeds(seed),
                          reshuffle_each_iteration=reshuffle_each_iteration)

    def _batch(self, op_type: str, form: Form, batch_size: Value, drop_remainder: Value, *padding: Any) -> "Dataset":
        size, drops = _count(batch_size, "batch_size"), native.convert(drop_remainder, None, "drop_remainder")
        rows = TensorShape([native.constant_value(size) if native.constant_value(drops) else None])
        return self._then(op_type, size, *padding, drops, form=form.reshaped(rows.concatenate))

    def batch(self, batch_size: Value, drop_remainder: Value = False) -> "Dataset":
        return self._batch("BatchDatasetV2", self._form, batch_size, drop_remainder)

    def padded_batch(self, batch_size: Value, padded_shapes: Any, padding_values: Any = None,
                     drop_remainder: Value = False) -> "Dataset":
        kinds = elements.flatten(self.output_types)
        sizes = [[-1 if getattr(size, "value", size) is None else int(size) for size in shape]
                 for shape in nest.flatten_up_to(self.output_types, padded_shapes, elements.is_branch)]
        values = ["" if kind == dtypes.string else kind.as_numpy_dtype() for kind in kinds] \
            if padding_values is None else elements.flatten(padding_values)
        form = Form(self.output_types, [TensorShape(None if n < 0 else n for n in shape) for shape in sizes])
        return self._batch("PaddedBatchDatasetV2", form, batch_size, drop_remainder,
                           [np.array(shape, np.int64) for shape in sizes],
                           [native.convert(value, kind, "padding_value") for value, kind in zip(values, kinds)])

    def _apply(self, op_type: str, function: Any, describe: Any, *inputs: Value) -> "Dataset":
        """`describe` turns what the function returns into its tensors and the new form."""
        forms = []

        def body(*element: Any) -> list[Tensor]:
            tensors, form = describe(function(*element))
            forms.append(form)
            return tensors

        name, attributes, captured = self._form.trace(op_type, body)
        return self._then(op_type, captured, *inputs, form=forms[0], name=name, **attributes)

    def map(self, map_func: Any, num_parallel_calls: Value = None) -> "Dataset":
        def describe(result: Any) -> tuple:
            result = tuple(result) if isinstance(result, list) else result
            tensors = [native.convert(leaf, None, None) for leaf in elements.flatten(result)]
            return tensors, Form.of(result, tensors)

        if num_parallel_calls is None:
            return self._apply("MapDataset", map_func, describe)
        return self._apply("ParallelMapDataset", map_func, describe, num_parallel_calls)

    def filter(self, predicate: Any) -> "Dataset":
        return self._apply("FilterDataset", predicate,
                           lambda keeps: ([native.convert(keeps, dtypes.boolean, None)], self._form))

    def flat_map(self, map_func: Any) -> "Dataset":
        return self._apply("FlatMapDataset", map_func, _describe_dataset)

    def interleave(self, map_func: Any, cycle_length: Value, block_length: Value = 1,
                   num_parallel_calls: Value = None) -> "Dataset":
        return self._apply("InterleaveDataset", map_func, _describe_dataset, cycle_length, block_length)

    def enumerate(self, start: Value = 0) -> "Dataset":
        return Dataset.zip((Dataset.range(start, dtypes.int64.max), self))

    def apply(self, transformation_func: Any) -> "Dataset":
        return transformation_func(self)

    make_initializable_iterator = iterators.make_initializable_iterator
    make_one_shot_iterator = iterators.make_one_shot_iterator

    def __iter__(self) -> Any:
        raise RuntimeError("Python can go through a dataset only in eager mode, which Flowstep leaves out. "
                           "Use make_one_shot_iterator.")

    def __repr__(self) -> str:
        def plain(structure: Any) -> str:
            leaves = [repr(leaf) if isinstance(leaf, dtypes.DType) else str(leaf) for leaf in nest.flatten(structure)]
            return str(nest.pack_sequence_as(structure, leaves)).replace("'", "")

        return f"<{self._label} shapes: {plain(self.output_shapes)}, types: {plain(self.output_types)}>"


def _describe_dataset(dataset: Any) -> tuple:
    if not isinstance(dataset, Dataset):
        raise TypeError(f"The function must return a Dataset, not {dataset!r}.")
    return [dataset._variant], dataset._form


def _records(op_type: str, *inputs: Value) -> Dataset:
    return Dataset(op_type, list(inputs), Form.given(dtypes.string, []))


@export("data.")
def TextLineDataset(filenames: Value, compression_type: Name = None, buffer_size: Value = None) -> Dataset:
    return _records("TextLineDataset", filenames, compression_type or "", buffer_size or 0)


@export("data.")
def TFRecordDataset(filenames: Any, compression_type: Name = None, buffer_size: Value = None,
                    num_parallel_reads: Value = None) -> Dataset:
    def read(names: Value) -> Dataset:
        return _records("TFRecordDataset", names, compression_type or "", buffer_size or 0)

    files = filenames if isinstance(filenames, Dataset) else Dataset.from_tensor_slices(
        arrays.reshape(native.convert(filenames, dtypes.string, None), [-1], "flat_filenames"))
    return files.interleave(read, num_parallel_reads) if num_parallel_reads else files.flat_map(read)


@export("data.")
def FixedLengthRecordDataset(filenames: Value, record_bytes: Value, header_bytes: Value = None,
                             footer_bytes: Value = None, buffer_size: Value = None,
                             compression_type: Name = None) -> Dataset:
    return _records("FixedLengthRecordDatasetV2", filenames, header_bytes or 0, record_bytes, footer_bytes or 0,
                    buffer_size or 0, compression_type or "")


@export("data. data.experimental.")
def shuffle_and_repeat(buffer_size: Value, count: Value = None, seed: Optional[int] = None) -> Any:
    return lambda dataset: dataset.shuffle(buffer_size, seed).repeat(count)


@export("data. data.experimental.")
def map_and_batch(map_func: Any, batch_size: Value, num_parallel_batches: Value = None, drop_remainder: Value = False,
                  num_parallel_calls: Value = None) -> Any:
    return lambda dataset: dataset.map(map_func).batch(batch_size, drop_remainder)


@export("data.")
def batch_and_drop_remainder(batch_size: Value) -> Any:
    return lambda dataset: dataset.batch(batch_size, True)
