#pragma once

#include "engine/library/nn/types.h"

// Runs a cell over the steps of a sequence. Inputs, outputs and states are flat lists of tensors
// whose first axis is the batch. All build in the open variable scope.
namespace flowstep::library {

struct Cell {
    Shapes outputShapes; ///< Without the batch axis.
    std::function<Outputs(const Operand& batchSize)> startingState;
    /// Gives the outputs, and then the new state.
    std::function<Outputs(const Outputs& inputs, const Outputs& state)> step;
};

struct Recurrence {
    /// Past its length, an example's outputs are zeros and its state stays.
    MaybeOperand lengths;
    DType dtype = DType::Invalid; ///< Of the outputs; by default that of the state.
    // For `dynamicRnn` alone.
    bool isTimeMajor = false;
    std::int64_t parallelIterations = 32;
};

/// Zeros for a batch, of `shape` each.
Output zeroState(Builder& b, const Operand& batchSize, const PartialShape& shape, DType dtype);

/// Builds the cell once per step. Gives the outputs of each, and last the final state.
std::vector<Outputs> staticRnn(Builder& b, const Cell& cell, const std::vector<Outputs>& steps,
                               const Recurrence& options);
/// Builds the cell once, in a loop. Gives the outputs with a time axis, then the final state.
Outputs dynamicRnn(Builder& b, const Cell& cell, const Outputs& inputs, const Recurrence& options);

/// Swaps the first two axes.
Output swapBatchAndTime(Builder& b, Output x);
// Each example's steps in reverse, leaving those past its length in place.
Output reverseTime(Builder& b, Output x, const MaybeOperand& lengths, bool isTimeMajor);
Outputs reverseSteps(Builder& b, const Outputs& steps, const MaybeOperand& lengths);

} // namespace flowstep::library
