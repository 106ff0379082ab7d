"""`tf.data`."""
from typing import Any, Callable, Optional

import _flowstep as native
from tensorflow._api import arrays, dataset_padding, dtypes, elements, iterators, nest, random_ops, strings
from tensorflow._api.checks import Assert
from tensorflow._api.dataset_generators import GeneratorPasses
from tensorflow._api.elements import Form, HasForm
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope, control_dependencies
from tensorflow._api.op_table import build
from tensorflow._api.shapes import TensorShape
from tensorflow._api.sparse import as_sparse, is_sparse
from tensorflow._api.tensors import Tensor, is_tensor

SYMBOLS["data.experimental.AUTOTUNE"] = SYMBOLS["data.AUTOTUNE"] = -1
MAX_SEED = 2 ** 31 - 1
OPS_WITH_INFERRED_TYPES = "TensorDataset", "TensorSliceDataset", "PaddedBatchDatasetV2"


def as_count(value: Value, name: str) -> Tensor:
    return native.convert(value, dtypes.int64, name)


def _as_component(leaf: Any, name: Name = None) -> Any:
    return as_sparse(leaf) if is_sparse(leaf) else native.convert(leaf, None, name)


def _components(structure: Any) -> list[Any]:
    leaves = elements.flatten(structure)
    if not leaves:
        raise ValueError("A dataset needs at least one tensor.")
    with NameScope("normalize_tensors", values=leaves):
        return [_as_component(leaf, f"component_{index}") for index, leaf in enumerate(leaves)]


def _seeds(seed: Value) -> list[Tensor]:
    first, second = (random_ops.get_seed(0)[0], seed % MAX_SEED) if is_tensor(seed) else random_ops.get_seed(seed)
    seed_tensor = as_count(first or 0, "seed")
    if second is None:
        return [seed_tensor, as_count(0, "seed2")]
    with NameScope("seed2") as scope:  # Two zeros would mean no seed.
        given = as_count(second, "Const")
        are_zero = build("LogicalAnd", [build("Equal", [seed_tensor, 0]), build("Equal", [given, 0])])
        return [seed_tensor, arrays.where(are_zero, as_count(MAX_SEED, "Const"), given, scope)]


def _make(op_type: str, inputs: list[Value], form: Form, name: Name = None, **attributes: Any) -> "Dataset":
    if op_type in OPS_WITH_INFERRED_TYPES:
        return DatasetV1Adapter(build(op_type, inputs, name, output_shapes=form.attributes()["output_shapes"]), form)
    return DatasetV1Adapter(build(op_type, inputs, name, **form.attributes(), **attributes), form)


def _batched(form: Form, size: Tensor, drops_remainder: Tensor) -> Form:
    known = native.constant_value(size) if native.constant_value(drops_remainder) else None
    return form.reshaped(TensorShape([None if known is None or known.ndim else known]).concatenate)


def _drops(drop_remainder: Value) -> Tensor:
    return native.convert(drop_remainder, dtypes.boolean, "drop_remainder")


_LEFT_OUT = {"filter_with_legacy_function", "from_sparse_tensor_slices", "map_with_legacy_function", "options",
             "reduce", "window", "with_options"}


