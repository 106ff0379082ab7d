#pragma once

#include "engine/ops/compose/layout.h"

namespace flowstep::library {

using compose::concat, compose::stack, compose::vectorOf;

/// Without a `count`, the static shape must tell it.
Outputs unstack(Builder& b, const Operand& value, int axis = 0, std::optional<int> count = {},
                const Name& name = {});
/// `parts` is a number of equal parts, or a vector of sizes whose length is known or is `count`.
Outputs split(Builder& b, const Operand& value, const Operand& parts, const Operand& axis = 0,
              std::optional<int> count = {}, const Name& name = {});

} // namespace flowstep::library
