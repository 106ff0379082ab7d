"""Readers of files, and TFRecord files in Python."""
import collections
from typing import Any, Iterator, Optional

import _flowstep as native
from tensorflow._api.exports import Name, Value, export, unsupported
from tensorflow._api.op_table import build, op
from tensorflow._api.tensors import Operation, Tensor

RECORDS = "io. python_io."
ZLIB_SETTINGS = "flush_mode window_bits compression_level compression_method mem_level compression_strategy".split()
Count = Optional[int]
Record = collections.namedtuple("Record", "key value")
Records = collections.namedtuple("Records", "keys values")
Record.__name__, Records.__name__ = "ReaderReadV2", "ReaderReadUpToV2"

op("read_file io.read_file", "ReadFile", "filename")
op("write_file io.write_file", "WriteFile", "filename contents")
op("matching_files io.matching_files", "MatchingFiles", "pattern")


@export(RECORDS)
class TFRecordCompressionType:
    NONE, ZLIB, GZIP = range(3)


@export(RECORDS)
class TFRecordOptions:
    compression_type_map: dict[Any, str] = dict(enumerate(["", "ZLIB", "GZIP"]))

    def __init__(self, compression_type: Any = None, flush_mode: Count = None, input_buffer_size: Count = None,
                 output_buffer_size: Count = None, window_bits: Count = None, compression_level: Count = None,
                 compression_method: Count = None, mem_level: Count = None, compression_strategy: Count = None) -> None:
        self.get_compression_type_string(compression_type)
        self.compression_type, self.flush_mode, self.window_bits = compression_type, flush_mode, window_bits
        self.input_buffer_size, self.output_buffer_size = input_buffer_size, output_buffer_size
        self.compression_level, self.compression_method = compression_level, compression_method
        self.mem_level, self.compression_strategy = mem_level, compression_strategy

    @classmethod
    def get_compression_type_string(cls, options: Any) -> str:
        kind = (options.compression_type if isinstance(options, TFRecordOptions) else options) or ""
        name = cls.compression_type_map.get(kind, kind)
        if name not in cls.compression_type_map.values():
            raise ValueError(f"The compression must be 'ZLIB', 'GZIP' or none, not {kind!r}.")
        return name


compression_name = TFRecordOptions.get_compression_type_string


@export(RECORDS)
class TFRecordWriter:
    def __init__(self, path: Any, options: Any = None) -> None:
        compression = compression_name(options)
        for setting in ZLIB_SETTINGS:
            if compression and getattr(options, setting, None) is not None:
                raise unsupported(f"writing records with the option '{setting}'")
        self._file = native.open_output(path, compression)

    def write(self, record: bytes) -> None:
        if not isinstance(record, bytes):
            raise TypeError(f"A record must be bytes, not {type(record).__name__}.")
        native.write_record(self._file, record)

    def flush(self) -> None:
        native.flush_output(self._file)

    def close(self) -> None:
        native.close_output(self._file)

    def __enter__(self) -> "TFRecordWriter":
        return self

    def __exit__(self, *_error: Any) -> None:
        self.close()


@export(RECORDS)
def tf_record_iterator(path: Any, options: Any = None) -> Iterator[bytes]:
    file = native.open_input(path, compression_name(options))
    while (record := native.read_record(file)) is not None:
        yield record


@export()
class ReaderBase:
    def __init__(self, reader_ref: Tensor, supports_serialize: bool = False) -> None:
        self.reader_ref, self.supports_serialize = reader_ref, supports_serialize

    def read(self, queue: Any, name: Name = None) -> Record:
        return Record(*build("ReaderReadV2", [self.reader_ref, getattr(queue, "queue_ref", queue)], name))

    def read_up_to(self, queue: Any, num_records: Value, name: Name = None) -> Records:
        return Records(*build("ReaderReadUpToV2",
                              [self.reader_ref, getattr(queue, "queue_ref", queue), num_records], name))

    def num_records_produced(self, name: Name = None) -> Tensor:
        return build("ReaderNumRecordsProducedV2", [self.reader_ref], name)

    def num_work_units_completed(self, name: Name = None) -> Tensor:
        return build("ReaderNumWorkUnitsCompletedV2", [self.reader_ref], name)

    def reset(self, name: Name = None) -> Operation:
        return build("ReaderResetV2", [self.reader_ref], name)


@export()
class WholeFileReader(ReaderBase):
    def __init__(self, name: Name = None) -> None:
        super().__init__(build("WholeFileReaderV2", [], name), True)


@export()
class IdentityReader(ReaderBase):
    def __init__(self, name: Name = None) -> None:
        super().__init__(build("IdentityReaderV2", [], name), True)


@export()
class TextLineReader(ReaderBase):
    def __init__(self, skip_header_lines: Optional[int] = None, name: Name = None) -> None:
        super().__init__(build("TextLineReaderV2", [], name, skip_header_lines=skip_header_lines))


@export()
class FixedLengthRecordReader(ReaderBase):
    def __init__(self, record_bytes: int, header_bytes: Optional[int] = None, footer_bytes: Optional[int] = None,
                 hop_bytes: Optional[int] = None, name: Name = None, encoding: Name = None) -> None:
        super().__init__(build("FixedLengthRecordReaderV2", [], name, record_bytes=record_bytes,
                               header_bytes=header_bytes, footer_bytes=footer_bytes, hop_bytes=hop_bytes,
                               encoding=encoding))


@export()
class TFRecordReader(ReaderBase):
    def __init__(self, name: Name = None, options: Any = None) -> None:
        super().__init__(build("TFRecordReaderV2", [], name, compression_type=compression_name(options)))
