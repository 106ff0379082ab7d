#pragma once

#include "engine/graph/variable.h"
#include "engine/library/core/variable_scope.h"

namespace flowstep::library {

// A slot is an untrained variable that belongs to `owner`, and is named "OWNER/SUFFIX". The owner
// is a variable's handle or any other tensor.

const Variable& createSlot(Builder& b, Output owner, const std::string& suffix,
                           const Operand& initialValue);
/// In the owner's shape and dtype, filled with one value.
const Variable& createFilledSlot(Builder& b, Output owner, const std::string& suffix,
                                 double value = 0);

} // namespace flowstep::library
