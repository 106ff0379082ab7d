#include "engine/library/training/moving_average.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/training/rate_decay.h"

namespace flowstep::library {
namespace {

/// Moves a variable towards a value, by a share of the distance.
Assignment approach(Builder& b, const Operand& variable, const Operand& value, Output share,
                    const Name& name) {
    const Output distance = sub(b, b.tensor(variable), value);
    return assignSub(b, variable, mul(b, distance, share), name);
}

} // namespace

Assignment assignMovingAverage(Builder& b, const Operand& average, const Operand& value,
                               const Operand& decay, const DebiasingStateMaker& makeState,
                               const Name& name) {
    const NameScope scope(b, name, "AssignMovingAvg");
    const Output share =
        cast(b, b.tensor(oneMinus(b, decay), DType::Invalid, "decay"), average.tensorDType());
    if (!makeState)
        return approach(b, average, value, share, scope.name());
    const Operands state = makeState();
    const Operand biased = approach(b, state.at(0), value, share, {}).value;
    const Operand steps = assignAdd(b, state.at(1), 1).value;
    const Output weight = sub(b, 1, b.op("Pow", {sub(b, 1, share), steps}));
    return assign(b, average, truediv(b, b.tensor(biased), weight), true, scope.name());
}

} // namespace flowstep::library
