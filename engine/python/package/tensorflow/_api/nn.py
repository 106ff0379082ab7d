"""Activations, losses, normalisation and embeddings."""
import collections
import numbers
from typing import Any, Callable, Optional

import numpy as np

import _flowstep as native
from tensorflow._api.convolution import checked_format
from tensorflow._api.exports import Name, Value, either, export, renamed, tf
from tensorflow._api.graphs import NameScope
from tensorflow._api.op_table import build, op, ops
from tensorflow._api.partitions import PartitionedVariable
from tensorflow._api.shapes import TensorShape
from tensorflow._api.tensors import Tensor

ops("nn.", "features", "elu relu relu6 selu")
ops("nn. math.", "features", "softplus softsign")
op("nn.l2_loss", "L2Loss", "t")
op("nn.top_k math.top_k", "TopKV2", "input", result=collections.namedtuple("TopKV2", "values indices"), k=1,
   sorted=True)
op("nn.lrn nn.local_response_normalization", "LRN", "input", depth_radius=5, bias=1.0, alpha=1.0, beta=0.5)


@export("nn. math.")
def in_top_k(predictions: Value, targets: Value, k: Value, name: Name = None) -> Tensor:
    with NameScope(name, "in_top_k", [predictions, targets]):
        return build("InTopKV2", [predictions, targets, k], name)


@export("nn.")
def leaky_relu(features: Value, alpha: Value = 0.2, name: Name = None) -> Tensor:
    factor = alpha.item() if isinstance(alpha, np.ndarray) else alpha
    if not isinstance(factor, numbers.Real):
        raise TypeError(f"alpha must be a plain number, not {alpha!r}. For a tensor, use tf.maximum(alpha * x, x).")
    return native.leaky_relu(features, float(factor), name)


@export("nn.")
def crelu(features: Value, name: Name = None, axis: int = -1) -> Tensor:
    return native.crelu(features, axis, name)


@export("nn.")
def swish(features: Value, name: Name = None) -> Tensor:
    return native.swish(features, name)


def _class_axis(axis: Value, dim: Value) -> Value:
    given = either(axis=axis, dim=dim)
    return -1 if given is None else given


@export("nn. math.")
def softmax(logits: Value, axis: Value = None, name: Name = None, dim: Value = None) -> Tensor:
    return native.softmax(logits, _class_axis(axis, dim), name)


@export("nn. math.")
def log_softmax(logits: Value, axis: Value = None, name: Name = None, dim: Value = None) -> Tensor:
    return native.log_softmax(logits, _class_axis(axis, dim), name)


@export("nn.")
def bias_add(value: Value, bias: Value, data_format: Name = None, name: Name = None) -> Tensor:
    layout = "NHWC" if data_format is None else data_format
    if not layout.startswith("NC") and not (layout.startswith("N") and layout.endswith("C")):
        raise ValueError(f"data_format must be like NHWC or NCHW, with the batch first, not {data_format!r}.")
    return native.bias_add(value, bias, layout.startswith("NC"), name)


@export("nn.")
def xw_plus_b(x: Value, weights: Value, biases: Value, name: Name = None) -> Tensor:
    return native.xw_plus_b(x, weights, biases, name)


@export("nn.")
def relu_layer(x: Value, weights: Value, biases: Value, name: Name = None) -> Tensor:
    return native.relu_layer(x, weights, biases, name)


def _noise_sizes(noise_shape: Any) -> Any:
    if isinstance(noise_shape, (list, tuple, TensorShape)):
        if any(isinstance(size, numbers.Real) and size < 0 for size in noise_shape):
            raise ValueError(f"noise_shape {noise_shape} has a negative size. For that of the input, write None.")
        return [-1 if getattr(size, "value", size) is None else size for size in noise_shape]
    return noise_shape


@export("nn.")
def dropout(x: Value, keep_prob: Value = None, noise_shape: Value = None, seed: Optional[int] = None,
            name: Name = None, rate: Value = None) -> Tensor:
    if (keep_prob is None) == (rate is None):
        raise ValueError("tf.nn.dropout takes either keep_prob or rate.")
    if isinstance(keep_prob, (str, bytes, list, tuple)):
        raise ValueError(f"keep_prob must be a number or a tensor, not {keep_prob!r}.")
    share = keep_prob if rate is None else rate
    result = native.dropout(x, share=share, is_share_kept=rate is None, noise_shape=_noise_sizes(noise_shape),
                            seed=seed, name=name)
    if native.is_checking():
        has_default = isinstance(share, Tensor) and share.op.type == "PlaceholderWithDefault"
        is_off = has_default and native.constant_value(share.op.inputs[0]) == (1 if rate is None else 0)
        control: Value = share if is_off else None
        native.check_dropout(native.NewDropout(result=result, control=control, is_on=True))
    return result


