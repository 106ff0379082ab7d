"""The layers of `tf.contrib.layers` and `tf.contrib.slim`, and their `arg_scope`."""
import contextlib
import functools
from typing import Any, Callable, Iterator, Optional

import _flowstep as native
from tensorflow._api import layers
from tensorflow._api.convolution import sliding
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graph_collections import GraphKeys, add_to_collections, get_collection
from tensorflow._api.graphs import NameScope
from tensorflow._api.initializers import Ones, Zeros, xavier_initializer
from tensorflow._api.layer_base import last_size
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor
from tensorflow._api.variable_scopes import get_variable, variable_scope

BOTH = "contrib.layers. contrib.slim."
FRAMEWORK = "contrib.framework. contrib.slim."
XAVIER = xavier_initializer()

_arg_scopes: list[dict[Any, dict[str, Any]]] = [{}]


@export(FRAMEWORK)
@contextlib.contextmanager
def arg_scope(list_ops_or_scope: Any, **kwargs: Any) -> Iterator[dict]:
    outer = _arg_scopes[-1]
    _arg_scopes.append(list_ops_or_scope if isinstance(list_ops_or_scope, dict) else
                       {**outer, **{layer: {**outer.get(layer, {}), **kwargs} for layer in list_ops_or_scope}})
    try:
        yield _arg_scopes[-1]
    finally:
        _arg_scopes.pop()


