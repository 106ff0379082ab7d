"""Tensors of strings, and text in Python."""
import numbers
from typing import Any

import _flowstep as native
from tensorflow._api import dtypes
from tensorflow._api.exports import SYMBOLS, Name, Value, export, renamed
from tensorflow._api.op_table import build, op
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.tensors import Tensor

op("as_string strings.as_string dtypes.as_string", "AsString", "input", precision=-1, scientific=False,
   shortest=False, width=-1, fill="")
op("decode_base64 io.decode_base64", "DecodeBase64", "input")
op("encode_base64 io.encode_base64", "EncodeBase64", "input", pad=False)
op("regex_replace strings.regex_replace", "RegexReplace", "input pattern rewrite", replace_global=True)
op("string_join strings.join", "StringJoin", "inputs", separator="")
op("string_strip strings.strip", "StringStrip", "input")
op("string_to_hash_bucket strings.to_hash_bucket", "StringToHashBucket", "string_tensor num_buckets")
op("string_to_hash_bucket_fast strings.to_hash_bucket_fast", "StringToHashBucketFast", "input num_buckets")
op("string_to_number strings.to_number", "StringToNumber", "string_tensor", out_type=dtypes.float32)
op("strings.length", "StringLength", "input", name=None, unit="BYTE")
op("strings.lower", "StringLower", "input")
op("strings.regex_full_match", "RegexFullMatch", "input pattern")
op("strings.upper", "StringUpper", "input")
op("substr strings.substr", "Substr", "input pos len", name=None, unit="BYTE")


@export()
@renamed(delimiter="sep")
def string_split(source: Value, sep: Value = " ", skip_empty: bool = True, name: Name = None) -> SparseTensor:
    return SparseTensor(*build("StringSplit", [source, sep], name, skip_empty=skip_empty))


@export("strings.split")
@renamed(source="input")
def split_strings(input: Value, sep: Value = None, maxsplit: int = -1, name: Name = None) -> SparseTensor:
    return SparseTensor(*build("StringSplitV2", [input, "" if sep is None else sep], name, maxsplit=maxsplit))


@export(". strings.")
@renamed(reduction_indices="axis", keepdims="keep_dims")
def reduce_join(inputs: Value, axis: Value = None, keep_dims: bool = False, separator: str = "",
                name: Name = None) -> Tensor:
    inputs = native.convert(inputs, None, None)
    if axis is None:
        axis = native.range(0, native.rank_of(inputs, None), 1, None, None)
    return build("ReduceJoin", [inputs, axis], name, keep_dims=keep_dims, separator=separator)


@export("strings.format")
def format_tensors(template: str, inputs: Any, placeholder: str = "{}", summarize: int = 3,
                   name: Name = None) -> Tensor:
    return build("StringFormat", [inputs if isinstance(inputs, (list, tuple)) else [inputs]], name,
                 template=template, placeholder=placeholder, summarize=summarize)


@export("compat.")
def as_bytes(bytes_or_text: Any, encoding: str = "utf-8") -> bytes:
    return bytes_or_text if isinstance(bytes_or_text, bytes) else as_text(bytes_or_text).encode(encoding)


@export("compat. compat.as_str")
def as_text(bytes_or_text: Any, encoding: str = "utf-8") -> str:
    if not isinstance(bytes_or_text, (str, bytes)):
        raise TypeError(f"Expected text or bytes, got {bytes_or_text!r}")
    return bytes_or_text if isinstance(bytes_or_text, str) else bytes_or_text.decode(encoding)


@export("compat. compat.path_to_str")
def as_str_any(value: Any) -> str:
    return as_text(value) if isinstance(value, bytes) else str(value)


SYMBOLS.update({"compat.bytes_or_text_types": (bytes, str), "compat.integral_types": (numbers.Integral,),
                "compat.real_types": (numbers.Real,)})
