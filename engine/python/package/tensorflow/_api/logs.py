"""`tf.logging`."""
import collections
import functools
import sys
from typing import Any

from tensorflow._api.exports import SYMBOLS, export

LEVELS = {"DEBUG": 10, "INFO": 20, "WARN": 30, "ERROR": 40, "FATAL": 50}

_calls: Any = collections.Counter()


@export()
@functools.cache
def get_logger() -> Any:
    import logging  # It is slow to import, and few programs log.
    logger = logging.getLogger("tensorflow")
    if not logging.getLogger().handlers:
        handler = logging.StreamHandler()
        handler.setFormatter(logging.Formatter(logging.BASIC_FORMAT))
        logger.addHandler(handler)
    return logger


@export("logging. logging.vlog")
def log(level: int, msg: Any, *args: Any, **kwargs: Any) -> None:
    # A record tells the line of the program that logged it.
    frame: Any = sys._getframe()
    depth = 1
    while frame.f_back and frame.f_globals is globals():
        frame, depth = frame.f_back, depth + 1
    get_logger().log(level, msg, *args, **{"stacklevel": depth, **kwargs})


def _logging_at(level: int) -> Any:
    return lambda msg, *args, **kwargs: log(level, msg, *args, **kwargs)


for _name, _level in LEVELS.items():
    SYMBOLS["logging." + _name] = _level
    SYMBOLS["logging." + _name.lower()] = _logging_at(_level)
SYMBOLS["logging.warning"] = SYMBOLS["logging.warn"]


@export("logging.")
def set_verbosity(v: Any) -> None:
    get_logger().setLevel(v)


@export("logging.")
def get_verbosity() -> int:
    return get_logger().getEffectiveLevel()


@export("logging.")
def log_if(level: int, msg: Any, condition: Any, *args: Any) -> None:
    if condition:
        log(level, msg, *args)


def _earlier_calls() -> int:
    caller = sys._getframe(2)
    line = caller.f_code.co_filename, caller.f_lineno
    _calls[line] += 1
    return _calls[line] - 1


@export("logging.")
def log_every_n(level: int, msg: Any, n: int, *args: Any) -> None:
    log_if(level, msg, _earlier_calls() % n == 0, *args)


@export("logging.")
def log_first_n(level: int, msg: Any, n: int, *args: Any) -> None:
    log_if(level, msg, _earlier_calls() < n, *args)
