"""The spellings that the arguments of a layer may have, and the inputs that a layer accepts."""
import functools
from typing import Any, Callable, NamedTuple, Optional

from tensorflow._api import arrays, math_ops, nest, nn
from tensorflow._api.exports import SYMBOLS, Value, unsupported
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor

FIRST, LAST = "channels_first", "channels_last"
SELU_SCALE = 1.0507009873554805
SELU_ALPHA = 1.6732632423543772


def _one_op(op_type: str) -> Callable[[Value], Tensor]:
    return lambda x: build(op_type, [x])


def _softmax(x: Any) -> Tensor:
    if x.shape.rank == 2:
        return nn.softmax(x)
    if x.shape.rank < 2:
        raise ValueError(f"The activation 'softmax' needs at least two axes, not shape {x.shape}.")
    powers: Any = build("Exp", [x - SYMBOLS["reduce_max"](x, -1, True)])
    return powers / SYMBOLS["reduce_sum"](powers, -1, True)


def _selu(x: Any) -> Tensor:
    elu = build("Elu", [x])
    chosen: Any = arrays.where(x > 0, elu, SELU_ALPHA * elu)
    return SELU_SCALE * chosen


def _hard_sigmoid(x: Tensor) -> Tensor:
    slope, offset = (arrays.constant(number, x.dtype.base_dtype) for number in (0.2, 0.5))
    return math_ops.clip_by_value(build("Add", [build("Mul", [x, slope]), offset]), 0.0, 1.0)


ACTIVATIONS = {**{name: _one_op(name.title()) for name in "elu relu sigmoid softplus softsign tanh".split()},
               "exponential": _one_op("Exp"), "hard_sigmoid": _hard_sigmoid, "linear": lambda x: x, "selu": _selu,
               "softmax": _softmax}

# An initializer that is given by name has the small spread that Keras gives it.
_SPREADS: dict[str, dict[str, float]] = {
    "random_uniform": {"minval": -0.05, "maxval": 0.05}, "random_normal": {"stddev": 0.05},
    "truncated_normal": {"stddev": 0.05}}
_INITIALIZERS = {
    **{name: name for name in ("he_normal", "he_uniform", "lecun_normal", "lecun_uniform")},
    **{spelling: name
       for name in ("constant", "glorot_normal", "glorot_uniform", "identity", "ones", "orthogonal", "zeros", *_SPREADS)
       for spelling in (name, name.title().replace("_", ""))},
    "VarianceScaling": "variance_scaling", "normal": "random_normal", "one": "ones", "uniform": "random_uniform",
    "zero": "zeros"}


def _function_or_none(given: Any, what: str) -> Any:
    if given is not None and not callable(given):
        raise ValueError(f"{given!r} is no {what}.")
    return given


def activation_of(given: Any) -> Any:
    if given is None or isinstance(given, str) and given in ACTIVATIONS:
        return ACTIVATIONS[given or "linear"]
    return _function_or_none(given, "activation function")


def initializer_of(given: Any) -> Any:
    if isinstance(given, str) and given in _INITIALIZERS:
        name = _INITIALIZERS[given]
        return SYMBOLS["initializers." + name](**_SPREADS.get(name, {}))
    return _function_or_none(given, "initializer")


def _keras_function(what: str, given: Any) -> Any:
    if isinstance(given, (str, dict)):
        raise unsupported(f"a {what} that is given by its name in Keras, {given!r}")
    return _function_or_none(given, what)


regularizer_of = functools.partial(_keras_function, "regularizer")
constraint_of = functools.partial(_keras_function, "constraint")


def per_axis(value: Any, rank: int, name: str) -> tuple:
    try:
        sizes = (value,) * rank if isinstance(value, int) else tuple(value)
        if len([int(size) for size in sizes]) == rank:
            return sizes
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{name} must be one int, or {rank} of them, not {value!r}.")


def _one_of(word: str, name: str, *choices: str) -> str:
    if word.lower() not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {word!r}.")
    return word.lower()


def data_format_of(given: Optional[str]) -> str:
    return _one_of(LAST if given is None else given, "data_format", LAST, FIRST)


def padding_of(given: Any) -> str:
    if isinstance(given, (list, tuple)):
        raise unsupported("a layer's padding as a list of sizes")
    return _one_of(given, "padding", "valid", "same", "causal")


def known_size(shape: Any, axis: int = -1) -> int:
    if shape[axis].value is None:
        raise ValueError(f"A layer needs to know the size of axis {axis} of its input, whose shape is {shape}.")
    return shape[axis].value


class InputSpec(NamedTuple):
    """The rank, and the sizes of some axes, that the one input of a layer must have."""
    ndim: Optional[int] = None
    min_ndim: int = 0
    axes: dict[int, int] = {}

    def check(self, inputs: Any, layer_name: str) -> None:
        tensors = nest.flatten(inputs)
        if len(tensors) != 1:
            raise ValueError(f"The layer {layer_name} takes one tensor, not {len(tensors)}.")
        shape = tensors[0].shape
        if shape.rank is None or shape.rank < self.min_ndim or self.ndim not in (None, shape.rank):
            raise ValueError(f"The layer {layer_name} needs an input of rank "
                             f"{self.ndim or f'{self.min_ndim} or more'}, not one of shape {shape}.")
        for axis, size in self.axes.items():
            if shape[axis].value not in (None, size):
                raise ValueError(f"The layer {layer_name} was built for size {size} along axis {axis}, "
                                 f"and cannot take shape {shape}.")
