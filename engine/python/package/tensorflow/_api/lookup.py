"""Tables from keys to values."""
import collections
from typing import Any

import _flowstep as native
from tensorflow._api import arrays, dtypes
from tensorflow._api.exports import Name, Value, export, refusing, renamed, unsupported
from tensorflow._api.graph_collections import GraphKeys, add_to_collection, get_collection
from tensorflow._api.graphs import NameScope, init_scope
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Operation, Tensor

BOTH = "lookup. contrib.lookup."
HasherSpec = collections.namedtuple("HasherSpec", "hasher key")


@export(BOTH)
class KeyValueTensorInitializer:
    def __init__(self, keys: Value, values: Value, key_dtype: Any = None, value_dtype: Any = None,
                 name: Name = None) -> None:
        with init_scope():
            self._keys = native.convert(keys, key_dtype, "keys")
            self._values = native.convert(values, value_dtype, "values")
        self.key_dtype, self.value_dtype = self._keys.dtype.base_dtype, self._values.dtype.base_dtype
        self._name = name

    def initialize(self, table: "HashTable") -> Operation:
        if (table.key_dtype, table.value_dtype) != (self.key_dtype, self.value_dtype):
            raise TypeError(f"The table maps {table.key_dtype.name} to {table.value_dtype.name}, but its initializer "
                            f"{self.key_dtype.name} to {self.value_dtype.name}.")
        with NameScope(self._name, "key_value_init", [self._keys]):
            filling = build("LookupTableImportV2", [table.resource_handle, self._keys, self._values])
        add_to_collection(GraphKeys.TABLE_INITIALIZERS, filling)
        return filling


@export("contrib.lookup.")
class HashTable:
    def __init__(self, initializer: KeyValueTensorInitializer, default_value: Value, shared_name: Name = None,
                 name: Name = None) -> None:
        self.key_dtype, self.value_dtype = initializer.key_dtype, initializer.value_dtype
        self.default_value = native.convert(default_value, self.value_dtype, None)
        self.default_value.shape.assert_has_rank(0)
        with init_scope():
            self.resource_handle = build("HashTableV2", [], name or "hash_table", key_dtype=self.key_dtype,
                                         value_dtype=self.value_dtype, shared_name=shared_name)
            self.name = self.resource_handle.op.name.rpartition("/")[2]
            self.init = self.initializer = initializer.initialize(self)

    def lookup(self, keys: Any, name: Name = None) -> Any:
        if hasattr(keys, "_with_values"):
            return keys._with_values(self.lookup(keys.values, name))
        keys = native.convert_preferring(keys, self.key_dtype, None)
        if keys.dtype.base_dtype != self.key_dtype:
            raise TypeError(f"The keys of table {self.name} are {self.key_dtype.name}, not {keys.dtype.name}.")
        with NameScope(name, f"{self.name}_Lookup", [keys]):
            return build("LookupTableFindV2", [self.resource_handle, keys, self.default_value])

    def size(self, name: Name = None) -> Tensor:
        with NameScope(name, f"{self.name}_Size", [self.resource_handle]):
            return build("LookupTableSizeV2", [self.resource_handle])


@export("lookup.")
class StaticHashTable(HashTable):
    def __init__(self, initializer: KeyValueTensorInitializer, default_value: Value, name: Name = None) -> None:
        super().__init__(initializer, default_value, name=name)


def _indices_of(words: Tensor) -> Tensor:
    return native.cast(native.range(0, arrays.size(words), 1, None, None), dtypes.int64, None)


@export("contrib.lookup.")
@renamed(vocabulary_list="mapping")
@refusing("hasher_spec")
def index_table_from_tensor(mapping: Value, num_oov_buckets: int = 0, default_value: Value = -1,
                            hasher_spec: Any = HasherSpec("fasthash", None), dtype: Any = dtypes.string,
                            name: Name = None) -> HashTable:
    if num_oov_buckets < 0:
        raise ValueError(f"num_oov_buckets cannot be {num_oov_buckets}.")
    if num_oov_buckets:
        raise unsupported("num_oov_buckets")
    if not dtype.is_integer and dtype != dtypes.string:
        raise TypeError(f"The keys must be integers or strings, not {dtype.name}.")
    with NameScope(name, "string_to_index", [mapping]):
        keys = native.convert(mapping, None, None)
        if not (keys.dtype.is_integer if dtype.is_integer else keys.dtype.base_dtype == dtype):
            raise ValueError(f"The mapping holds {keys.dtype.name}, but dtype is {dtype.name}.")
        indices = _indices_of(keys)
        with NameScope(None, "hash_table"):
            keys = native.cast(keys, dtypes.int64, None) if dtype.is_integer else keys
            return HashTable(KeyValueTensorInitializer(keys, indices, name="table_init"), default_value)


@export("contrib.lookup.")
@renamed(vocabulary_list="mapping")
def index_to_string_table_from_tensor(mapping: Value, default_value: Value = "UNK",
                                      name: Name = None) -> HashTable:
    with NameScope(name, "index_to_string", [mapping]):
        words = native.convert(mapping, dtypes.string, None)
        return HashTable(KeyValueTensorInitializer(_indices_of(words), words, name="table_init"), default_value)


@export("contrib.lookup.")
def index_to_string(tensor: Value, mapping: Value, default_value: Value = "UNK", name: Name = None) -> Tensor:
    return index_to_string_table_from_tensor(mapping, default_value, name).lookup(tensor)


@export("contrib.lookup.")
def string_to_index(tensor: Value, mapping: Value, default_value: Value = -1, name: Name = None) -> Tensor:
    return index_table_from_tensor(mapping, default_value=default_value, name=name).lookup(tensor)


@export(". initialize_all_tables initializers.")
def tables_initializer(name: Name = "init_all_tables") -> Operation:
    initializers = get_collection(GraphKeys.TABLE_INITIALIZERS)
    return native.group(initializers, name) if initializers else build("NoOp", [], name)
