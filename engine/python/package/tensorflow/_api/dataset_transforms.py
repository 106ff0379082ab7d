"""The functions of `tf.data.experimental`, most of which are for `Dataset.apply`."""
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import dtypes, elements
from tensorflow._api.datasets import (Dataset, DatasetV1Adapter, as_count, describe_dataset, describe_element,
                                      describe_verdict)
from tensorflow._api.elements import Form
from tensorflow._api.exports import Value, export, tf
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor

BOTH = "data. data.experimental."
Transform = Callable[[Dataset], Dataset]


@export(BOTH)
def unbatch() -> Transform:
    def transform(dataset: Dataset) -> Dataset:
        if any(shape.rank == 0 for shape in dataset._form.flat_shapes):
            raise ValueError("A dataset of scalars has no rows to give one by one.")
        if dataset._form.sparse:  # Each row must be packed by itself first.
            def repacked(result: Any) -> tuple:
                return elements.carriers(elements.flatten(result), "SerializeManySparse"), dataset._form

            dataset = dataset._with_function("MapDataset", lambda *element: element, repacked)
        return dataset._then("ExperimentalUnbatchDataset", form=dataset._form.reshaped(lambda shape: shape[1:]))
    return transform


@export(BOTH)
def ignore_errors() -> Transform:
    return lambda dataset: dataset._then("ExperimentalIgnoreErrorsDataset")


@export(BOTH)
def enumerate_dataset(start: Value = 0) -> Transform:
    return lambda dataset: dataset.enumerate(start)


@export("data.experimental.")
def take_while(predicate: Any) -> Transform:
    return lambda dataset: dataset._with_function("ExperimentalTakeWhileDataset", predicate,
                                                  lambda result: (describe_verdict(result), dataset._form))


@export(BOTH)
def parallel_interleave(map_func: Any, cycle_length: Value, block_length: Value = 1, sloppy: Value = False,
                        buffer_output_elements: Value = None, prefetch_input_elements: Value = None) -> Transform:
    def settings() -> list[Value]:
        return [as_count(cycle_length, "cycle_length"), as_count(block_length, "block_length"),
                native.convert(sloppy, dtypes.boolean, "sloppy"),
                as_count(2 * block_length if buffer_output_elements is None else buffer_output_elements,
                         "buffer_output_elements"),
                as_count(2 * cycle_length if prefetch_input_elements is None else prefetch_input_elements,
                         "prefetch_input_elements")]

    return lambda dataset: dataset._with_function("ExperimentalParallelInterleaveDataset", map_func, describe_dataset,
                                                  settings)


@export(BOTH)
def scan(initial_state: Any, scan_func: Any) -> Transform:
    def transform(dataset: Dataset) -> Dataset:
        start, state = describe_element(initial_state)
        forms: list[Form] = []

        def body(old: Any, element: Any) -> list[Tensor]:
            result = scan_func(old, element)
            if not isinstance(result, (tuple, list)) or len(result) != 2:
                raise TypeError("The function of a scan must return the new state and an element.")
            (kept, new_state), (given, form) = map(describe_element, result)
            if new_state.types != state.types:
                raise TypeError(f"The new state has {new_state.types}, but the first one has {state.types}.")
            forms[:] = new_state, form
            return kept + given

        while True:  # A state whose shape changes is known less well, so the function is built again for that.
            name, ends, captured = Form.joined((state, dataset._form)).trace("ExperimentalScanDataset", body)
            if str(wider := state.widened(forms[0])) == str(state):
                return dataset._then("ExperimentalScanDataset", start, captured, form=forms[1], name=name, **ends,
                                     preserve_cardinality=True)
            state = wider
    return transform


@export(BOTH)
def Counter(start: Value = 0, step: Value = 1, dtype: Any = dtypes.int64) -> Dataset:
    step = native.convert(step, dtype, "step")
    return Dataset.from_tensors(0).repeat().apply(scan(native.convert(start, dtype, "start"),
                                                       lambda count, _: (count + step, count)))


def _count_of(result: Any, role: str) -> Tensor:
    count = native.convert(result, dtypes.int64, None)
    if not count.shape.is_compatible_with([]):
        raise ValueError(f"{role} must give one int64, not shape {count.shape}.")
    return count


