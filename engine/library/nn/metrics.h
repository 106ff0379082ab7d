#pragma once

#include "engine/library/nn/types.h"

// `tf.metrics`. Each keeps running totals in local variables, and gives two tensors: the value so
// far, and an update that takes in one more batch.
namespace flowstep::library::metrics {

struct Batch {
    Operand labels;
    Operand predictions;
    MaybeOperand weights;
};

Outputs mean(Builder& b, const Operand& values, const MaybeOperand& weights, const Name& name = {});

Outputs accuracy(Builder& b, const Batch& batch, const Name& name = {});
Outputs meanAbsoluteError(Builder& b, const Batch& batch, const Name& name = {});
Outputs meanSquaredError(Builder& b, const Batch& batch, const Name& name = {});
Outputs rootMeanSquaredError(Builder& b, const Batch& batch, const Name& name = {});

/// Counts the true or false positives or negatives.
Outputs countOutcome(Builder& b, const Batch& batch, bool label, bool prediction,
                     const Name& name = {});
Outputs precision(Builder& b, const Batch& batch, const Name& name = {});
Outputs recall(Builder& b, const Batch& batch, const Name& name = {});
/// The area under the curve "ROC" or "PR", by trapezoids between evenly spaced thresholds.
Outputs areaUnderCurve(Builder& b, const Batch& batch, int thresholdCount, const std::string& curve,
                       const Name& name = {});

Outputs meanIntersectionOverUnion(Builder& b, const Batch& batch, std::int64_t classCount,
                                  const Name& name = {});
Outputs meanPerClassAccuracy(Builder& b, const Batch& batch, std::int64_t classCount,
                             const Name& name = {});

/// No metric, but one matrix: a row for each label and a column for each prediction.
Output confusionMatrix(Builder& b, const Batch& batch, const MaybeOperand& classCount, DType dtype,
                       const Name& name = {});

} // namespace flowstep::library::metrics
