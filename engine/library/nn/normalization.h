#pragma once

#include "engine/library/nn/types.h"

namespace flowstep::library {

/// With no `axes`, over all of them.
Output l2Normalize(Builder& b, const Operand& x, const MaybeOperand& axes = {},
                   const Operand& epsilon = 1e-12, const Name& name = {});
/// The mean and the variance. Unless it keeps the dimensions, the axes must be plain numbers.
Outputs moments(Builder& b, const Operand& x, const MaybeOperand& axes, bool keepsDims = false,
                const Name& name = {});

Output batchNormalization(Builder& b, const Operand& x, const Operand& mean,
                          const Operand& variance, const MaybeOperand& offset,
                          const MaybeOperand& scale, const Operand& epsilon, const Name& name = {});
/// The images, mean and variance. Given no statistics it is training, and measures them.
Outputs fusedBatchNorm(Builder& b, const Operand& x, const Operand& scale, const Operand& offset,
                       const Operands& statistics, double epsilon, bool hasChannelsFirst = false,
                       const Name& name = {});

} // namespace flowstep::library
