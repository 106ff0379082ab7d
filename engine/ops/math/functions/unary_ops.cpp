#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr OpDef negOp = unaryOp("Neg", "Flips the sign of each element.", wideNumberT,
                                mapping(NumberTypes{}, std::negate<>()), [](GradientContext& g) {
                                    Gradient gradient = g.given();
                                    gradient.values = neg(g.builder(), gradient.values);
                                    return Gradients{gradient};
                                });

constexpr OpDef absOp =
    unaryOp("Abs", "Drops the sign of each element.", wideRealT,
            mapping(RealTypes{}, [](auto x) { return std::abs(x); }), [](GradientContext& g) {
                return Gradients{mul(g.builder(), g.upstream(), g.op("Sign", {g.input(0)}))};
            });

template <class T>
T sign(T x) {
    if constexpr (isComplexType<T>)
        return x == T(0) ? x : x / std::abs(x);
    else
        return T((x > 0) - (x < 0)); // As in TensorFlow 1.14, that of NaN is 0.
}

constexpr OpDef signOp = unaryOp(
    "Sign", "Gives -1, 0 or 1 by the sign of each element.", wideNumberT,
    mapping(NumberTypes{}, [](auto x) { return sign(x); }), [](GradientContext& g) {
        Builder& b = g.builder();
        return Gradients{compose::zeros(b, compose::shapeOf(b, g.input(0)), g.output().dtype())};
    });

constexpr OpDef squareOp =
    unaryOp("Square", "Multiplies each element by itself.", wideNumberT,
            mapping(NumberTypes{}, [](auto x) { return x * x; }), [](GradientContext& g) {
                const AfterUpstream after(g);
                const Output x = conjugateInput(g, 0);
                const Output slope = g.op("Mul", {x, scalarLike(g.builder(), 2, x)});
                return Gradients{g.op("Mul", {g.upstream(), slope})};
            });

/// Where no gradient arrives none goes on, even if the slope is infinite or NaN. Programs lean on
/// this when they mask out the zero distances of a matrix.
template <class T>
T unlessUnused(T dy, T gradient) {
    return dy == T(0) ? T(0) : gradient;
}

constexpr OpDef sqrtOp =
    unaryOp("Sqrt", "Takes the square root of each element.", inexactT,
            mapping<4>(InexactTypes{}, [](auto x) { return std::sqrt(x); }), throughBackwardOp);

