#include "engine/library/training/moving_average.h"

#include "engine/graph/arithmetic.h"
#include "engine/graph/graph.h"
#include "engine/library/array/generators.h"
#include "engine/library/core/grouping.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/training/slots.h"

namespace flowstep::library {
namespace {

Output keyOf(const Operand& value) {
    if (value.variable() == nullptr && !value.output())
        fail(ErrorCode::Type, "Only variables and tensors can have a moving average.");
    return value.variable() != nullptr ? value.variable()->handle : value.output();
}

const Variable& zeroedVariable(Builder& b, const std::string& baseName, const PartialShape& shape,
                               DType dtype) {
    const VariableScope& scope = *currentVariableScope(b);
    std::string name = baseName;
    for (int number = 1; scope.reuse == Reuse::No && b.graph().findNode(scope.name + "/" + name);)
        name = fmt::format("{}_{}", baseName, number++);
    const auto fill = [](Builder& inner, const Shape& sizes, DType type) {
        return zeros(inner, sizes, type);
    };
    return getVariable(
        b,
        {.name = name, .shape = shape, .dtype = dtype, .initializer = fill, .isTrainable = false});
}

/// What to take from `average` so that it becomes the biased average over the weight of its terms.
Output unbiasedChange(Builder& b, const Operand& average, const Operand& value, Output share) {
    const Output current = b.tensor(average);
    const InVariableScope scope(b, keyOf(average).node->name);
    const Variable& biased = zeroedVariable(b, "biased", current.shape(), current.dtype());
    const Variable& steps =
        zeroedVariable(b, "local_step", PartialShape::scalar(), current.dtype());
    const Operand sum = assignSub(b, biased, mul(b, sub(b, biased, value), share)).value;
    const Operand count = assignAdd(b, steps, 1).value;
    const Output weight = sub(b, 1, b.op("Pow", {sub(b, 1, share), count}));
    return sub(b, current, truediv(b, sum, weight));
}

} // namespace

Assignment assignMovingAverage(Builder& b, const Operand& average, const Operand& value,
                               const Operand& decay, bool removesBias, const Name& name) {
    const NameScope scope(b, name, "AssignMovingAvg");
    const Literal* number = decay.literal();
    const Operand rest =
        number != nullptr ? Operand(1 - number->value.toDouble()) : sub(b, 1, decay);
    Output share = b.tensor(rest, DType::Invalid, "decay");
    if (share.dtype() != average.tensorDType())
        share = cast(b, share, average.tensorDType());
    const Output change = removesBias ? unbiasedChange(b, average, value, share)
                                      : mul(b, sub(b, average, value), share);
    return assignSub(b, average, change, scope.name());
}

const Node& MovingAverages::apply(Builder& b, const Operands& values, const Operand& decay,
                                  const std::optional<Operand>& updateCount) {
    for (const Operand& value : values)
        if (averageOf(value) == nullptr)
            m_averages.emplace(keyOf(value), &createAverage(b, value));
    const NameScope scope(b, m_name);
    Output kept = b.tensor(decay, DType::Invalid, "decay");
    if (updateCount) {
        const Output count = cast(b, *updateCount, DType::Float32, "num_updates");
        const Output numerator = add(b, 1, count);
        kept = b.op("Minimum", {kept, truediv(b, numerator, add(b, 10, count))});
    }
    Nodes updates;
    for (const Operand& value : values) {
        const bool removesBias = m_removesBias && value.variable() == nullptr;
        updates.push_back(assignMovingAverage(b, *averageOf(value), value, kept, removesBias).op);
    }
    return group(b, updates, scope.name());
}

const Variable* MovingAverages::averageOf(const Operand& value) const {
    const auto found = m_averages.find(keyOf(value));
    return found == m_averages.end() ? nullptr : found->second;
}

const Variable& MovingAverages::createAverage(Builder& b, const Operand& value) const {
    const Output owner = keyOf(value);
    if (!isFloating(value.tensorDType()))
        fail(ErrorCode::Type, "'{}' is {}, but only floating values can have a moving average.",
             owner.name(), value.tensorDType());
    const Variable* variable = value.variable();
    if (variable == nullptr)
        return createFilledSlot(b, owner, m_name);
    const OutsideControl outside(b);
    b.graph().addToCollection(collection::movingAverageVariables, variable);
    return createSlot(b, owner, m_name, initializedValue(b, *variable));
}

} // namespace flowstep::library
