"""The names by which a SavedModel's inputs and outputs are known."""
from typing import Any

from tensorflow._api import dtypes, messages
from tensorflow._api.exports import Name, export, tf
from tensorflow._api.saved_model import places
from tensorflow._api.scoped_names import with_scope
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.tensors import Tensor

DEFINITIONS = places("signature_def_utils")
SPARSE_PARTS = "indices_tensor_name", "values_tensor_name", "dense_shape_tensor_name"


@export(places("utils"))
def build_tensor_info(tensor: Any) -> Any:
    names = {"coo_sparse": {field: part.name for field, part in zip(SPARSE_PARTS, tensor._components())}} \
        if isinstance(tensor, SparseTensor) else {"name": tensor.name}
    return messages.message_class("TensorInfo")(dtype=tensor.dtype.as_datatype_enum,
                                                tensor_shape=tensor.shape.as_proto(), **names)


@export(places("utils"))
def get_tensor_from_tensor_info(tensor_info: Any, graph: Any = None, import_scope: Name = None) -> Any:
    def find(name: str) -> Tensor:
        return (graph or tf.get_default_graph()).get_tensor_by_name(with_scope(name, import_scope))

    if tensor_info.HasField("coo_sparse"):
        return SparseTensor(*(find(getattr(tensor_info.coo_sparse, field)) for field in SPARSE_PARTS))
    if not tensor_info.name:
        raise ValueError("The TensorInfo names no tensor.")
    return find(tensor_info.name)


@export(DEFINITIONS)
def build_signature_def(inputs: Any = None, outputs: Any = None, method_name: Name = None) -> Any:
    return messages.message_class("SignatureDef")(inputs=inputs, outputs=outputs, method_name=method_name)


def _signature(method: str, inputs: Any, outputs: Any) -> Any:
    if not inputs or not outputs:
        raise ValueError(f"A signature to {method} with needs inputs and outputs.")
    inputs, outputs = ({key: build_tensor_info(tensor) for key, tensor in side.items()} for side in (inputs, outputs))
    return build_signature_def(inputs, outputs, "tensorflow/serving/" + method)


def _of_kind(**tensors: tuple[Any, Any]) -> dict[str, Tensor]:
    for key, (tensor, dtype) in tensors.items():
        if tensor is not None and (not isinstance(tensor, Tensor) or tensor.dtype.base_dtype != dtype):
            raise ValueError(f"The {key} of this signature must be a tensor of {dtype.name}, not {tensor!r}.")
    return {key: tensor for key, (tensor, _) in tensors.items() if tensor is not None}


@export(DEFINITIONS)
def predict_signature_def(inputs: Any, outputs: Any) -> Any:
    return _signature("predict", inputs, outputs)


@export(DEFINITIONS)
def regression_signature_def(examples: Tensor, predictions: Tensor) -> Any:
    return _signature("regress", _of_kind(inputs=(examples, dtypes.string)),
                      _of_kind(outputs=(predictions, dtypes.float32)))


@export(DEFINITIONS)
def classification_signature_def(examples: Tensor, classes: Any, scores: Any) -> Any:
    return _signature("classify", _of_kind(inputs=(examples, dtypes.string)),
                      _of_kind(classes=(classes, dtypes.string), scores=(scores, dtypes.float32)))


@export(DEFINITIONS)
def is_valid_signature(signature_def: Any) -> bool:
    if signature_def is None:
        return False
    inputs, outputs = ({key: info.dtype for key, info in side.items()}
                       for side in (signature_def.inputs, signature_def.outputs))
    text, real = dtypes.string.as_datatype_enum, dtypes.float32.as_datatype_enum
    takes_examples = inputs == {"inputs": text}
    return {"tensorflow/serving/predict": bool(inputs and outputs),
            "tensorflow/serving/regress": takes_examples and outputs == {"outputs": real},
            "tensorflow/serving/classify": takes_examples and bool(outputs)
            and outputs.items() <= {"classes": text, "scores": real}.items()}.get(signature_def.method_name, False)
