#pragma once

#include "engine/graph/gradient_context.h"
#include "engine/library/math/reductions.h"

// Norms, and keeping tensors within them.
namespace flowstep::library {

/// The `order`-norm of the vectors along one axis, of the matrices along two, or of all elements.
/// For matrices the order is 1, infinity, or 2 for the Frobenius norm.
Output norm(Builder& b, const Operand& x, double order, const std::optional<Ints>& axes,
            bool keepsDims, const Name& name = {});
/// Over all that are not null.
Output globalNorm(Builder& b, const Gradients& tensors, const Name& name = {});

Output clipByValue(Builder& b, const Operand& x, const Operand& low, const Operand& high,
                   const Name& name = {});
Output clipByNorm(Builder& b, const Operand& x, const Operand& limit, const Axes& axes = {},
                  const Name& name = {});
Output clipByAverageNorm(Builder& b, const Operand& x, const Operand& limit, const Name& name = {});
/// Scales all alike, given their global norm. Null ones stay null, and sparse ones sparse.
Gradients clipByGlobalNorm(Builder& b, Gradients tensors, const Operand& limit, Output norm,
                           const Name& name = {});

} // namespace flowstep::library
