#include "engine/library/training/rate_decay.h"

#include "engine/graph/arithmetic.h"
#include "engine/library/flow/cases.h"
#include "engine/library/flow/cond.h"
#include "engine/library/math/elementwise.h"
#include "engine/library/math/random.h"

#include <numbers>

namespace flowstep::library {
namespace {

/// A schedule's tensors, all of the rate's dtype, in a name scope that the result is named after.
class Decay {
public:
    Decay(Builder& b, const Schedule& schedule, const Name& name, std::string_view defaultName)
        : m_builder(b), m_scope(b, name, defaultName),
          rate(b.tensor(schedule.rate, DType::Invalid, "initial_learning_rate")),
          period(real(schedule.period)), step(real(schedule.step)) {}

    Output real(const Operand& value) const { return cast(m_builder, value, rate.dtype()); }
    Output periodsGone(bool isStaircase) const {
        const Output periods = truediv(m_builder, step, period);
        return isStaircase ? m_builder.op("Floor", {periods}) : periods;
    }
    Output stepWithinPeriod() const { return m_builder.op("Minimum", {step, period}); }
    Output result(std::string_view type, const Operands& inputs) const {
        return m_builder.op(type, inputs, {}, m_scope.name());
    }

private:
    Builder& m_builder;
    NameScope m_scope;

public:
    const Output rate;
    const Output period;
    const Output step;
};

/// Falls from 1 to 0 as `fraction` goes from 0 to 1.
Output halfWave(Builder& b, Output fraction) {
    return mul(b, 0.5, add(b, 1, b.op("Cos", {mul(b, std::numbers::pi, fraction)})));
}

Output aboveFloor(Builder& b, Output share, Output floor) {
    return add(b, mul(b, sub(b, 1, floor), share), floor);
}

/// How many periods are over, and how much of the present one, if each is longer by `stretch`.
Outputs placeInStretchedPeriods(Builder& b, Output periods, Output stretch) {
    const auto evenly = [&] {
        const Output count = b.op("Floor", {periods});
        return Outputs{count, sub(b, periods, count)};
    };
    const auto geometrically = [&] {
        const Output loss = sub(b, 1, stretch);
        const Output reach = b.op("Log", {sub(b, 1, mul(b, periods, loss))});
        const Output count = b.op("Floor", {truediv(b, reach, b.op("Log", {stretch}))});
        const Output length = b.op("Pow", {stretch, count});
        const Output before = truediv(b, sub(b, 1, length), loss);
        return Outputs{count, truediv(b, sub(b, periods, before), length)};
    };
    return cond(b, b.op("Equal", {stretch, 1}), evenly, geometrically);
}

} // namespace

Output exponentialDecay(Builder& b, const Schedule& schedule, const Operand& factor,
                        bool isStaircase, const Name& name) {
    const Decay decay(b, schedule, name, "ExponentialDecay");
    const Output share = b.op("Pow", {decay.real(factor), decay.periodsGone(isStaircase)});
    return decay.result("Mul", {decay.rate, share});
}

Output naturalExpDecay(Builder& b, const Schedule& schedule, const Operand& speed, bool isStaircase,
                       const Name& name) {
    return exponentialDecay(b, schedule, b.op("Exp", {neg(b, speed)}), isStaircase, name);
}

Output inverseTimeDecay(Builder& b, const Schedule& schedule, const Operand& speed,
                        bool isStaircase, const Name& name) {
    const Decay decay(b, schedule, name, "InverseTimeDecay");
    const Output growth = b.op("Mul", {decay.real(speed), decay.periodsGone(isStaircase)});
    return decay.result("RealDiv", {decay.rate, b.op("Add", {decay.real(1), growth})});
}

Output polynomialDecay(Builder& b, const Schedule& schedule, const Operand& lastRate,
                       const Operand& power, bool cycles, const Name& name) {
    const Decay decay(b, schedule, name, "PolynomialDecay");
    const Output last = decay.real(lastRate);
    Output fraction;
    if (cycles) {
        const Output periods = b.op("Maximum", {b.op("Ceil", {decay.periodsGone(false)}), 1});
        fraction = truediv(b, decay.step, mul(b, decay.period, periods));
    } else {
        fraction = truediv(b, decay.stepWithinPeriod(), decay.period);
    }
    const Output share = b.op("Pow", {sub(b, 1, fraction), decay.real(power)});
    return decay.result("Add", {b.op("Mul", {sub(b, decay.rate, last), share}), last});
}

Output cosineDecay(Builder& b, const Schedule& schedule, const Operand& floor, const Name& name) {
    const Decay decay(b, schedule, name, "CosineDecay");
    const Output wave = halfWave(b, truediv(b, decay.stepWithinPeriod(), decay.period));
    return b.op("Mul", {decay.rate, aboveFloor(b, wave, decay.real(floor))});
}

Output cosineDecayRestarts(Builder& b, const Schedule& schedule, const Operand& stretch,
                           const Operand& shrink, const Operand& floor, const Name& name) {
    const Decay decay(b, schedule, name, "SGDRDecay");
    const Output periods = decay.periodsGone(false);
    const Outputs place = placeInStretchedPeriods(b, periods, decay.real(stretch));
    const Output height = b.op("Pow", {decay.real(shrink), place[0]});
    const Output wave = mul(b, height, halfWave(b, place[1]));
    return decay.result("Mul", {decay.rate, aboveFloor(b, wave, decay.real(floor))});
}

Output linearCosineDecay(Builder& b, const Schedule& schedule, const Operand& waves,
                         const Operand& alpha, const Operand& beta,
                         const std::optional<DecayNoise>& noise, const Name& name) {
    const Decay decay(b, schedule, name, noise ? "NoisyLinearCosineDecay" : "LinearCosineDecay");
    const Output step = decay.stepWithinPeriod();
    Output line = truediv(b, sub(b, decay.period, step), decay.period);
    if (noise) {
        const Output calm = b.op("Pow", {add(b, 1, step), decay.real(noise->power)});
        const Output spread = b.op("Sqrt", {truediv(b, decay.real(noise->variance), calm)});
        line = add(b, line, randomNormal(b, Ints{}, 0, spread, spread.dtype()));
    }
    const Output halfWaves = mul(b, 2, decay.real(waves));
    const Output wave = halfWave(b, mul(b, halfWaves, truediv(b, step, decay.period)));
    const Output share = mul(b, add(b, decay.real(alpha), line), wave);
    return decay.result("Mul", {decay.rate, add(b, share, decay.real(beta))});
}

Output piecewiseConstant(Builder& b, const Operand& step, const Operands& boundaries,
                         const Operands& values, const Name& name) {
    if (values.size() != boundaries.size() + 1)
        fail(ErrorCode::Value, "{} boundaries need {} values, not {}.", boundaries.size(),
             boundaries.size() + 1, values.size());
    const NameScope scope(b, name, "PiecewiseConstant");
    const Output position = b.tensor(step);
    const auto giving = [&](const Operand& value) -> BranchBuilder {
        return [tensor = b.tensor(value)] { return Outputs{tensor}; };
    };
    std::vector<Case> cases;
    for (std::size_t index = 0; index < boundaries.size(); ++index) {
        const Output boundary = b.tensorPreferring(boundaries[index], position.dtype());
        if (boundary.dtype() != position.dtype())
            fail(ErrorCode::Value, "The step is {}, so a boundary cannot be {}.", position.dtype(),
                 boundary.dtype());
        cases.push_back({b.op("LessEqual", {position, boundary}), giving(values[index])});
    }
    return firstCase(b, std::move(cases), giving(values.back()))[0];
}

} // namespace flowstep::library
