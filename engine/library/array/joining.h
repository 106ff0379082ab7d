#pragma once

#include "engine/graph/builder.h"

namespace flowstep::library {

// `values` is a list, such as `Outputs{x, y}` or `Operand::list({x, 1})`.
Output concat(Builder& b, const Operand& values, const Operand& axis, const Name& name = {});
Output stack(Builder& b, const Operand& values, int axis = 0, const Name& name = {});

/// Without a `count`, the static shape must tell it.
Outputs unstack(Builder& b, const Operand& value, int axis = 0, std::optional<int> count = {},
                const Name& name = {});
/// `parts` is a number of equal parts, or a vector of sizes whose length is known or is `count`.
Outputs split(Builder& b, const Operand& value, const Operand& parts, const Operand& axis = 0,
              std::optional<int> count = {}, const Name& name = {});

} // namespace flowstep::library
