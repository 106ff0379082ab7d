#include "engine/library/training/rate_decay.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/flow/cases.h"
#include "engine/library/flow/cond.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/random.h"

#include <numbers>

namespace flowstep::library {
namespace {

/// A schedule's name scope and its first rate, whose dtype all else is cast to.
class Decay {
public:
    Decay(Builder& b, const DecaySchedule& schedule, const Name& name, std::string_view defaultName)
        : m_builder(b), m_scope(b, name == "" ? Name() : name, defaultName),
          rate(b.tensor(schedule.rate, DType::Invalid, "initial_learning_rate")) {}

    Output real(const Operand& value) const { return cast(m_builder, value, rate.dtype()); }
    /// An op that is named after the scope.
    Output result(std::string_view type, const Operands& inputs) const {
        return m_builder.op(type, inputs, {}, m_scope.name());
    }
    const std::string& name() const { return m_scope.name(); }

private:
    Builder& m_builder;
    NameScope m_scope;

public:
    const Output rate;
};

Output periodsGone(Builder& b, Output step, Output period, bool isStaircase) {
    const Output periods = trueDivide(b, step, period);
    return isStaircase ? b.op("Floor", {periods}) : periods;
}

/// Falls from 2 to 0 as `fraction` goes from 0 to 1.
Output raisedCosine(Builder& b, Output fraction) {
    const Output pi = b.constant(Tensor::scalar(std::numbers::pi_v<float>));
    return add(b, 1, b.op("Cos", {mul(b, pi, fraction)}));
}

Output aboveFloor(Builder& b, Output share, const Operand& floor) {
    const Operand room = oneMinus(b, floor);
    const Output scaled = room.literal() != nullptr
                              ? mul(b, room.literal()->as(share.dtype()), share)
                              : mul(b, room, share);
    return add(b, scaled, floor);
}

Output raised(Builder& b, Output base, Output exponent) {
    return b.op("Pow", {base, exponent}, {}, "pow");
}

/// How many periods are over, and how much of the present one, if each is longer by `stretch`.
Outputs placeInStretchedPeriods(Builder& b, Output periods, Output stretch) {
    const auto evenly = [&] {
        const Output count = b.op("Floor", {periods});
        return Outputs{count, sub(b, periods, count)};
    };
    const auto geometrically = [&] {
        const Output reach = b.op("Log", {sub(b, 1, mul(b, periods, sub(b, 1, stretch)))});
        const Output count = b.op("Floor", {truediv(b, reach, b.op("Log", {stretch}))});
        const Output lost = sub(b, 1, raised(b, stretch, count));
        const Output into = sub(b, periods, truediv(b, lost, sub(b, 1, stretch)));
        return Outputs{count, truediv(b, into, raised(b, stretch, count))};
    };
    return cond(b, b.op("Equal", {stretch, 1}), evenly, geometrically);
}

Outputs tensorsOf(Builder& b, const Operands& values) {
    Outputs tensors;
    for (const Operand& value : values)
        tensors.push_back(b.tensor(value));
    return tensors;
}

} // namespace

Operand oneMinus(Builder& b, const Operand& x) {
    const Literal* number = x.literal();
    if (number == nullptr || number->value.rank() > 0)
        return sub(b, 1, b.tensor(x));
    return Literal{Tensor::scalar(1 - number->value.toDouble()), number->origin};
}

Output exponentialDecay(Builder& b, const DecaySchedule& schedule, const Operand& factor,
                        bool isStaircase, const Name& name) {
    const Decay decay(b, schedule, name, "ExponentialDecay");
    const Output period = decay.real(schedule.period);
    const Output base = decay.real(factor);
    const Output periods = periodsGone(b, decay.real(schedule.step), period, isStaircase);
    return decay.result("Mul", {decay.rate, b.op("Pow", {base, periods})});
}

Output naturalExpDecay(Builder& b, const DecaySchedule& schedule, const Operand& speed,
                       bool isStaircase, const Name& name) {
    return exponentialDecay(b, schedule, b.op("Exp", {neg(b, speed)}), isStaircase, name);
}

Output inverseTimeDecay(Builder& b, const DecaySchedule& schedule, const Operand& speed,
                        bool isStaircase, const Name& name) {
    const Decay decay(b, schedule, name, "InverseTimeDecay");
    const Output period = decay.real(schedule.period);
    const Output slope = decay.real(speed);
    const Output periods = periodsGone(b, decay.real(schedule.step), period, isStaircase);
    const Output one = decay.real(b.tensor(1));
    const Output divisor = b.op("Add", {one, b.op("Mul", {slope, periods})});
    return legacyDivide(b, decay.rate, divisor, decay.name());
}

Output polynomialDecay(Builder& b, const DecaySchedule& schedule, const Operand& lastRate,
                       const Operand& power, bool cycles, const Name& name) {
    const Decay decay(b, schedule, name, "PolynomialDecay");
    const Output last = decay.real(lastRate);
    const Output exponent = decay.real(power);
    Output step = decay.real(schedule.step);
    Output period = decay.real(schedule.period);
    if (cycles) {
        const Outputs begun = cond(
            b, b.op("Equal", {step, 0}), [&] { return Outputs{b.tensor(1.0)}; },
            [&] { return Outputs{b.op("Ceil", {truediv(b, step, schedule.period)})}; });
        period = b.op("Mul", {period, begun[0]});
    } else {
        step = b.op("Minimum", {step, schedule.period});
    }
    const Output fraction = legacyDivide(b, step, period);
    const Output span = sub(b, decay.rate, last);
    const Output share = b.op("Pow", {sub(b, 1, fraction), exponent});
    return decay.result("Add", {b.op("Mul", {span, share}), last});
}

Output cosineDecay(Builder& b, const DecaySchedule& schedule, const Operand& floor,
                   const Name& name) {
    const Decay decay(b, schedule, name, "CosineDecay");
    const Output period = decay.real(schedule.period);
    const Output step = b.op("Minimum", {decay.real(schedule.step), period});
    const Output wave = mul(b, 0.5, raisedCosine(b, trueDivide(b, step, period)));
    return b.op("Mul", {decay.rate, aboveFloor(b, wave, floor)});
}

Output cosineDecayRestarts(Builder& b, const DecaySchedule& schedule, const Operand& stretch,
                           const Operand& shrink, const Operand& floor, const Name& name) {
    const Decay decay(b, schedule, name, "SGDRDecay");
    const Output period = decay.real(schedule.period);
    const Output lowest = decay.real(floor);
    const Output lengthFactor = decay.real(stretch);
    const Output heightFactor = decay.real(shrink);
    const Output periods = trueDivide(b, decay.real(schedule.step), period);
    const Outputs place = placeInStretchedPeriods(b, periods, lengthFactor);
    const Output amplitude = mul(b, 0.5, raised(b, heightFactor, place[0]));
    const Output wave = mul(b, amplitude, raisedCosine(b, place[1]));
    return decay.result("Mul", {decay.rate, aboveFloor(b, wave, lowest)});
}

Output linearCosineDecay(Builder& b, const DecaySchedule& schedule, const Operand& waves,
                         const Operand& alpha, const Operand& beta,
                         const std::optional<DecayNoise>& noise, const Name& name) {
    const Decay decay(b, schedule, name, noise ? "NoisyLinearCosineDecay" : "LinearCosineDecay");
    const Output period = decay.real(schedule.period);
    const Output variance = noise ? decay.real(noise->variance) : Output();
    const Output power = noise ? decay.real(noise->power) : Output();
    const Output waveCount = decay.real(waves);
    const Output lift = decay.real(alpha);
    const Output offset = decay.real(beta);
    const Output step = b.op("Minimum", {decay.real(schedule.step), period});
    Output line = trueDivide(b, sub(b, period, step), period);
    if (noise) {
        const Output calm = b.op("Pow", {add(b, 1, step), power});
        const Output spread = b.op("Sqrt", {truediv(b, variance, calm)});
        if (!line.shape().isFullyKnown())
            fail(ErrorCode::Value, "The noise needs a step of a known shape, not {}.",
                 line.shape());
        line = add(b, line, randomNormal(b, line.shape().dims(), 0, spread, DType::Float32));
    }
    const Output fraction = trueDivide(b, step, period);
    const Output wave = mul(b, 0.5, raisedCosine(b, mul(b, mul(b, 2, waveCount), fraction)));
    const Output share = mul(b, add(b, lift, line), wave);
    return decay.result("Mul", {decay.rate, add(b, share, offset)});
}

Output piecewiseConstant(Builder& b, const Operand& step, const Operands& boundaries,
                         const Operands& values, const Name& name) {
    if (boundaries.empty() || values.size() != boundaries.size() + 1)
        fail(ErrorCode::Value, "It takes some boundaries and one more value, not {} and {}.",
             boundaries.size(), values.size());
    const NameScope scope(b, name == "" ? Name() : name, "PiecewiseConstant");
    Outputs limits = tensorsOf(b, boundaries);
    const Outputs levels = tensorsOf(b, values);
    const Output position = b.tensor(step);
    for (Output& limit : limits) {
        if (limit.dtype() == DType::Int32 && position.dtype() == DType::Int64)
            limit = cast(b, limit, DType::Int64);
        if (limit.dtype() != position.dtype())
            fail(ErrorCode::Value, "The step is {}, so a boundary cannot be {}.", position.dtype(),
                 limit.dtype());
    }
    for (const Output level : levels)
        if (level.dtype() != levels[0].dtype())
            fail(ErrorCode::Value, "The values must have one dtype, not {} and {}.",
                 levels[0].dtype(), level.dtype());

    const auto giving = [](Output level) -> BranchBuilder {
        return [level] { return Outputs{level}; };
    };
    const auto isUpTo = [&](Output limit) { return b.op("LessEqual", {position, limit}); };
    const auto isAfter = [&](Output limit) { return b.op("Greater", {position, limit}); };
    std::vector<Case> cases{{isUpTo(limits.front()), giving(levels.front())},
                            {isAfter(limits.back()), giving(levels.back())}};
    for (std::size_t index = 1; index < limits.size(); ++index)
        cases.push_back(
            {b.op("LogicalAnd", {isAfter(limits[index - 1]), isUpTo(limits[index])}, {}, "and"),
             giving(levels[index])});
    return firstCase(b, std::move(cases), giving(levels.front()), true)[0];
}

} // namespace flowstep::library
