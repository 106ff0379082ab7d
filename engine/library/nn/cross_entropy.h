#pragma once

#include "engine/graph/builder.h"

// Each gives one loss per example, or per element.
namespace flowstep::library {

/// `tf.nn.softmax_cross_entropy_with_logits_v2`, whose gradient reaches the labels too.
Output softmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits, int axis = -1,
                           const Name& name = {});
/// The older form, which holds the labels fixed.
Output softmaxCrossEntropyFixedLabels(Builder& b, const Operand& labels, const Operand& logits,
                                      int axis = -1, const Name& name = {});
/// `labels` are class numbers, and so have one axis less than `logits`.
Output sparseSoftmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                                 const Name& name = {});
Output sigmoidCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                           const Name& name = {});
Output weightedCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                            const Operand& positiveWeight, const Name& name = {});
Output logPoissonLoss(Builder& b, const Operand& targets, const Operand& logInput,
                      bool addsStirlingTerm = false, const Name& name = {});

} // namespace flowstep::library