@export("nn. math.")
def zero_fraction(value: Value, name: Name = None) -> Tensor:
    return native.zero_fraction(value, name)


def _cross_entropy_arguments(first: Value, labels: Value, logits: Value, name: Name) -> tuple[Value, Value, Name]:
    """The labels, the logits and the name. Before 1.0 they came by position, with the logits first."""
    if first is not None:
        if logits is not None and not isinstance(logits, str):
            raise ValueError("Give the arguments of a cross entropy by name, as in labels=..., logits=....")
        logits, name = first, logits or name
    if labels is None or logits is None:
        raise ValueError("A cross entropy needs labels=... and logits=..., and one of them is missing.")
    return labels, logits, name


@export("nn.")
def softmax_cross_entropy_with_logits(_sentinel: Value = None, labels: Value = None, logits: Value = None,
                                      dim: Any = -1, name: Name = None, axis: Optional[int] = None) -> Tensor:
    if _sentinel is not None and isinstance(logits, int):  # Before 1.0: logits, labels, dim, name.
        logits, dim = dim if isinstance(dim, str) else None, logits
    labels, logits, name = _cross_entropy_arguments(_sentinel, labels, logits, name)
    return native.softmax_cross_entropy_fixed_labels(labels, logits, _class_axis(axis, dim), name)


@export("nn.")
def softmax_cross_entropy_with_logits_v2(labels: Value, logits: Value, axis: Optional[int] = None,
                                         name: Name = None, dim: Optional[int] = None) -> Tensor:
    return native.softmax_cross_entropy(labels, logits, _class_axis(axis, dim), name)


@export("nn.")
def sparse_softmax_cross_entropy_with_logits(_sentinel: Value = None, labels: Value = None, logits: Value = None,
                                             name: Name = None) -> Tensor:
    return native.sparse_softmax_cross_entropy(*_cross_entropy_arguments(_sentinel, labels, logits, name))


@export("nn.")
@renamed(targets="labels")
def sigmoid_cross_entropy_with_logits(_sentinel: Value = None, labels: Value = None, logits: Value = None,
                                      name: Name = None) -> Tensor:
    return native.sigmoid_cross_entropy(*_cross_entropy_arguments(_sentinel, labels, logits, name))


@export("nn.")
def weighted_cross_entropy_with_logits(labels: Value = None, logits: Value = None, pos_weight: Value = None,
                                       name: Name = None, targets: Value = None) -> Tensor:
    return native.weighted_cross_entropy(either(labels=labels, targets=targets), logits, pos_weight, name)


@export("nn.")
def log_poisson_loss(targets: Value, log_input: Value, compute_full_loss: bool = False, name: Name = None) -> Tensor:
    return native.log_poisson_loss(targets, log_input, compute_full_loss, name)


@export("nn. math. linalg.")
def l2_normalize(x: Value, axis: Value = None, epsilon: Value = 1e-12, name: Name = None, dim: Value = None) -> Tensor:
    return native.l2_normalize(x, either(axis=axis, dim=dim), epsilon, name)


@export("nn.")
def moments(x: Value, axes: Any, shift: Any = None, name: Name = None, keep_dims: Optional[bool] = None,
            keepdims: Optional[bool] = None) -> tuple:
    return tuple(native.moments(x, axes, bool(either(keepdims=keepdims, keep_dims=keep_dims)), name))


@export("nn.")
def weighted_moments(x: Value, axes: Any, frequency_weights: Value, name: Name = None, keep_dims: Optional[bool] = None,
                     keepdims: Optional[bool] = None) -> tuple:
    with NameScope(name, "weighted_moments", [x, frequency_weights]):
        x = tf.convert_to_tensor(x)
        weights = tf.cast(frequency_weights, x.dtype) + tf.zeros_like(x)
        shares = weights / tf.reduce_sum(weights, axes, True)
        mean, keeps = tf.reduce_sum(shares * x, axes, True), bool(either(keepdims=keepdims, keep_dims=keep_dims))
        return tf.reduce_sum(mean, axes, keeps), tf.reduce_sum(shares * tf.squared_difference(x, mean), axes, keeps)


@export("nn.")
def batch_normalization(x: Value, mean: Value, variance: Value, offset: Value, scale: Value,
                        variance_epsilon: Value, name: Name = None) -> Tensor:
    return native.batch_normalization(x, mean=mean, variance=variance, offset=offset, scale=scale,
                                      epsilon=variance_epsilon, name=name)


