#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

#include <algorithm>

namespace flowstep {
namespace {

// The processor traps on the lowest integer divided by -1, so that divisor is set apart.
template <class T>
T quotient(T x, T y) {
    if constexpr (std::is_integral_v<T>)
        return y == -1 ? -x : x / y;
    else
        return x / y;
}

template <class T>
T truncatedRest(T x, T y) {
    if constexpr (std::is_integral_v<T>)
        return y == -1 ? 0 : x % y;
    else
        return std::fmod(x, y);
}

template <class T>
bool roundsUp(T rest, T y) {
    return rest != 0 && (rest < 0) != (y < 0);
}

template <class T>
T flooredQuotient(T x, T y) {
    if constexpr (std::is_integral_v<T>)
        return quotient(x, y) - (roundsUp(truncatedRest(x, y), y) ? 1 : 0);
    else
        return std::floor(x / y);
}

template <class T>
T flooredRest(T x, T y) {
    const T rest = truncatedRest(x, y);
    return roundsUp(rest, y) ? rest + y : rest;
}

void requireNoIntegerZero(const KernelContext& k) {
    if (!isInteger(k.input(1).dtype()) || k.input(0).size() == 0)
        return;
    const Ints divisors = k.input(1).toInts();
    require(std::ranges::find(divisors, 0) == divisors.end(),
            "An integer cannot be divided by zero.");
}

template <class Types, class Function>
constexpr Kernel dividing(Types, Function) {
    return [](KernelContext& k) {
        requireNoIntegerZero(k);
        zipping(Types(), Function())(k);
    };
}

Gradients quotientGradient(GradientContext& g) {
    Builder& b = g.builder();
    const std::string_view type = g.node().type();
    const auto over = [&](Output top, Output bottom) {
        if (type == "DivNoNan")
            return b.op(type, {top, bottom}, {}, "div_no_nan");
        return type == "Div" ? truediv(b, top, bottom) : g.op(type, {top, bottom});
    };
    const Unbroadcast undo(g);
    const Output x = conjugateInput(g, 0);
    const Output y = conjugateInput(g, 1);
    const Output dx = undo.toX(over(g.upstream(), y));
    const Output slope = over(over(neg(b, x), y), y);
    return {dx, undo.toY(mul(b, g.upstream(), slope))};
}

constexpr Kernel divide = dividing(NumberTypes{}, [](auto x, auto y) { return quotient(x, y); });

constexpr OpDef realDivOp = binaryOp("RealDiv", "Divides x by y, element by element.", arithmeticT,
                                     divide, quotientGradient);

constexpr OpDef truncateDivOp = binaryOp("TruncateDiv", "Divides integers and rounds towards zero.",
                                         arithmeticT, divide, noGradient);

constexpr OpDef floorDivOp = binaryOp(
    "FloorDiv", "Divides x by y and rounds down, as Python's // does.",
    "T: {floating, index, int8, int16, uint8, uint16}",
    dividing(RealTypes{}, [](auto x, auto y) { return flooredQuotient(x, y); }), noGradient);

constexpr OpDef floorModOp = binaryOp(
    "FloorMod", "Gives the remainder of x by y, with the sign of y, as Python's % does.", wideRealT,
    dividing(RealTypes{}, [](auto x, auto y) { return flooredRest(x, y); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const Unbroadcast undo(g);
        const Output times = g.op("FloorDiv", {g.input(0), g.input(1)});
        return Gradients{undo.toX(g.upstream()), undo.toY(mul(b, g.upstream(), neg(b, times)))};
    });

constexpr OpDef truncateModOp =
    binaryOp("TruncateMod", "Gives the remainder of x by y, with the sign of x.", wideRealT,
             dividing(RealTypes{}, [](auto x, auto y) { return truncatedRest(x, y); }), nullptr);

constexpr OpDef divNoNanOp =
    binaryOp("DivNoNan", "Divides x by y, giving 0 wherever y is 0.", inexactT,
             zipping(InexactTypes{}, []<class T>(T x, T y) { return y == T(0) ? T(0) : x / y; }),
             quotientGradient);

/// 1 where x is not 0, and 0 elsewhere.
Output nonZeroMask(GradientContext& g) {
    Builder& b = g.builder();
    const DType dtype = g.input(0).dtype();
    return compose::cast(b, g.op("NotEqual", {g.input(0), compose::cast(b, 0.0, dtype)}), dtype);
}

constexpr OpDef xdivyOp = binaryOp(
    "Xdivy", "Divides x by y, giving 0 wherever x is 0.", floatingT,
    zipping(FloatTypes{}, []<class T>(T x, T y) { return x == 0 ? T(0) : x / y; }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const Unbroadcast undo(g);
        const AfterUpstream after(g);
        const Output byX = g.op("Xdivy", {nonZeroMask(g), g.input(1)});
        const Output byY =
            g.op("Xdivy", {neg(b, g.input(0)), b.op("Pow", {g.input(1), 2}, {}, "pow")});
        return Gradients{undo.toX(mul(b, byX, g.upstream())), undo.toY(mul(b, byY, g.upstream()))};
    });

constexpr OpDef xlogyOp = binaryOp(
    "Xlogy", "Multiplies x by the logarithm of y, giving 0 wherever x is 0.", floatingT,
    zipping(FloatTypes{}, []<class T>(T x, T y) { return x == 0 ? T(0) : x * std::log(y); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const Unbroadcast undo(g);
        const AfterUpstream after(g);
        const Output byX = g.op("Xlogy", {nonZeroMask(g), g.input(1)});
        const Output byY = g.op("Xdivy", {g.input(0), g.input(1)});
        return Gradients{undo.toX(mul(b, byX, g.upstream())), undo.toY(mul(b, byY, g.upstream()))};
    });

} // namespace

void addDivisionOps(OpRegistry& registry) {
    for (const OpDef& op : {realDivOp, truncateDivOp, floorDivOp, floorModOp, truncateModOp,
                            divNoNanOp, xdivyOp, xlogyOp})
        registry.add(op);
    registry.addAlias("Div", "RealDiv");
    registry.addAlias("Mod", "TruncateMod");
}

} // namespace flowstep
