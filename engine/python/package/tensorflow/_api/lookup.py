"""Tables from keys to values."""
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import Name, Value, export, renamed, unsupported
from tensorflow._api.graph_collections import GraphKeys, add_to_collection, get_collection
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, Tensor

BOTH = "lookup. contrib.lookup."


@export(BOTH)
class KeyValueTensorInitializer:
    def __init__(self, keys: Value, values: Value, key_dtype: Any = None, value_dtype: Any = None,
                 name: Name = None) -> None:
        self.keys = native.convert(keys, key_dtype, "keys")
        self.values = native.convert(values, value_dtype, "values")


@export("contrib.lookup. lookup.StaticHashTable")
class HashTable:
    def __init__(self, initializer: KeyValueTensorInitializer, default_value: Value, shared_name: Name = None,
                 name: Name = None) -> None:
        self.key_dtype, self.value_dtype = initializer.keys.dtype, initializer.values.dtype
        with NameScope(name, "hash_table") as scope:
            self.default_value = native.convert(default_value, self.value_dtype, None)
            self._table = build("HashTableV2", [], scope, key_dtype=self.key_dtype, value_dtype=self.value_dtype,
                                shared_name=shared_name)
            self.init = self.initializer = build("InitializeTableV2",
                                                 [self._table, initializer.keys, initializer.values])
        add_to_collection(GraphKeys.TABLE_INITIALIZERS, self.init)

    def lookup(self, keys: Any, name: Name = None) -> Any:
        if hasattr(keys, "_with_values"):
            return keys._with_values(self.lookup(keys.values, name))
        keys = native.convert(keys, self.key_dtype, None)
        values = build("LookupTableFindV2", [self._table, keys, self.default_value], name)
        values.set_shape(keys.shape)
        return values

    def size(self, name: Name = None) -> Tensor:
        return build("LookupTableSizeV2", [self._table], name)


def _with_indices(mapping: Value, dtype: Any) -> tuple[Tensor, Tensor]:
    words = native.convert(mapping, dtype, None)
    return words, native.range(0, native.size_of(words, dtypes.int64, None), 1, dtypes.int64, None)


@export("contrib.lookup.")
@renamed(vocabulary_list="mapping")
def index_table_from_tensor(mapping: Value, num_oov_buckets: int = 0, default_value: Value = -1,
                            dtype: Any = dtypes.string, name: Name = None) -> HashTable:
    if num_oov_buckets:
        raise unsupported("num_oov_buckets")
    return HashTable(KeyValueTensorInitializer(*_with_indices(mapping, dtype)), default_value, name=name)


@export("contrib.lookup.")
@renamed(vocabulary_list="mapping")
def index_to_string_table_from_tensor(mapping: Value, default_value: Value = "UNK",
                                      name: Name = None) -> HashTable:
    words, indices = _with_indices(mapping, dtypes.string)
    return HashTable(KeyValueTensorInitializer(indices, words), default_value, name=name)


@export("contrib.lookup.")
def index_to_string(tensor: Value, mapping: Value, default_value: Value = "UNK", name: Name = None) -> Tensor:
    return index_to_string_table_from_tensor(mapping, default_value, name).lookup(tensor)


@export("contrib.lookup.")
def string_to_index(tensor: Value, mapping: Value, default_value: Value = -1, name: Name = None) -> Tensor:
    return index_table_from_tensor(mapping, default_value=default_value, name=name).lookup(tensor)


@export(". initialize_all_tables initializers.")
def tables_initializer(name: Name = "init_all_tables") -> Operation:
    return native.group(get_collection(GraphKeys.TABLE_INITIALIZERS), name)
