#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/fast_tanh.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"
#include "engine/tensor/parallel.h"

namespace flowstep {
namespace {

constexpr int cost = 16;

constexpr OpDef expOp = unaryOp(
    "Exp", "Raises e to the power of each element.", inexactT,
    mapping<cost>(InexactTypes{}, [](auto x) { return std::exp(x); }), [](GradientContext& g) {
        const AfterUpstream after(g);
        return Gradients{mul(g.builder(), g.upstream(), compose::conj(g.builder(), g.output()))};
    });

constexpr OpDef expm1Op = unaryOp(
    "Expm1", "Gives e to the power of each element, less 1, precisely even near 0.", floatingT,
    mapping<cost>(FloatTypes{}, [](auto x) { return std::expm1(x); }), [](GradientContext& g) {
        const AfterUpstream after(g);
        return Gradients{mul(g.builder(), g.upstream(), g.op("Exp", {g.input(0)}))};
    });

constexpr OpDef logOp = unaryOp(
    "Log", "Takes the natural logarithm of each element.", inexactT,
    mapping<cost>(InexactTypes{}, [](auto x) { return std::log(x); }), [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        return Gradients{mul(b, g.upstream(), g.op("Reciprocal", {conjugateInput(g, 0)}))};
    });

constexpr OpDef log1pOp = unaryOp(
    "Log1p", "Takes the logarithm of 1 plus each element, precisely even near 0.", floatingT,
    mapping<cost>(FloatTypes{}, [](auto x) { return std::log1p(x); }), [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        return Gradients{mul(b, g.upstream(), g.op("Reciprocal", {add(b, 1, g.input(0))}))};
    });

/// TensorFlow's float32 sigmoid is exactly 0 below -18, which is where a logarithm of it turns
/// infinite and a loss becomes NaN.
template <class T>
T logistic(T x) {
    const T value = T(1) / (T(1) + std::exp(-x));
    if constexpr (std::is_same_v<T, float>)
        return x < -18 ? 0 : value;
    return value;
}

/// For the sigmoid and tanh, whose ops for the way back take the conjugate of the output.
Gradients throughSquashingOp(GradientContext& g) {
    const AfterUpstream after(g);
    const std::string type = fmt::format("{}Grad", g.node().type());
    return {g.op(type, {compose::conj(g.builder(), g.output()), g.upstream()})};
}

constexpr OpDef sigmoidOp =
    unaryOp("Sigmoid", "Squashes each element into the range from 0 to 1.", inexactT,
            mapping<cost>(InexactTypes{}, [](auto x) { return logistic(x); }), throughSquashingOp);

constexpr OpDef sigmoidGradOp = binaryOp(
    "SigmoidGrad", "Carries a gradient back through a sigmoid.", inexactT,
    zipping(InexactTypes{}, []<class T>(T y, T dy) { return dy * y * (T(1) - y); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        const Output y = conjugateInput(g, 0);
        const Output scaled = mul(b, g.upstream(), conjugateInput(g, 1));
        return Gradients{sub(b, scaled, mul(b, mul(b, 2, scaled), y)),
                         g.op("SigmoidGrad", {y, g.upstream()})};
    },
    backwardSignature);

FLOWSTEP_VECTORISED void tanhOfFloats(const void* xs, void* out, std::int64_t begin,
                                      std::int64_t end) {
    const auto* numbers = static_cast<const float*>(xs);
    auto* results = static_cast<float*>(out);
#pragma omp simd
    for (std::int64_t index = begin; index < end; ++index)
        results[index] = fastTanh(numbers[index]);
}

void tanhKernel(KernelContext& k) {
    static constexpr std::array floats{TypedMap{DType::Float32, DType::Float32, tanhOfFloats}};
    if (k.input(0).dtype() == DType::Float32)
        runMap(k, floats, cost / 4);
    else
        mapping<cost>(InexactTypes{}, [](auto value) { return std::tanh(value); })(k);
}

constexpr OpDef tanhOp = unaryOp("Tanh", "Squashes each element into the range from -1 to 1.",
                                 inexactT, tanhKernel, throughSquashingOp);

constexpr OpDef tanhGradOp = binaryOp(
    "TanhGrad", "Carries a gradient back through a tanh.", inexactT,
    zipping(InexactTypes{}, []<class T>(T y, T dy) { return dy * (T(1) - y * y); }),
    [](GradientContext& g) {
        Builder& b = g.builder();
        const AfterUpstream after(g);
        const Output y = conjugateInput(g, 0);
        const Output dy = conjugateInput(g, 1);
        return Gradients{mul(b, mul(b, mul(b, g.upstream(), -2), dy), y),
                         g.op("TanhGrad", {y, g.upstream()})};
    },
    backwardSignature);

} // namespace

void addExponentialOps(OpRegistry& registry) {
    for (const OpDef& op :
         {expOp, expm1Op, logOp, log1pOp, sigmoidOp, sigmoidGradOp, tanhOp, tanhGradOp})
        registry.add(op);
}

} // namespace flowstep
