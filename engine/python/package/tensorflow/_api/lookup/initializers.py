"""What fills a table."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collection
from tensorflow._api.graphs import NameScope, init_scope
from tensorflow._api.lookup import EVERYWHERE, OLD
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation


@export(OLD)
class TableInitializerBase:
    def __init__(self, key_dtype: Any, value_dtype: Any) -> None:
        self.key_dtype, self.value_dtype = dtypes.as_dtype(key_dtype), dtypes.as_dtype(value_dtype)

    def _filling(self, table: Any) -> Operation:
        raise NotImplementedError("A subclass of TableInitializerBase must define initialize.")

    def initialize(self, table: Any) -> Operation:
        if (table.key_dtype, table.value_dtype) != (self.key_dtype, self.value_dtype):
            raise TypeError(f"The table maps {table.key_dtype.name} to {table.value_dtype.name}, but its initializer "
                            f"{self.key_dtype.name} to {self.value_dtype.name}.")
        filling = self._filling(table)
        add_to_collection(GraphKeys.TABLE_INITIALIZERS, filling)
        return filling


@export(EVERYWHERE)
class KeyValueTensorInitializer(TableInitializerBase):
    def __init__(self, keys: Value, values: Value, key_dtype: Any = None, value_dtype: Any = None,
                 name: Name = None) -> None:
        with init_scope():
            self._keys = native.convert(keys, key_dtype, "keys")
            self._values = native.convert(values, value_dtype, "values")
        super().__init__(self._keys.dtype.base_dtype, self._values.dtype.base_dtype)
        self._name = name

    def _filling(self, table: Any) -> Operation:
        with NameScope(self._name, "key_value_init", [self._keys]):
            return build("LookupTableImportV2", [table.resource_handle, self._keys, self._values])


@export(EVERYWHERE)
class TextFileIndex:
    WHOLE_LINE, LINE_NUMBER = -2, -1


@export(EVERYWHERE)
class TextFileInitializer(TableInitializerBase):
    def __init__(self, filename: Value, key_dtype: Any, key_index: int, value_dtype: Any, value_index: int,
                 vocab_size: Optional[int] = None, delimiter: str = "\t", name: Name = None) -> None:
        super().__init__(key_dtype, value_dtype)
        if isinstance(filename, (str, bytes, type(None))) and not filename:
            raise ValueError("A table needs the name of its file.")
        for role, index, dtype in ("key", key_index, self.key_dtype), ("value", value_index, self.value_dtype):
            is_text = dtype == dtypes.string or (role == "key" and dtype.is_integer)
            if index < -2 or (index == -1 and dtype != dtypes.int64) or (index == -2 and not is_text):
                raise ValueError(f"A {role} of {dtype.name} cannot have the index {index}. A line's number is an "
                                 "int64, and a whole line a string.")
        if vocab_size is not None and vocab_size <= 0:
            raise ValueError(f"vocab_size must be positive, not {vocab_size}.")
        self._filename, self._name = filename, name
        self._settings: dict[str, Any] = dict(key_index=key_index, value_index=value_index, vocab_size=vocab_size,
                                              delimiter=delimiter)

    def _filling(self, table: Any) -> Operation:
        with NameScope(self._name, "text_file_init", [table.resource_handle]):
            path = native.convert(self._filename, dtypes.string, "asset_filepath")
            if path.op.type == "Const":
                add_to_collection(GraphKeys.ASSET_FILEPATHS, path)
            return build("InitializeTableFromTextFileV2", [table.resource_handle, path], **self._settings)


@export(OLD)
class TextFileStringTableInitializer(TextFileInitializer):
    def __init__(self, filename: Value, key_column_index: int = -1, value_column_index: int = -2,
                 vocab_size: Optional[int] = None, delimiter: str = "\t",
                 name: Name = "text_file_string_table_init") -> None:
        super().__init__(filename, dtypes.int64, key_column_index, dtypes.string, value_column_index, vocab_size,
                         delimiter, name)


@export(OLD)
class TextFileIdTableInitializer(TextFileInitializer):
    def __init__(self, filename: Value, key_column_index: int = -2, value_column_index: int = -1,
                 vocab_size: Optional[int] = None, delimiter: str = "\t", name: Name = "text_file_id_table_init",
                 key_dtype: Any = dtypes.string) -> None:
        super().__init__(filename, key_dtype, key_column_index, dtypes.int64, value_column_index, vocab_size,
                         delimiter, name)
