#include "engine/library/array/scattering.h"

namespace flowstep::library {
namespace {

Assignment write(Builder& b, const std::string& type, Operands inputs, const Attrs& attrs,
                 const Name& name) {
    const Variable* variable = inputs.front().variable();
    if (variable == nullptr || !variable->isResource())
        return assignmentBy(b.node(type, inputs, attrs, name), inputs.front());
    inputs.back() = b.tensor(inputs.back(), variable->dtype());
    const ControlDependencies after(b, variable->readAfter != nullptr ? Nodes{variable->readAfter}
                                                                      : Nodes());
    return assignmentBy(b.node("Resource" + type, inputs, attrs, name), inputs.front());
}

} // namespace

Assignment scatter(Builder& b, const std::string& type, const Operand& target,
                   const Operand& indices, const Operand& updates, const Name& name) {
    return write(b, type, {target, indices, updates}, {}, name);
}

Assignment assignSlice(Builder& b, const Operand& target, Output slice, const Operand& value,
                       const Name& name) {
    const Node& read = *slice.node;
    if (read.type() != "StridedSlice")
        fail(ErrorCode::Value, "'{}' is no slice, so it cannot be assigned to.", slice.name());
    return write(b, "StridedSliceAssign",
                 {target, read.inputs[1], read.inputs[2], read.inputs[3], value}, read.attrs,
                 name.value_or(read.name + "/_assign/"));
}

} // namespace flowstep::library
