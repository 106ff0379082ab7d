#pragma once

#include "engine/library/nn/types.h"

// Losses over sequences.
namespace flowstep::library {

/// Gives one loss per row. By default, the sparse softmax cross entropy.
using StepLoss = std::function<Output(Output labels, Output logits)>;

enum class AxisReduction : std::uint8_t {
    Keep,
    Average, ///< Divides the sum by that of the weights.
    Sum,     ///< Divides it by the number of weights that are not 0.
};

/// `logits` are [batch, time, classes]; `targets` and `weights` are [batch, time].
Output sequenceLoss(Builder& b, const Operand& logits, const Operand& targets,
                    const Operand& weights, AxisReduction overTime, AxisReduction overBatch,
                    const StepLoss& loss = {}, const Name& name = {});

/// The older form, with a list entry per step.
struct SequenceSteps {
    Operands logits;
    Operands targets;
    Operands weights;
};
Output lossByExample(Builder& b, const SequenceSteps& steps, bool averagesOverTime,
                     const StepLoss& loss = {}, const Name& name = {});
Output lossOfSteps(Builder& b, const SequenceSteps& steps, bool averagesOverTime,
                   bool averagesOverBatch, const StepLoss& loss = {}, const Name& name = {});

} // namespace flowstep::library
