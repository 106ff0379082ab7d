#pragma once

#include "engine/library/core/variables.h"

// Writing to parts of a variable. `target` is a variable of either kind, or a reference tensor.
namespace flowstep::library {

/// `type` is that of the op for a reference variable, such as ScatterAdd or ScatterNdUpdate.
Assignment scatter(Builder& b, const std::string& type, const Operand& target,
                   const Operand& indices, const Operand& updates, const Name& name = {});
/// Overwrites the part of `target` that `slice`, the result of a StridedSlice, reads.
Assignment assignSlice(Builder& b, const Operand& target, Output slice, const Operand& value,
                       const Name& name = {});

} // namespace flowstep::library
