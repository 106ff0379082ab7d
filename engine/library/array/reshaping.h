#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

Output reshape(Builder& b, const Operand& x, const Operand& shape, const Name& name = {});
Output expandDims(Builder& b, const Operand& x, const Operand& axis, const Name& name = {});
/// With no axes, drops all of size 1.
Output squeeze(Builder& b, const Operand& x, const Ints& axes = {}, const Name& name = {});
Output tile(Builder& b, const Operand& x, const Operand& multiples, const Name& name = {});

/// With no `order`, reverses the axes.
Output transpose(Builder& b, const Operand& x, const std::optional<Operand>& order = {},
                 const Name& name = {}, bool conjugates = false);
/// Swaps the last two axes.
Output matrixTranspose(Builder& b, const Operand& x, const Name& name = {},
                       bool conjugates = false);

/// `paddings` has a pair of margins per axis. `mode` is CONSTANT, REFLECT or SYMMETRIC.
Output pad(Builder& b, const Operand& x, const Operand& paddings,
           const std::string& mode = "CONSTANT", const Operand& value = 0, const Name& name = {});

} // namespace flowstep::library
