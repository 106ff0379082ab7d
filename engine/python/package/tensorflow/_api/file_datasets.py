"""Datasets of the records in files."""
from typing import Any, Callable

import _flowstep as native
from tensorflow._api import arrays, dtypes
from tensorflow._api.datasets import Dataset, DatasetV1Adapter, as_count, describe_dataset
from tensorflow._api.elements import Form
from tensorflow._api.exports import Value, export
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor

BUFFER_BYTES = 256 * 1024


def _optional_count(value: Value, name: str, default: int = 0) -> Tensor:
    return as_count(default if value is None else value, name)


def _compression(kind: Value) -> Tensor:
    return native.convert("" if kind is None else kind, dtypes.string, "compression_type")


class FileDataset(DatasetV1Adapter):
    """Has one op of the given type for each file. `settings` builds that op's other inputs."""

    def __init__(self, op_type: str, filenames: Any, settings: Callable[[], list[Tensor]],
                 num_parallel_reads: Value) -> None:
        def read(filename: Tensor) -> Dataset:
            return DatasetV1Adapter(build(op_type, [filename, *settings()]), Form.given(dtypes.string, []))

        def turns() -> list[Value]:
            return [as_count(num_parallel_reads, "cycle_length"), as_count(1, "block_length"),
                    native.convert(False, None, "sloppy"), as_count(2, "buffer_output_elements"),
                    as_count(2 * num_parallel_reads, "prefetch_input_elements")]

        if not isinstance(filenames, Dataset):
            filenames = Dataset.from_tensor_slices(
                arrays.reshape(native.convert(filenames, dtypes.string, None), [-1], "flat_filenames"))
        elif filenames.output_types != dtypes.string or not filenames.output_shapes.is_compatible_with([]):
            raise TypeError(f"Each element must be one file name, but the dataset is {filenames!r}.")
        records = filenames.flat_map(read) if num_parallel_reads is None else filenames._with_function(
            "ExperimentalParallelInterleaveDataset", read, describe_dataset, turns)
        super().__init__(records._variant, records._form)


@export("data.TextLineDataset")
class TextLineDatasetV1(FileDataset):
    def __init__(self, filenames: Any, compression_type: Value = None, buffer_size: Value = None,
                 num_parallel_reads: Value = None) -> None:
        super().__init__("TextLineDataset", filenames, lambda: [
            _compression(compression_type), _optional_count(buffer_size, "buffer_size", BUFFER_BYTES)
        ], num_parallel_reads)


@export("data.TFRecordDataset")
class TFRecordDatasetV1(FileDataset):
    def __init__(self, filenames: Any, compression_type: Value = None, buffer_size: Value = None,
                 num_parallel_reads: Value = None) -> None:
        super().__init__("TFRecordDataset", filenames, lambda: [
            _compression(compression_type), _optional_count(buffer_size, "buffer_size", BUFFER_BYTES)
        ], num_parallel_reads)


@export("data.FixedLengthRecordDataset")
class FixedLengthRecordDatasetV1(FileDataset):
    def __init__(self, filenames: Any, record_bytes: Value, header_bytes: Value = None, footer_bytes: Value = None,
                 buffer_size: Value = None, compression_type: Value = None, num_parallel_reads: Value = None) -> None:
        super().__init__("FixedLengthRecordDatasetV2", filenames, lambda: [
            _optional_count(header_bytes, "header_bytes"), as_count(record_bytes, "record_bytes"),
            _optional_count(footer_bytes, "footer_bytes"), _optional_count(buffer_size, "buffer_size", BUFFER_BYTES),
            _compression(compression_type)
        ], num_parallel_reads)