@export(FRAMEWORK)
def add_arg_scope(func: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(func)
    def scoped(*args: Any, **kwargs: Any) -> Any:
        return func(*args, **{**_arg_scopes[-1].get(scoped, {}), **kwargs})
    return scoped


def _layer(places: str) -> Callable[[Any], Any]:
    """Gives a layer the argument `outputs_collections`, and the defaults of the open arg_scope."""
    def decorate(function: Any) -> Any:
        @functools.wraps(function)
        def collecting(*args: Any, outputs_collections: Any = None, **kwargs: Any) -> Tensor:
            outputs = function(*args, **kwargs)
            add_to_collections(outputs_collections, outputs)
            return outputs

        return export(" ".join(prefix + name for name in places.split() for prefix in BOTH.split()))(
            add_arg_scope(collecting))
    return decorate


@export(FRAMEWORK)
def model_variable(name: str, shape: Any = None, dtype: Any = None, initializer: Any = None, regularizer: Any = None,
                   trainable: bool = True, collections: Any = None) -> Any:
    keys = dict.fromkeys([*(collections or ()), GraphKeys.GLOBAL_VARIABLES, GraphKeys.MODEL_VARIABLES])
    return get_variable(name, shape, dtype, initializer, regularizer, trainable, list(keys))


@export(FRAMEWORK)
def get_variables(scope: Any = None, suffix: Name = None, collection: str = GraphKeys.GLOBAL_VARIABLES) -> list:
    pattern = getattr(scope, "name", scope)
    return get_collection(collection, f"{pattern or ''}.*{suffix}:" if suffix else pattern)


def _relu(features: Value) -> Tensor:
    return build("Relu", [features])


def _affine(default_name: str, inputs: Value, width: int, kernel_shape: Callable[[int], list], product: Any,
            channel_axis: int, activation_fn: Any = _relu, normalizer_fn: Any = None, normalizer_params: Any = None,
            weights_initializer: Any = XAVIER, weights_regularizer: Any = None, biases_initializer: Any = Zeros,
            biases_regularizer: Any = None, reuse: Any = None, variables_collections: Any = None,
            trainable: bool = True, scope: Any = None) -> Tensor:
    with variable_scope(scope, default_name, [inputs], reuse=reuse):
        x = native.convert(inputs, None, None)

        def variable(name: str, shape: list, initializer: Any, regularizer: Any) -> Any:
            keys = variables_collections.get(name) if isinstance(variables_collections, dict) \
                else variables_collections
            return model_variable(name, shape, x.dtype.base_dtype, initializer, regularizer, trainable, keys)

        kernel = variable("weights", kernel_shape(last_size(x.shape, channel_axis)), weights_initializer,
                          weights_regularizer)
        has_bias = biases_initializer is not None and not normalizer_fn
        bias = variable("biases", [width], biases_initializer, biases_regularizer) if has_bias else None
        outputs = product(x, kernel)
        if has_bias:
            outputs = native.bias_add(outputs, bias, channel_axis == 1, None)
        if normalizer_fn:
            outputs = normalizer_fn(outputs, **(normalizer_params or {}))
        return activation_fn(outputs) if activation_fn else outputs


@_layer("fully_connected relu")
def fully_connected(inputs: Value, num_outputs: int, *args: Any, **kwargs: Any) -> Tensor:
    return _affine("fully_connected", inputs, num_outputs, lambda depth: [depth, num_outputs], native.dense_product,
                   -1, *args, **kwargs)


for _place in BOTH.split():
    SYMBOLS[_place + "linear"] = functools.partial(fully_connected, activation_fn=None)


@_layer("conv2d convolution2d convolution conv1d")
def conv2d(inputs: Value, num_outputs: int, kernel_size: Any, stride: Any = 1, padding: str = "SAME",
           data_format: Name = None, rate: Any = 1, *args: Any, **kwargs: Any) -> Tensor:
    rank = len(inputs.shape) - 2
    moves = sliding(layers.per_axis(stride, rank), padding.upper(), data_format, layers.per_axis(rate, rank))

    def product(x: Tensor, kernel: Any) -> Tensor:
        layers.add_dilation_constant(moves)
        return native.convolution_layer(x, kernel, moves)

    return _affine("Conv", inputs, num_outputs, lambda depth: [*layers.per_axis(kernel_size, rank), depth, num_outputs],
                   product, 1 if moves[2] else -1, *args, **kwargs)


@_layer("conv2d_transpose convolution2d_transpose")
def conv2d_transpose(inputs: Value, num_outputs: int, kernel_size: Any, stride: Any = 1, padding: str = "SAME",
                     data_format: Name = None, *args: Any, **kwargs: Any) -> Tensor:
    moves = sliding(layers.per_axis(stride, 2), padding.upper(), data_format)
    return _affine("Conv2d_transpose", inputs, num_outputs,
                   lambda depth: [*layers.per_axis(kernel_size, 2), num_outputs, depth],
                   lambda x, kernel: native.transposed_convolution_layer(x, kernel, moves), 1 if moves[2] else -1,
                   *args, **kwargs)


def _add_pooling(kind: str) -> None:
    def pool(inputs: Value, kernel_size: Any, stride: Any = 2, padding: str = "VALID", data_format: Name = None,
             scope: Name = None) -> Tensor:
        with NameScope(scope, kind.title() + "Pool2D", [inputs]):
            return native.pool2d(kind.title() + "Pool", inputs, layers.per_axis(kernel_size, 2),
                                 sliding(layers.per_axis(stride, 2), padding.upper(), data_format), None)

    _layer(kind + "_pool2d")(pool)


_add_pooling("max")
_add_pooling("avg")


@_layer("flatten")
def flatten(inputs: Value, scope: Name = None) -> Tensor:
    with NameScope(scope, "Flatten", [inputs]):
        return layers.flatten(inputs)


@_layer("dropout")
def dropout(inputs: Value, keep_prob: Value = 0.5, noise_shape: Any = None, is_training: Value = True,
            scope: Any = None, seed: Optional[int] = None) -> Tensor:
    with variable_scope(scope, "Dropout", [inputs]):
        return native.dropout_layer(inputs, 1 - keep_prob, is_training, noise_shape, seed)


@_layer("softmax")
def softmax(logits: Value, scope: Name = None) -> Tensor:
    with variable_scope(scope, "softmax", [logits]):
        return native.softmax(logits, -1, None)


@_layer("one_hot_encoding")
def one_hot_encoding(labels: Value, num_classes: Value, on_value: Value = 1.0, off_value: Value = 0.0,
                     scope: Name = None) -> Tensor:
    with NameScope(scope, "OneHotEncoding", [labels]):
        return native.one_hot(labels, num_classes, (on_value, off_value, -1, None), None)


@_layer("batch_norm")
def batch_norm(inputs: Value, decay: Value = 0.999, center: bool = True, scale: bool = False, epsilon: float = 0.001,
               activation_fn: Any = None, param_initializers: Any = None, param_regularizers: Any = None,
               updates_collections: Any = GraphKeys.UPDATE_OPS, is_training: Value = True, reuse: Any = None,
               variables_collections: Any = None, trainable: bool = True, fused: Optional[bool] = None,
               data_format: str = "NHWC", zero_debias_moving_mean: bool = False, scope: Any = None) -> Tensor:
    with variable_scope(scope, "BatchNorm", [inputs], reuse=reuse):
        x = native.convert(inputs, None, None)
        axis = 1 if data_format == "NCHW" else len(x.shape) - 1
        is_fused, shape = fused is not False and len(x.shape) == 4, [last_size(x.shape, axis)]
        is_core = updates_collections == GraphKeys.UPDATE_OPS  # Then it is the layer of tf.layers.

        def parameter(name: str, is_wanted: bool, initial: int, is_trained: bool) -> Any:
            if not is_wanted:
                return native.constant(initial, x.dtype, shape, False, None) if is_fused else None
            return model_variable(name, shape, x.dtype.base_dtype, (param_initializers or {}).get(
                name, Ones if initial else Zeros), (param_regularizers or {}).get(name), is_trained)

        wanted = [("beta", center, 0, trainable), ("gamma", scale, 1, trainable)][::-1 if is_core else 1]
        found = {entry[0]: parameter(*entry) for entry in wanted}
        layer = (found["gamma"], found["beta"], parameter("moving_mean", True, 0, False),
                 parameter("moving_variance", True, 1, False), decay, epsilon, [axis], is_fused)
        outputs, *updates = (native.batch_norm_layer(layer, x, is_training) if is_core
                             else native.contrib_batch_norm(layer, x, is_training, updates_collections is None))
        for update in updates:
            add_to_collections(updates_collections, update)
        return activation_fn(outputs) if activation_fn else outputs


@_layer("layer_norm")
def layer_norm(inputs: Value, center: bool = True, scale: bool = True, activation_fn: Any = None, reuse: Any = None,
               trainable: bool = True, begin_norm_axis: int = 1, begin_params_axis: int = -1,
               scope: Any = None) -> Tensor:
    with variable_scope(scope, "LayerNorm", [inputs], reuse=reuse):
        x = native.convert(inputs, None, None)
        beta, gamma = (model_variable(name, x.shape[begin_params_axis:], x.dtype, initializer, trainable=trainable)
                       if is_wanted else None
                       for name, is_wanted, initializer in (("beta", center, Zeros), ("gamma", scale, Ones)))
        outputs = native.layer_normalization(x, range(len(x.shape))[begin_norm_axis:], beta, gamma, 1e-12)
        return activation_fn(outputs) if activation_fn else outputs


@_layer("embed_sequence")
def embed_sequence(ids: Value, vocab_size: Optional[int] = None, embed_dim: Optional[int] = None,
                   initializer: Any = None, regularizer: Any = None, trainable: bool = True, scope: Any = None,
                   reuse: Any = None) -> Tensor:
    with variable_scope(scope, "EmbedSequence", [ids], reuse=reuse):
        table = model_variable("embeddings", [vocab_size, embed_dim], None, initializer, regularizer, trainable)
        return native.embedding_lookup(([table], False), ids, None, None)


def _pile(default_name: str, inputs: Value, layer: Any, arguments: list, scope: Any = None, **kwargs: Any) -> Tensor:
    with variable_scope(scope, default_name, [inputs]):
        for number, args in enumerate(arguments, 1):
            inputs = layer(inputs, *args, scope=f"{scope or layer.__name__}_{number}", **kwargs)
        return inputs


@export(BOTH)
def repeat(inputs: Value, repetitions: int, layer: Any, *args: Any, **kwargs: Any) -> Tensor:
    return _pile("Repeat", inputs, layer, [args] * repetitions, **kwargs)


@export(BOTH)
def stack(inputs: Value, layer: Any, stack_args: list, **kwargs: Any) -> Tensor:
    return _pile("Stack", inputs, layer, [args if isinstance(args, (list, tuple)) else [args] for args in stack_args],
                 **kwargs)
