#pragma once

#include "engine/graph/builder.h"

// Learning rates that fall as training goes on. Each function builds the `tf.train` one of its
// name.
namespace flowstep::library {

/// Python's `1 - x`, which builds no op if x is a plain number.
Operand oneMinus(Builder& b, const Operand& x);

/// What most schedules start from.
struct DecaySchedule {
    Operand rate;
    Operand step;
    Operand period; ///< In steps.
};

Output exponentialDecay(Builder& b, const DecaySchedule& schedule, const Operand& factor,
                        bool isStaircase = false, const Name& name = {});
Output naturalExpDecay(Builder& b, const DecaySchedule& schedule, const Operand& speed,
                       bool isStaircase = false, const Name& name = {});
Output inverseTimeDecay(Builder& b, const DecaySchedule& schedule, const Operand& speed,
                        bool isStaircase = false, const Name& name = {});
Output polynomialDecay(Builder& b, const DecaySchedule& schedule, const Operand& lastRate,
                       const Operand& power, bool cycles = false, const Name& name = {});
Output cosineDecay(Builder& b, const DecaySchedule& schedule, const Operand& floor,
                   const Name& name = {});
/// Each period is `stretch` times as long as the last, and starts `shrink` times as high.
Output cosineDecayRestarts(Builder& b, const DecaySchedule& schedule, const Operand& stretch,
                           const Operand& shrink, const Operand& floor, const Name& name = {});

/// Normal noise whose variance falls with a power of the step.
struct DecayNoise {
    Operand variance;
    Operand power;
};
Output linearCosineDecay(Builder& b, const DecaySchedule& schedule, const Operand& waves,
                         const Operand& alpha, const Operand& beta,
                         const std::optional<DecayNoise>& noise = {}, const Name& name = {});

/// The first value up to and at the first boundary, and so on; the last one after all of them.
Output piecewiseConstant(Builder& b, const Operand& step, const Operands& boundaries,
                         const Operands& values, const Name& name = {});

} // namespace flowstep::library