@export("data.")
class Dataset(HasForm):
    _variant: Tensor

    def __init__(self) -> None:
        raise TypeError("Make a dataset with a function such as Dataset.from_tensor_slices.")

    @staticmethod
    def from_tensors(tensors: Any) -> "Dataset":
        components = _components(tensors)
        return _make("TensorDataset", [elements.carriers(components)], Form.of(tensors, components))

    @staticmethod
    def from_tensor_slices(tensors: Any) -> "Dataset":
        with NameScope("tensors", values=elements.flatten(tensors)):
            components = _components(tensors)
        for component in components:
            component.shape.with_rank_at_least(1)[0].assert_is_compatible_with(components[0].shape[0])
        return _make("TensorSliceDataset", [elements.carriers(components, "SerializeManySparse")],
                     Form.of(tensors, components).reshaped(lambda s: s[1:]))

    @staticmethod
    def range(*args: Value) -> "Dataset":
        if not 1 <= len(args) <= 3:
            raise ValueError(f"Dataset.range takes 1 to 3 arguments, not {len(args)}.")
        bounds = (0, *args, 1) if len(args) == 1 else (*args, 1)[:3]
        return _make("RangeDataset", list(map(as_count, bounds, ("start", "stop", "step"))),
                     Form.given(dtypes.int64, []))

    @staticmethod
    def zip(datasets: Any) -> "Dataset":
        parts = elements.flatten(datasets)
        if not all(isinstance(part, Dataset) for part in parts):
            raise TypeError("Dataset.zip takes a tuple or dict of datasets.")
        forms = nest.pack_sequence_as(datasets, [part._form for part in parts], elements.is_branch)
        return _make("ZipDataset", [[part._variant for part in parts]], Form.joined(forms))

    @staticmethod
    def list_files(file_pattern: Value, shuffle: Optional[bool] = None, seed: Value = None) -> "Dataset":
        with NameScope("list_files", values=[file_pattern]):
            patterns = native.convert(file_pattern, dtypes.string, "file_pattern")
            names = build("MatchingFiles", [patterns])
            has_any = build("Greater", [arrays.shape(names)[0], 0], "match_not_empty")
            complaint = build("Add", ["No file matches ", strings.reduce_join(patterns, separator=", ")], "message")
            with control_dependencies([Assert(has_any, [complaint], 1, "assert_not_empty")]):
                names = native.identity(names, None)
            files = Dataset.from_tensor_slices(names)
            if shuffle is None or shuffle:
                return files.shuffle(build("Maximum", [arrays.shape(names, out_type=dtypes.int64)[0], 1]), seed)
            return files

    @staticmethod
    def from_generator(generator: Any, output_types: Any, output_shapes: Any = None, args: Any = None) -> "Dataset":
        if not callable(generator):
            raise TypeError(f"from_generator takes a function that gives an iterator, not {generator!r}.")
        passes = GeneratorPasses(generator, Form.given(output_types, output_shapes))
        tensors = [native.convert(arg, None, f"args_{index}") for index, arg in enumerate(() if args is None else args)]
        return Dataset.from_tensors(0).flat_map(
            lambda _: Dataset.from_tensors(passes.begin(tensors)).repeat().map(passes.next_element))

    def _then(self, op_type: str, *inputs: Value, form: Any = None, **attributes: Any) -> "Dataset":
        return _make(op_type, [self._variant, *inputs], form or self._form, **attributes)

    def repeat(self, count: Value = None) -> "Dataset":
        return self._then("RepeatDataset", as_count(-1 if count is None else count, "count"))

    def take(self, count: Value) -> "Dataset":
        return self._then("TakeDataset", as_count(count, "count"))

    def skip(self, count: Value) -> "Dataset":
        return self._then("SkipDataset", as_count(count, "count"))

    def shard(self, num_shards: Value, index: Value) -> "Dataset":
        return self._then("ShardDataset", as_count(num_shards, "num_shards"), as_count(index, "index"))

    def prefetch(self, buffer_size: Value) -> "Dataset":
        return self._then("PrefetchDataset", as_count(-1 if buffer_size is None else buffer_size, "buffer_size"))

    def cache(self, filename: Value = "") -> "Dataset":
        return self._then("CacheDataset", native.convert(filename, dtypes.string, "filename"))

    def concatenate(self, dataset: "Dataset") -> "Dataset":
        if (dataset.output_types, dataset.output_classes) != (self.output_types, self.output_classes):
            raise TypeError(f"Datasets of {self.output_types} and {dataset.output_types} cannot be joined.")
        return self._then("ConcatenateDataset", dataset._variant, form=self._form.widened(dataset._form))

    def shuffle(self, buffer_size: Value, seed: Value = None,
                reshuffle_each_iteration: Optional[bool] = None) -> "Dataset":
        return self._then("ShuffleDataset", as_count(buffer_size, "buffer_size"), *_seeds(seed),
                          reshuffle_each_iteration=reshuffle_each_iteration)

    def batch(self, batch_size: Value, drop_remainder: Value = False) -> "Dataset":
        size, drops = as_count(batch_size, "batch_size"), _drops(drop_remainder)
        return self._then("BatchDatasetV2", size, drops, form=_batched(self._form, size, drops))

    def padded_batch(self, batch_size: Value, padded_shapes: Any, padding_values: Any = None,
                     drop_remainder: Value = False) -> "Dataset":
        if self._form.sparse:
            raise TypeError("Sparse tensors need no padding, and cannot have any. Use batch.")
        size = as_count(batch_size, "batch_size")
        sizes, shapes = dataset_padding.padded_sizes(self._form, padded_shapes)
        values, drops = dataset_padding.padding_tensors(self._form, padding_values), _drops(drop_remainder)
        return self._then("PaddedBatchDatasetV2", size, sizes, values, drops,
                          form=_batched(Form(self.output_types, shapes), size, drops))

    def _with_function(self, op_type: str, function: Any, describe: Any, settings: Callable[[], list[Value]] = list,
                       **attributes: Any) -> "Dataset":
        """`describe` turns what the function returns into its tensors and the new form. `settings` builds
        the op's other inputs."""
        forms = []

        def body(*element: Any) -> list[Tensor]:
            tensors, form = describe(function(*element))
            forms.append(form)
            return tensors

        name, tensor_names, captured = self._form.trace(op_type, body)
        return self._then(op_type, captured, *settings(), form=forms[0], name=name, **tensor_names, **attributes)

    def map(self, map_func: Any, num_parallel_calls: Value = None) -> "Dataset":
        if num_parallel_calls is None:
            return self._with_function("MapDataset", map_func, describe_element)
        return self._with_function("ParallelMapDataset", map_func, describe_element,
                                   lambda: [native.convert(num_parallel_calls, dtypes.int32, "num_parallel_calls")])

    def filter(self, predicate: Any) -> "Dataset":
        return self._with_function("FilterDataset", predicate, lambda result: (describe_verdict(result), self._form))

    def flat_map(self, map_func: Any) -> "Dataset":
        return self._with_function("FlatMapDataset", map_func, describe_dataset)

    def interleave(self, map_func: Any, cycle_length: Value, block_length: Value = 1,
                   num_parallel_calls: Value = None) -> "Dataset":
        counts = {"cycle_length": cycle_length, "block_length": block_length}
        if num_parallel_calls is not None:
            counts["num_parallel_calls"] = num_parallel_calls
        return self._with_function("InterleaveDataset" if num_parallel_calls is None else "ParallelInterleaveDatasetV2",
                                   map_func, describe_dataset, lambda: list(map(as_count, counts.values(), counts)))

    def enumerate(self, start: Value = 0) -> "Dataset":
        return Dataset.zip((Dataset.range(start, dtypes.int64.max), self))

    def apply(self, transformation_func: Any) -> "Dataset":
        dataset = transformation_func(self)
        if not isinstance(dataset, Dataset):
            raise TypeError(f"The transformation must return a Dataset, not {dataset!r}.")
        return dataset

    make_initializable_iterator = iterators.make_initializable_iterator
    make_one_shot_iterator = iterators.make_one_shot_iterator

    def __getattr__(self, name: str) -> Any:
        if name in _LEFT_OUT:
            raise AttributeError(f"Flowstep does not provide tf.data.Dataset.{name}.")
        return super().__getattribute__(name)

    def __iter__(self) -> Any:
        raise RuntimeError("Python can go through a dataset only in eager mode, which Flowstep leaves out. "
                           "Use make_one_shot_iterator.")

    def __repr__(self) -> str:
        def plain(structure: Any) -> str:
            leaves = [repr(leaf) if isinstance(leaf, dtypes.DType) else str(leaf) for leaf in nest.flatten(structure)]
            return str(nest.pack_sequence_as(structure, leaves)).replace("'", "")

        return f"<{type(self).__name__} shapes: {plain(self.output_shapes)}, types: {plain(self.output_types)}>"


