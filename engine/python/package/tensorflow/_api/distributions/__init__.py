"""`tf.distributions`: what all share, and the divergence between two."""
import contextlib
import hashlib
from typing import Any, Callable, Iterator, Optional

from tensorflow._api import dtypes
from tensorflow._api.exports import SYMBOLS, Name, Value, export, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor, convert_to_tensor, get_static_value

BOTH = "distributions. contrib.distributions."
Seed = Optional[int]
_DIVERGENCES: dict[tuple[type, type], Callable[..., Tensor]] = {}


@export(BOTH)
class ReparameterizationType:
    def __init__(self, rep_type: str) -> None:
        self._kind = rep_type

    def __repr__(self) -> str:
        return self._kind


FULLY, NOT = map(ReparameterizationType, ("FULLY_REPARAMETERIZED", "NOT_REPARAMETERIZED"))
for _place in BOTH.split():
    SYMBOLS[_place + "FULLY_REPARAMETERIZED"], SYMBOLS[_place + "NOT_REPARAMETERIZED"] = FULLY, NOT


def second_seed(seed: Seed, salt: str) -> Seed:
    return seed if seed is None else int(hashlib.md5(f"{seed}{salt}".encode()).hexdigest()[:8], 16) & 0x7FFFFFFF


def _public(method: str) -> Any:
    """Calls the subclass's method of that name with an underscore, in a scope of its own."""
    def of_value(self: "Distribution", value: Value, name: Name = method) -> Tensor:
        with self._scope(name):
            return getattr(self, "_" + method)(tf.convert_to_tensor(value, None, "value", self.dtype))

    def of_whole(self: "Distribution", name: Name = method) -> Tensor:
        with self._scope(name):
            return getattr(self, "_" + method)()

    return of_whole if method in ("entropy", "mean", "variance", "stddev", "covariance", "mode") else of_value


@export(BOTH)
class Distribution:
    """A subclass defines `_sample_n`, `_log_prob` and the like. What follows from those is worked out here."""

    def __init__(self, dtype: Any, reparameterization_type: Any, validate_args: bool, allow_nan_stats: bool,
                 parameters: Any = None, graph_parents: Any = None, name: Name = None) -> None:
        self.dtype, self.reparameterization_type, self.parameters = dtype, reparameterization_type, parameters or {}
        self.validate_args, self.allow_nan_stats, self._graph_parents = validate_args, allow_nan_stats, graph_parents
        if not name or not name.endswith("/"):
            with NameScope(name or type(self).__name__) as name:
                pass
        self.name = name

    @contextlib.contextmanager
    def _scope(self, name: Name) -> Iterator[None]:
        with NameScope(self.name), NameScope(name, values=self._graph_parents):
            yield

    def copy(self, **override_parameters_kwargs: Any) -> "Distribution":
        return type(self)(**{**self.parameters, **override_parameters_kwargs})

    def __getattr__(self, name: str) -> Any:
        """What a subclass leaves out may follow from something else that it has."""
        for known, derive in _DERIVED.get(name, ()):
            if hasattr(type(self), known):
                return lambda *arguments: derive(getattr(self, known)(*arguments))
        if name.startswith("_") and callable(getattr(Distribution, name[1:], None)) or name == "_sample_n":
            raise NotImplementedError(f"{type(self).__name__} has no {name[1:]}.")
        raise AttributeError(f"{type(self).__name__} has no attribute '{name}'.")

    def _batch_shape(self) -> TensorShape:
        return TensorShape(None)

    def _event_shape(self) -> TensorShape:
        return TensorShape(None)

    batch_shape = property(lambda self: TensorShape(self._batch_shape()))
    event_shape = property(lambda self: TensorShape(self._event_shape()))

    def _sizes(self, known: TensorShape, measure: str, name: Name) -> Tensor:
        with self._scope(name):
            return tf.constant(known.as_list(), dtypes.int32) if known.is_fully_defined() else getattr(self, measure)()

    def batch_shape_tensor(self, name: Name = "batch_shape_tensor") -> Tensor:
        return self._sizes(self.batch_shape, "_batch_shape_tensor", name)

    def event_shape_tensor(self, name: Name = "event_shape_tensor") -> Tensor:
        return self._sizes(self.event_shape, "_event_shape_tensor", name)

    def is_scalar_batch(self, name: Name = "is_scalar_batch") -> Tensor:
        return tf.equal(tf.size(self.batch_shape_tensor()), 0, name)

    def is_scalar_event(self, name: Name = "is_scalar_event") -> Tensor:
        return tf.equal(tf.size(self.event_shape_tensor()), 0, name)

    def sample(self, sample_shape: Value = (), seed: Seed = None, name: Name = "sample") -> Tensor:
        with self._scope(name):
            sizes = convert_to_tensor(sample_shape, dtypes.int32, "sample_shape")
            if (known := get_static_value(sizes)) is None:
                count, sizes = tf.reduce_prod(sizes), tf.reshape(sizes, [-1])
            else:
                count, sizes = int(known.prod()), sizes if known.ndim else tf.constant([known], name="sample_shape")
            rows = self._sample_n(count, seed)
            samples = tf.reshape(rows, tf.concat([sizes, tf.shape(rows)[1:]], 0))
            samples.set_shape(TensorShape(None if known is None else known.reshape(-1)).concatenate(
                self.batch_shape).concatenate(self.event_shape))
            return samples

    log_prob, prob, log_cdf, cdf, log_survival_function, survival_function, quantile = map(
        _public, "log_prob prob log_cdf cdf log_survival_function survival_function quantile".split())
    entropy, mean, variance, stddev, covariance, mode = map(
        _public, "entropy mean variance stddev covariance mode".split())

    def kl_divergence(self, other: "Distribution", name: Name = "kl_divergence") -> Tensor:
        with self._scope(name):
            return kl_divergence(self, other, self.allow_nan_stats)

    def cross_entropy(self, other: "Distribution", name: Name = "cross_entropy") -> Tensor:
        with self._scope(name):
            return self.entropy() + kl_divergence(self, other, self.allow_nan_stats)

    def __repr__(self) -> str:
        return (f"<tfp.distributions.{type(self).__name__} '{self.name}' batch_shape={self.batch_shape} "
                f"event_shape={self.event_shape} dtype={self.dtype.name}>")


