"""Element types."""
from typing import Any

import numpy as np

import _flowstep as native
from tensorflow._api.exports import SYMBOLS, export

REF_OFFSET = 100
_NUMBERS = native.dtype_numbers()
_NAMES = {number: name for name, number in _NUMBERS.items()}
_OTHER_NAMES = {"float": "float32", "double": "float64", "half": "float16"}


@export(". dtypes.")
class DType:
    def __init__(self, type_enum: int) -> None:
        if type_enum % REF_OFFSET not in _NAMES or not 0 < type_enum < 2 * REF_OFFSET:
            raise TypeError(f"Flowstep has no dtype with the number {type_enum}.")
        base_name = _NAMES[type_enum % REF_OFFSET]
        self.as_datatype_enum = type_enum
        self._is_ref_dtype = type_enum > REF_OFFSET
        self.name = base_name + "_ref" * self._is_ref_dtype
        self.is_quantized = base_name.startswith("q")
        self._numpy: Any = np.dtype("object" if base_name in ("string", "resource", "variant")
                                    else base_name.removeprefix("q"))
        self.as_numpy_dtype = object if self._numpy.kind == "O" else self._numpy.type
        self.size = self._numpy.itemsize
        self.is_bool = self._numpy.kind == "b"
        self.is_complex = self._numpy.kind == "c"
        self.is_floating = self._numpy.kind == "f"
        self.is_integer = self._numpy.kind in "iu" and not self.is_quantized
        self.is_unsigned = self._numpy.kind == "u" and not self.is_quantized
        self.is_numpy_compatible = base_name not in ("resource", "variant")

    @property
    def base_dtype(self) -> "DType":
        return BY_NUMBER[self.as_datatype_enum % REF_OFFSET]

    @property
    def real_dtype(self) -> "DType":
        return as_dtype(np.finfo(self._numpy).dtype) if self.is_complex else self

    @property
    def min(self) -> Any:
        return self._limits().min

    @property
    def max(self) -> Any:
        return self._limits().max

    def _limits(self) -> Any:
        if not (self.is_floating or self.is_integer):
            raise TypeError(f"{self.name} has no least or greatest value.")
        return np.finfo(self._numpy) if self.is_floating else np.iinfo(self._numpy)

    def is_compatible_with(self, other: Any) -> bool:
        return self in (as_dtype(other), as_dtype(other).base_dtype)

    def __eq__(self, other: Any) -> bool:
        try:
            return other is not None and as_dtype(other).as_datatype_enum == self.as_datatype_enum
        except TypeError:
            return False

    def __hash__(self) -> int:
        return self.as_datatype_enum

    def __int__(self) -> int:
        return self.as_datatype_enum

    def __reduce__(self) -> tuple:
        return as_dtype, (self.name,)

    def __str__(self) -> str:
        return f"<dtype: {self.name!r}>"

    def __repr__(self) -> str:
        return "tf." + self.name


BY_NUMBER = {number + offset: DType(number + offset) for number in _NAMES for offset in (0, REF_OFFSET)}
_BY_NAME = {dtype.name: dtype for dtype in BY_NUMBER.values()}
_BY_NAME.update({other + ref: _BY_NAME[name + ref] for other, name in _OTHER_NAMES.items() for ref in ("", "_ref")})
BY_NUMPY = {dtype._numpy: dtype for dtype in map(BY_NUMBER.__getitem__, _NAMES)
            if dtype.is_numpy_compatible and not dtype.is_quantized}

for _name in *_NUMBERS, "double", "half":
    SYMBOLS[_name] = SYMBOLS["dtypes." + _name] = _BY_NAME[_name]
boolean, float32, float64, int32, int64, string, uint8 = (
    _BY_NAME[name] for name in ("bool", "float32", "float64", "int32", "int64", "string", "uint8"))


@export(". dtypes.")
def as_dtype(type_value: Any) -> DType:
    if isinstance(type_value, DType):
        return type_value
    found = None
    if isinstance(type_value, str):
        found = _BY_NAME.get(type_value)
    elif isinstance(type_value, int):
        found = BY_NUMBER.get(type_value)
    elif type_value is float:
        found = float32
    elif any(type_value is kind for kind in (int, complex, str, bytes)):
        pass  # TensorFlow does not guess at their size.
    elif isinstance(type_value, (type, np.dtype, np.floating)):
        numpy_type = np.dtype(type_value)
        found = string if numpy_type.kind in "SU" else BY_NUMPY.get(numpy_type.newbyteorder("="))
    if found is None:
        raise TypeError(f"Cannot convert value {type_value!r} to a TensorFlow DType.")
    return found
