#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

#include <unsupported/Eigen/SpecialFunctions>

#include <numbers>

// The functions of statistics: error, gamma and zeta.
namespace flowstep {
namespace {

namespace special = Eigen::numext;

constexpr int specialCost = 64;

Output bellSlope(GradientContext& g, double sign) {
    Builder& b = g.builder();
    const Output height = scalarLike(b, sign * 2 * std::numbers::inv_sqrtpi, g.output());
    const AfterUpstream after(g);
    const Output scaled = mul(b, g.upstream(), height);
    return mul(b, scaled, g.op("Exp", {neg(b, g.op("Square", {g.input(0)}))}));
}

constexpr OpDef erfOp =
    unaryOp("Erf", "Takes the Gauss error function of each element.", floatingT,
            mapping<specialCost>(FloatTypes{}, [](auto x) { return std::erf(x); }),
            [](GradientContext& g) { return Gradients{bellSlope(g, 1)}; });

constexpr OpDef erfcOp =
    unaryOp("Erfc", "Gives 1 less the Gauss error function of each element.", floatingT,
            mapping<specialCost>(FloatTypes{}, [](auto x) { return std::erfc(x); }),
            [](GradientContext& g) { return Gradients{bellSlope(g, -1)}; });

constexpr OpDef lgammaOp =
    unaryOp("Lgamma", "Takes the logarithm of the gamma function of each element.", floatingT,
            mapping<specialCost>(FloatTypes{}, [](auto x) { return special::lgamma(x); }),
            [](GradientContext& g) {
                const AfterUpstream after(g);
                return Gradients{mul(g.builder(), g.upstream(), g.op("Digamma", {g.input(0)}))};
            });

/// Eigen has NaN at the poles, where TensorFlow 1.14 has infinity.
template <class T>
T digammaOf(T x) {
    return x <= 0 && x == std::floor(x) ? std::numeric_limits<T>::infinity() : special::digamma(x);
}

constexpr OpDef digammaOp =
    unaryOp("Digamma", "Gives the slope of the log-gamma function at each element.", floatingT,
            mapping<specialCost>(FloatTypes{}, [](auto x) { return digammaOf(x); }),
            [](GradientContext& g) {
                Builder& b = g.builder();
                const AfterUpstream after(g);
                const Output slope = g.op("Polygamma", {scalarLike(b, 1, g.output()), g.input(0)});
                return Gradients{mul(b, g.upstream(), slope)};
            });

/// For an op that is differentiated by its second input alone.
template <Output (*Slope)(GradientContext&)>
Gradients bySecondInput(GradientContext& g) {
    const Unbroadcast undo(g);
    const AfterUpstream after(g);
    const Output slope = Slope(g);
    return {{}, undo.toY(mul(g.builder(), slope, g.upstream()))};
}

/// The op itself, at a first input that is greater by 1.
Output ofNextOrder(GradientContext& g) {
    return g.op(g.node().type(), {add(g.builder(), g.input(0), 1), g.input(1)});
}

Output zetaSlope(GradientContext& g) {
    const Output factor = neg(g.builder(), g.input(0));
    return mul(g.builder(), factor, ofNextOrder(g));
}

constexpr std::string_view singleOrDoubleT = "T: {float32, float64}";

constexpr OpDef polygammaOp = binaryOp(
    "Polygamma", "Gives the a-th derivative of the digamma function at x.", singleOrDoubleT,
    zipping(FloatTypes{}, [](auto a, auto x) { return special::polygamma(a, x); }),
    bySecondInput<ofNextOrder>, "a: T, x: T -> z: T");

constexpr OpDef zetaOp =
    binaryOp("Zeta", "Gives the Hurwitz zeta function of x and q.", singleOrDoubleT,
             zipping(FloatTypes{}, [](auto x, auto q) { return special::zeta(x, q); }),
             bySecondInput<zetaSlope>, "x: T, q: T -> z: T");

constexpr OpDef igammaOp = binaryOp(
    "Igamma", "Gives the chance that a gamma variable of shape a is below x.", singleOrDoubleT,
    zipping(FloatTypes{}, [](auto a, auto x) { return special::igamma(a, x); }), nullptr,
    "a: T, x: T -> z: T");

constexpr OpDef igammacOp = binaryOp(
    "Igammac", "Gives the chance that a gamma variable of shape a is above x.", singleOrDoubleT,
    zipping(FloatTypes{}, [](auto a, auto x) { return special::igammac(a, x); }), nullptr,
    "a: T, x: T -> z: T");

} // namespace

void addSpecialOps(OpRegistry& registry) {
    for (const OpDef& op :
         {erfOp, erfcOp, lgammaOp, digammaOp, polygammaOp, zetaOp, igammaOp, igammacOp})
        registry.add(op);
}

} // namespace flowstep
