#pragma once

#include "engine/library/nn/types.h"

// One time step of each kind of recurrent cell, given its variables. All build in the open scope.
namespace flowstep::library {

/// The kernel has a row for each input and then for each part of the state.
struct KernelAndBias {
    Operand kernel;
    Operand bias;
};

// These give the new state, which is also the output.
Output basicRnnStep(Builder& b, Output x, const Operand& state, const KernelAndBias& weights,
                    const Activation& activation);
Output gruStep(Builder& b, Output x, const Operand& state, const KernelAndBias& gates,
               const KernelAndBias& candidate, const Activation& activation);

struct LstmParameters {
    /// Columns for the input gate, the new input, the forget and output gates.
    KernelAndBias weights;
    Operand forgetBias;
    Activation activation;
    // The rest is for `lstmStep` alone.
    Operands peepholes; ///< None, or the weights of the forget, input and output gates.
    std::optional<double> cellLimit;
    MaybeOperand projection;
    std::optional<double> projectionLimit;
};

// `state` is the memory and the last output, as two tensors or side by side in one. These give the
// output, and then the new state in the same form.
Outputs basicLstmStep(Builder& b, Output x, const Operands& state, const LstmParameters& cell);
Outputs lstmStep(Builder& b, Output x, const Operands& state, const LstmParameters& cell);

/// Dropout with the same `noise` at every step.
Output variationalDropout(Builder& b, Output x, Output noise, const Operand& keepProbability);

} // namespace flowstep::library
