#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

#include <algorithm>

namespace flowstep {
namespace {

using AddableTypes =
    TypeList<float, double, std::int32_t, std::int64_t, Complex64, Complex128, std::string>;

Gradients addGradient(GradientContext& g) {
    if (isFreeOfBroadcasting(g))
        return {g.upstream(), g.upstream()};
    const Unbroadcast undo(g);
    return {undo.toX(g.upstream()), undo.toY(g.upstream())};
}

constexpr OpDef addOp =
    binaryOp("Add", "Adds two tensors element by element, stretching them to one shape.",
             "T: {floating, index, complex, int8, int16, uint8, string}",
             zipping(AddableTypes{}, std::plus<>()), addGradient);

Gradients subGradient(GradientContext& g) {
    Builder& b = g.builder();
    if (isFreeOfBroadcasting(g))
        return {g.upstream(), neg(b, g.upstream())};
    const Unbroadcast undo(g);
    return {undo.toX(g.upstream()), undo.reshapedTo(1, neg(b, undo.summedFor(1, g.upstream())))};
}

constexpr OpDef subOp = binaryOp("Sub", "Subtracts y from x, element by element.", arithmeticT,
                                 zipping(NumberTypes{}, std::minus<>()), subGradient);

Gradients mulGradient(GradientContext& g) {
    if (isFreeOfBroadcasting(g) && g.output().dtype() == DType::Float32)
        return {g.op("Mul", {g.upstream(), g.input(1)}), g.op("Mul", {g.upstream(), g.input(0)})};
    const Unbroadcast undo(g);
    const Output x = conjugateInput(g, 0);
    const Output y = conjugateInput(g, 1);
    return {undo.toX(g.op("Mul", {g.upstream(), y})), undo.toY(g.op("Mul", {x, g.upstream()}))};
}

constexpr OpDef mulOp =
    binaryOp("Mul", "Multiplies two tensors element by element; it is no matrix product.",
             arithmeticT, zipping(NumberTypes{}, std::multiplies<>()), mulGradient);

constexpr OpDef mulNoNanOp = binaryOp(
    "MulNoNan", "Multiplies x by y, giving 0 wherever y is 0, even if x is infinite.", inexactT,
    zipping(InexactTypes{}, []<class T>(T x, T y) { return y == T(0) ? T(0) : x * y; }),
    [](GradientContext& g) {
        const auto byX = [&] { return g.op("MulNoNan", {g.upstream(), g.input(1)}); };
        const auto byY = [&] { return g.op("MulNoNan", {g.input(0), g.upstream()}); };
        if (isFreeOfBroadcasting(g))
            return Gradients{byX(), byY()};
        const Unbroadcast undo(g);
        return Gradients{undo.toX(byX()), undo.toY(byY())};
    });

constexpr OpDef squaredDifferenceOp = binaryOp(
    "SquaredDifference", "Squares the difference of x and y, element by element.", wideRealT,
    zipping(RealTypes{}, [](auto x, auto y) { return (x - y) * (x - y); }), [](GradientContext& g) {
        Builder& b = g.builder();
        const Unbroadcast undo(g);
        const Output dx = [&] {
            const AfterUpstream after(g);
            const Output twice =
                g.op("Mul", {scalarLike(b, 2, g.output(), "scalar"), g.upstream()});
            return mul(b, twice, sub(b, g.input(0), g.input(1)));
        }();
        return Gradients{undo.toX(dx), neg(b, undo.toY(dx))};
    });

/// The whole gradient goes to x where it wins or ties by `comparison`, and elsewhere to y.
Gradients winnerGradient(GradientContext& g, std::string_view comparison) {
    Builder& b = g.builder();
    const Outputs shapes{compose::shapeOf(b, g.input(0)), compose::shapeOf(b, g.input(1))};
    const Output zeros = compose::zeros(b, compose::shapeOf(b, g.upstream()), g.output().dtype());
    const Output xWins = g.op(comparison, {g.input(0), g.input(1)});
    const Unbroadcast undo(b, shapes);
    return {undo.toX(g.op("Select", {xWins, g.upstream(), zeros})),
            undo.toY(g.op("Select", {xWins, zeros, g.upstream()}))};
}

constexpr OpDef maximumOp =
    binaryOp("Maximum", "Takes the larger of x and y, element by element.", wideRealT,
             zipping(RealTypes{}, [](auto x, auto y) { return x < y ? y : x; }),
             [](GradientContext& g) { return winnerGradient(g, "GreaterEqual"); });

constexpr OpDef minimumOp =
    binaryOp("Minimum", "Takes the smaller of x and y, element by element.", wideRealT,
             zipping(RealTypes{}, [](auto x, auto y) { return y < x ? y : x; }),
             [](GradientContext& g) { return winnerGradient(g, "LessEqual"); });

template <class T>
T power(T base, T exponent) {
    if constexpr (std::is_integral_v<T>) {
        T result = 1;
        for (; exponent > 0; exponent /= 2, base *= base)
            result *= exponent % 2 == 1 ? base : 1;
        return result;
    } else {
        return exponent == T(2) ? base * base : std::pow(base, exponent);
    }
}

void powKernel(KernelContext& k) {
    if (isInteger(k.input(1).dtype()))
        require(std::ranges::all_of(k.input(1).toInts(), [](std::int64_t n) { return n >= 0; }),
                "An integer cannot be raised to a negative power. Cast it to a float first.");
    zipping(NumberTypes{}, [](auto x, auto y) { return power(x, y); })(k);
}

Gradients powGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Unbroadcast undo(g);
    const Output x = conjugateInput(g, 0);
    const Output y = conjugateInput(g, 1);
    const Output z = compose::conj(b, g.output());
    const Output scaled = mul(b, g.upstream(), y);
    const Output dx = undo.toX(mul(b, scaled, g.op("Pow", {x, sub(b, y, 1)})));
    // Where x has no logarithm, the exponent gets no gradient.
    const Output hasLog = g.op(isComplex(x.dtype()) ? "NotEqual" : "Greater", {x, 0});
    const Output safeX = g.op("Select", {hasLog, x, compose::onesLike(b, x)});
    const Output logX = g.op("Select", {hasLog, g.op("Log", {safeX}), compose::zerosLike(b, x)});
    return {dx, undo.toY(mul(b, mul(b, g.upstream(), z), logX))};
}

constexpr OpDef powOp = binaryOp("Pow", "Raises x to the power y, element by element.", wideNumberT,
                                 powKernel, powGradient);

Shapes commonShapeOfInputs(const ShapeContext& c) {
    PartialShape shape;
    for (int index = 0; index < c.inputCount(); ++index)
        shape = shape.merged(c.input(index));
    return {shape};
}

void addAll(KernelContext& k) {
    Tensor sum = widenedInput(k, 0);
    for (int index = 1; index < k.inputCount(); ++index) {
        const Tensor term = widenedInput(k, index);
        require(term.shape() == sum.shape(), "All terms must have one shape, but {} is not {}.",
                term.shape(), sum.shape());
        dispatch(NumberTypes{}, sum.dtype(),
                 [&]<class T>() { sum = zipElements<T, std::plus<>>(sum, term); });
    }
    setNarrowedOutput(k, std::move(sum));
}

constexpr OpDef addNOp{
    .type = "AddN",
    .explanation = "Adds up several tensors of one shape.",
    .signature = "inputs: N * T -> sum: T",
    .attributes = "N: int >= 1; T: {number}",
    .shape = commonShapeOfInputs,
    .kernel = addAll,
    .gradient = [](GradientContext& g) { return Gradients(g.inputCount(), g.given()); },
};

} // namespace

void addArithmeticOps(OpRegistry& registry) {
    for (const OpDef& op : {addOp, subOp, mulOp, mulNoNanOp, squaredDifferenceOp, maximumOp,
                            minimumOp, powOp, addNOp})
        registry.add(op);
    OpDef addNumbersOp = addOp;
    addNumbersOp.type = "AddV2";
    addNumbersOp.attributes = "T: {floating, index, complex, int8, int16, uint8}";
    registry.add(addNumbersOp);
    OpDef accumulateOp = addNOp;
    accumulateOp.type = "AccumulateNV2";
    accumulateOp.attributes = "N: int >= 1; T: {number}; shape: shape";
    accumulateOp.shape = [](const ShapeContext& c) {
        return Shapes{commonShapeOfInputs(c)[0].merged(c.attr<PartialShape>("shape"))};
    };
    registry.add(accumulateOp);
}

} // namespace flowstep
