#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

namespace flowstep {
namespace {

/// An op of `Function`, whose derivative at x is what `Slope` builds from the builder and x.
template <class Function, class Slope>
constexpr OpDef curveOp(std::string_view type, std::string_view explanation, Function function,
                        Slope) {
    return unaryOp(
        type, explanation, inexactT, mapping<16>(InexactTypes{}, function), [](GradientContext& g) {
            Builder& b = g.builder();
            return Gradients{mul(b, g.upstream(), Slope()(b, conjugated(b, g.input(0))))};
        });
}

Output oneMinusSquare(Builder& b, Output x) {
    return sub(b, 1, b.op("Square", {x}));
}

Output onePlusSquare(Builder& b, Output x) {
    return add(b, 1, b.op("Square", {x}));
}

constexpr OpDef sinOp = curveOp(
    "Sin", "Takes the sine of each element, in radians.", [](auto x) { return std::sin(x); },
    [](Builder& b, Output x) { return b.op("Cos", {x}); });

constexpr OpDef cosOp = curveOp(
    "Cos", "Takes the cosine of each element, in radians.", [](auto x) { return std::cos(x); },
    [](Builder& b, Output x) { return neg(b, b.op("Sin", {x})); });

constexpr OpDef tanOp = curveOp(
    "Tan", "Takes the tangent of each element, in radians.", [](auto x) { return std::tan(x); },
    [](Builder& b, Output x) { return b.op("Square", {b.op("Reciprocal", {b.op("Cos", {x})})}); });

constexpr OpDef asinOp = curveOp(
    "Asin", "Gives the angle whose sine is each element.", [](auto x) { return std::asin(x); },
    [](Builder& b, Output x) { return b.op("Rsqrt", {oneMinusSquare(b, x)}); });

constexpr OpDef acosOp = curveOp(
    "Acos", "Gives the angle whose cosine is each element.", [](auto x) { return std::acos(x); },
    [](Builder& b, Output x) { return neg(b, b.op("Rsqrt", {oneMinusSquare(b, x)})); });

constexpr OpDef atanOp = curveOp(
    "Atan", "Gives the angle whose tangent is each element.", [](auto x) { return std::atan(x); },
    [](Builder& b, Output x) { return b.op("Reciprocal", {onePlusSquare(b, x)}); });

constexpr OpDef sinhOp = curveOp(
    "Sinh", "Takes the hyperbolic sine of each element.", [](auto x) { return std::sinh(x); },
    [](Builder& b, Output x) { return b.op("Cosh", {x}); });

constexpr OpDef coshOp = curveOp(
    "Cosh", "Takes the hyperbolic cosine of each element.", [](auto x) { return std::cosh(x); },
    [](Builder& b, Output x) { return b.op("Sinh", {x}); });

constexpr OpDef asinhOp = curveOp(
    "Asinh", "Undoes the hyperbolic sine of each element.", [](auto x) { return std::asinh(x); },
    [](Builder& b, Output x) { return b.op("Rsqrt", {onePlusSquare(b, x)}); });

constexpr OpDef acoshOp = curveOp(
    "Acosh", "Undoes the hyperbolic cosine of each element.", [](auto x) { return std::acosh(x); },
    [](Builder& b, Output x) { return b.op("Reciprocal", {b.op("Sinh", {b.op("Acosh", {x})})}); });

constexpr OpDef atanhOp = curveOp(
    "Atanh", "Undoes the hyperbolic tangent of each element.", [](auto x) { return std::atanh(x); },
    [](Builder& b, Output x) { return b.op("Reciprocal", {oneMinusSquare(b, x)}); });

constexpr OpDef atan2Op = binaryOp(
    "Atan2", "Gives the angle of the point (x, y), between minus and plus pi.", floatingT,
    zipping(FloatTypes{}, [](auto y, auto x) { return std::atan2(y, x); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const Unbroadcast undo(g);
        const Output y = g.input(0);
        const Output x = g.input(1);
        const Output ySquared = g.op("Square", {y});
        const Output scaled = truediv(b, g.upstream(), add(b, g.op("Square", {x}), ySquared));
        return Gradients{undo.toX(mul(b, x, scaled)), undo.toY(mul(b, neg(b, y), scaled))};
    },
    "y: T, x: T -> z: T");

} // namespace

void addTrigonometricOps(OpRegistry& registry) {
    for (const OpDef& op : {sinOp, cosOp, tanOp, asinOp, acosOp, atanOp, sinhOp, coshOp, asinhOp,
                            acoshOp, atanhOp, atan2Op})
        registry.add(op);
}

} // namespace flowstep