_DERIVED: dict[str, list[tuple[str, Callable[[Any], Any]]]] = {
    "_prob": [("_log_prob", lambda log: tf.exp(log))],
    "_log_prob": [("_prob", lambda prob: tf.log(prob))],
    "_cdf": [("_log_cdf", lambda log: tf.exp(log))],
    "_log_cdf": [("_cdf", lambda cdf: tf.log(cdf))],
    "_survival_function": [("_cdf", lambda cdf: 1 - cdf)],
    "_log_survival_function": [("_cdf", lambda cdf: tf.log1p(-cdf))],
    "_stddev": [("_variance", lambda variance: tf.sqrt(variance))],
    "_variance": [("_stddev", lambda stddev: tf.square(stddev))],
}


class BuiltIn(Distribution):
    """One whose parameters are tensors that are broadcast against each other."""

    _event_rank = 0  # 1 if a draw is a vector.
    _parameter_rank = 0  # 1 if the last axis of the parameters is not one of the batch.

    def _adopt(self, given: dict[str, Any], names: str, positive: str = "", dtype: Any = None) -> None:
        """`given` has the arguments of the constructor. Those in `names` become tensors and attributes."""
        parameters = {key: value for key, value in given.items() if key not in ("self", "__class__")}
        values = [given[name] for name in names.split()]
        with NameScope(given["name"], type(self).__name__, values) as scope:
            common = next((value.dtype for value in values if isinstance(value, Tensor)), None)
            tensors = {name: convert_to_tensor(given[name], common and common.base_dtype) for name in names.split()}
            checks = [tf.assert_positive(tensors[name]) for name in positive.split() if given["validate_args"]]
            with tf.control_dependencies(checks):
                if dtype is None or given["validate_args"]:
                    tensors = {name: tf.identity(tensor, name) for name, tensor in tensors.items()}
        vars(self).update(tensors)
        real = tf.assert_same_float_dtype(list(tensors.values()))
        super().__init__(dtype or real, NOT if dtype else FULLY, given["validate_args"], given["allow_nan_stats"],
                         parameters, list(tensors.values()), scope)

    def _batch_shape(self) -> TensorShape:
        shape = TensorShape([])
        for tensor in self._graph_parents:
            shape = tf.broadcast_static_shape(shape, tensor.shape)
        return shape[:len(shape) - self._parameter_rank] if shape else shape

    def _whole_shape(self) -> Tensor:
        first, *others = map(tf.shape, self._graph_parents)
        return tf.broadcast_dynamic_shape(first, others[0]) if others else first

    def _batch_shape_tensor(self) -> Tensor:
        return self._whole_shape()[:-1] if self._parameter_rank else self._whole_shape()

    def _event_shape(self) -> TensorShape:
        return self._graph_parents[0].shape.with_rank_at_least(1)[-1:] if self._event_rank else TensorShape([])

    def _event_shape_tensor(self) -> Tensor:
        return self._whole_shape()[-1:]

    def _spread(self, value: Tensor) -> Tensor:
        """Once for each member of the batch."""
        return value + tf.zeros(self.batch_shape_tensor(), value.dtype)

    def _noise_shape(self, count: Value) -> Tensor:
        return tf.concat([[count], self.batch_shape_tensor(),
                          *([self.event_shape_tensor()] if self._event_rank else [])], 0)

    def _defined_where(self, is_defined: Tensor, value: Tensor) -> Tensor:
        if self.allow_nan_stats:
            return tf.where_v2(is_defined, value, tf.constant(float("nan"), value.dtype))
        with tf.control_dependencies([tf.Assert(tf.reduce_all(is_defined), ["That statistic is not defined."])]):
            return tf.identity(value)


@export(BOTH)
class RegisterKL:
    def __init__(self, dist_cls_a: type, dist_cls_b: type) -> None:
        self._kinds = dist_cls_a, dist_cls_b

    def __call__(self, kl_fn: Callable[..., Tensor]) -> Callable[..., Tensor]:
        if _DIVERGENCES.setdefault(self._kinds, kl_fn) is not kl_fn:
            raise ValueError(f"A divergence is registered already for {[kind.__name__ for kind in self._kinds]}.")
        return kl_fn


@export(BOTH)
def kl_divergence(distribution_a: Any, distribution_b: Any, allow_nan_stats: bool = True, name: Name = None) -> Tensor:
    kinds = [(first, second) for first in type(distribution_a).__mro__ for second in type(distribution_b).__mro__
             if (first, second) in _DIVERGENCES]
    if not kinds:
        raise NotImplementedError(f"There is no divergence of a {type(distribution_b).__name__} from a "
                                  f"{type(distribution_a).__name__}.")
    with NameScope("KullbackLeibler"):
        divergence = _DIVERGENCES[kinds[0]](distribution_a, distribution_b, name=name)
        if allow_nan_stats:
            return divergence
        with tf.control_dependencies([tf.Assert(~tf.reduce_any(tf.is_nan(divergence)), ["The divergence is NaN."])]):
            return tf.identity(divergence, "checked_kl")
