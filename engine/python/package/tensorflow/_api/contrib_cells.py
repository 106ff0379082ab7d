"""The further cells and wrappers of `tf.contrib.rnn`."""
import math
from typing import Any, Optional

from tensorflow._api import nest
from tensorflow._api.cell_wrappers import Wrapper
from tensorflow._api.cells import LayerRNNCell, LSTMStateTuple, RNNCell, check_cell
from tensorflow._api.exports import Value, export, tf
from tensorflow._api.layer_arguments import known_size
from tensorflow._api.math_ops import TANH
from tensorflow._api.tensors import Tensor


def linear(parts: Any, width: int) -> Tensor:
    """The joined parts times the variable "kernel", plus "bias"."""
    parts = nest.as_list(parts)
    depth, dtype = sum(known_size(part.shape.with_rank(2)) for part in parts), parts[0].dtype
    kernel = tf.get_variable("kernel", [depth, width], dtype)
    bias = tf.get_variable("bias", [width], dtype, tf.constant_initializer(0.0))
    return tf.nn.bias_add(tf.matmul(parts[0] if len(parts) == 1 else tf.concat(parts, 1), kernel), bias)


@export("contrib.rnn.")
class EmbeddingWrapper(Wrapper):
    def __init__(self, cell: RNNCell, embedding_classes: int, embedding_size: int, initializer: Any = None,
                 reuse: Any = None) -> None:
        super().__init__(cell, _reuse=reuse)
        check_cell(cell)
        if embedding_classes <= 0 or embedding_size <= 0:
            raise ValueError("embedding_classes and embedding_size must be positive.")
        self._table_shape, self._initializer = [embedding_classes, embedding_size], initializer

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        start = self._initializer or tf.get_variable_scope().initializer \
            or tf.random_uniform_initializer(-math.sqrt(3), math.sqrt(3))
        with tf.device("/cpu:0"):
            table = tf.get_variable("embedding", self._table_shape, nest.flatten(state)[0].dtype, start)
            rows = tf.nn.embedding_lookup(table, tf.reshape(inputs, [-1]))
        return self.cell(rows, state)


@export("contrib.rnn.")
class InputProjectionWrapper(Wrapper):
    def __init__(self, cell: RNNCell, num_proj: int, activation: Any = None, input_size: Any = None,
                 reuse: Any = None) -> None:
        super().__init__(cell, _reuse=reuse)
        check_cell(cell)
        self._width, self._activation = num_proj, activation or (lambda x: x)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        return self.cell(self._activation(linear(inputs, self._width)), state)


@export("contrib.rnn.")
class LayerNormBasicLSTMCell(RNNCell):
    def __init__(self, num_units: int, forget_bias: float = 1.0, input_size: Any = None,
                 activation: Any = TANH, layer_norm: bool = True, norm_gain: float = 1.0,
                 norm_shift: float = 0.0, dropout_keep_prob: Value = 1.0, dropout_prob_seed: Optional[int] = None,
                 reuse: Any = None) -> None:
        super().__init__(_reuse=reuse)
        self._num_units, self._forget_bias, self._activation = num_units, forget_bias, activation
        self._starts = {"gamma": norm_gain, "beta": norm_shift} if layer_norm else {}
        self._keep_prob, self._seed = dropout_keep_prob, dropout_prob_seed

    state_size = property(lambda self: LSTMStateTuple(self._num_units, self._num_units))
    output_size = property(lambda self: self._num_units)

    def _normalized(self, x: Tensor, scope: str) -> Any:
        if not self._starts:
            return x
        with tf.variable_scope(scope):
            for name, start in self._starts.items():
                tf.get_variable(name, x.shape[-1:], x.dtype, tf.constant_initializer(start))
        return tf.contrib.layers.layer_norm(x, reuse=True, scope=scope)

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        memory, output = state
        joined = tf.concat([inputs, output], 1)
        gates = tf.matmul(joined, tf.get_variable("kernel", [joined.shape[-1], 4 * self._num_units], joined.dtype))
        if not self._starts:
            gates = tf.nn.bias_add(gates, tf.get_variable("bias", [4 * self._num_units], joined.dtype))
        admits, news, keeps, shows = map(self._normalized, tf.split(gates, 4, 1),
                                         ("input", "transform", "forget", "output"))
        news = self._activation(news)
        if not isinstance(self._keep_prob, float) or self._keep_prob < 1:
            news = tf.nn.dropout(news, self._keep_prob, seed=self._seed)
        memory = self._normalized(memory * tf.sigmoid(keeps + self._forget_bias) + tf.sigmoid(admits) * news, "state")
        output = self._activation(memory) * tf.sigmoid(shows)
        return output, LSTMStateTuple(memory, output)


@export("contrib.rnn.")
class NASCell(LayerRNNCell):
    """The cell that Zoph and Le's search found: a tree with eight leaves, each of the input and the last output."""

    def __init__(self, num_units: int, num_proj: Optional[int] = None, use_bias: bool = False, reuse: Any = None,
                 **kwargs: Any) -> None:
        super().__init__(_reuse=reuse, **kwargs)
        self._num_units, self._num_proj, self._use_bias = num_units, num_proj, use_bias

    output_size = property(lambda self: self._num_proj or self._num_units)
    state_size = property(lambda self: LSTMStateTuple(self._num_units, self.output_size))

    def build(self, inputs_shape: Any) -> None:
        width = 8 * self._num_units
        self.recurrent_kernel = self.add_variable("recurrent_kernel", [self.output_size, width])
        self.kernel = self.add_variable("kernel", [known_size(tf.TensorShape(inputs_shape).with_rank(2)), width])
        if self._use_bias:
            self.bias = self.add_variable("bias", [width], initializer=tf.zeros_initializer())
        if self._num_proj:
            self.projection_weights = self.add_variable("projection_weights", [self._num_units, self._num_proj])
        self.built = True

    def call(self, inputs: Any, state: Any) -> tuple:  # type: ignore[override]
        memory, output = state
        recurrent = tf.matmul(output, self.recurrent_kernel)
        past = tf.split(tf.nn.bias_add(recurrent, self.bias) if self._use_bias else recurrent, 8, 1)
        now = tf.split(tf.matmul(inputs, self.kernel), 8, 1)
        kinds = "sigmoid relu sigmoid relu tanh sigmoid tanh sigmoid".split()
        leaves = [getattr(tf.nn, kind)(now[leaf] * past[leaf] if leaf == 3 else now[leaf] + past[leaf])
                  for leaf, kind in enumerate(kinds)]
        memory = tf.tanh(tf.tanh(leaves[0] * leaves[1]) + memory) * tf.tanh(leaves[2] + leaves[3])
        output = tf.tanh(memory * tf.tanh(tf.tanh(leaves[4] * leaves[5]) + tf.sigmoid(leaves[6] + leaves[7])))
        output = tf.matmul(output, self.projection_weights) if self._num_proj else output
        return output, LSTMStateTuple(memory, output)
