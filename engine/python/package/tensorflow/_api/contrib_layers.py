"""The layers of `tf.contrib.layers` and `tf.contrib.slim`, but for the normalisations."""
import functools
import inspect
from typing import Any, Callable, Optional

from tensorflow._api import arrays, convolution_layers, dtypes, layers, math_ops, nest, nn
from tensorflow._api.arg_scopes import add_arg_scope, collect_outputs, collect_variables, model_getter, model_variable
from tensorflow._api.exports import SYMBOLS, Name, Value, export
from tensorflow._api.graphs import NameScope
from tensorflow._api.initializers import xavier_initializer
from tensorflow._api.layer_arguments import FIRST, LAST, known_size
from tensorflow._api.layers import ZEROS
from tensorflow._api.op_table import build
from tensorflow._api.tensors import Tensor, convert_to_tensor
from tensorflow._api.variable_scopes import variable_scope

BOTH = "contrib.layers. contrib.slim."
RELU = SYMBOLS["nn.relu"]
XAVIER = xavier_initializer()


def scoped_layer(*other_names: str) -> Callable[[Any], Any]:
    """Exports a layer that takes the defaults of the open arg_scope."""
    places = " ".join([BOTH, *(prefix + name for name in other_names for prefix in BOTH.split())])
    return lambda function: export(places)(add_arg_scope(function))


def layer_format(data_format: Name, *others: Name) -> str:
    """The word that `tf.layers` has for a format of images, or for one of `others`."""
    choices = ("NHWC", "NCHW", *others)
    if data_format not in choices:
        raise ValueError(f"data_format must be one of {choices}, not {data_format!r}.")
    return FIRST if (data_format or "").startswith("NC") else LAST


def _affine(default_name: str, make_layer: Any, inputs: Value, activation_fn: Any, normalizer_fn: Any,
            normalizer_params: Any, weights_initializer: Any, weights_regularizer: Any, biases_initializer: Any,
            biases_regularizer: Any, reuse: Any, variables_collections: Any, outputs_collections: Any,
            trainable: bool, scope: Any) -> Tensor:
    """Applies a layer of `tf.layers`, which `make_layer` makes given the rank of the inputs and the common options."""
    with variable_scope(scope, default_name, [inputs], reuse=reuse,
                        custom_getter=model_getter(kernel="weights", bias="biases")) as opened:
        inputs = convert_to_tensor(inputs)
        layer = make_layer(inputs.shape.rank, use_bias=bool(biases_initializer and not normalizer_fn),
                           kernel_initializer=weights_initializer, kernel_regularizer=weights_regularizer,
                           bias_initializer=biases_initializer, bias_regularizer=biases_regularizer,
                           trainable=trainable, name=opened.name, _scope=opened, _reuse=reuse)
        outputs = layer.apply(inputs)
        collect_variables(variables_collections, weights=layer.kernel, biases=layer.bias)
        if normalizer_fn is not None:
            outputs = normalizer_fn(outputs, **(normalizer_params or {}))
        return collect_outputs(outputs_collections, opened.name, outputs, activation_fn)


@scoped_layer()
def fully_connected(inputs: Value, num_outputs: int, activation_fn: Any = RELU, normalizer_fn: Any = None,
                    normalizer_params: Any = None, weights_initializer: Any = XAVIER, weights_regularizer: Any = None,
                    biases_initializer: Any = ZEROS, biases_regularizer: Any = None, reuse: Any = None,
                    variables_collections: Any = None, outputs_collections: Any = None, trainable: bool = True,
                    scope: Any = None) -> Tensor:
    if not isinstance(num_outputs, int):
        raise ValueError(f"num_outputs must be an int, not {num_outputs!r}.")
    return _affine("fully_connected", lambda _, **options: layers.Dense(num_outputs, **options), inputs, activation_fn,
                   normalizer_fn, normalizer_params, weights_initializer, weights_regularizer, biases_initializer,
                   biases_regularizer, reuse, variables_collections, outputs_collections, trainable, scope)


for _place in BOTH.split():
    SYMBOLS[_place + "linear"] = functools.partial(fully_connected, activation_fn=None)
    SYMBOLS[_place + "relu6"] = functools.partial(fully_connected, activation_fn=SYMBOLS["nn.relu6"])
    SYMBOLS[_place + "relu"] = functools.partial(fully_connected, activation_fn=RELU)


