#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

namespace flowstep {
namespace {

using ComplexTypes = TypeList<Complex64, Complex128>;

constexpr OpDef castOp = unaryOp(
    "Cast",
    "Converts each element to another dtype. A float becomes an int by losing its fraction.",
    "SrcT: type; DstT: type; Truncate: bool = false",
    [](KernelContext& k) { k.setOutput(0, k.input(0).cast(k.outputDType(0))); },
    [](GradientContext& g) {
        const auto isInexact = [](Output x) {
            return isFloating(x.dtype()) || isComplex(x.dtype());
        };
        if (!isInexact(g.input(0)) || !isInexact(g.output()))
            return Gradients();
        return Gradients{castTo(g.builder(), g.upstream(), g.input(0).dtype())};
    },
    "x: SrcT -> y: DstT");

Output partOf(GradientContext& g, std::string_view part) {
    return g.op(part, {g.upstream()}, {{"Tout", g.input(0).dtype()}});
}

constexpr OpDef complexOp = binaryOp(
    "Complex", "Makes complex numbers of real and imaginary parts.",
    "T: {float32, float64} = float32; Tout: {complex} = complex64",
    zipping(FloatTypes{}, [](auto real, auto imag) { return std::complex(real, imag); }),
    [](GradientContext& g) {
        const Unbroadcast undo(g);
        return Gradients{undo.toX(partOf(g, "Real")), undo.toY(partOf(g, "Imag"))};
    },
    "real: T, imag: T -> out: Tout");

template <class Function>
constexpr OpDef complexPartOp(std::string_view type, std::string_view explanation,
                              Function function, GradientRule gradient,
                              std::string_view signature = "input: T -> output: Tout") {
    return unaryOp(type, explanation,
                   "T: {complex} = complex64; Tout: {float32, float64} = float32",
                   mapping(ComplexTypes{}, function), gradient, signature);
}

/// A complex tensor of the dtype of the op's input.
Output joined(GradientContext& g, const Operand& real, const Operand& imag) {
    return g.op("Complex", {real, imag}, {{"Tout", g.input(0).dtype()}});
}

constexpr OpDef realOp = complexPartOp(
    "Real", "Takes the real part of each element.", [](auto z) { return z.real(); },
    [](GradientContext& g) { return Gradients{joined(g, g.upstream(), 0)}; });

constexpr OpDef imagOp = complexPartOp(
    "Imag", "Takes the imaginary part of each element.", [](auto z) { return z.imag(); },
    [](GradientContext& g) { return Gradients{joined(g, 0, g.upstream())}; });

constexpr OpDef angleOp = complexPartOp(
    "Angle", "Gives the angle of each complex element.", [](auto z) { return std::arg(z); },
    [](GradientContext& g) {
        const Output turned = joined(g, 0, g.upstream());
        return Gradients{truediv(g.builder(), turned, g.op("Conj", {g.input(0)}))};
    });

constexpr OpDef complexAbsOp = complexPartOp(
    "ComplexAbs", "Gives the distance of each complex element from 0.",
    [](auto z) { return std::abs(z); },
    [](GradientContext& g) {
        const Output length = joined(g, g.upstream(), 0);
        return Gradients{mul(g.builder(), length, g.op("Sign", {g.input(0)}))};
    },
    "x: T -> y: Tout");

constexpr OpDef conjOp = unaryOp(
    "Conj", "Flips the sign of each imaginary part.", "T: {complex} = complex64",
    mapping(ComplexTypes{}, [](auto z) { return std::conj(z); }),
    [](GradientContext& g) { return Gradients{g.op("Conj", {g.upstream()})}; },
    "input: T -> output: T");

} // namespace

void addConversionOps(OpRegistry& registry) {
    for (const OpDef& op : {castOp, complexOp, realOp, imagOp, angleOp, complexAbsOp, conjOp})
        registry.add(op);
}

} // namespace flowstep
