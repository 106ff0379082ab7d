#pragma once

#include "engine/graph/builder.h"

namespace flowstep::compose {

// `values` is a list, such as `Outputs{x, y}` or `Operand::list({x, 1})`.
Output concat(Builder& b, const Operand& values, const Operand& axis, const Name& name = {});
Output stack(Builder& b, const Operand& values, int axis = 0, const Name& name = {});

/// A list of integers as one input: a constant if all are literals, and else stacked where it is
/// used.
Operand vectorOf(const Operands& numbers);

Output reshape(Builder& b, const Operand& x, const Operand& shape, const Name& name = {});
Output expandDims(Builder& b, const Operand& x, const Operand& axis, const Name& name = {});
/// With no axes, drops all of size 1.
Output squeeze(Builder& b, const Operand& x, const Ints& axes = {}, const Name& name = {});

/// With no `order`, reverses the axes.
Output transpose(Builder& b, const Operand& x, const std::optional<Operand>& order = {},
                 const Name& name = {}, bool conjugates = false);
/// Swaps the last two axes.
Output matrixTranspose(Builder& b, const Operand& x, const Name& name = {},
                       bool conjugates = false);

} // namespace flowstep::compose
