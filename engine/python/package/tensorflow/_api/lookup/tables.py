"""The kinds of table."""
import collections
from typing import Any, Iterator

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import SYMBOLS, Name, Value, export, tf, unsupported
from tensorflow._api.graph_collections import GraphKeys, add_to_collection
from tensorflow._api.graphs import NameScope, init_scope
from tensorflow._api.lookup import OLD
from tensorflow._api.op_table import build
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.tensors import Operation, Tensor

HasherSpec: Any = export(OLD)(collections.namedtuple("HasherSpec", "hasher key"))
FAST_HASH = HasherSpec("fasthash", None)
for _place in OLD.split():
    SYMBOLS[_place + "FastHashSpec"] = FAST_HASH


@export(OLD)
class LookupInterface:
    name: Any

    def __init__(self, key_dtype: Any, value_dtype: Any) -> None:
        self.key_dtype, self.value_dtype = dtypes.as_dtype(key_dtype), dtypes.as_dtype(value_dtype)

    def _keys(self, keys: Value) -> Tensor:
        keys = native.convert_preferring(keys, self.key_dtype, None)
        if keys.dtype.base_dtype != self.key_dtype:
            raise TypeError(f"The keys of table {self.name} are {self.key_dtype.name}, not {keys.dtype.name}.")
        return keys

    def _find(self, keys: Tensor) -> Tensor:
        raise NotImplementedError("A subclass of LookupInterface must define lookup.")

    def lookup(self, keys: Any, name: Name = None) -> Any:
        if isinstance(keys, SparseTensor):
            return keys._with_values(self.lookup(keys.values, name))
        keys = self._keys(keys)
        with NameScope(name, f"{self.name}_Lookup", [keys]):
            return self._find(keys)


class _Table(LookupInterface):
    resource_handle: Tensor
    default_value: Tensor

    def _find(self, keys: Tensor) -> Tensor:
        values = build("LookupTableFindV2", [self.resource_handle, keys, self.default_value])
        values.set_shape(keys.shape.concatenate(self.default_value.shape))
        return values

    def size(self, name: Name = None) -> Tensor:
        with NameScope(name, f"{self.name}_Size", [self.resource_handle]):
            return build("LookupTableSizeV2", [self.resource_handle])

    def export(self, name: Name = None) -> tuple[Tensor, Tensor]:
        with NameScope(name, f"{self.name}_Export", [self.resource_handle]):
            keys, values = build("LookupTableExportV2", [self.resource_handle], Tkeys=self.key_dtype,
                                 Tvalues=self.value_dtype)
        values.set_shape(tf.TensorShape([None]).concatenate(self.default_value.shape))
        return keys, values


@export("contrib.lookup.")
class HashTable(_Table):
    def __init__(self, initializer: Any, default_value: Value, shared_name: Name = None, name: Name = None) -> None:
        super().__init__(initializer.key_dtype, initializer.value_dtype)
        self.default_value = native.convert(default_value, self.value_dtype, None)
        self.default_value.shape.assert_has_rank(0)
        with init_scope():
            self.resource_handle = build("HashTableV2", [], name or "hash_table", key_dtype=self.key_dtype,
                                         value_dtype=self.value_dtype, shared_name=shared_name)
            self.name = self.resource_handle.op.name.rpartition("/")[2]
            self.init = self.initializer = initializer.initialize(self)


@export("lookup. python.ops.lookup_ops. python.ops.lookup_ops.HashTable")
class StaticHashTable(HashTable):
    def __init__(self, initializer: Any, default_value: Value, name: Name = None) -> None:
        super().__init__(initializer, default_value, name=name)