class DatasetV1Adapter(Dataset):
    def __init__(self, variant: Tensor, form: Form) -> None:
        self._variant, self._form = variant, form


def describe_element(result: Any) -> tuple:
    result = tuple(result) if isinstance(result, list) else result
    leaves = elements.flatten(result)
    if any(leaf is None for leaf in leaves):
        raise TypeError(f"The function of a dataset must return tensors, not {result!r}.")
    components = list(map(_as_component, leaves))
    return elements.carriers(components), Form.of(result, components)


def describe_verdict(result: Any) -> list[Tensor]:
    tensors, form = describe_element(result)
    if form.types is not dtypes.boolean or not tensors[0].shape.is_compatible_with([]):
        raise ValueError(f"The predicate must give one bool, not {result!r}.")
    return tensors


def describe_dataset(dataset: Any) -> tuple:
    if not isinstance(dataset, Dataset):
        raise TypeError(f"The function must return a Dataset, not {dataset!r}.")
    return [dataset._variant], dataset._form


@export("data. data.experimental.")
def shuffle_and_repeat(buffer_size: Value, count: Value = None, seed: Value = None) -> Any:
    def transform(dataset: Dataset) -> Dataset:
        size, passes = as_count(buffer_size, "buffer_size"), as_count(-1 if count is None else count, "count")
        return dataset._then("ShuffleAndRepeatDataset", size, *_seeds(seed), passes)
    return transform


@export("data. data.experimental.")
def map_and_batch(map_func: Any, batch_size: Value, num_parallel_batches: Value = None, drop_remainder: Value = False,
                  num_parallel_calls: Value = None) -> Any:
    if num_parallel_batches is not None and num_parallel_calls is not None:
        raise ValueError("Give num_parallel_batches or num_parallel_calls, not both.")
    if num_parallel_calls is None:
        num_parallel_calls = batch_size if num_parallel_batches is None else batch_size * num_parallel_batches

    def transform(dataset: Dataset) -> Dataset:
        size, calls = as_count(batch_size, "batch_size"), as_count(num_parallel_calls, "num_parallel_calls")
        drops = _drops(drop_remainder)

        def describe(result: Any) -> tuple:
            tensors, form = describe_element(result)
            return tensors, _batched(form, size, drops)

        return dataset._with_function("ExperimentalMapAndBatchDataset", map_func, describe,
                                      lambda: [size, calls, drops], preserve_cardinality=True)
    return transform


@export("data.")
def batch_and_drop_remainder(batch_size: Value) -> Any:
    return lambda dataset: dataset.batch(batch_size, True)
