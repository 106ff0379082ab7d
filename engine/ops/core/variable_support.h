#pragma once

#include "engine/graph/kernel_context.h"

namespace flowstep {

/// Ends the kernel of an op that has changed a variable, and gives that on if there is an output.
inline void finishWrite(KernelContext& k, VariableCell& variable) {
    k.session().noteWrite(variable);
    if (k.outputCount() > 0)
        k.setOutput(0, variable);
}

} // namespace flowstep
