"""Activations, losses, normalisation and embeddings."""
import collections
from typing import Any, Optional

import _flowstep as native
from tensorflow._api import nest
from tensorflow._api.exports import Name, Value, export, renamed
from tensorflow._api.op_table import build, op, ops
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
    with native.default_graph().name_scope(name or "in_top_k"):
        return build("InTopKV2", [predictions, targets, k], name)


@export("nn.")
def leaky_relu(features: Value, alpha: Value = 0.2, name: Name = None) -> Tensor:
    if isinstance(alpha, Tensor):
        return build("Maximum", [alpha * features, features], name)
    return native.leaky_relu(features, alpha, name)


@export("nn.")
def crelu(features: Value, name: Name = None, axis: int = -1) -> Tensor:
    return native.crelu(features, axis, name)


@export("nn.")
def swish(features: Value, name: Name = None) -> Tensor:
    return native.swish(features, name)


@export("nn. math.")
@renamed(dim="axis")
def softmax(logits: Value, axis: Optional[int] = None, name: Name = None) -> Tensor:
    return native.softmax(logits, -1 if axis is None else axis, name)


@export("nn. math.")
@renamed(dim="axis")
def log_softmax(logits: Value, axis: Optional[int] = None, name: Name = None) -> Tensor:
    return native.log_softmax(logits, -1 if axis is None else axis, name)


@export("nn.")
def bias_add(value: Value, bias: Value, data_format: Name = None, name: Name = None) -> Tensor:
    return native.bias_add(value, bias, (data_format or "").startswith("NC"), name)


@export("nn.")
def xw_plus_b(x: Value, weights: Value, biases: Value, name: Name = None) -> Tensor:
    return native.xw_plus_b(x, weights, biases, name)


@export("nn.")
def relu_layer(x: Value, weights: Value, biases: Value, name: Name = None) -> Tensor:
    return native.relu_layer(x, weights, biases, name)


def noise_sizes(noise_shape: Any) -> Any:
    if isinstance(noise_shape, (list, tuple, TensorShape)):
        return [-1 if getattr(size, "value", size) is None else size for size in noise_shape]
    return noise_shape


@export("nn.")
def dropout(x: Value, keep_prob: Value = None, noise_shape: Value = None, seed: Optional[int] = None,
            name: Name = None, rate: Value = None) -> Tensor:
    if (keep_prob is None) == (rate is None):
        raise ValueError("tf.nn.dropout takes either keep_prob or rate.")
    return native.dropout(x, keep_prob if rate is None else rate, rate is None, noise_sizes(noise_shape), seed, name)


@export("nn. math.")
def zero_fraction(value: Value, name: Name = None) -> Tensor:
    return native.zero_fraction(value, name)


def _labels_and_logits(early: tuple, labels: Value, logits: Value) -> tuple[Value, Value]:
    """Before 1.0 the two came by position, with the logits first."""
    if early and logits is None:
        logits, labels = (*early, labels)[:2]
    if labels is None or logits is None:
        raise ValueError("Both labels and logits must be provided.")
    return labels, logits


@export("nn.")
@renamed(dim="axis")
def softmax_cross_entropy_with_logits(*early: Value, labels: Value = None, logits: Value = None, axis: int = -1,
                                      name: Name = None) -> Tensor:
    return native.softmax_cross_entropy_fixed_labels(*_labels_and_logits(early, labels, logits), axis, name)


@export("nn.")
@renamed(dim="axis")
def softmax_cross_entropy_with_logits_v2(labels: Value, logits: Value, axis: Optional[int] = None,
                                         name: Name = None) -> Tensor:
    return native.softmax_cross_entropy(labels, logits, -1 if axis is None else axis, name)


@export("nn.")
def sparse_softmax_cross_entropy_with_logits(*early: Value, labels: Value = None, logits: Value = None,
                                             name: Name = None) -> Tensor:
    return native.sparse_softmax_cross_entropy(*_labels_and_logits(early, labels, logits), name)


@export("nn.")
@renamed(targets="labels")
def sigmoid_cross_entropy_with_logits(*early: Value, labels: Value = None, logits: Value = None,
                                      name: Name = None) -> Tensor:
    return native.sigmoid_cross_entropy(*_labels_and_logits(early, labels, logits), name)


