"""Distributions of real numbers, and of vectors of them."""
import math
from typing import Any

import numpy as np

from tensorflow._api import dtypes
from tensorflow._api.distributions import BOTH, BuiltIn, RegisterKL, Seed, second_seed
from tensorflow._api.exports import Name, Value, export, refusing, tf
from tensorflow._api.tensors import Tensor

LOG_OF_CIRCLE = math.log(2 * math.pi)


def _log_beta(concentrations: Value) -> Tensor:
    return tf.reduce_sum(tf.lgamma(concentrations), -1) - tf.lgamma(tf.reduce_sum(concentrations, -1))


class _Shifted(BuiltIn):
    """A standard distribution that is symmetric, stretched by `scale` and moved to `loc`."""

    loc: Any
    scale: Any

    def _standard(self, x: Value) -> Any:
        return (x - self.loc) / self.scale

    def _mean(self) -> Tensor:
        return self.loc + tf.zeros_like(self.scale)

    _mode = _mean


@export(BOTH)
class Normal(_Shifted):
    def __init__(self, loc: Value, scale: Value, validate_args: bool = False, allow_nan_stats: bool = True,
                 name: Name = "Normal") -> None:
        self._adopt(locals(), "loc scale", "scale")

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        return tf.random_normal(self._noise_shape(n), dtype=self.dtype, seed=seed) * self.scale + self.loc

    def _log_prob(self, x: Tensor) -> Tensor:
        return -0.5 * tf.square(self._standard(x)) - (0.5 * LOG_OF_CIRCLE + tf.log(self.scale))

    def _cdf(self, x: Tensor) -> Tensor:
        return 0.5 * tf.erfc(-self._standard(x) / math.sqrt(2))

    def _survival_function(self, x: Tensor) -> Tensor:
        return self._cdf(2 * self.loc - x)

    def _log_cdf(self, x: Tensor) -> Tensor:
        """Far to the left the probability is too small for its dtype, and a series gives its logarithm."""
        z, edge = self._standard(x), -20 if self.dtype == dtypes.float64 else -10
        far, near = tf.minimum(z, edge), tf.maximum(z, edge)
        series = -0.5 * (far ** 2 + LOG_OF_CIRCLE) - tf.log(-far) \
            + tf.log1p(-far ** -2 + 3 * far ** -4 - 15 * far ** -6)
        tail = 0.5 * tf.erfc(tf.abs(near) / math.sqrt(2))
        return tf.where(z < edge, series, tf.where(z > 0, tf.log1p(-tail), tf.log(tf.where(z > 0, 1 - tail, tail))))

    def _log_survival_function(self, x: Tensor) -> Tensor:
        return self._log_cdf(2 * self.loc - x)

    def _entropy(self) -> Tensor:
        return 0.5 * (LOG_OF_CIRCLE + 1) + tf.log(self._stddev())

    def _stddev(self) -> Tensor:
        return self.scale * tf.ones_like(self.loc)


@RegisterKL(Normal, Normal)
def _between_normals(a: Any, b: Any, name: Name = None) -> Tensor:
    with tf.name_scope(name, "kl_normal_normal"):
        first, second = tf.square(a.scale), tf.square(b.scale)
        ratio = first / second
        return tf.squared_difference(a.loc, b.loc) / (2 * second) + 0.5 * (ratio - 1 - tf.log(ratio))


@export("contrib.distributions.")
class MultivariateNormalDiag(BuiltIn):
    _event_rank = _parameter_rank = 1
    loc: Any
    scale_diag: Any

    @refusing("scale_identity_multiplier")
    def __init__(self, loc: Value = None, scale_diag: Value = None, scale_identity_multiplier: Value = None,
                 validate_args: bool = False, allow_nan_stats: bool = True,
                 name: Name = "MultivariateNormalDiag") -> None:
        if loc is None and scale_diag is None:
            raise ValueError("Give loc or scale_diag, so that the number of axes is known.")
        loc = tf.zeros_like(scale_diag) if loc is None else loc
        scale_diag = tf.ones_like(loc) if scale_diag is None else scale_diag
        self._adopt(locals(), "loc scale_diag")
        self._axes = Normal(self.loc, tf.abs(self.scale_diag), validate_args)

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        return tf.random_normal(self._noise_shape(n), dtype=self.dtype, seed=seed) * self.scale_diag + self.loc

    def _log_prob(self, x: Tensor) -> Tensor:
        return tf.reduce_sum(self._axes.log_prob(x), -1)

    def _entropy(self) -> Tensor:
        return tf.reduce_sum(self._axes.entropy(), -1)

    def _mean(self) -> Tensor:
        return self._axes.mean()

    _mode = _mean

    def _stddev(self) -> Tensor:
        return tf.abs(self.scale_diag)

    def _covariance(self) -> Tensor:
        return tf.matrix_diag(self.variance())