@scoped_layer()
def convolution(inputs: Value, num_outputs: int, kernel_size: Any, stride: Any = 1, padding: str = "SAME",
                data_format: Name = None, rate: Any = 1, activation_fn: Any = RELU, normalizer_fn: Any = None,
                normalizer_params: Any = None, weights_initializer: Any = XAVIER, weights_regularizer: Any = None,
                biases_initializer: Any = ZEROS, biases_regularizer: Any = None, reuse: Any = None,
                variables_collections: Any = None, outputs_collections: Any = None, trainable: bool = True,
                scope: Any = None, conv_dims: Optional[int] = None) -> Tensor:
    channels = layer_format(data_format, None, "NWC", "NCW", "NDHWC", "NCDHW")

    def make_layer(rank: Optional[int], **options: Any) -> Any:
        ranks = [3, 4, 5] if conv_dims is None else [conv_dims + 2]
        if rank is None or rank not in ranks:
            raise ValueError(f"This convolution needs an input of rank {' or '.join(map(str, ranks))}, not {rank}.")
        kind = getattr(convolution_layers, f"Conv{rank - 2}D")
        return kind(num_outputs, kernel_size, stride, padding, channels, rate, **options)

    return _affine("Conv", make_layer, inputs, activation_fn, normalizer_fn, normalizer_params, weights_initializer,
                   weights_regularizer, biases_initializer, biases_regularizer, reuse, variables_collections,
                   outputs_collections, trainable, scope)


def _convolution_along(conv_dims: int) -> Callable[..., Tensor]:
    """A function of its own, so that an arg_scope can name it alone."""
    signature = inspect.Signature(list(inspect.signature(convolution).parameters.values())[:-1])

    def function(*args: Any, **kwargs: Any) -> Tensor:
        given = signature.bind(*args, **kwargs)
        given.apply_defaults()
        return convolution(*given.args, conv_dims=conv_dims)

    function.__name__ = function.__qualname__ = f"convolution{conv_dims}d"
    vars(function)["__signature__"] = signature
    return function


for _count in 1, 2, 3:
    scoped_layer(f"conv{_count}d")(_convolution_along(_count))


@scoped_layer("conv2d_transpose")
def convolution2d_transpose(inputs: Value, num_outputs: int, kernel_size: Any, stride: Any = 1, padding: str = "SAME",
                            data_format: str = "NHWC", activation_fn: Any = RELU, normalizer_fn: Any = None,
                            normalizer_params: Any = None, weights_initializer: Any = XAVIER,
                            weights_regularizer: Any = None, biases_initializer: Any = ZEROS,
                            biases_regularizer: Any = None, reuse: Any = None, variables_collections: Any = None,
                            outputs_collections: Any = None, trainable: bool = True, scope: Any = None) -> Tensor:
    def make_layer(_: Optional[int], **options: Any) -> Any:
        return convolution_layers.Conv2DTranspose(num_outputs, kernel_size, stride, padding, layer_format(data_format),
                                                  **options)

    return _affine("Conv2d_transpose", make_layer, inputs, activation_fn, normalizer_fn, normalizer_params,
                   weights_initializer, weights_regularizer, biases_initializer, biases_regularizer, reuse,
                   variables_collections, outputs_collections, trainable, scope)


@scoped_layer("conv3d_transpose")
def convolution3d_transpose(inputs: Value, num_outputs: int, kernel_size: Any, stride: Any = 1, padding: str = "SAME",
                            data_format: str = "NDHWC", activation_fn: Any = RELU, normalizer_fn: Any = None,
                            normalizer_params: Any = None, weights_initializer: Any = XAVIER,
                            weights_regularizer: Any = None, biases_initializer: Any = ZEROS,
                            biases_regularizer: Any = None, reuse: Any = None, variables_collections: Any = None,
                            outputs_collections: Any = None, trainable: bool = True, scope: Any = None) -> Tensor:
    def make_layer(_: Optional[int], **options: Any) -> Any:
        return convolution_layers.Conv3DTranspose(num_outputs, kernel_size, stride, padding,
                                                  layer_format(data_format, "NDHWC", "NCDHW"), **options)

    return _affine("Conv3d_transpose", make_layer, inputs, activation_fn, normalizer_fn, normalizer_params,
                   weights_initializer, weights_regularizer, biases_initializer, biases_regularizer, reuse,
                   variables_collections, outputs_collections, trainable, scope)


def _add_pooling(kind: str, layer_class: Any) -> None:
    axes = "DHW"[-layer_class.rank:]

    def pool(inputs: Value, kernel_size: Any, stride: Any = 2, padding: str = "VALID", data_format: str = f"N{axes}C",
             outputs_collections: Any = None, scope: Name = None) -> Tensor:
        channels = layer_format(data_format, f"N{axes}C", f"NC{axes}")
        with NameScope(scope, f"{kind.title()}Pool{layer_class.rank}D", [inputs]) as path:
            inputs = convert_to_tensor(inputs)
            layer = layer_class(kernel_size, stride, padding, channels, _scope=path)
            return collect_outputs(outputs_collections, path, layer.apply(inputs))

    pool.__name__ = pool.__qualname__ = f"{kind}_pool{layer_class.rank}d"
    scoped_layer()(pool)


