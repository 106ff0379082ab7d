"""Tables between the words of a vocabulary and their numbers."""
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import arrays, dtypes
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.graphs import NameScope
from tensorflow._api.lookup import OLD
from tensorflow._api.lookup.initializers import (KeyValueTensorInitializer, TextFileIdTableInitializer,
                                                 TextFileStringTableInitializer)
from tensorflow._api.lookup.tables import FAST_HASH, HashTable, IdTableWithHashBuckets
from tensorflow._api.tensors import Tensor

INNER = "python.ops.lookup_ops."


def _indices_of(words: Tensor) -> Tensor:
    return native.cast(native.range(0, arrays.size(words), 1, None, None), dtypes.int64, None)


def _check_keys(dtype: Any, num_oov_buckets: int) -> None:
    if num_oov_buckets < 0:
        raise ValueError(f"num_oov_buckets cannot be {num_oov_buckets}.")
    if not dtype.is_integer and dtype != dtypes.string:
        raise TypeError(f"The keys must be integers or strings, not {dtype.name}.")


@export("contrib.lookup.")
@renamed(vocabulary_list="mapping")
def index_table_from_tensor(mapping: Value, num_oov_buckets: int = 0, default_value: Value = -1,
                            hasher_spec: Any = FAST_HASH, dtype: Any = dtypes.string, name: Name = None) -> Any:
    _check_keys(dtype, num_oov_buckets)
    with NameScope(name, "string_to_index", [mapping]):
        keys = native.convert(mapping, None, None)
        if not (keys.dtype.is_integer if dtype.is_integer else keys.dtype.base_dtype == dtype):
            raise ValueError(f"The mapping holds {keys.dtype.name}, but dtype is {dtype.name}.")
        indices = _indices_of(keys)
        with NameScope(None, "hash_table"):
            keys = native.cast(keys, dtypes.int64, None) if dtype.is_integer else keys
            table = HashTable(KeyValueTensorInitializer(keys, indices, name="table_init"), default_value)
        return IdTableWithHashBuckets(table, num_oov_buckets, hasher_spec, None, dtype) if num_oov_buckets else table


@export("contrib.lookup.")
@renamed(vocabulary_list="mapping")
def index_to_string_table_from_tensor(mapping: Value, default_value: Value = "UNK", name: Name = None) -> HashTable:
    with NameScope(name, "index_to_string", [mapping]):
        words = native.convert(mapping, dtypes.string, None)
        return HashTable(KeyValueTensorInitializer(_indices_of(words), words, name="table_init"), default_value)


export(INNER + "index_table_from_tensor")(
    lambda vocabulary_list, num_oov_buckets=0, default_value=-1, hasher_spec=FAST_HASH, dtype=dtypes.string, name=None:
    index_table_from_tensor(vocabulary_list, num_oov_buckets, default_value, hasher_spec, dtype, name))
export(INNER + "index_to_string_table_from_tensor")(
    lambda vocabulary_list, default_value="UNK", name=None:
    index_to_string_table_from_tensor(vocabulary_list, default_value, name))


@export(OLD)
def index_table_from_file(vocabulary_file: Value = None, num_oov_buckets: int = 0, vocab_size: Optional[int] = None,
                          default_value: Value = -1, hasher_spec: Any = FAST_HASH, key_dtype: Any = dtypes.string,
                          name: Name = None, key_column_index: int = -2, value_column_index: int = -1,
                          delimiter: str = "\t") -> Any:
    _check_keys(key_dtype, num_oov_buckets)
    with NameScope(name, "string_to_index"):
        with NameScope(None, "hash_table"):
            table = HashTable(TextFileIdTableInitializer(
                vocabulary_file, key_column_index, value_column_index, vocab_size, delimiter, "table_init",
                dtypes.int64 if key_dtype.is_integer else key_dtype), default_value)
        if not num_oov_buckets:
            return table
        return IdTableWithHashBuckets(table, num_oov_buckets, hasher_spec, None, key_dtype)


@export(OLD)
def index_to_string_table_from_file(vocabulary_file: Value, vocab_size: Optional[int] = None,
                                    default_value: Value = "UNK", name: Name = None, key_column_index: int = -1,
                                    value_column_index: int = -2, delimiter: str = "\t") -> HashTable:
    with NameScope(name, "index_to_string"):
        return HashTable(TextFileStringTableInitializer(vocabulary_file, key_column_index, value_column_index,
                                                        vocab_size, delimiter, "table_init"), default_value)


@export("contrib.lookup.")
def index_to_string(tensor: Value, mapping: Value, default_value: Value = "UNK", name: Name = None) -> Tensor:
    return index_to_string_table_from_tensor(mapping, default_value, name).lookup(tensor)


@export("contrib.lookup.")
def string_to_index(tensor: Value, mapping: Value, default_value: Value = -1, name: Name = None) -> Tensor:
    return index_table_from_tensor(mapping, default_value=default_value, name=name).lookup(tensor)
