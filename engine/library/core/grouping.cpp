#include "engine/library/core/grouping.h"

#include "engine/graph/variable.h"

#include <algorithm>

namespace flowstep::library {

Output identity(Builder& b, const Operand& input, const Name& name) {
    return b.op("Identity", {input}, {}, name);
}

const Node& group(Builder& b, const Nodes& ops, const Name& name) {
    const NameScope scope(b, name, "group_deps");
    const ControlDependencies after(b, ops);
    return b.node("NoOp", {}, {}, scope.name());
}

Output withDependencies(Builder& b, const Nodes& dependencies, const Operand& value,
                        const Name& name) {
    const NameScope scope(b, name, "control_dependency");
    const Variable* variable = value.variable();
    const ColocateWith together(b, (variable != nullptr ? variable->handle : value.output()).node);
    const ControlDependencies after(b, dependencies);
    const Output input = b.tensor(value);
    return b.op(input.isRef() ? "RefIdentity" : "Identity", {input}, {}, scope.name());
}

Outputs tuple(Builder& b, const Outputs& tensors, const Nodes& controlInputs, const Name& name) {
    const NameScope scope(b, name, "tuple");
    Nodes gated = controlInputs;
    for (const Output tensor : tensors)
        if (tensor)
            gated.push_back(tensor.node);
    if (gated.empty())
        fail(ErrorCode::Value, "tf.tuple needs at least one tensor.");
    std::ranges::sort(gated, {}, &Node::id);
    const Node& gate = group(b, gated);
    Outputs results;
    for (const Output tensor : tensors)
        results.push_back(tensor ? withDependencies(b, {&gate}, tensor) : Output());
    return results;
}

} // namespace flowstep::library
