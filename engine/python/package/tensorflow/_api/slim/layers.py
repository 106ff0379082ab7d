"""The rarer layers of `tf.contrib.layers`, and the helpers with which programs write their own."""
import collections
from typing import Any, Optional

from tensorflow._api import arg_scopes, convolution_layers
from tensorflow._api.arg_scopes import collect_outputs, collect_variables, collections_for, model_getter, model_variable
from tensorflow._api.contrib_layers import RELU, XAVIER, layer_format, scoped_layer
from tensorflow._api.exports import Name, Value, export, tf
from tensorflow._api.layer_arguments import known_size, per_axis
from tensorflow._api.layers import ZEROS
from tensorflow._api.tensors import Tensor, convert_to_tensor, get_static_value

UTILS = "contrib.layers.python.layers.utils. contrib.slim.utils."


def _finished(outputs: Tensor, count: int, data_format: str, activation_fn: Any, normalizer_fn: Any,
              normalizer_params: Any, initializer: Any, regularizer: Any, variables_collections: Any,
              outputs_collections: Any, trainable: bool, scope: Any) -> Tensor:
    """Normalises or adds a bias, and activates."""
    if normalizer_fn is not None:
        outputs = normalizer_fn(outputs, **(normalizer_params or {}))
    elif initializer is not None:
        outputs = tf.nn.bias_add(outputs, model_variable(
            "biases", [count], outputs.dtype.base_dtype, initializer, regularizer, trainable,
            collections_for(variables_collections, "biases")), data_format)
    return collect_outputs(outputs_collections, scope.name, outputs, activation_fn)


@scoped_layer("separable_conv2d")
def separable_convolution2d(inputs: Value, num_outputs: Optional[int], kernel_size: Any, depth_multiplier: int = 1,
                            stride: Any = 1, padding: str = "SAME", data_format: str = "NHWC", rate: Any = 1,
                            activation_fn: Any = RELU, normalizer_fn: Any = None, normalizer_params: Any = None,
                            weights_initializer: Any = XAVIER, pointwise_initializer: Any = None,
                            weights_regularizer: Any = None, biases_initializer: Any = ZEROS,
                            biases_regularizer: Any = None, reuse: Any = None, variables_collections: Any = None,
                            outputs_collections: Any = None, trainable: bool = True, scope: Any = None) -> Tensor:
    """Without `num_outputs` it is the depthwise half alone."""
    channels = layer_format(data_format)
    getter = model_getter(bias="biases", depthwise_kernel="depthwise_weights", pointwise_kernel="pointwise_weights")
    with tf.variable_scope(scope, "SeparableConv2d", [inputs], reuse=reuse, custom_getter=getter) as opened:
        inputs = convert_to_tensor(inputs)
        depth = known_size(inputs.shape.with_rank(4), 1 if data_format == "NCHW" else -1)
        if num_outputs is None:
            weights = model_variable("depthwise_weights", [*per_axis(kernel_size, 2, "kernel_size"), depth,
                                                           depth_multiplier], inputs.dtype.base_dtype,
                                     weights_initializer, weights_regularizer, trainable,
                                     collections_for(variables_collections, "weights"))
            strides = per_axis(stride, 2, "stride")
            outputs = tf.nn.depthwise_conv2d(
                inputs, weights, [1, 1, *strides] if data_format == "NCHW" else [1, *strides, 1], padding,
                per_axis(rate, 2, "rate"), None, data_format)
        else:
            layer = convolution_layers.SeparableConv2D(
                num_outputs, kernel_size, stride, padding, channels, rate, depth_multiplier, None,
                bool(biases_initializer and not normalizer_fn), weights_initializer,
                pointwise_initializer or weights_initializer, biases_initializer, weights_regularizer,
                weights_regularizer, biases_regularizer, trainable=trainable, name=opened.name, _scope=opened,
                _reuse=reuse)
            outputs, biases_initializer = layer.apply(inputs), None
            for kernel in layer.depthwise_kernel, layer.pointwise_kernel:
                collect_variables(variables_collections, weights=kernel, biases=layer.bias)
        return _finished(outputs, depth * depth_multiplier, data_format, activation_fn, normalizer_fn,
                         normalizer_params, biases_initializer, biases_regularizer, variables_collections,
                         outputs_collections, trainable, opened)


@scoped_layer("conv2d_in_plane")
def convolution2d_in_plane(inputs: Any, kernel_size: Any, stride: Any = 1, padding: str = "SAME",
                           activation_fn: Any = RELU, normalizer_fn: Any = None, normalizer_params: Any = None,
                           weights_initializer: Any = XAVIER, weights_regularizer: Any = None,
                           biases_initializer: Any = ZEROS, biases_regularizer: Any = None, reuse: Any = None,
                           variables_collections: Any = None, outputs_collections: Any = None, trainable: bool = True,
                           scope: Any = None) -> Tensor:
    """One filter for every channel."""
    with tf.variable_scope(scope, "ConvInPlane", [inputs], reuse=reuse) as opened:
        depth = known_size(inputs.shape.with_rank(4))
        weights = model_variable("weights", [*per_axis(kernel_size, 2, "kernel_size"), 1, 1], inputs.dtype.base_dtype,
                                 weights_initializer, weights_regularizer, trainable,
                                 collections_for(variables_collections, "weights"))
        outputs = tf.nn.depthwise_conv2d(inputs, tf.tile(weights, [1, 1, depth, 1]),
                                         [1, *per_axis(stride, 2, "stride"), 1], padding)
        return _finished(outputs, depth, "NHWC", activation_fn, normalizer_fn, normalizer_params, biases_initializer,
                         biases_regularizer, variables_collections, outputs_collections, trainable, opened)