constexpr OpDef sqrtGradOp = binaryOp(
    "SqrtGrad", "Carries a gradient back through a square root.", inexactT,
    zipping(InexactTypes{},
            []<class T>(T y, T dy) { return unlessUnused<T>(dy, T(0.5) * dy / conjugate(y)); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        const Output scaled = truediv(b, g.upstream(), g.input(0));
        return Gradients{mul(b, neg(b, compose::conj(b, scaled)), g.output()), mul(b, 0.5, scaled)};
    },
    backwardSignature);

constexpr OpDef rsqrtOp =
    unaryOp("Rsqrt", "Takes one over the square root of each element.", inexactT,
            mapping<4>(InexactTypes{}, []<class T>(T x) { return T(1) / std::sqrt(x); }),
            throughBackwardOp);

constexpr OpDef rsqrtGradOp = binaryOp(
    "RsqrtGrad", "Carries a gradient back through one over a square root.", inexactT,
    zipping(InexactTypes{},
            []<class T>(T y, T dy) {
                return unlessUnused<T>(dy, T(-0.5) * dy * conjugate(y * y * y));
            }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        const Output y = conjugateInput(g, 0);
        const Output scaled = mul(b, mul(b, -1.5, compose::conj(b, g.upstream())), g.input(1));
        return Gradients{mul(b, scaled, g.op("Square", {y})), g.op("RsqrtGrad", {y, g.upstream()})};
    },
    backwardSignature);

constexpr OpDef reciprocalOp =
    unaryOp("Reciprocal", "Takes one over each element.", inexactT,
            mapping(InexactTypes{}, []<class T>(T x) { return T(1) / x; }), throughBackwardOp);

constexpr OpDef reciprocalGradOp = binaryOp(
    "ReciprocalGrad", "Carries a gradient back through one over a number.", inexactT,
    zipping(InexactTypes{},
            []<class T>(T y, T dy) { return unlessUnused<T>(dy, -dy * conjugate(y * y)); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        const Output y = conjugateInput(g, 0);
        const Output scaled = mul(b, mul(b, compose::conj(b, g.upstream()), -2), g.input(1));
        return Gradients{mul(b, scaled, y), g.op("ReciprocalGrad", {y, g.upstream()})};
    },
    backwardSignature);

constexpr OpDef floorOp =
    unaryOp("Floor", "Rounds each element down.", floatingT,
            mapping<4>(FloatTypes{}, [](auto x) { return std::floor(x); }), noGradient);

constexpr OpDef ceilOp =
    unaryOp("Ceil", "Rounds each element up.", floatingT,
            mapping<4>(FloatTypes{}, [](auto x) { return std::ceil(x); }), noGradient);

constexpr OpDef roundOp =
    unaryOp("Round", "Rounds each element to the nearest whole number, and halves to the even one.",
            floatingT, mapping<4>(FloatTypes{}, [](auto x) { return std::rint(x); }), noGradient);

constexpr OpDef classifyingOp(std::string_view type, std::string_view explanation, Kernel kernel) {
    return unaryOp(type, explanation, floatingT, kernel, noGradient, "x: T -> y: bool");
}

constexpr OpDef isNanOp =
    classifyingOp("IsNan", "Tells which elements are not a number.",
                  mapping(FloatTypes{}, [](auto x) { return std::isnan(x); }));
constexpr OpDef isInfOp =
    classifyingOp("IsInf", "Tells which elements are infinite.",
                  mapping(FloatTypes{}, [](auto x) { return std::isinf(x); }));
constexpr OpDef isFiniteOp =
    classifyingOp("IsFinite", "Tells which elements are neither infinite nor NaN.",
                  mapping(FloatTypes{}, [](auto x) { return std::isfinite(x); }));

void checkNumerics(KernelContext& k) {
    const Tensor x = widenedInput(k, 0);
    dispatch(FloatTypes{}, x.dtype(), [&]<class T>() {
        const bool hasNan = std::ranges::any_of(x.values<T>(), [](T v) { return std::isnan(v); });
        const bool hasInf = std::ranges::any_of(x.values<T>(), [](T v) { return std::isinf(v); });
        require(!hasNan && !hasInf, "{}: '{}' had {}{}{} values.", k.attr<std::string>("message"),
                k.node().inputs[0].name(), hasInf ? "Inf" : "", hasInf && hasNan ? " and " : "",
                hasNan ? "NaN" : "");
    });
    k.forward(0, 0);
}

constexpr OpDef checkNumericsOp = unaryOp(
    "CheckNumerics", "Passes its input on, but fails if an element is infinite or NaN.",
    "T: {floating}; message: string", checkNumerics,
    [](GradientContext& g) {
        const std::string message = "In the gradient of " + g.attr<std::string>("message");
        return Gradients{g.op("CheckNumerics", {g.upstream()}, {{"message", message}})};
    },
    "tensor: T -> output: T");

} // namespace

void addUnaryOps(OpRegistry& registry) {
    for (const OpDef& op : {negOp, absOp, signOp, squareOp, sqrtOp, sqrtGradOp, rsqrtOp,
                            rsqrtGradOp, reciprocalOp, reciprocalGradOp, floorOp, ceilOp, roundOp,
                            isNanOp, isInfOp, isFiniteOp, checkNumericsOp})
        registry.add(op);
    registry.addAlias("Inv", "Reciprocal");
    registry.addAlias("InvGrad", "ReciprocalGrad");
    registry.addAlias("Rint", "Round");
}

} // namespace flowstep
