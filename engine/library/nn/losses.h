#pragma once

#include "engine/graph/builder.h"
#include "engine/graph/collections.h"

// `tf.losses`, and the penalties on weights.
namespace flowstep::library::losses {

/// How the losses of the elements become one.
struct LossOptions {
    Operand weights = 1.0;
    /// A value of tf.losses.Reduction.
    std::string reduction = "weighted_sum_by_nonzero_weights";
    std::optional<std::string> collection = collection::losses;
    Name scope;
};

Output weighted(Builder& b, const Operand& losses, const LossOptions& options);

Output absoluteDifference(Builder& b, const Operand& labels, const Operand& predictions,
                          const LossOptions& options);
Output meanSquaredError(Builder& b, const Operand& labels, const Operand& predictions,
                        const LossOptions& options);
Output hinge(Builder& b, const Operand& labels, const Operand& logits, const LossOptions& options);
Output huber(Builder& b, const Operand& labels, const Operand& predictions, const Operand& delta,
             const LossOptions& options);
Output logLoss(Builder& b, const Operand& labels, const Operand& predictions,
               const Operand& epsilon, const LossOptions& options);
Output cosineDistance(Builder& b, const Operand& labels, const Operand& predictions, int axis,
                      const LossOptions& options);

/// `smoothing` is the share of each label that is spread evenly over the classes.
Output sigmoidCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                           double smoothing, const LossOptions& options);
Output softmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                           double smoothing, const LossOptions& options);
Output sparseSoftmaxCrossEntropy(Builder& b, const Operand& labels, const Operand& logits,
                                 const LossOptions& options);

Output l1Penalty(Builder& b, const Operand& weights, const Operand& scale, const Name& name = {});
Output l2Penalty(Builder& b, const Operand& weights, const Operand& scale, const Name& name = {});

} // namespace flowstep::library::losses