@export("nn.")
@renamed(targets="labels")
def weighted_cross_entropy_with_logits(labels: Value, logits: Value, pos_weight: Value, name: Name = None) -> Tensor:
    return native.weighted_cross_entropy(labels, logits, pos_weight, name)


@export("nn.")
def log_poisson_loss(targets: Value, log_input: Value, compute_full_loss: bool = False, name: Name = None) -> Tensor:
    return native.log_poisson_loss(targets, log_input, compute_full_loss, name)


@export("nn. math. linalg.")
@renamed(dim="axis")
def l2_normalize(x: Value, axis: Value = None, epsilon: Value = 1e-12, name: Name = None) -> Tensor:
    return native.l2_normalize(x, axis, epsilon, name)


@export("nn.")
@renamed(keepdims="keep_dims")
def moments(x: Value, axes: Any, shift: Any = None, name: Name = None, keep_dims: bool = False) -> tuple:
    return tuple(native.moments(x, axes if hasattr(axes, "__iter__") else [axes], keep_dims, name))


@export("nn.")
def batch_normalization(x: Value, mean: Value, variance: Value, offset: Value, scale: Value,
                        variance_epsilon: Value, name: Name = None) -> Tensor:
    return native.batch_normalization(x, mean, variance, offset, scale, variance_epsilon, name)


@export("nn.")
def batch_norm_with_global_normalization(t: Value, m: Value, v: Value, beta: Value, gamma: Value,
                                         variance_epsilon: Value, scale_after_normalization: bool,
                                         name: Name = None) -> Tensor:
    return batch_normalization(t, m, v, beta, gamma if scale_after_normalization else None, variance_epsilon, name)


@export("nn.")
def fused_batch_norm(x: Value, scale: Value, offset: Value, mean: Value = None, variance: Value = None,
                     epsilon: float = 0.001, data_format: str = "NHWC", is_training: bool = True,
                     name: Name = None) -> tuple:
    return tuple(native.fused_batch_norm(x, scale, offset, [] if is_training else [mean, variance], epsilon,
                                         data_format == "NCHW", name))


def _table(params: Any, partition_strategy: str) -> tuple:
    return nest.as_list(params), partition_strategy == "div"


@export("nn.")
def embedding_lookup(params: Any, ids: Value, partition_strategy: str = "mod", name: Name = None,
                     validate_indices: bool = True, max_norm: Value = None) -> Tensor:
    return native.embedding_lookup(_table(params, partition_strategy), ids, max_norm, name)


Candidates = collections.namedtuple("Candidates", "sampled_candidates true_expected_count sampled_expected_count")


def _add_sampler(kind: str) -> None:
    op_type = kind.title().replace("_", "")

    def sample(true_classes: Value, num_true: int, num_sampled: int, unique: bool, range_max: int,
               seed: Optional[int] = None, name: Name = None) -> tuple:
        sampling = num_sampled, range_max, num_true, unique, seed
        return Candidates(*native.sample_candidates(op_type, true_classes, sampling, name))

    export(f"nn.{kind} random.{kind}")(sample)


_add_sampler("uniform_candidate_sampler")
_add_sampler("log_uniform_candidate_sampler")


def _add_sampled_loss(kind: str, removes_hits: bool) -> None:
    def loss(weights: Any, biases: Any, labels: Value, inputs: Value, num_sampled: int, num_classes: int,
             num_true: int = 1, sampled_values: Any = None, remove_accidental_hits: bool = removes_hits,
             partition_strategy: str = "mod", name: Name = kind, seed: Optional[int] = None) -> Tensor:
        if isinstance(labels, Tensor) and labels.dtype.is_floating and inputs.dtype.is_integer:
            labels, inputs = inputs, labels  # Their order before 1.0.
        layer = (_table(weights, partition_strategy), _table(biases, partition_strategy),
                 (num_sampled, num_classes, num_true, True, seed), sampled_values or [], remove_accidental_hits)
        return getattr(native, kind)(layer, labels, inputs, name)

    export("nn." + kind)(loss)


_add_sampled_loss("nce_loss", False)
_add_sampled_loss("sampled_softmax_loss", True)
