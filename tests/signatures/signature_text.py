"""Writes a function's parameters as one line, alike under TensorFlow 1.14 and under Flowstep."""
import inspect

import tensorflow as tf


def default_text(value):
    if isinstance(value, tf.DType):
        return "tf." + value.name
    if isinstance(value, (list, tuple)):
        return "[" + " ".join(map(default_text, value)) + "]"
    if value is None or isinstance(value, (bool, str)):
        return repr(value)
    if isinstance(value, (int, float)):
        return repr(int(value) if abs(value) < 2 ** 63 and value == int(value) else value)
    return "<object>"


def parameters_of(function):
    """Those that can be given by position, then * and ** if it takes any others."""
    words = []
    for parameter in inspect.signature(function).parameters.values():
        if parameter.kind == parameter.VAR_POSITIONAL:
            words.append("*")
        elif parameter.kind == parameter.VAR_KEYWORD:
            words.append("**")
        elif parameter.kind != parameter.KEYWORD_ONLY:
            has_default = parameter.default is not parameter.empty
            words.append(parameter.name + ("=" + default_text(parameter.default) if has_default else ""))
    return words


def signatures_of(path, symbol):
    """For a function its own, and for a class those of its public methods, without `self`."""
    if inspect.isfunction(symbol) or inspect.ismethod(symbol):
        yield path, parameters_of(symbol)
    elif inspect.isclass(symbol) and not hasattr(symbol, "DESCRIPTOR"):
        for name in dir(symbol):
            member = getattr(symbol, name, None)
            is_public = not name.startswith("_") or name in ("__init__", "__call__")
            if is_public and (inspect.isfunction(member) or inspect.ismethod(member)) \
                    and not member.__module__.startswith(("unittest", "absl.testing", "threading")):
                words = parameters_of(member)
                is_bound = inspect.ismethod(member) or isinstance(inspect.getattr_static(symbol, name), staticmethod)
                yield path + "." + name, words if is_bound or words[:1] == ["*"] else words[1:]
