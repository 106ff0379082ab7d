#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

namespace flowstep {
namespace {

/// An op of `Function`. `Rule` builds its gradient from the conjugate of the input.
template <class Function, class Rule>
constexpr OpDef curveOp(std::string_view type, std::string_view explanation, Function function,
                        Rule) {
    return unaryOp(type, explanation, inexactT, mapping<16>(InexactTypes{}, function),
                   [](GradientContext& g) {
                       const AfterUpstream after(g);
                       return Gradients{Rule()(g, conjugateInput(g))};
                   });
}

/// An op that undoes a function, so its slope is one over that function's at the output.
template <class Function>
constexpr OpDef hyperbolicInverseOp(std::string_view type, std::string_view explanation,
                                    Function function) {
    return unaryOp(
        type, explanation, inexactT, mapping<16>(InexactTypes{}, function), [](GradientContext& g) {
            Builder& b = g.builder();
            const AfterUpstream after(g);
            const Output slope =
                g.op(g.node().type() == "Asinh" ? "Cosh" : "Sinh", {compose::conj(b, g.output())});
            return Gradients{truediv(b, g.upstream(), slope)};
        });
}

Output upstreamTimes(GradientContext& g, Output slope) {
    return mul(g.builder(), g.upstream(), slope);
}

/// 1 and the square of x, joined by an op of `type`.
Output oneWithSquare(GradientContext& g, std::string_view type, Output x) {
    const Output square = g.op("Square", {x});
    return g.op(type, {scalarLike(g.builder(), 1, x), square});
}

Output arcsineSlope(GradientContext& g, Output x) {
    return g.op("Reciprocal", {g.op("Sqrt", {oneWithSquare(g, "Sub", x)})});
}

constexpr OpDef sinOp = curveOp(
    "Sin", "Takes the sine of each element, in radians.", [](auto x) { return std::sin(x); },
    [](GradientContext& g, Output x) { return upstreamTimes(g, g.op("Cos", {x})); });

constexpr OpDef cosOp = curveOp(
    "Cos", "Takes the cosine of each element, in radians.", [](auto x) { return std::cos(x); },
    [](GradientContext& g, Output x) {
        const Output flipped = neg(g.builder(), g.upstream());
        return mul(g.builder(), flipped, g.op("Sin", {x}));
    });

constexpr OpDef tanOp = curveOp(
    "Tan", "Takes the tangent of each element, in radians.", [](auto x) { return std::tan(x); },
    [](GradientContext& g, Output x) {
        const Output slope = g.op("Square", {g.op("Reciprocal", {g.op("Cos", {x})})});
        return mul(g.builder(), slope, g.upstream());
    });

constexpr OpDef asinOp = curveOp(
    "Asin", "Gives the angle whose sine is each element.", [](auto x) { return std::asin(x); },
    [](GradientContext& g, Output x) { return upstreamTimes(g, arcsineSlope(g, x)); });

constexpr OpDef acosOp = curveOp(
    "Acos", "Gives the angle whose cosine is each element.", [](auto x) { return std::acos(x); },
    [](GradientContext& g, Output x) {
        const Output slope = arcsineSlope(g, x);
        return mul(g.builder(), neg(g.builder(), g.upstream()), slope);
    });

constexpr OpDef atanOp = curveOp(
    "Atan", "Gives the angle whose tangent is each element.", [](auto x) { return std::atan(x); },
    [](GradientContext& g, Output x) {
        return upstreamTimes(g, g.op("Reciprocal", {oneWithSquare(g, "Add", x)}));
    });

constexpr OpDef sinhOp = curveOp(
    "Sinh", "Takes the hyperbolic sine of each element.", [](auto x) { return std::sinh(x); },
    [](GradientContext& g, Output x) { return upstreamTimes(g, g.op("Cosh", {x})); });

constexpr OpDef coshOp = curveOp(
    "Cosh", "Takes the hyperbolic cosine of each element.", [](auto x) { return std::cosh(x); },
    [](GradientContext& g, Output x) { return upstreamTimes(g, g.op("Sinh", {x})); });

constexpr OpDef asinhOp = hyperbolicInverseOp(
    "Asinh", "Undoes the hyperbolic sine of each element.", [](auto x) { return std::asinh(x); });

constexpr OpDef acoshOp = hyperbolicInverseOp(
    "Acosh", "Undoes the hyperbolic cosine of each element.", [](auto x) { return std::acosh(x); });

constexpr OpDef atanhOp = curveOp(
    "Atanh", "Undoes the hyperbolic tangent of each element.", [](auto x) { return std::atanh(x); },
    [](GradientContext& g, Output x) {
        return upstreamTimes(g, g.op("Reciprocal", {oneWithSquare(g, "Sub", x)}));
    });

constexpr OpDef atan2Op = binaryOp(
    "Atan2", "Gives the angle of the point (x, y), between minus and plus pi.", floatingT,
    zipping(FloatTypes{}, [](auto y, auto x) { return std::atan2(y, x); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        // As in TensorFlow 1.14, this does not undo broadcasting.
        const AfterUpstream after(g);
        const Output y = g.input(0);
        const Output x = g.input(1);
        const Outputs squares{g.op("Square", {x}), g.op("Square", {y})};
        const Output scaled = truediv(b, g.upstream(), add(b, squares[0], squares[1]));
        return Gradients{mul(b, x, scaled), mul(b, neg(b, y), scaled)};
    },
    "y: T, x: T -> z: T");

} // namespace

void addTrigonometricOps(OpRegistry& registry) {
    for (const OpDef& op : {sinOp, cosOp, tanOp, asinOp, acosOp, atanOp, sinhOp, coshOp, asinhOp,
                            acoshOp, atanhOp, atan2Op})
        registry.add(op);
}

} // namespace flowstep
