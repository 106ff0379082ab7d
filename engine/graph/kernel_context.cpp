#include "engine/graph/kernel_context.h"

#include "engine/graph/shape_context.h"
#include "engine/graph/signature.h"

#include <algorithm>

namespace flowstep {

VariableCell& KernelContext::variable(int index) const {
    const Value& value = m_inputs[index];
    if (value.variable != nullptr)
        return *value.variable;
    require(value.tensor.dtype() == DType::Resource, "'{}' was fed, so it is no longer a variable.",
            m_node.inputs[index].name());
    return value.tensor.resourceAs<VariableCell>();
}

void KernelContext::forward(int inputIndex, int outputIndex) {
    if (m_inputs[inputIndex].variable == nullptr)
        setOutput(outputIndex, std::move(m_inputs[inputIndex].tensor));
    else if (m_node.outputTypes[outputIndex].isRef)
        m_outputs[outputIndex] = m_inputs[inputIndex];
    else
        setOutput(outputIndex, input(inputIndex));
}

Tensor& KernelContext::allocateOutput(int index, const Shape& shape) {
    return m_outputs[index].tensor = Tensor(outputDType(index), shape);
}

Tensor KernelContext::roomLike(int index) const {
    const Tensor& given = m_inputs[index].tensor;
    if (!given.isSoleOwner() || given.buffer()->variableTag != 0)
        return {input(index).dtype(), input(index).shape()};
    given.buffer()->notes = {};
    return given;
}

std::vector<Shape> KernelContext::inferShapes() const {
    std::vector<Shape> shapes;
    for (const PartialShape& shape : m_node.op->shape(ShapeContext(m_node, this)))
        shapes.push_back(shape.toShape());
    return shapes;
}

void KernelContext::validate() const {
    m_node.op->shape(ShapeContext(m_node, this));
}

SessionServices& KernelContext::session() const {
    if (m_session == nullptr)
        fail(ErrorCode::FailedPrecondition, "'{}' can only run in a session.", m_node.name);
    return *m_session;
}

bool breaksShapeRule(const Node& node, std::span<Value> inputs) {
    const auto isMissing = [](const Value& input) {
        return input.isDead() || (input.variable != nullptr && !input.variable->isInitialized());
    };
    if (node.op->shape == nullptr || inputs.empty() || std::ranges::any_of(inputs, isMissing))
        return false;
    try {
        KernelContext(node, inputs, {}, nullptr).validate();
        return false;
    } catch (const Error&) {
        return true;
    }
}

void forwardFirstInput(KernelContext& context) {
    context.forward(0, 0);
}

} // namespace flowstep
