"""Distributions of classes and of counts."""
from typing import Any

from tensorflow._api import dtypes
from tensorflow._api.distributions import BOTH, BuiltIn, RegisterKL, Seed
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.tensors import Tensor


class _ByOdds(BuiltIn):
    """One that is given by either its logits or its probabilities."""

    logits: Any
    probs: Any

    def _adopt_odds(self, given: dict[str, Any], dtype: Any) -> None:
        if (given["logits"] is None) == (given["probs"] is None):
            raise ValueError("Give either logits or probs.")
        has_classes = self._parameter_rank == 1
        if given["probs"] is None:
            self._adopt(given, "logits", dtype=dtype)
            self.probs = (tf.nn.softmax if has_classes else tf.sigmoid)(self.logits, name=self.name + "probs/")
            return
        checks = []
        if given["validate_args"]:
            probs = tf.convert_to_tensor(given["probs"])
            checks = [tf.assert_non_negative(probs), tf.assert_near(tf.reduce_sum(probs, -1), tf.ones([], probs.dtype))
                      if has_classes else tf.assert_less_equal(probs, tf.ones([], probs.dtype))]
        with tf.control_dependencies(checks):
            self._adopt(given, "probs", dtype=dtype)
        self.logits = tf.log(self.probs) if has_classes else tf.log(self.probs) - tf.log1p(-self.probs)


@export(BOTH)
class Bernoulli(_ByOdds):
    def __init__(self, logits: Value = None, probs: Value = None, dtype: Any = dtypes.int32,
                 validate_args: bool = False, allow_nan_stats: bool = True, name: Name = "Bernoulli") -> None:
        self._adopt_odds(locals(), dtype)

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        return tf.cast(tf.random_uniform(self._noise_shape(n), dtype=self.probs.dtype, seed=seed) < self.probs,
                       self.dtype)

    def _log_prob(self, x: Tensor) -> Tensor:
        labels = tf.cast(x, self.logits.dtype)
        return -tf.nn.sigmoid_cross_entropy_with_logits(labels=labels * tf.ones_like(self.logits),
                                                        logits=self.logits * tf.ones_like(labels))

    def _entropy(self) -> Tensor:
        return self.logits * (1 - tf.sigmoid(self.logits)) + tf.nn.softplus(-self.logits)

    def _mean(self) -> Tensor:
        return tf.identity(self.probs)

    def _variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    def _mode(self) -> Tensor:
        return tf.cast(self.probs > 0.5, self.dtype)


@RegisterKL(Bernoulli, Bernoulli)
def _between_coins(a: Any, b: Any, name: Name = None) -> Tensor:
    with tf.name_scope(name, "kl_bernoulli_bernoulli"):
        heads, tails = (tf.sigmoid(side * a.logits) * (tf.nn.softplus(-side * b.logits)
                                                       - tf.nn.softplus(-side * a.logits)) for side in (1, -1))
        return heads + tails


@export(BOTH)
class Categorical(_ByOdds):
    _parameter_rank = 1

    def __init__(self, logits: Value = None, probs: Value = None, dtype: Any = dtypes.int32,
                 validate_args: bool = False, allow_nan_stats: bool = True, name: Name = "Categorical") -> None:
        self._adopt_odds(locals(), dtype)
        with tf.name_scope(self.name):
            self._batch_rank = tf.rank(self.logits) - 1 if self.batch_shape.rank is None \
                else tf.constant(self.batch_shape.rank, name="batch_rank")
            shape, count = tf.shape(self.logits, "logits_shape"), self.logits.shape[-1].value
            self.event_size = shape[self._batch_rank] if count is None else tf.constant(count, name="event_size")
            self._batch_sizes = shape[:-1]

    def _batch_shape_tensor(self) -> Tensor:
        return tf.identity(self._batch_sizes)

    def _sample_n(self, n: Value, seed: Seed = None) -> Tensor:
        rows = self.logits if self.logits.shape.rank == 2 else tf.reshape(self.logits, [-1, self.event_size])
        draws = tf.multinomial(rows, n, seed, output_dtype=dtypes.int64 if self.dtype.size > 4 else dtypes.int32)
        return tf.cast(tf.reshape(tf.transpose(draws), self._noise_shape(n)), self.dtype)

    def _log_prob(self, x: Tensor) -> Tensor:
        labels = tf.cast(x, dtypes.int32) + tf.zeros(self.batch_shape_tensor(), dtypes.int32)
        logits = self.logits + tf.zeros_like(labels, self.logits.dtype)[..., None]
        return -tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logits)

    def _cdf(self, x: Tensor) -> Tensor:
        """As in TensorFlow 1.14, the class itself is not counted."""
        is_below = tf.cast(tf.range(self.event_size), x.dtype) < x[..., None]
        return tf.reduce_sum(self.probs * tf.cast(is_below, self.probs.dtype), -1)

    def _entropy(self) -> Tensor:
        return -tf.reduce_sum(tf.nn.log_softmax(self.logits) * self.probs, -1)

    def _mode(self) -> Tensor:
        return tf.cast(tf.argmax(self.logits, -1), self.dtype)


@RegisterKL(Categorical, Categorical)
def _between_dice(a: Any, b: Any, name: Name = None) -> Tensor:
    with tf.name_scope(name, "kl_categorical_categorical"):
        return tf.reduce_sum(tf.nn.softmax(a.logits) * (tf.nn.log_softmax(a.logits) - tf.nn.log_softmax(b.logits)), -1)
