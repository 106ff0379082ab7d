"""`slim.tfexample_decoder`: each handler makes one item of some features of an Example."""
from typing import Any

from tensorflow._api import dtypes, nest
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.sparse import SparseTensor

HERE = "contrib.slim.tfexample_decoder."
Features = dict[str, Any]


def _dense(feature: Any, default: Value = 0) -> Any:
    return tf.sparse_tensor_to_dense(feature, default) if isinstance(feature, SparseTensor) else feature


@export(HERE)
class ItemHandler:
    def __init__(self, keys: Any) -> None:
        self.keys = self._keys = nest.as_list(keys)

    def tensors_to_item(self, keys_to_tensors: Features) -> Any:
        raise NotImplementedError("A subclass of ItemHandler must define tensors_to_item.")


@export(HERE)
class ItemHandlerCallback(ItemHandler):
    def __init__(self, keys: Any, func: Any) -> None:
        super().__init__(keys)
        self._func = func

    def tensors_to_item(self, keys_to_tensors: Features) -> Any:
        return self._func(keys_to_tensors)


@export(HERE)
class BoundingBox(ItemHandler):
    def __init__(self, keys: Any = None, prefix: str = "") -> None:
        if keys is not None and len(keys) != 4:
            raise ValueError(f"A box has four sides, not {keys}.")
        super().__init__([prefix + key for key in keys or ("ymin", "xmin", "ymax", "xmax")])

    def tensors_to_item(self, keys_to_tensors: Features) -> Any:
        return tf.stack([getattr(side, "values", side) for side in map(keys_to_tensors.get, self.keys)], -1)


@export(HERE)
class Tensor(ItemHandler):
    def __init__(self, tensor_key: str, shape_keys: Any = None, shape: Any = None, default_value: Value = 0) -> None:
        if shape_keys and shape is not None:
            raise ValueError("Give shape_keys or shape, not both.")
        super().__init__([tensor_key, *nest.as_list(shape_keys or [])])
        self._shape, self._default = shape, default_value

    def tensors_to_item(self, keys_to_tensors: Features) -> Any:
        value, *sizes = map(keys_to_tensors.get, self.keys)
        shape = tf.reshape(tf.stack(list(map(_dense, sizes))), [-1]) if sizes else self._shape
        if shape is not None:
            value = (tf.sparse_reshape if isinstance(value, SparseTensor) else tf.reshape)(value, shape)
        return _dense(value, self._default)


@export(HERE)
class LookupTensor(Tensor):
    def __init__(self, tensor_key: str, table: Any, shape_keys: Any = None, shape: Any = None,
                 default_value: Value = "") -> None:
        super().__init__(tensor_key, shape_keys, shape, default_value)
        self._table = table

    def tensors_to_item(self, keys_to_tensors: Features) -> Any:
        return self._table.lookup(super().tensors_to_item(keys_to_tensors))


@export(HERE)
class Image(ItemHandler):
    def __init__(self, image_key: Name = None, format_key: Name = None, shape: Any = None, channels: int = 3,
                 dtype: Any = dtypes.uint8, repeated: bool = False, dct_method: str = "") -> None:
        super().__init__([image_key or "image/encoded", format_key or "image/format"])
        self._shape, self._channels, self._dtype = shape, channels, dtype
        self._is_repeated, self._dct_method = repeated, dct_method

    def _decode(self, data: Any, kind: Any) -> Any:
        def decode_file() -> Any:
            is_jpeg = tf.equal(tf.substr(data + "   ", 0, 3), b"\xff\xd8\xff")
            return tf.cast(tf.cond(
                is_jpeg, lambda: tf.image.decode_jpeg(data, self._channels, dct_method=self._dct_method),
                lambda: tf.image.decode_image(data, self._channels)), self._dtype)

        image = tf.cond(tf.equal(kind, "raw") | tf.equal(kind, "RAW"), lambda: tf.decode_raw(data, self._dtype),
                        decode_file)
        image.set_shape([None, None, self._channels])
        return image if self._shape is None else tf.reshape(image, self._shape)

    def tensors_to_item(self, keys_to_tensors: Features) -> Any:
        data, kind = map(keys_to_tensors.get, self.keys)
        if self._is_repeated:
            return tf.map_fn(lambda one: self._decode(one, kind), data, self._dtype)
        return self._decode(data, kind)


@export("contrib.slim.data_decoder.")
class DataDecoder:
    def decode(self, data: Any, items: Any) -> list[Any]:
        raise NotImplementedError("A subclass of DataDecoder must define decode.")

    def list_items(self) -> list[str]:
        raise NotImplementedError("A subclass of DataDecoder must define list_items.")


@export(HERE)
class TFExampleDecoder(DataDecoder):
    def __init__(self, keys_to_features: Features, items_to_handlers: dict[str, Any]) -> None:
        self._keys_to_features, self._items_to_handlers = keys_to_features, items_to_handlers

    def list_items(self) -> list[str]:
        return list(self._items_to_handlers)

    def decode(self, serialized_example: Any, items: Any = None) -> list[Any]:
        features = tf.parse_single_example(serialized_example, self._keys_to_features)
        handlers = [self._items_to_handlers[item] for item in items or self._items_to_handlers]
        return [handler.tensors_to_item({key: features[key] for key in handler.keys}) for handler in handlers]
