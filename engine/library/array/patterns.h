#pragma once

#include "engine/ops/compose/generators.h"

// Tensors that are laid out by a rule.
namespace flowstep::library {

using compose::eye;

struct OneHotOptions {
    std::optional<Operand> on;  ///< By default 1.
    std::optional<Operand> off; ///< By default 0.
    int axis = -1;
    DType dtype = DType::Invalid; ///< By default that of `on` or `off`, or else float32.
};

Output oneHot(Builder& b, const Operand& indices, const Operand& depth,
              const OneHotOptions& options = {}, const Name& name = {});
/// Adds a last axis that is true for the first `lengths` places; by default as wide as the longest.
Output sequenceMask(Builder& b, const Operand& lengths, const std::optional<Operand>& width = {},
                    DType dtype = DType::Bool, const Name& name = {});
/// With `isCartesian`, the first vector runs along the columns and the second down the rows.
Outputs meshgrid(Builder& b, const Operands& vectors, bool isCartesian, const Name& name = {});

} // namespace flowstep::library
