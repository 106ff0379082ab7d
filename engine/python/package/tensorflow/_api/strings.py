"""Tensors of strings, and text in Python."""
import numbers
import os
from typing import Any

import numpy as np

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import SYMBOLS, Name, Value, either, export, unsupported
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.tensors import Tensor, is_tensor

op("as_string strings.as_string dtypes.as_string", "AsString", "input", precision=-1, scientific=False,
   shortest=False, width=-1, fill="")
op("decode_base64 io.decode_base64", "DecodeBase64", "input")
op("encode_base64 io.encode_base64", "EncodeBase64", "input", pad=False)
op("string_join strings.join", "StringJoin", "inputs", separator="")
op("string_strip strings.strip", "StringStrip", "input")
op("string_to_hash_bucket_fast strings.to_hash_bucket_fast", "StringToHashBucketFast", "input num_buckets")
op("strings.length", "StringLength", "input", name=None, unit="BYTE")
op("strings.lower", "StringLower", "input", encoding="")
op("strings.upper", "StringUpper", "input", encoding="")
op("substr strings.substr", "Substr", "input pos len", name=None, unit="BYTE")


@export(". strings.to_number")
def string_to_number(string_tensor: Value = None, out_type: Any = dtypes.float32, name: Name = None,
                     input: Value = None) -> Tensor:
    return build("StringToNumber", [either(string_tensor=string_tensor, input=input)], name, out_type=out_type)


@export(". strings.to_hash_bucket")
def string_to_hash_bucket(string_tensor: Value = None, num_buckets: Any = None, name: Name = None,
                          input: Value = None) -> Tensor:
    return build("StringToHashBucket", [either(string_tensor=string_tensor, input=input)], name,
                 num_buckets=num_buckets)


@export(". strings.")
def regex_replace(input: Value, pattern: Value, rewrite: Value, replace_global: bool = True,
                  name: Name = None) -> Tensor:
    if isinstance(pattern, (bytes, str)) and isinstance(rewrite, (bytes, str)):
        return build("StaticRegexReplace", [input], name, pattern=pattern, rewrite=rewrite,
                     replace_global=replace_global)
    return build("RegexReplace", [input, pattern, rewrite], name, replace_global=replace_global)


@export("strings.")
def regex_full_match(input: Value, pattern: Value, name: Name = None) -> Tensor:
    if isinstance(pattern, (bytes, str)):
        return build("StaticRegexFullMatch", [input], name, pattern=pattern)
    return build("RegexFullMatch", [input, pattern], name)


def _split(op_type: str, texts: Value, separator: Value, result_type: str, **attributes: Any) -> SparseTensor:
    if result_type == "RaggedTensor":
        raise unsupported("result_type='RaggedTensor'")
    if result_type != "SparseTensor":
        raise ValueError(f"result_type must be 'SparseTensor' or 'RaggedTensor', not {result_type!r}.")
    separator = native.convert(separator, dtypes.string, None)
    return SparseTensor(*build(op_type, [native.convert(texts, dtypes.string, None), separator], **attributes))


@export()
def string_split(source: Value, sep: Value = None, skip_empty: bool = True, delimiter: Value = None,
                 result_type: str = "SparseTensor", name: Name = None) -> SparseTensor:
    sep = either(sep=sep, delimiter=delimiter)
    with NameScope(name, "StringSplit", [source]):
        return _split("StringSplit", source, " " if sep is None else sep, result_type, skip_empty=skip_empty)


@export("strings.split")
def split_strings(input: Value = None, sep: Value = None, maxsplit: int = -1, result_type: str = "SparseTensor",
                  source: Value = None, name: Name = None) -> SparseTensor:
    input = either(input=input, source=source)
    with NameScope(name, "StringSplit", [input]):
        input = native.convert(input, dtypes.string, "input")
        if (input.shape.ndims or 0) > 1:
            raise unsupported("an input of tf.strings.split that has several axes")
        return _split("StringSplitV2", input, "" if sep is None else sep, result_type, maxsplit=maxsplit)


@export(". strings.")
def reduce_join(inputs: Value, axis: Value = None, keep_dims: Any = False, separator: str = "", name: Name = None,
                reduction_indices: Value = None, keepdims: Any = None) -> Tensor:
    if keepdims is not None and keep_dims is not None:
        raise ValueError("Use keep_dims, or give keep_dims=None along with keepdims.")
    inputs, axis = native.convert(inputs, None, None), either(axis=axis, reduction_indices=reduction_indices)
    if axis is None and inputs.shape.ndims is not None:  # The last axis is joined first.
        axis = native.convert(np.arange(inputs.shape.ndims, dtype=np.int32)[::-1], None, None)
    elif axis is None:
        axis = native.range(native.rank_of(inputs, None) - 1, -1, -1, None, None)
    return build("ReduceJoin", [inputs, axis], name, keep_dims=keep_dims or keepdims, separator=separator)


@export("strings.format")
def format_tensors(template: str, inputs: Any, placeholder: str = "{}", summarize: int = 3,
                   name: Name = None) -> Tensor:
    if not is_tensor(inputs) and not isinstance(inputs, (list, tuple)):
        raise TypeError(f"inputs must be a tensor or a list, not {inputs!r}.")
    return build("StringFormat", [[inputs] if is_tensor(inputs) else inputs], name,
                 template=template, placeholder=placeholder, summarize=summarize)


@export("compat.")
def as_bytes(bytes_or_text: Any, encoding: str = "utf-8") -> bytes:
    if isinstance(bytes_or_text, (bytes, bytearray)):
        return bytes(bytes_or_text)
    return as_text(bytes_or_text).encode(encoding)


@export("compat. compat.as_str")
def as_text(bytes_or_text: Any, encoding: str = "utf-8") -> str:
    if not isinstance(bytes_or_text, (str, bytes)):
        raise TypeError(f"Expected text or bytes, got {bytes_or_text!r}")
    return bytes_or_text if isinstance(bytes_or_text, str) else bytes_or_text.decode(encoding)


@export("compat.")
def as_str_any(value: Any) -> str:
    return as_text(value) if isinstance(value, bytes) else str(value)


@export("compat.")
def path_to_str(path: Any) -> Any:
    return as_str_any(os.fspath(path)) if isinstance(path, os.PathLike) else path


SYMBOLS.update({"compat.bytes_or_text_types": (bytes, str), "compat.integral_types": (numbers.Integral, np.integer),
                "compat.real_types": (numbers.Real, np.integer, np.floating)})