_add_pooling("max", convolution_layers.MaxPooling2D)
_add_pooling("avg", convolution_layers.AveragePooling2D)
_add_pooling("max", convolution_layers.MaxPooling3D)
_add_pooling("avg", convolution_layers.AveragePooling3D)


@scoped_layer()
def flatten(inputs: Value, outputs_collections: Any = None, scope: Name = None) -> Tensor:
    with NameScope(scope, "Flatten", [inputs]) as path:
        return collect_outputs(outputs_collections, path, layers.flatten(convert_to_tensor(inputs)))


@scoped_layer()
def dropout(inputs: Value, keep_prob: Value = 0.5, noise_shape: Any = None, is_training: Value = True,
            outputs_collections: Any = None, scope: Any = None, seed: Optional[int] = None) -> Tensor:
    with variable_scope(scope, "Dropout", [inputs]) as opened:
        inputs = convert_to_tensor(inputs)
        layer = layers.Dropout(1 - keep_prob, noise_shape, seed, opened.name, _scope=opened)
        return collect_outputs(outputs_collections, opened.name, layer.apply(inputs, training=is_training))


@scoped_layer()
def softmax(logits: Value, scope: Name = None) -> Tensor:
    with variable_scope(scope, "softmax", [logits]):
        shape = logits.get_shape()
        rows = nn.softmax(arrays.reshape(logits, [-1, known_size(shape.with_rank_at_least(2))]))
        outputs = arrays.reshape(rows, arrays.shape(logits))
        outputs.set_shape(shape)
        return outputs


@scoped_layer()
def one_hot_encoding(labels: Value, num_classes: Value, on_value: Value = 1.0, off_value: Value = 0.0,
                     outputs_collections: Any = None, scope: Name = None) -> Tensor:
    with NameScope(scope, "OneHotEncoding", [labels, num_classes]) as path:
        labels = convert_to_tensor(labels)
        if labels.dtype == dtypes.int32:
            labels = math_ops.cast(labels, dtypes.int64, "ToInt64")
        return collect_outputs(outputs_collections, path, arrays.one_hot(labels, num_classes, on_value, off_value))


def _lookup_once(table: Any, ids: Value) -> Tensor:
    """An embedding lookup that fetches each row only once."""
    with NameScope(None, "EmbeddingLookupUnique", [table, ids]):
        ids = convert_to_tensor(ids)
        shape = arrays.shape(ids)
        distinct, places = build("Unique", [arrays.reshape(ids, SYMBOLS["reduce_prod"](shape, keepdims=True))])
        rows = nn.embedding_lookup(table, distinct)
        outputs = arrays.reshape(arrays.gather(rows, places), arrays.concat([shape, arrays.shape(rows)[1:]], 0))
        outputs.set_shape(ids.shape.concatenate(rows.shape[1:]))
        return outputs


@export(BOTH)
def embed_sequence(ids: Value, vocab_size: Optional[int] = None, embed_dim: Optional[int] = None, unique: bool = False,
                   initializer: Any = None, regularizer: Any = None, trainable: bool = True, scope: Any = None,
                   reuse: Any = None) -> Tensor:
    if not reuse and not (vocab_size and embed_dim):
        raise ValueError("embed_sequence needs vocab_size and embed_dim, unless it reuses a table.")
    with variable_scope(scope, "EmbedSequence", [ids], reuse=reuse):
        shape = None if vocab_size is None or embed_dim is None else [vocab_size, embed_dim]
        table = model_variable("embeddings", shape=shape, initializer=initializer, regularizer=regularizer,
                               trainable=trainable)
        return _lookup_once(table, ids) if unique else nn.embedding_lookup(table, ids)


def _pile(kind: str, inputs: Value, layer: Any, arguments: Any, kwargs: dict[str, Any]) -> Tensor:
    scope = kwargs.pop("scope", None)
    with variable_scope(scope, kind.title(), [inputs]):
        if scope is None:
            scope = getattr(layer, "__name__", None) or getattr(getattr(layer, "func", None), "__name__", kind)
        outputs = convert_to_tensor(inputs)
        for number, args in enumerate(arguments, 1):
            outputs = layer(outputs, *args, scope=scope + f"_{number}", **kwargs)
        return outputs


@export(BOTH)
def repeat(inputs: Value, repetitions: int, layer: Any, *args: Any, **kwargs: Any) -> Tensor:
    return _pile("repeat", inputs, layer, [args] * repetitions, kwargs)


@export(BOTH)
def stack(inputs: Value, layer: Any, stack_args: Any, **kwargs: Any) -> Tensor:
    if not isinstance(stack_args, (list, tuple)):
        raise ValueError(f"stack_args must be a list with the arguments of each layer, not {stack_args!r}.")
    return _pile("stack", inputs, layer, map(nest.as_list, stack_args), kwargs)
