#pragma once

#include "engine/library/core/variables.h"

namespace flowstep::library {

/// Makes two variables of zeros: one for the biased average, and a scalar that counts the steps.
using DebiasingStateMaker = std::function<Operands()>;

/// Moves `average`, a variable, towards `value` by the share `1 - decay`. With `makeState` it also
/// makes up for having started at zero.
Assignment assignMovingAverage(Builder& b, const Operand& average, const Operand& value,
                               const Operand& decay, const DebiasingStateMaker& makeState = {},
                               const Name& name = {});

} // namespace flowstep::library
