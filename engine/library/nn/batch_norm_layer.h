#pragma once

#include "engine/library/nn/types.h"

namespace flowstep::library {

/// A batch normalisation that keeps moving statistics for the time after training.
struct BatchNorm {
    MaybeOperand scale;
    MaybeOperand offset;
    const Variable& movingMean;
    const Variable& movingVariance;
    Operand momentum;
    double epsilon;
    Ints axes; ///< Those that have statistics of their own; not negative.
    /// For images, with axis 1 or 3, and both a scale and an offset.
    bool isFused;
};

// Each gives the result, then the updates of the moving statistics that the program must run.
Outputs batchNormLayer(Builder& b, const BatchNorm& layer, Output x, const Operand& isTraining);
/// tf.contrib's own form. With `updatesAtOnce` the result itself waits for the updates.
Outputs contribBatchNorm(Builder& b, const BatchNorm& layer, Output x, const Operand& isTraining,
                         bool updatesAtOnce);

} // namespace flowstep::library
