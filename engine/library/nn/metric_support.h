#pragma once

#include "engine/library/core/variable_scope.h"
#include "engine/library/core/variables.h"
#include "engine/library/nn/metrics.h"
#include "engine/library/nn/support.h"
#include "engine/library/nn/weighting.h"

// What the files of metrics share.
namespace flowstep::library::metrics {

/// A batch as tensors of one rank.
struct AlignedInputs {
    Output labels;
    Output predictions;
    MaybeOperand weights;

    MetricInputs batch() const { return {labels, predictions, weights}; }
};

inline AlignedInputs align(Builder& b, const MetricInputs& batch) {
    const auto [labels, predictions] = dropSpareAxis(b, batch.labels, b.tensor(batch.predictions));
    requireSameShape(predictions, labels);
    if (!batch.weights)
        return {labels, predictions};
    return {labels, predictions, alignWeights(b, *batch.weights, predictions)};
}

/// The same, for labels that are true or false and predictions of the given dtype.
inline AlignedInputs alignBinary(Builder& b, const MetricInputs& batch, DType predictionDType) {
    const Output predictions = cast(b, batch.predictions, predictionDType);
    return align(b, {cast(b, batch.labels, DType::Bool), predictions, batch.weights});
}

/// A local variable that starts as zeros.
inline const Variable& runningTotal(Builder& b, const char* name, const Ints& shape = {},
                                    DType dtype = DType::Float32) {
    return createVariable(b,
                          {.makeInitialValue = [&] { return Operand(zeros(b, shape, dtype)); },
                           .name = name,
                           .isTrainable = false,
                           .collections = Strings{collection::localVariables, "metric_variables"}});
}

/// Gives 0 where the divisor is not positive.
inline Output shareOf(Builder& b, const Operand& part, const Operand& whole,
                      const Name& name = {}) {
    return b.op("DivNoNan", {part, b.op("Maximum", {whole, 0})}, {}, name.value_or("div_no_nan"));
}

} // namespace flowstep::library::metrics
