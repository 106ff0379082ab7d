#include "engine/graph/graph.h"
#include "engine/library/core/variables.h"

// The ops that write to a variable of either kind.
namespace flowstep::library {
namespace {

const Variable* resourceVariableOf(const Operand& target) {
    const Variable* variable = target.variable();
    return variable != nullptr && variable->isResource() ? variable : nullptr;
}

/// A change in place waits for the cached read, if the variable has one.
Nodes readsBefore(const Variable& variable, const std::string& type) {
    const bool isCached = variable.snapshot.node->role() != OpRole::Read;
    const bool waits = type == "AssignAdd" || type == "AssignSub" || type == "StridedSliceAssign";
    return isCached && waits ? Nodes{variable.snapshot.node} : Nodes();
}

Assignment assignBy(Builder& b, const std::string& type, const Operand& target,
                    const Operand& value, const Attrs& attrs, const Name& name) {
    const Node& op = writeOp(b, type, {target, value}, attrs, name);
    return {&op, valueAfter(b, op, target)};
}

} // namespace

const Node& writeOp(Builder& b, const std::string& type, Operands inputs, const Attrs& attrs,
                    const Name& name) {
    const Variable* variable = resourceVariableOf(inputs.at(0));
    if (variable == nullptr) {
        if (const Output target = inputs[0].output(); target && !target.isRef())
            fail(ErrorCode::Attribute, "'{}' is a tensor and no variable, so it has no assign.",
                 target.name());
        return b.node(type, inputs, attrs, name);
    }
    const ControlDependencies after(b, readsBefore(*variable, type));
    inputs.back() = b.tensor(inputs.back(), variable->dtype());
    return b.node(type.starts_with("Assign") ? type + "VariableOp" : "Resource" + type, inputs,
                  type == "StridedSliceAssign" ? attrs : Attrs(), name);
}

Operand valueAfter(Builder& b, const Node& op, const Operand& target) {
    const Variable* variable = resourceVariableOf(target);
    if (variable == nullptr)
        return op.output();
    Variable after{.handle = variable->handle, .isTrainable = false, .readAfter = &op};
    // TensorFlow builds the read at once, which shows in the names and seeds of later ops.
    const ControlDependencies wait(b, {&op});
    after.snapshot = b.op("ReadVariableOp", {after.handle}, {{"dtype", variable->dtype()}});
    return b.graph().addVariable(after);
}

Assignment assign(Builder& b, const Operand& target, const Operand& value, bool validatesShape,
                  const Name& name) {
    return assignBy(b, "Assign", target, value, {{"validate_shape", validatesShape}}, name);
}

Assignment assignAdd(Builder& b, const Operand& target, const Operand& value, const Name& name) {
    return assignBy(b, "AssignAdd", target, value, {},
                    resourceVariableOf(target) != nullptr ? Name() : name);
}

Assignment assignSub(Builder& b, const Operand& target, const Operand& value, const Name& name) {
    return assignBy(b, "AssignSub", target, value, {},
                    resourceVariableOf(target) != nullptr ? Name() : name);
}

Assignment scatter(Builder& b, const std::string& type, const Operand& target,
                   const Operand& indices, const Operand& updates) {
    const Node& op = writeOp(b, type, {target, indices, updates});
    return {&op, valueAfter(b, op, target)};
}

Output countUpTo(Builder& b, const Operand& target, std::int64_t limit, const Name& name) {
    if (const Variable* variable = resourceVariableOf(target))
        return b.op("ResourceCountUpTo", {target}, {{"limit", limit}, {"T", variable->dtype()}},
                    name);
    return b.op("CountUpTo", {target}, {{"limit", limit}}, name);
}

Operand assignSlice(Builder& b, const Operand& target, Output slice, const Operand& value,
                    const Name& name) {
    if (!slice)
        Output::failOnNull();
    const Node& read = *slice.node;
    if (read.type() != "StridedSlice")
        fail(ErrorCode::Value, "'{}' is no slice, so it cannot be assigned to.", slice.name());
    const Node& op = writeOp(b, "StridedSliceAssign",
                             {target, read.inputs[1], read.inputs[2], read.inputs[3], value},
                             read.attrs, name.value_or(read.name + "/_assign"));
    return valueAfter(b, op, target);
}

} // namespace flowstep::library
