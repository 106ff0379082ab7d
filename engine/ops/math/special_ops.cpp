#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

#include <unsupported/Eigen/SpecialFunctions>

#include <numbers>

// The functions of statistics: error, gamma and zeta.
namespace flowstep {
namespace {

namespace special = Eigen::numext;

constexpr int cost = 64;

Output bellSlope(GradientContext& g, double sign) {
    Builder& b = g.builder();
    const Output bell = g.op("Exp", {neg(b, g.op("Square", {g.input(0)}))});
    return mul(b, mul(b, g.upstream(), sign * 2 * std::numbers::inv_sqrtpi), bell);
}

constexpr OpDef erfOp = unaryOp("Erf", "Takes the Gauss error function of each element.", floatingT,
                                mapping<cost>(FloatTypes{}, [](auto x) { return std::erf(x); }),
                                [](GradientContext& g) { return Gradients{bellSlope(g, 1)}; });

constexpr OpDef erfcOp =
    unaryOp("Erfc", "Gives 1 less the Gauss error function of each element.", floatingT,
            mapping<cost>(FloatTypes{}, [](auto x) { return std::erfc(x); }),
            [](GradientContext& g) { return Gradients{bellSlope(g, -1)}; });

constexpr OpDef lgammaOp = unaryOp(
    "Lgamma", "Takes the logarithm of the gamma function of each element.", floatingT,
    mapping<cost>(FloatTypes{}, [](auto x) { return special::lgamma(x); }), [](GradientContext& g) {
        return Gradients{mul(g.builder(), g.upstream(), g.op("Digamma", {g.input(0)}))};
    });

constexpr OpDef digammaOp = unaryOp(
    "Digamma", "Gives the slope of the log-gamma function at each element.", floatingT,
    mapping<cost>(FloatTypes{}, [](auto x) { return special::digamma(x); }),
    [](GradientContext& g) {
        return Gradients{mul(g.builder(), g.upstream(), g.op("Polygamma", {1, g.input(0)}))};
    });

/// For an op that is differentiated by its second input alone.
Gradients bySecondInput(GradientContext& g, Output slope) {
    return {{}, Unbroadcast(g).toY(mul(g.builder(), g.upstream(), slope))};
}

constexpr OpDef polygammaOp = binaryOp(
    "Polygamma", "Gives the a-th derivative of the digamma function at x.", floatingT,
    zipping(FloatTypes{}, [](auto a, auto x) { return special::polygamma(a, x); }),
    [](GradientContext& g) {
        return bySecondInput(g, g.op("Polygamma", {add(g.builder(), g.input(0), 1), g.input(1)}));
    },
    "a: T, x: T -> z: T");

constexpr OpDef zetaOp = binaryOp(
    "Zeta", "Gives the Hurwitz zeta function of x and q.", floatingT,
    zipping(FloatTypes{}, [](auto x, auto q) { return special::zeta(x, q); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const Output next = g.op("Zeta", {add(b, g.input(0), 1), g.input(1)});
        return bySecondInput(g, mul(b, neg(b, g.input(0)), next));
    },
    "x: T, q: T -> z: T");

constexpr OpDef igammaOp =
    binaryOp("Igamma", "Gives the chance that a gamma variable of shape a is below x.", floatingT,
             zipping(FloatTypes{}, [](auto a, auto x) { return special::igamma(a, x); }), nullptr,
             "a: T, x: T -> z: T");

constexpr OpDef igammacOp =
    binaryOp("Igammac", "Gives the chance that a gamma variable of shape a is above x.", floatingT,
             zipping(FloatTypes{}, [](auto a, auto x) { return special::igammac(a, x); }), nullptr,
             "a: T, x: T -> z: T");

} // namespace

void addSpecialOps(OpRegistry& registry) {
    for (const OpDef& op :
         {erfOp, erfcOp, lgammaOp, digammaOp, polygammaOp, zetaOp, igammaOp, igammacOp})
        registry.add(op);
}

} // namespace flowstep
