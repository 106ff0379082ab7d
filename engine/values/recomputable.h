// What the writer of recipes and their reader must agree on.
#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/graph/op_def.h"

namespace flowstep {

/// Whether its results follow from its inputs and a random stream alone. No such op touches a file,
/// so a recording from anywhere may have them run.
inline bool isRecomputable(const OpDef& op) {
    return op.kernel != nullptr && (op.role == OpRole::Compute || op.role == OpRole::Random ||
                                    op.role == OpRole::Read || op.role == OpRole::Write);
}

/// The variable behind a reference or a handle, or null.
inline const VariableCell* variableIn(const Value& input) {
    if (input.tensor.dtype() != DType::Resource || input.tensor.size() != 1)
        return input.variable;
    return dynamic_cast<const VariableCell*>(input.tensor.resource().get());
}

} // namespace flowstep
