#pragma once

#include "engine/graph/kernel_context.h"
#include "engine/graph/shape_context.h"

namespace flowstep {

/// Ends the kernel of an op that has changed a variable, and gives that on if there is an output.
inline void finishWrite(KernelContext& k, VariableCell& variable) {
    k.session().noteWrite(variable);
    if (k.outputCount() > 0)
        k.setOutput(0, variable);
}

/// The variable's value. TensorFlow's ops differ in the error that they give if it has none.
inline const Tensor& valueOr(const VariableCell& variable, ErrorCode ifUninitialized) {
    try {
        return variable.read();
    } catch (const Error& error) {
        fail(ifUninitialized, "{}", error.what());
    }
}

/// The declared shape of the resource variable whose handle is an input.
inline PartialShape shapeBehindHandle(const ShapeContext& c, int index) {
    const Node& origin = originOf(c.node().inputs[index]);
    return origin.role() == OpRole::Variable ? origin.attr<PartialShape>("shape") : PartialShape();
}

} // namespace flowstep
