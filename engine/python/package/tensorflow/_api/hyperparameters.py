"""`tf.contrib.training.HParams`: named settings, each of which keeps its type."""
import json
import numbers
import re
from typing import Any, Optional

from tensorflow._api.exports import Name, export, refusing

CLAUSE = re.compile(r"([a-zA-Z][\w.]*)(?:\[\s*(\d+)\s*\])?\s*=\s*(?:([^,\[]*)|\[([^\]]*)\])(?:$|,\s*)")
TRUTHS = {"true": True, "True": True, "false": False, "False": False}


def _parsed(name: str, kind: Any, text: str) -> Any:
    try:
        if kind is bool:
            return TRUTHS[text] if text in TRUTHS else bool(int(text))
        return kind(text)
    except ValueError:
        raise ValueError(f"The hyperparameter '{name}' is a {kind.__name__}, and cannot be {text!r}.") from None


@export("contrib.training.")
def parse_values(values: str, type_map: dict[str, Any], ignore_unknown: bool = False) -> dict[str, Any]:
    """Reads "a=1,b=[2,3],c[0]=4". The last form gives a dict from indices to values."""
    found: dict[str, Any] = {}
    position = 0
    while position < len(values):
        if not (clause := CLAUSE.match(values, position)):
            raise ValueError(f"A setting is written name=value, unlike {values[position:]!r}.")
        position, (name, index, single, several) = clause.end(), clause.groups()
        if name not in type_map:
            if ignore_unknown:
                continue
            raise ValueError(f"There is no hyperparameter '{name}'.")
        if name in found and (index is None or not isinstance(found[name], dict) or int(index) in found[name]):
            raise ValueError(f"The hyperparameter '{name}' is set twice in {values!r}.")
        if index is not None and single is None:
            raise ValueError(f"One item of '{name}' cannot be a list.")
        if single is None:
            found[name] = [_parsed(name, type_map[name], text) for text in re.split("[ ,]", several) if text]
        elif index is None:
            found[name] = _parsed(name, type_map[name], single)
        else:
            found.setdefault(name, {})[int(index)] = _parsed(name, type_map[name], single)
    return found


def _as_kind(name: str, kind: Any, value: Any) -> Any:
    """An integer will do for a float, and nothing else changes its kind."""
    if issubclass(kind, type(None)):
        return value
    families: list[Any] = [(str, bytes), bool, numbers.Integral, numbers.Number]
    if (isinstance(value, bool) and kind is not bool) or any(
            issubclass(kind, family) and not isinstance(value, family) for family in families):
        raise ValueError(f"The hyperparameter '{name}' is a {kind.__name__}, and cannot be {value!r}.")
    return kind(value)


@export("contrib.training.")
class HParams:
    @refusing("hparam_def")
    def __init__(self, hparam_def: Any = None, model_structure: Any = None, **kwargs: Any) -> None:
        self._hparam_types: dict[str, tuple[type, bool]] = {}  # The type of each, and whether it is a list of those.
        self._model_structure = model_structure
        for name, value in kwargs.items():
            self.add_hparam(name, value)

    def add_hparam(self, name: str, value: Any) -> None:
        if getattr(self, name, None) is not None:
            raise ValueError(f"The name '{name}' is taken.")
        is_list = isinstance(value, (list, tuple))
        if is_list and not value:
            raise ValueError(f"The list '{name}' needs an item, which tells its type.")
        self._hparam_types[name] = type(value[0] if is_list else value), is_list
        setattr(self, name, value)

    def set_hparam(self, name: str, value: Any) -> None:
        kind, is_list = self._hparam_types[name]
        if isinstance(value, list) != is_list:
            raise ValueError(f"The hyperparameter '{name}' takes {'a list' if is_list else 'one value'}.")
        setattr(self, name, [_as_kind(name, kind, item) for item in value] if is_list else _as_kind(name, kind, value))

    def del_hparam(self, name: str) -> None:
        if self._hparam_types.pop(name, None):
            delattr(self, name)

    def override_from_dict(self, values_dict: dict[str, Any]) -> "HParams":
        for name, value in values_dict.items():
            self.set_hparam(name, value)
        return self

    def set_from_map(self, values_map: dict[str, Any]) -> "HParams":
        return self.override_from_dict(values_map)

    def parse(self, values: str) -> "HParams":
        return self.override_from_dict(parse_values(values, {name: kind for name, (kind, _)
                                                             in self._hparam_types.items()}))

    def parse_json(self, values_json: str) -> "HParams":
        return self.override_from_dict(json.loads(values_json))

    def to_json(self, indent: Optional[int] = None, separators: Any = None, sort_keys: bool = False) -> str:
        return json.dumps(self.values(), indent=indent, separators=separators, sort_keys=sort_keys)

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._hparam_types}

    def get(self, key: Name, default: Any = None) -> Any:
        if key not in self._hparam_types:
            return default
        kind, is_list = self._hparam_types[key]
        if default is not None and isinstance(default, list) != is_list:
            raise ValueError(f"The default {default!r} does not fit the hyperparameter '{key}'.")
        for item in [] if default is None else default if is_list else [default]:
            _as_kind(key, kind, item)
        return getattr(self, key)

    def set_model_structure(self, model_structure: Any) -> None:
        self._model_structure = model_structure

    def get_model_structure(self) -> Any:
        return self._model_structure

    def __contains__(self, key: str) -> bool:
        return key in self._hparam_types

    def __str__(self) -> str:
        return ",".join(f"{name}={value}" for name, value in self.values().items())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({sorted(self.values().items())})"