@export(OLD)
class MutableHashTable(_Table):
    def __init__(self, key_dtype: Any, value_dtype: Any, default_value: Value, name: Name = "MutableHashTable",
                 checkpoint: bool = True) -> None:
        super().__init__(key_dtype, value_dtype)
        self.default_value = native.convert(default_value, self.value_dtype, None)
        shape: dict[str, Any] = {} if self.default_value.shape.rank == 0 else {"value_shape": self.default_value.shape}
        self.resource_handle = build("MutableHashTableOfTensorsV2" if shape else "MutableHashTableV2", [], name,
                                     key_dtype=self.key_dtype, value_dtype=self.value_dtype,
                                     use_node_name_sharing=checkpoint, **shape)
        self.name = self.resource_handle.op.name.rpartition("/")[2]
        if checkpoint:
            add_to_collection(GraphKeys.SAVEABLE_OBJECTS, _SavedTable(self, name or self.name))

    def insert(self, keys: Value, values: Value, name: Name = None) -> Operation:
        with NameScope(name, f"{self.name}_lookup_table_insert", [self.resource_handle]):
            return build("LookupTableInsertV2", [self.resource_handle, native.convert(keys, self.key_dtype, "keys"),
                                                 native.convert(values, self.value_dtype, "values")])

    def remove(self, keys: Value, name: Name = None) -> Operation:
        with NameScope(name, f"{self.name}_lookup_table_remove", [self.resource_handle]):
            return build("LookupTableRemoveV2", [self.resource_handle, self._keys(keys)])


class _SavedTable:
    """A table as a saver takes it."""

    def __init__(self, table: MutableHashTable, name: str) -> None:
        self._handle, self._contents, self.name = table.resource_handle, table.export(), name

    def _saved_tensors(self, key: str) -> Iterator[native.SavedVariable]:
        restored: list[Tensor] = []

        def restore(tensor: Tensor) -> list[Operation]:
            restored.append(tensor)
            return [build("LookupTableImportV2", [self._handle, *restored])] if len(restored) == 2 else []

        for suffix, tensor in zip(("-keys", "-values"), self._contents):
            yield native.SavedVariable(key=key + suffix, slice="", value=tensor, restore=restore)


@export(OLD)
class IdTableWithHashBuckets(LookupInterface):
    """A key that the table lacks gets one of some further ids, by its hash."""

    def __init__(self, table: Any, num_oov_buckets: int, hasher_spec: Any = FAST_HASH, name: Name = None,
                 key_dtype: Any = None) -> None:
        super().__init__(key_dtype or (table.key_dtype if table else dtypes.string), dtypes.int64)
        if not isinstance(hasher_spec, HasherSpec):
            raise TypeError(f"hasher_spec must be a HasherSpec, not {hasher_spec!r}.")
        if hasher_spec.hasher not in ("fasthash", "legacy"):
            raise unsupported(f"the hasher {hasher_spec.hasher!r}")
        if not (self.key_dtype.is_integer or self.key_dtype == dtypes.string) or table and (
                table.value_dtype != dtypes.int64 or table.key_dtype.is_integer != self.key_dtype.is_integer):
            raise TypeError("A table with hash buckets maps integers or strings to int64.")
        if not table and num_oov_buckets <= 0:
            raise ValueError("Without a table, num_oov_buckets must be positive.")
        self._table, self._buckets, self._is_fast = table, num_oov_buckets, hasher_spec.hasher == "fasthash"
        self.name = (name or (table.name if table else "hash_bucket")).rstrip("/").rpartition("/")[2]
        self.resource_handle = table and table.resource_handle

    @property
    def initializer(self) -> Operation:
        return self._table.initializer if self._table else tf.no_op("init")

    init = initializer

    def size(self, name: Name = None) -> Tensor:
        with NameScope(name, f"{self.name}_Size"):
            return (self._table.size() if self._table else tf.constant(0, dtypes.int64)) + self._buckets

    def _find(self, keys: Tensor) -> Tensor:
        if self.key_dtype.is_integer:
            keys = tf.cast(keys, dtypes.int64)
        ids = self._table and self._table.lookup(keys)
        if not self._buckets:
            return ids
        buckets = build("StringToHashBucketFast" if self._is_fast else "StringToHashBucket",
                        [tf.as_string(keys) if self.key_dtype.is_integer else keys], "hash_bucket",
                        num_buckets=self._buckets)
        if ids is None:
            return buckets
        return tf.where(tf.not_equal(ids, self._table.default_value), ids, buckets + self._table.size())


@export("lookup.")
class StaticVocabularyTable(IdTableWithHashBuckets):
    def __init__(self, initializer: Any, num_oov_buckets: int, lookup_key_dtype: Any = None, name: Name = None) -> None:
        if num_oov_buckets <= 0:
            raise ValueError("num_oov_buckets must be positive.")
        super().__init__(initializer and HashTable(initializer, -1), num_oov_buckets, name=name,
                         key_dtype=lookup_key_dtype)