RegisterKL(MultivariateNormalDiag, MultivariateNormalDiag)(
    lambda a, b, name=None: tf.reduce_sum(_between_normals(a._axes, b._axes), -1, name=name))


@export(BOTH)
class Laplace(_Shifted):
    def __init__(self, loc: Value, scale: Value, validate_args: bool = False, allow_nan_stats: bool = True,
                 name: Name = "Laplace") -> None:
        self._adopt(locals(), "loc scale", "scale")

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        real = self.dtype.as_numpy_dtype
        noise = tf.random_uniform(self._noise_shape(n), np.nextafter(real(-1), real(0)), 1, self.dtype, seed)
        return self.loc - self.scale * tf.sign(noise) * tf.log1p(-tf.abs(noise))

    def _log_prob(self, x: Tensor) -> Tensor:
        return -tf.abs(self._standard(x)) - tf.log(2 * self.scale)

    def _log_cdf(self, x: Tensor) -> Tensor:
        z = self._standard(x)
        return tf.where(z < 0, z - math.log(2), tf.log1p(-0.5 * tf.exp(-tf.abs(z))))

    def _log_survival_function(self, x: Tensor) -> Tensor:
        return self._log_cdf(2 * self.loc - x)

    def _survival_function(self, x: Tensor) -> Tensor:
        return tf.exp(self._log_survival_function(x))

    def _entropy(self) -> Tensor:
        return self._spread(1 + tf.log(2 * self.scale))

    def _stddev(self) -> Tensor:
        return self._spread(math.sqrt(2) * self.scale)


@export(BOTH)
class Uniform(BuiltIn):
    low: Any
    high: Any

    def __init__(self, low: Value = 0.0, high: Value = 1.0, validate_args: bool = False, allow_nan_stats: bool = True,
                 name: Name = "Uniform") -> None:
        with tf.control_dependencies([tf.assert_less(low, high)] if validate_args else []):
            self._adopt(locals(), "low high")

    def range(self, name: Name = "range") -> Tensor:
        return tf.subtract(self.high, self.low, name)

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        return self.low + self.range() * tf.random_uniform(self._noise_shape(n), dtype=self.dtype, seed=seed)

    def _prob(self, x: Any) -> Tensor:
        density = tf.cast((x >= self.low) & (x < self.high), self.dtype) / self.range()
        return tf.where_v2(tf.is_nan(x), x, density)

    def _cdf(self, x: Tensor) -> Tensor:
        return tf.clip_by_value((x - self.low) / self.range(), 0, 1)

    def _entropy(self) -> Tensor:
        return tf.log(self.range())

    def _mean(self) -> Tensor:
        return (self.low + self.high) / 2

    def _variance(self) -> Tensor:
        return tf.square(self.range()) / 12


@export(BOTH)
class Gamma(BuiltIn):
    concentration: Any
    rate: Any

    def __init__(self, concentration: Value, rate: Value, validate_args: bool = False, allow_nan_stats: bool = True,
                 name: Name = "Gamma") -> None:
        self._adopt(locals(), "concentration rate", "concentration rate")

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        return tf.random_gamma([n], self.concentration, self.rate, self.dtype, seed)

    def _log_prob(self, x: Tensor) -> Tensor:
        return tf.math.xlogy(self.concentration - 1, x) - self.rate * x \
            - (tf.lgamma(self.concentration) - self.concentration * tf.log(self.rate))

    def _cdf(self, x: Tensor) -> Tensor:
        return tf.igamma(self.concentration, self.rate * x)

    def _entropy(self) -> Tensor:
        shape = self.concentration
        return shape - tf.log(self.rate) + tf.lgamma(shape) + (1 - shape) * tf.digamma(shape)

    def _mean(self) -> Tensor:
        return self.concentration / self.rate

    def _variance(self) -> Tensor:
        return self.concentration / tf.square(self.rate)

    def _mode(self) -> Tensor:
        return self._defined_where(self.concentration > 1, (self.concentration - 1) / self.rate)


