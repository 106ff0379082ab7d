#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// Rows of a resource variable are picked without reading all of it.
Output gather(Builder& b, const Operand& params, const Operand& indices, const Operand& axis = 0,
              const Name& name = {});
/// The same with a tuple of indices for each pick.
Output gatherNd(Builder& b, const Operand& params, const Operand& indices, const Name& name = {});

/// The indices of the true elements.
Output where(Builder& b, const Operand& condition, const Name& name = {});
/// `x` where the condition holds, and else `y`.
Output where(Builder& b, const Operand& condition, const Operand& x, const Operand& y,
             const Name& name = {});
Output booleanMask(Builder& b, const Operand& x, const Operand& mask, int axis = 0,
                   const Name& name = {});

} // namespace flowstep::library
