#include "engine/graph/shape_context.h"

#include "engine/graph/constant_value.h"
#include "engine/graph/kernel_context.h"

namespace flowstep {

PartialShape ShapeContext::input(int index) const {
    return isRunning() ? PartialShape(m_running->input(index).shape())
                       : m_node.inputs.at(index).shape();
}

std::optional<Tensor> ShapeContext::value(int index) const {
    return isRunning() ? m_running->input(index) : constantValue(m_node.inputs.at(index));
}

std::optional<Ints> ShapeContext::ints(int index) const {
    const auto known = value(index);
    return known ? std::optional(known->toInts()) : std::nullopt;
}

PartialShape ShapeContext::valueAsShape(int index) const {
    return isRunning() ? shapeFromSizes(m_running->input(index))
                       : constantValueAsShape(m_node.inputs.at(index));
}

Shapes shapeOfFirstInput(const ShapeContext& context) {
    return {context.input(0)};
}

Shapes scalarShapes(const ShapeContext& context) {
    return Shapes(context.node().outputTypes.size(), PartialShape::scalar());
}

Shapes shapeFromAttribute(const ShapeContext& context) {
    return {context.attr<PartialShape>("shape")};
}

} // namespace flowstep