@RegisterKL(Gamma, Gamma)
def _between_gammas(a: Any, b: Any, name: Name = None) -> Tensor:
    with tf.name_scope(name, "kl_gamma_gamma"):
        return (a.concentration - b.concentration) * tf.digamma(a.concentration) + tf.lgamma(b.concentration) \
            - tf.lgamma(a.concentration) + b.concentration * tf.log(a.rate / b.rate) \
            + a.concentration * (b.rate / a.rate - 1)


@export(BOTH)
class Exponential(Gamma):
    def __init__(self, rate: Value, validate_args: bool = False, allow_nan_stats: bool = True,
                 name: Name = "Exponential") -> None:
        self._adopt(locals(), "rate", "rate")
        self.concentration = tf.ones([], self.dtype)

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        least = np.finfo(self.dtype.as_numpy_dtype).tiny
        return -tf.log(tf.random_uniform(self._noise_shape(n), least, 1, self.dtype, seed)) / self.rate

    def _log_survival_function(self, x: Tensor) -> Tensor:
        return -self.rate * x


@export(BOTH)
class Dirichlet(BuiltIn):
    _event_rank = _parameter_rank = 1
    concentration: Any

    def __init__(self, concentration: Value, validate_args: bool = False, allow_nan_stats: bool = True,
                 name: Name = "Dirichlet") -> None:
        self._adopt(locals(), "concentration", "concentration")
        self.total_concentration = tf.reduce_sum(self.concentration, -1)

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        weights = tf.random_gamma([n], self.concentration, dtype=self.dtype, seed=seed)
        return weights / tf.reduce_sum(weights, -1, True)

    def _log_prob(self, x: Tensor) -> Tensor:
        return tf.reduce_sum(tf.math.xlogy(self.concentration - 1, x), -1) - _log_beta(self.concentration)

    def _mean_logs(self) -> Tensor:
        return tf.digamma(self.concentration) - tf.digamma(self.total_concentration)[..., None]

    def _entropy(self) -> Tensor:
        return _log_beta(self.concentration) - tf.reduce_sum((self.concentration - 1) * self._mean_logs(), -1)

    def _mean(self) -> Any:
        return self.concentration / self.total_concentration[..., None]

    def _variance(self) -> Tensor:
        return self._mean() * (1 - self._mean()) / (1 + self.total_concentration[..., None])

    def _covariance(self) -> Tensor:
        mean = self._mean()
        return (tf.matrix_diag(mean) - mean[..., None] * mean[..., None, :]) \
            / (1 + self.total_concentration[..., None, None])

    def _mode(self) -> Tensor:
        excess = self.concentration - 1
        return self._defined_where(tf.reduce_all(excess > 0, -1, True), excess / tf.reduce_sum(excess, -1, True))


@RegisterKL(Dirichlet, Dirichlet)
def _between_dirichlets(a: Any, b: Any, name: Name = None) -> Tensor:
    with tf.name_scope(name, "kl_dirichlet_dirichlet"):
        return tf.reduce_sum((a.concentration - b.concentration) * a._mean_logs(), -1) \
            - _log_beta(a.concentration) + _log_beta(b.concentration)


@export(BOTH)
class Beta(BuiltIn):
    """The first of the two shares of a Dirichlet."""

    concentration1: Any
    concentration0: Any

    def __init__(self, concentration1: Value = None, concentration0: Value = None, validate_args: bool = False,
                 allow_nan_stats: bool = True, name: Name = "Beta") -> None:
        self._adopt(locals(), "concentration1 concentration0", "concentration1 concentration0")
        self._shares = Dirichlet(tf.stack([self._spread(self.concentration1), self._spread(self.concentration0)], -1),
                                 allow_nan_stats=allow_nan_stats)
        self.total_concentration = self._shares.total_concentration

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        first, second = (tf.random_gamma([n], self._shares.concentration[..., side], dtype=self.dtype, seed=own)
                         for side, own in enumerate((seed, second_seed(seed, "beta"))))
        return first / (first + second)

    def _log_prob(self, x: Any) -> Tensor:
        return self._shares.log_prob(tf.stack([x, 1 - x], -1))

    def _entropy(self) -> Tensor:
        return self._shares.entropy()

    def _mean(self) -> Tensor:
        return self._shares.mean()[..., 0]

    def _variance(self) -> Tensor:
        return self._shares.variance()[..., 0]

    def _mode(self) -> Tensor:
        return self._shares.mode()[..., 0]


RegisterKL(Beta, Beta)(lambda a, b, name=None: _between_dirichlets(a._shares, b._shares, name))
