#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

#include <bit>

namespace flowstep {
namespace {

using ComplexTypes = TypeList<Complex64, Complex128>;

/// How many bits the significand of each number has after the point, or 0 if it is not floating.
int fractionBits(DType dtype) {
    if (dtype == DType::Float64 || dtype == DType::Complex128)
        return 52;
    if (dtype == DType::Float32 || dtype == DType::Complex64)
        return 23;
    return dtype == DType::Float16 ? 10 : 0;
}

/// Clears the bits that `dtype` has no room for, so that a cast to it has nothing to round.
Tensor withoutSpareBits(const Tensor& x, DType dtype) {
    const int kept = fractionBits(dtype);
    if (kept == 0 || fractionBits(x.dtype()) <= kept)
        return x;
    const std::uint64_t mask = ~std::uint64_t{0} << (fractionBits(DType::Float64) - kept);
    const auto cleared = [=](double value) {
        return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & mask);
    };
    return mapElements<Complex128>(x.cast(DType::Complex128), [=](Complex128 z) {
        return Complex128(cleared(z.real()), cleared(z.imag()));
    });
}

void castKernel(KernelContext& k) {
    const DType dtype = k.outputDType(0);
    const Tensor& x = k.input(0);
    k.setOutput(0, (k.attr<bool>("Truncate") ? withoutSpareBits(x, dtype) : x).cast(dtype));
}

constexpr OpDef castOp = unaryOp(
    "Cast",
    "Converts each element to another dtype. A float becomes an int by losing its fraction.",
    "SrcT: type; DstT: type; Truncate: bool = false", castKernel,
    [](GradientContext& g) {
        const auto isInexact = [](Output x) {
            return isFloating(x.dtype()) || isComplex(x.dtype());
        };
        if (!isInexact(g.input(0)) || !isInexact(g.output()))
            return Gradients();
        Gradient gradient = g.given();
        gradient.values = compose::cast(g.builder(), gradient.values, g.input(0).dtype());
        return Gradients{gradient};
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

Output zeroPart(GradientContext& g) {
    return scalarLike(g.builder(), 0, g.output());
}

Output asComplex(GradientContext& g, Output real) {
    return joined(g, real, compose::zerosLike(g.builder(), real));
}

constexpr OpDef realOp = complexPartOp(
    "Real", "Takes the real part of each element.", [](auto z) { return z.real(); },
    [](GradientContext& g) { return Gradients{joined(g, g.upstream(), zeroPart(g))}; });

constexpr OpDef imagOp = complexPartOp(
    "Imag", "Takes the imaginary part of each element.", [](auto z) { return z.imag(); },
    [](GradientContext& g) { return Gradients{joined(g, zeroPart(g), g.upstream())}; });

constexpr OpDef angleOp = complexPartOp(
    "Angle", "Gives the angle of each complex element.", [](auto z) { return std::arg(z); },
    [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        const Attrs part{{"Tout", g.output().dtype()}};
        const Output real = g.op("Real", {g.input(0)}, part);
        const Output slope =
            g.op("Reciprocal", {joined(g, g.op("Imag", {g.input(0)}, part), real)});
        return Gradients{mul(b, neg(b, joined(g, g.upstream(), zeroPart(g))), slope)};
    });

constexpr OpDef complexAbsOp = complexPartOp(
    "ComplexAbs", "Gives the distance of each complex element from 0.",
    [](auto z) { return std::abs(z); },
    [](GradientContext& g) {
        const Output scaled = mul(g.builder(), asComplex(g, g.upstream()), g.input(0));
        return Gradients{
            g.builder().op("DivNoNan", {scaled, asComplex(g, g.output())}, {}, "div_no_nan")};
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
