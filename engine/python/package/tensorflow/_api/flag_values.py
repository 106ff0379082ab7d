"""A set of command-line flags, and the reading of a command line into it."""
import os
from typing import Any, Callable, Iterator, Optional

from tensorflow._api.exports import Name, export


@export("flags.")
class Error(Exception):
    pass


@export("flags.")
class DuplicateFlagError(Error):
    pass


@export("flags.")
class IllegalFlagValueError(Error):
    pass


class UnrecognizedFlagError(Error):
    pass


class UnparsedFlagAccessError(Error):
    pass


class CantOpenFlagFileError(Error):
    pass


class Flag:
    def __init__(self, name: str, default: Any, help: str, read: Callable[[Any], Any], boolean: bool = False,
                 bounds: tuple[Any, Any] = (None, None), short_name: Name = None, allow_override: bool = False) -> None:
        self.name, self.help, self.short_name, self.allow_override = name, help, short_name, allow_override
        self._read, self._bounds, self.boolean = read, bounds, boolean
        self.present, self.using_default_value, self.is_required = 0, True, False
        self.value = self.default = None if default is None else self._converted(default)

    def _converted(self, given: Any) -> Any:
        try:
            return self.checked(self._read(given))
        except (KeyError, TypeError, ValueError):
            raise IllegalFlagValueError(f"The flag --{self.name} cannot be {given!r}.") from None

    def checked(self, value: Any) -> Any:
        lowest, highest = self._bounds
        if value is None:
            if self.is_required:
                raise IllegalFlagValueError(f"The flag --{self.name} must be given.")
        elif lowest is not None and value < lowest or highest is not None and value > highest:
            raise IllegalFlagValueError(f"The flag --{self.name} cannot be {value}: its bounds are {self._bounds}.")
        return value

    def parse(self, argument: Any) -> None:
        self.value, self.using_default_value = self._converted(argument), False
        self.present += 1


@export("flags.")
class FlagValues:
    def __init__(self) -> None:
        vars(self).update({"__flags": {}, "_is_parsed": False})

    def _flags(self) -> dict[str, Flag]:
        return vars(self)["__flags"]

    def __call__(self, argv: Any, known_only: bool = False) -> list[str]:
        """Sets the flags, and gives the words that are none of them."""
        if isinstance(argv, (str, bytes)):
            raise TypeError("argv must be a list of words, not one string.")
        if not argv:
            raise ValueError("argv must start with the program's name.")
        words, others, allowed = _with_flag_files(argv[1:]), [], set()
        for word in words:
            name, has_value, value = word.removeprefix("-").removeprefix("-").partition("=")
            if word == "--":
                others += [("", word)] * known_only + [("", each) for each in words]
            elif not word.startswith("-"):
                others.append(("", word))
            elif name == "undefok":
                listed = [each.strip() for each in (value if has_value else _next_value(word, words)).split(",")]
                allowed |= {*listed, *("no" + each for each in listed)}
            elif not self._set_from(name, value if has_value else None, words):
                others.append((name, word))
        others = [(name, word) for name, word in others if not name or name not in allowed]
        if not known_only and (unknown := [word for name, word in others if name]):
            raise UnrecognizedFlagError(f"The program defines no flag {unknown[0]}.")
        vars(self)["_is_parsed"] = True
        for flag in self._flags().values():
            flag.checked(flag.value)
        return [argv[0], *(word for _, word in others)]

    def _set_from(self, name: str, value: Optional[str], words: Iterator[str]) -> bool:
        if name in self:
            if value is None:
                value = "true" if self[name].boolean else _next_value("--" + name, words)
            self[name].parse(value)
        elif name.startswith("no") and name[2:] in self and self[name[2:]].boolean:
            if value is not None:
                raise ValueError(f"--{name} takes no value.")
            self[name[2:]].parse("false")
        else:
            return False
        return True

    def is_parsed(self) -> bool:
        return vars(self)["_is_parsed"]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name not in self:
            raise AttributeError(f"No flag is named {name}.")
        if not (self.is_parsed() or self[name].present):
            raise UnparsedFlagAccessError(f"The flag --{name} is read before the command line is.")
        return self[name].value

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self:
            raise UnrecognizedFlagError(f"The program defines no flag --{name}.")
        self[name].value, self[name].using_default_value = self[name].checked(value), False

    def __delattr__(self, name: str) -> None:
        if self._flags().pop(name, None) is None:
            raise AttributeError(f"No flag is named {name}.")

    def __getitem__(self, name: str) -> Flag:
        return self._flags()[name]

    def __setitem__(self, name: str, flag: Flag) -> None:
        if not isinstance(name, str) or not name or " " in name:
            raise Error(f"A flag cannot be named {name!r}.")
        names = list(filter(None, [name, flag.short_name]))
        for each in names:
            if each in self and not (flag.allow_override or self[each].allow_override):
                raise DuplicateFlagError(f"The flag '{each}' is defined twice.")
        # A value that was given outlasts a new definition.
        if name not in self or self[name].using_default_value:
            self._flags().update(dict.fromkeys(names, flag))

    def __contains__(self, name: str) -> bool:
        return name in self._flags()

    def __iter__(self) -> Iterator[str]:
        return iter(self._flags())

    def __len__(self) -> int:
        return len(self._flags())

    def __dir__(self) -> list[str]:
        return sorted(self)

    def flag_values_dict(self) -> dict[str, Any]:
        return {name: flag.value for name, flag in self._flags().items()}

    def __str__(self) -> str:
        return "\n".join(f"  --{flag.name}: {flag.help} (default: {flag.default!r})"
                         for flag in dict.fromkeys(self._flags().values()))


def _next_value(flag: str, words: Iterator[str]) -> str:
    if (value := next(words, None)) is None:
        raise Error(f"The flag {flag} needs a value.")
    return value


def _with_flag_files(given: Any, open_paths: tuple[str, ...] = ()) -> Iterator[str]:
    """Puts the lines of each --flagfile in its place."""
    words = iter(given)
    for word in words:
        name, has_value, path = word.partition("=")
        if name not in ("--flagfile", "-flagfile"):
            yield from [word, *words] if word == "--" else [word]
        elif (path := path if has_value else _next_value(word, words)) and path not in open_paths:
            try:
                with open(os.path.expanduser(path), encoding="utf-8-sig") as file:
                    lines = [line.strip() for line in file if line.strip() and not line.startswith(("#", "//"))]
            except OSError as error:
                raise CantOpenFlagFileError(f"Cannot read the flags in {path}: {error.strerror}.") from None
            yield from _with_flag_files(lines, (*open_paths, path))