@export("nn.")
def batch_norm_with_global_normalization(t: Value = None, m: Value = None, v: Value = None, beta: Value = None,
                                         gamma: Value = None, variance_epsilon: Value = None,
                                         scale_after_normalization: Optional[bool] = None, name: Name = None,
                                         input: Value = None, mean: Value = None, variance: Value = None) -> Tensor:
    return batch_normalization(either(input=input, t=t), either(mean=mean, m=m), either(variance=variance, v=v), beta,
                               gamma if scale_after_normalization else None, variance_epsilon, name)


@export("nn.")
def fused_batch_norm(x: Value, scale: Value, offset: Value, mean: Value = None, variance: Value = None,
                     epsilon: float = 0.001, data_format: str = "NHWC", is_training: bool = True,
                     name: Name = None) -> tuple:
    if is_training and (mean is not None or variance is not None):
        raise ValueError("In training, fused_batch_norm measures the mean and the variance. Give neither.")
    return tuple(native.fused_batch_norm(
        x, scale=scale, offset=offset, statistics=[] if is_training else [mean, variance], epsilon=epsilon,
        has_channels_first=checked_format(data_format) == "NCHW", name=name))


def _table(params: Any, partition_strategy: str) -> native.EmbeddingTable:
    """Only a list holds shards: a tuple is the rows of one tensor."""
    params = list(params) if isinstance(params, PartitionedVariable) else params
    shards = params if isinstance(params, list) else [] if isinstance(params, tuple) and not params else [params]
    if len(shards) > 1 and partition_strategy not in ("mod", "div"):
        raise ValueError(f"partition_strategy must be 'mod' or 'div', not {partition_strategy!r}.")
    return native.EmbeddingTable(shards=shards, holds_runs=partition_strategy == "div")


@export("nn.")
def embedding_lookup(params: Any, ids: Value, partition_strategy: str = "mod", name: Name = None,
                     validate_indices: bool = True, max_norm: Value = None) -> Tensor:
    return native.embedding_lookup(_table(params, partition_strategy), ids, max_norm, name)


Candidates = collections.namedtuple("Candidates", "sampled_candidates true_expected_count sampled_expected_count")


def _add_sampler(kind: str) -> None:
    op_type = kind.title().replace("_", "")

    def sample(true_classes: Value, num_true: int, num_sampled: int, unique: bool, range_max: int,
               seed: Optional[int] = None, name: Name = None) -> tuple:
        sampling = native.SamplerOptions(sample_size=num_sampled, class_count=range_max, true_per_example=num_true,
                                         is_unique=unique, seed=seed)
        return Candidates(*native.sample_candidates(op_type, true_classes, sampling, name))

    export(f"nn.{kind} random.{kind}")(sample)


_add_sampler("uniform_candidate_sampler")
_add_sampler("log_uniform_candidate_sampler")


def _sampled_loss(loss: Callable[[native.SampledLayer, Value, Value, Name], Tensor], layer: native.SampledLayer,
                  labels: Value, inputs: Value, name: Name) -> Tensor:
    if isinstance(labels, Tensor) and isinstance(inputs, Tensor) and labels.dtype.is_floating \
            and inputs.dtype.is_integer:
        labels, inputs = inputs, labels  # Their order before 1.0.
    return loss(layer, labels, inputs, name)


@export("nn.")
def nce_loss(weights: Any, biases: Any, labels: Value, inputs: Value, num_sampled: int, num_classes: int,
             num_true: int = 1, sampled_values: Any = None, remove_accidental_hits: bool = False,
             partition_strategy: str = "mod", name: Name = "nce_loss") -> Tensor:
    sampling = native.SamplerOptions(sample_size=num_sampled, class_count=num_classes, true_per_example=num_true,
                                     is_unique=True, seed=None)
    layer = native.SampledLayer(
        weights=_table(weights, partition_strategy), biases=_table(biases, partition_strategy), sampling=sampling,
        sample=sampled_values or [], removes_accidental_hits=remove_accidental_hits)
    return _sampled_loss(native.nce_loss, layer, labels, inputs, name)


@export("nn.")
def sampled_softmax_loss(weights: Any, biases: Any, labels: Value, inputs: Value, num_sampled: int, num_classes: int,
                         num_true: int = 1, sampled_values: Any = None, remove_accidental_hits: bool = True,
                         partition_strategy: str = "mod", name: Name = "sampled_softmax_loss",
                         seed: Optional[int] = None) -> Tensor:
    sampling = native.SamplerOptions(sample_size=num_sampled, class_count=num_classes, true_per_example=num_true,
                                     is_unique=True, seed=seed)
    layer = native.SampledLayer(
        weights=_table(weights, partition_strategy), biases=_table(biases, partition_strategy), sampling=sampling,
        sample=sampled_values or [], removes_accidental_hits=remove_accidental_hits)
    return _sampled_loss(native.sampled_softmax_loss, layer, labels, inputs, name)
