"""Connectionist temporal classification: labels for a sequence, without their places in it."""
from typing import Any

from tensorflow._api.exports import Value, either, export, tf
from tensorflow._api.op_table import build
from tensorflow._api.sparse import SparseTensor
from tensorflow._api.tensors import Tensor


@export("nn.")
def ctc_loss(labels: Any, inputs: Value = None, sequence_length: Value = None,
             preprocess_collapse_repeated: bool = False, ctc_merge_repeated: bool = True,
             ignore_longer_outputs_than_inputs: bool = False, time_major: bool = True, logits: Value = None) -> Tensor:
    if not isinstance(labels, SparseTensor):
        raise TypeError(f"The labels must be a SparseTensor, not {labels!r}.")
    inputs = either(logits=logits, inputs=inputs)
    return build("CTCLoss", [inputs if time_major else tf.transpose(inputs, [1, 0, 2]), labels.indices, labels.values,
                             sequence_length],
                 preprocess_collapse_repeated=preprocess_collapse_repeated, ctc_merge_repeated=ctc_merge_repeated,
                 ignore_longer_outputs_than_inputs=ignore_longer_outputs_than_inputs)[0]


@export("nn.")
def ctc_greedy_decoder(inputs: Value, sequence_length: Value, merge_repeated: bool = True) -> tuple:
    *decoded, scores = build("CTCGreedyDecoder", [inputs, sequence_length], merge_repeated=merge_repeated)
    return [SparseTensor(*decoded)], scores


@export("nn.")
def ctc_beam_search_decoder(inputs: Value, sequence_length: Value, beam_width: int = 100, top_paths: int = 1,
                            merge_repeated: bool = True) -> tuple:
    *decoded, scores = build("CTCBeamSearchDecoder", [inputs, sequence_length], beam_width=beam_width,
                             top_paths=top_paths, merge_repeated=merge_repeated)
    return [SparseTensor(*decoded[path::top_paths]) for path in range(top_paths)], scores


@export("nn.")
def ctc_beam_search_decoder_v2(inputs: Value, sequence_length: Value, beam_width: int = 100,
                               top_paths: int = 1) -> tuple:
    return ctc_beam_search_decoder(inputs, sequence_length, beam_width, top_paths, False)
