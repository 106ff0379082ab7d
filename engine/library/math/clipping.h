#pragma once

#include "engine/library/math/reductions.h"

// Norms, and keeping tensors within them.
namespace flowstep::library {

/// The `order`-norm of the vectors along one axis, of the matrices along two, or of all elements.
/// For matrices the order is 1, infinity, or 2 for the Frobenius norm.
Output norm(Builder& b, const Operand& x, double order, const std::optional<Ints>& axes,
            bool keepsDims, const Name& name = {});

/// A list of gradients, in which those that do not exist are left empty.
using OptionalOperands = std::vector<std::optional<Operand>>;

Output globalNorm(Builder& b, const OptionalOperands& tensors, const Name& name = {});

Output clipByValue(Builder& b, const Operand& x, const Operand& low, const Operand& high,
                   const Name& name = {});
Output clipByNorm(Builder& b, const Operand& x, const Operand& limit, const Axes& axes = {},
                  const Name& name = {});
Output clipByAverageNorm(Builder& b, const Operand& x, const Operand& limit, const Name& name = {});
/// Scales all alike, given their global norm. Those that are left empty stay so.
std::vector<std::optional<Output>> clipByGlobalNorm(Builder& b, const OptionalOperands& tensors,
                                                    const Operand& limit, Output norm,
                                                    const Name& name = {});

} // namespace flowstep::library