@scoped_layer()
def bias_add(inputs: Value, activation_fn: Any = None, initializer: Any = ZEROS, regularizer: Any = None,
             reuse: Any = None, variables_collections: Any = None, outputs_collections: Any = None,
             trainable: bool = True, data_format: str = "NHWC", scope: Any = None) -> Tensor:
    with tf.variable_scope(scope, "BiasAdd", [inputs], reuse=reuse) as opened:
        inputs = convert_to_tensor(inputs)
        return _finished(inputs, known_size(inputs.shape, 1 if data_format == "NCHW" else -1), data_format,
                         activation_fn, None, None, initializer, regularizer, variables_collections,
                         outputs_collections, trainable, opened)


@scoped_layer()
def instance_norm(inputs: Value, center: bool = True, scale: bool = True, epsilon: float = 1e-6,
                  activation_fn: Any = None, param_initializers: Any = None, reuse: Any = None,
                  variables_collections: Any = None, outputs_collections: Any = None, trainable: bool = True,
                  data_format: str = "NHWC", scope: Any = None) -> Tensor:
    inputs = convert_to_tensor(inputs)
    axis = 1 if layer_format(data_format) == "channels_first" else len(inputs.shape) - 1
    depth = known_size(inputs.shape, axis)
    with tf.variable_scope(scope, "InstanceNorm", [inputs], reuse=reuse) as opened:
        def parameter(name: str, usual: Any) -> Any:
            made = model_variable(name, [depth], inputs.dtype.base_dtype, (param_initializers or {}).get(name, usual),
                                  trainable=trainable, collections=collections_for(variables_collections, name))
            return tf.reshape(made, [1, depth, *[1] * (len(inputs.shape) - 2)]) if data_format == "NCHW" else made

        beta = parameter("beta", ZEROS) if center else None
        gamma = parameter("gamma", tf.ones_initializer()) if scale else None
        mean, variance = tf.nn.moments(inputs, [each for each in range(1, len(inputs.shape)) if each != axis],
                                       keep_dims=True)
        outputs = tf.nn.batch_normalization(inputs, mean, variance, beta, gamma, epsilon, "instancenorm")
        return collect_outputs(outputs_collections, opened.name, outputs, activation_fn)


@scoped_layer()
def unit_norm(inputs: Value, dim: int, epsilon: float = 1e-7, scope: Any = None) -> Tensor:
    with tf.variable_scope(scope, "UnitNorm", [inputs]):
        return inputs / tf.sqrt(epsilon + tf.reduce_sum(tf.square(inputs), dim, True))


@export(UTILS)
def collect_named_outputs(collections: Any, alias: str, outputs: Any) -> Any:
    return collect_outputs(collections, alias, outputs)


@export(UTILS)
def convert_collection_to_dict(collection: str, clear_collection: bool = False) -> Any:
    found = collections.OrderedDict((alias, tensor) for tensor in tf.get_collection(collection) for alias in getattr(
        tensor, "aliases", [tensor.name.removesuffix(":0")]))
    if clear_collection:
        tf.get_default_graph().clear_collection(collection)
    return found


@export(UTILS)
def last_dimension(shape: Any, min_rank: int = 1) -> int:
    return known_size(shape.with_rank_at_least(min_rank))


export("contrib.layers.python.layers.utils.get_variable_collections contrib.slim.utils.get_variable_collections")(
    arg_scopes.collections_for)


@export("contrib.framework. python.layers.utils.")
def smart_cond(pred: Value, true_fn: Any = None, false_fn: Any = None, name: Name = None) -> Any:
    """Builds only the branch that is taken, if that is known."""
    if (known := get_static_value(pred)) is None:
        return tf.cond(pred, true_fn, false_fn, name=name)
    return true_fn() if known else false_fn()


export(" ".join(place + "smart_cond" for place in UTILS.split()))(
    lambda pred, fn1, fn2, name=None: smart_cond(pred, fn1, fn2, name))


@export("contrib.layers.")
def summarize_tensor(tensor: Any, tag: Name = None) -> Tensor:
    return (tf.summary.scalar if tensor.shape.rank == 0 else tf.summary.histogram)(
        tag or f"{tensor.op.name}_summary", tensor)


@export("contrib.layers.")
def summarize_tensors(tensors: Any, summarizer: Any = summarize_tensor) -> list[Tensor]:
    return list(map(summarizer, tensors))


@export("contrib.layers.")
def summarize_activation(op: Tensor) -> Tensor:
    """With the shares of the inputs that it cuts off."""
    if op.op.type in ("Relu", "Relu6", "Softplus"):
        tf.summary.scalar(f"{op.op.name}/zeros", tf.reduce_mean(tf.cast(tf.less(op.op.inputs[0], 0), tf.float32)))
    if op.op.type == "Relu6":
        tf.summary.scalar(f"{op.op.name}/sixes", tf.reduce_mean(tf.cast(tf.greater(op.op.inputs[0], 6), tf.float32)))
    return tf.summary.histogram(f"{op.op.name}/activation", op)
