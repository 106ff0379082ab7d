#pragma once

#include "engine/library/nn/types.h"

// `tf.metrics`. Each keeps running totals in local variables.
namespace flowstep::library::metrics {

struct MetricInputs {
    Operand labels;
    Operand predictions;
    MaybeOperand weights;
};

struct Metric {
    Output value;   ///< For the batches so far.
    Operand update; ///< Takes in one more batch.
};

Metric mean(Builder& b, const Operand& values, const MaybeOperand& weights, const Name& name = {});

Metric accuracy(Builder& b, const MetricInputs& batch, const Name& name = {});
Metric meanAbsoluteError(Builder& b, const MetricInputs& batch, const Name& name = {});
Metric meanSquaredError(Builder& b, const MetricInputs& batch, const Name& name = {});
Metric rootMeanSquaredError(Builder& b, const MetricInputs& batch, const Name& name = {});

/// Counts the true or false positives or negatives.
Metric countOutcome(Builder& b, const MetricInputs& batch, bool label, bool prediction,
                    const Name& name = {});
Metric precision(Builder& b, const MetricInputs& batch, const Name& name = {});
Metric recall(Builder& b, const MetricInputs& batch, const Name& name = {});

struct CurveOptions {
    std::string kind = "ROC"; ///< Or "PR", for precision against recall.
    /// How to take the area between two points: trapezoidal, careful_interpolation, minoring or
    /// majoring.
    std::string summation = "trapezoidal";
    Floats thresholds; ///< Ascending. One below 0 and one above 1 are added.
};

Metric areaUnderCurve(Builder& b, const MetricInputs& batch, const CurveOptions& curve,
                      const Name& name = {});

Metric meanIntersectionOverUnion(Builder& b, const MetricInputs& batch, std::int64_t classCount,
                                 const Name& name = {});
Metric meanPerClassAccuracy(Builder& b, const MetricInputs& batch, std::int64_t classCount,
                            const Name& name = {});
/// A row for each label and a column for each prediction. It keeps no total.
Output confusionMatrix(Builder& b, const MetricInputs& batch, const MaybeOperand& classCount,
                       DType dtype, const Name& name = {});

} // namespace flowstep::library::metrics
