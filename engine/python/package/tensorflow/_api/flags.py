"""Defining command-line flags, and `tf.app.run`."""
import csv
import sys
from typing import Any

from tensorflow._api import logs
from tensorflow._api.exports import SYMBOLS, Name, export, refusing, renamed
from tensorflow._api.flag_values import Flag, FlagValues

TRUTHS = {"true": True, "t": True, "1": True, "false": False, "f": False, "0": False}


class ProgramFlags(FlagValues):
    """These read the command line when the first of them is used."""

    def _parse_flags(self) -> list[str]:
        """Programs for TensorFlow before 1.5 call this."""
        return self(sys.argv, known_only=True)[1:]

    def __getattr__(self, name: str) -> Any:
        if not (self.is_parsed() or name.startswith("__")):
            self(sys.argv)
        return super().__getattr__(name)


FLAGS = SYMBOLS["flags.FLAGS"] = ProgramFlags()


class FlagHolder:
    """What a definition gives, through which a module can read its own flag."""

    def __init__(self, flag_values: FlagValues, name: str) -> None:
        self._flag_values, self.name = flag_values, name

    value = property(lambda self: FlagValues.__getattr__(self._flag_values, self.name))
    default = property(lambda self: self._flag_values[self.name].default)
    present = property(lambda self: bool(self._flag_values[self.name].present))


def _of_type(value: Any, *types: type) -> Any:
    if not isinstance(value, types) or isinstance(value, bool):
        raise TypeError(value)
    return value


def _boolean(given: Any) -> bool:
    return TRUTHS[str(given).lower()]


def _integer(given: Any) -> int:
    return int(given, 0) if str(given)[:2] in ("0x", "0o") else int(_of_type(given, int, str))


def _list(given: Any) -> list[Any]:
    if isinstance(given, list):
        return given
    return [item.strip() for item in next(csv.reader([_of_type(given, str)]))] if given else []


def _define(flag: Flag, flag_values: FlagValues, required: bool) -> FlagHolder:
    if required and flag.default is not None:
        raise ValueError(f"The flag --{flag.name} is required, so its default must be None.")
    flag.is_required = required
    flag_values[flag.name] = flag
    return FlagHolder(flag_values, flag.name)


_with_old_keywords = renamed(flag_name="name", default_value="default", docstring="help")


@export("flags.")
@_with_old_keywords
def DEFINE_string(name: str, default: Any, help: str, flag_values: FlagValues = FLAGS, required: bool = False,
                  **args: Any) -> FlagHolder:
    return _define(Flag(name, default, help, lambda given: _of_type(given, str), **args), flag_values, required)


@export("flags. flags.DEFINE_bool")
@_with_old_keywords
@refusing("module_name")
def DEFINE_boolean(name: str, default: Any, help: str, flag_values: FlagValues = FLAGS, module_name: Name = None,
                   required: bool = False, **args: Any) -> FlagHolder:
    return _define(Flag(name, default, help, _boolean, boolean=True, **args), flag_values, required)


@export("flags.")
@_with_old_keywords
def DEFINE_integer(name: str, default: Any, help: str, lower_bound: Any = None, upper_bound: Any = None,
                   flag_values: FlagValues = FLAGS, required: bool = False, **args: Any) -> FlagHolder:
    return _define(Flag(name, default, help, _integer, bounds=(lower_bound, upper_bound), **args), flag_values,
                   required)


@export("flags.")
@_with_old_keywords
def DEFINE_float(name: str, default: Any, help: str, lower_bound: Any = None, upper_bound: Any = None,
                 flag_values: FlagValues = FLAGS, required: bool = False, **args: Any) -> FlagHolder:
    return _define(Flag(name, default, help, lambda given: float(_of_type(given, int, float, str)),
                        bounds=(lower_bound, upper_bound), **args), flag_values, required)


@export("flags.")
def DEFINE_list(name: str, default: Any, help: str, flag_values: FlagValues = FLAGS, required: bool = False,
                **args: Any) -> FlagHolder:
    return _define(Flag(name, default, help, _list, **args), flag_values, required)


@export("flags.")
@refusing("module_name")
def DEFINE_enum(name: str, default: Any, enum_values: Any, help: str, flag_values: FlagValues = FLAGS,
                module_name: Name = None, required: bool = False, *, case_sensitive: bool = True,
                **args: Any) -> FlagHolder:
    if not enum_values or isinstance(enum_values, str):
        raise ValueError(f"The flag --{name} needs a list of the values that it may have.")
    spelling: Any = (lambda value: value) if case_sensitive else str.upper
    choices = {spelling(value): value for value in enum_values}
    return _define(Flag(name, default, help, lambda given: choices[spelling(given)], **args), flag_values, required)


@export("flags.")
def mark_flag_as_required(flag_name: Any, flag_values: FlagValues = FLAGS) -> None:
    if isinstance(flag_name, FlagHolder):
        flag_name, flag_values = flag_name.name, flag_name._flag_values
    flag_values[flag_name].is_required = True


@export("flags.")
def mark_flags_as_required(flag_names: Any, flag_values: FlagValues = FLAGS) -> None:
    for name in flag_names:
        mark_flag_as_required(name, flag_values)


@export("app.")
def run(main: Any = None, argv: Any = None) -> None:
    words = sys.argv if argv is None else argv
    if {"--help", "--helpshort", "--helpfull", "-?"} & set(words[1:]):
        print(f"flags of {words[0]}:\n{FLAGS}")
        sys.exit(1)
    rest = FLAGS(words, known_only=True)
    # From here on TensorFlow shows what is logged as information, unless the program chose a level for it.
    logs.get_logger().parent.setLevel(logs.LEVELS["INFO"])
    sys.exit((main or vars(sys.modules["__main__"])["main"])(rest))