@export(BOTH)
def group_by_window(key_func: Any, reduce_func: Any, window_size: Value = None,
                    window_size_func: Any = None) -> Transform:
    if (window_size is None) == (window_size_func is None):
        raise ValueError("Give either window_size or window_size_func.")
    size_of = window_size_func or (lambda _key: window_size)

    def transform(dataset: Dataset) -> Dataset:
        forms = []

        def reduce(key: Tensor, window: Tensor) -> list[Tensor]:
            tensors, form = describe_dataset(reduce_func(key, DatasetV1Adapter(window, dataset._form)))
            forms.append(form)
            return tensors

        name, attributes, captures = "ExperimentalGroupByWindowDataset", {}, []
        for role, form, body in (
                ("key_func", dataset._form, lambda *element: [_count_of(key_func(*element), "key_func")]),
                ("reduce_func", Form.given((dtypes.int64, tf.variant), ([], [])), reduce),
                ("window_size_func", Form.given(dtypes.int64, []),
                 lambda key: [_count_of(size_of(key), "window_size_func")])):
            name, ends, captured = form.trace(name, body)
            attributes.update({f"{role}_{end}": tensors for end, tensors in ends.items()})
            captures.append(captured)
        return dataset._then("ExperimentalGroupByWindowDataset", *captures, form=forms[0], name=name, **attributes)
    return transform


@export(BOTH)
def bucket_by_sequence_length(element_length_func: Any, bucket_boundaries: Any, bucket_batch_sizes: Any,
                              padded_shapes: Any = None, padding_values: Any = None,
                              pad_to_bucket_boundary: bool = False, no_padding: bool = False,
                              drop_remainder: Value = False) -> Transform:
    if len(bucket_batch_sizes) != len(bucket_boundaries) + 1:
        raise ValueError("bucket_batch_sizes needs one entry more than bucket_boundaries.")

    def bucket_of(*element: Any) -> Tensor:
        length = tf.cast(element_length_func(*element), dtypes.int64)
        return tf.count_nonzero(tf.constant(list(bucket_boundaries), dtypes.int64) <= length)

    def size_of(bucket: Tensor) -> Tensor:
        return tf.constant(list(bucket_batch_sizes), dtypes.int64)[bucket]

    def batch(bucket: Tensor, window: Dataset) -> Dataset:
        if no_padding:
            return window.batch(size_of(bucket), drop_remainder)
        shapes = padded_shapes or window.output_shapes
        if pad_to_bucket_boundary:
            with tf.control_dependencies([tf.assert_less(bucket, as_count(len(bucket_boundaries), "buckets"), message=(
                    "With pad_to_bucket_boundary, each element must be shorter than the last boundary."))]):
                longest = tf.constant(list(bucket_boundaries), dtypes.int64)[tf.identity(bucket)] - 1
            shapes = window._form.pack([[longest if size is None else size for size in TensorShape(shape).as_list()]
                                        for shape in elements.flatten_up_to(window.output_types, shapes)])
        return window.padded_batch(size_of(bucket), shapes, padding_values, drop_remainder)

    return group_by_window(bucket_of, batch, window_size_func=size_of)


@export(BOTH)
def prefetch_to_device(device: Any, buffer_size: Value = None) -> Transform:
    def transform(dataset: Dataset) -> Dataset:
        with tf.device(device):
            return dataset.prefetch(buffer_size)
    return transform


def _records_of(lines: Dataset, quotes: bool) -> Dataset:
    """A field in quotes may hold the end of a line, so lines are joined until their quotes pair up. What is left at
    the end of the file is given too, and fails to parse."""
    def join(begun: Tensor, entry: tuple[Tensor, Tensor]) -> tuple:
        line, is_end = entry
        text = begun + line
        is_whole = tf.equal(tf.strings.length(tf.regex_replace(text, '[^"]', "")) % 2, 0)
        return tf.where(is_whole, "", text + "\n"), (tf.not_equal(is_whole, is_end), text)

    if not quotes:
        return lines
    entries = lines.map(lambda line: (line, False)).concatenate(Dataset.from_tensors(("", True)))
    return entries.apply(scan("", join)).filter(lambda is_given, _: is_given).map(lambda _, text: text)


@export("data.experimental.CsvDataset data.CsvDataset")
class CsvDatasetV1(DatasetV1Adapter):
    def __init__(self, filenames: Value, record_defaults: Any, compression_type: Value = None,
                 buffer_size: Value = None, header: bool = False, field_delim: str = ",",
                 use_quote_delim: bool = True, na_value: str = "", select_cols: Any = None) -> None:
        def read(filename: Tensor) -> Dataset:
            return _records_of(tf.data.TextLineDataset(filename, compression_type, buffer_size),
                               use_quote_delim).skip(int(header))

        defaults = [tf.constant([], each) if isinstance(each, dtypes.DType) else each for each in record_defaults]
        names = Dataset.from_tensor_slices(tf.reshape(native.convert(filenames, dtypes.string, None), [-1]))
        rows = names.flat_map(read).map(lambda record: tuple(tf.decode_csv(
            record, defaults, field_delim, use_quote_delim, na_value=na_value, select_cols=select_cols)))
        super().__init__(rows._variant, rows._form)
