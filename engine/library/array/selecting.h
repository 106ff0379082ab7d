#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

/// Rows of a resource variable are picked without reading all of it.
Output gather(Builder& b, const Operand& params, const Operand& indices, const Operand& axis = 0,
              const Name& name = {});
/// The first `batchAxes` axes of `params` and `indices` go together; the next one is picked from.
/// By default they are all but the last of `indices`.
Output batchGather(Builder& b, const Operand& params, const Operand& indices,
                   std::optional<int> batchAxes = {}, const Name& name = {});

/// The indices of the true elements.
Output where(Builder& b, const Operand& condition, const Name& name = {});
/// `x` where the condition holds, and else `y`.
Output where(Builder& b, const Operand& condition, const Operand& x, const Operand& y,
             const Name& name = {});
Output booleanMask(Builder& b, const Operand& x, const Operand& mask, int axis = 0,
                   const Name& name = {});

} // namespace flowstep::library
