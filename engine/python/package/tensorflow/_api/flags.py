"""Command-line flags, and `tf.app.run`."""
import sys
from typing import Any, Callable, Iterator

from tensorflow._api.exports import SYMBOLS, export, renamed

TRUTHS = {"true": True, "t": True, "1": True, "false": False, "f": False, "0": False}


@export("flags.")
class Error(Exception):
    pass


@export("flags.")
class DuplicateFlagError(Error):
    pass


@export("flags.")
class IllegalFlagValueError(Error):
    pass


class Flag:
    def __init__(self, name: str, default: Any, help: str, read: Callable[[Any], Any]) -> None:
        self.name, self.help, self._read = name, help, read
        self.boolean = read is _boolean
        self.present = False
        self.value = self.default = None if default is None else self.read(default)

    def read(self, text: Any) -> Any:
        try:
            return self._read(text)
        except (KeyError, ValueError):
            raise IllegalFlagValueError(f"flag --{self.name} cannot be {text!r}") from None


@export("flags.")
class FlagValues:
    def __init__(self) -> None:
        vars(self).update({"__flags": {}, "_required": [], "_is_parsed": False})

    def _flags(self) -> dict[str, Flag]:
        return vars(self)["__flags"]

    def __call__(self, argv: list[str], known_only: bool = True) -> list[str]:
        """Sets the flags, and gives the words that are none of them."""
        vars(self)["_is_parsed"] = True
        flags, rest, words = self._flags(), argv[:1], iter(argv[1:])
        for word in words:
            name, has_value, value = word.lstrip("-").partition("=") if word.startswith("-") else ("", "", "")
            if word == "--":
                rest += words
            elif name in flags:
                texts = [value] if has_value else ["true"] if flags[name].boolean else words
                if (text := next(iter(texts), None)) is None:
                    raise IllegalFlagValueError(f"flag --{name} needs a value")
                flags[name].value, flags[name].present = flags[name].read(text), True
            elif name.startswith("no") and name[2:] in flags and flags[name[2:]].boolean:
                flags[name[2:]].value, flags[name[2:]].present = False, True
            else:
                rest.append(word)
        for name in vars(self)["_required"]:
            if flags[name].value is None:
                raise IllegalFlagValueError(f"flag --{name} must be given")
        return rest

    def _parse_flags(self) -> list[str]:
        return self(sys.argv)[1:]

    def is_parsed(self) -> bool:
        return vars(self)["_is_parsed"]

    def __getattr__(self, name: str) -> Any:
        if name not in self._flags():
            raise AttributeError(f"No flag is named {name}.")
        if not self.is_parsed():
            self._parse_flags()
        return self._flags()[name].value

    def __setattr__(self, name: str, value: Any) -> None:
        getattr(self, name)
        self._flags()[name].value = value

    def __delattr__(self, name: str) -> None:
        del self._flags()[name]

    def __getitem__(self, name: str) -> Flag:
        return self._flags()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._flags())

    def flag_values_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self}

    def __str__(self) -> str:
        return "\n".join(f"  --{flag.name}: {flag.help} (default: {flag.default!r})" for flag in self._flags().values())


FLAGS = SYMBOLS["flags.FLAGS"] = FlagValues()


def _boolean(text: Any) -> bool:
    return TRUTHS[str(text).lower()]


def _integer(text: Any) -> int:
    return int(text, 0) if isinstance(text, str) and text[:2] in ("0x", "0o") else int(text)


def _list(text: Any) -> list:
    return [item.strip() for item in text.split(",") if text] if isinstance(text, str) else list(text)


def _definer(read: Callable[[Any], Any]) -> Callable[..., None]:
    @renamed(flag_name="name", default_value="default", docstring="help")
    def define(name: str, default: Any, help: str = "", **bounds: Any) -> None:
        if name in FLAGS:
            raise DuplicateFlagError(f"The flag '{name}' is defined twice.")
        FLAGS._flags()[name] = Flag(name, default, help, read)
    return define


for _kind, _read in {"string": str, "integer": _integer, "float": float, "boolean": _boolean, "bool": _boolean,
                     "list": _list}.items():
    SYMBOLS["flags.DEFINE_" + _kind] = _definer(_read)  # type: ignore[arg-type]


@export("flags.")
def DEFINE_enum(name: str, default: Any, enum_values: Any, help: str = "") -> None:
    _definer({value: value for value in enum_values}.__getitem__)(name, default, help)


@export("flags.")
def mark_flag_as_required(flag_name: str) -> None:
    vars(FLAGS)["_required"].append(flag_name)


@export("flags.")
def mark_flags_as_required(flag_names: list[str]) -> None:
    vars(FLAGS)["_required"].extend(flag_names)


@export("app.")
def run(main: Any = None, argv: Any = None) -> None:
    words = argv or sys.argv
    if "--help" in words or "-h" in words:
        print(f"flags of {words[0]}:\n{FLAGS}")
        sys.exit(1)
    try:
        rest = FLAGS(words)
    except Error as error:
        sys.exit(f"FATAL Flags parsing error: {error}")
    sys.exit((main or vars(sys.modules["__main__"])["main"])(rest))
