#include "engine/library/training/slots.h"

#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/core/variables.h"
#include "engine/library/gradients/sparse_gradient.h"

namespace flowstep::library {
namespace {

const Variable& slotFor(Builder& b, Output owner, const std::string& suffix,
                        VariableRequest request) {
    const InVariableScope scope(b, {}, owner.node->name + "/" + suffix);
    request.dtype = valueTypeOf(owner).dtype;
    request.isTrainable = false;
    if (owner.node->role() == OpRole::Variable)
        request.isResource = owner.dtype() == DType::Resource;
    return getVariable(b, std::move(request));
}

Output filled(Builder& b, const Shape& shape, DType dtype, double value) {
    if (value == 0)
        return zeros(b, shape, dtype);
    if (value == 1)
        return ones(b, shape, dtype);
    Tensor values(dtype, shape);
    fillElements(Tensor::scalar(value).cast(dtype), 0, values, 0, values.size());
    return b.constant(std::move(values));
}

} // namespace

const Variable& createSlot(Builder& b, Output owner, const std::string& suffix,
                           const Operand& initialValue) {
    const OutsideControl outside(b);
    const Output value = b.tensor(initialValue);
    return slotFor(b, owner, suffix,
                   {.initialValue = value, .validatesShape = value.shape().isFullyKnown()});
}

const Variable& createFilledSlot(Builder& b, Output owner, const std::string& suffix,
                                 double value) {
    const OutsideControl outside(b);
    const OutputType type = valueTypeOf(owner);
    if (type.shape.isFullyKnown()) {
        const auto fill = [value](Builder& inner, const Shape& shape, DType dtype) {
            return filled(inner, shape, dtype, value);
        };
        return slotFor(b, owner, suffix, {.shape = type.shape, .initializer = fill});
    }
    const Variable* variable = b.graph().variableOf(*owner.node);
    const Output shape = shapeOf(b, variable != nullptr ? initializedValue(b, *variable) : owner);
    return createSlot(b, owner, suffix, b.op("Fill", {shape, b.tensor(value, type.dtype)}));
}

} // namespace flowstep::library
