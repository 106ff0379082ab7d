#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

#include <cmath>

namespace flowstep {
namespace {

using namespace nn;

template <class T>
FLOWSTEP_VECTORISED void mapRun(const T* x, const T* y, T* out, std::int64_t count, auto function) {
#pragma omp simd
    for (std::int64_t i = 0; i < count; ++i)
        out[i] = function(T(x[i]), T(y[i]));
}

constexpr double seluScale = 1.0507009873554805;
constexpr double seluFloor = 1.7580993408473769;

/// Sets the output to `function(first input, last input)`, element by element.
template <class Types = FloatTypes, class Function>
void mapPairs(KernelContext& k, Function function) {
    const bool isWide = computeType(k.input(0).dtype()) == k.input(0).dtype();
    Tensor result = isWide ? k.roomLike(0) : widenedInput(k, 0);
    const Tensor left = isWide ? k.input(0) : result;
    const Tensor right = k.inputCount() == 1 ? left : widenedInput(k, 1);
    require(left.shape() == right.shape(), "Its inputs must have one shape, not {} and {}.",
            left.shape(), right.shape());
    dispatch(Types{}, left.dtype(), [&]<class T>() {
        const T* x = left.values<T>().data();
        const T* y = right.values<T>().data();
        T* out = result.mutableValues<T>().data();
        parallelFor(result.size(), 1, [=](std::int64_t first, std::int64_t last) {
            mapRun(x + first, y + first, out + first, last - first, function);
        });
    });
    setNarrowedOutput(k, result);
}

template <class Types = FloatTypes, class Function>
void mapValues(KernelContext& k, Function function) {
    mapPairs<Types>(k, [=]<class T>(T x, T) -> T { return function(x); });
}

constexpr std::string_view floats = "T: {floating}";
constexpr std::string_view reals = "T: {real}";
constexpr std::string_view leakyAttributes = "alpha: float = 0.2; T: {floating} = float32";
constexpr std::string_view byFeatures = "gradients: T, features: T -> backprops: T";
constexpr std::string_view byOutputs = "gradients: T, outputs: T -> backprops: T";

constexpr OpDef activation(std::string_view type, std::string_view explanation,
                           std::string_view attributes, Kernel kernel, GradientRule gradient) {
    return {type,   explanation, "features: T -> activations: T", attributes, shapeOfFirstInput,
            kernel, gradient};
}

constexpr OpDef slope(std::string_view type, std::string_view signature,
                      std::string_view attributes, Kernel kernel, GradientRule gradient) {
    return {type,
            "Scales a gradient by the slope that the activation had at each element.",
            signature,
            attributes,
            shapeOfBothInputs,
            kernel,
            gradient};
}

Output slopeAt(GradientContext& c, Output point) {
    return c.op(std::string(c.node().type()) + "Grad", {c.upstream(), point}, settingsOf(c));
}
Gradients slopeAtOutput(GradientContext& c) {
    return {slopeAt(c, c.output())};
}
Gradients slopeAtInput(GradientContext& c) {
    return {slopeAt(c, c.input(0))};
}

/// A slope op is linear in the gradient that it scales.
Output sameSlope(GradientContext& c) {
    return c.op(c.node().type(), {c.upstream(), c.input(1)}, settingsOf(c));
}
Gradients stepSlopeGradient(GradientContext& c) {
    return {sameSlope(c), flatGradient(c, 1)};
}
Gradients exponentialSlopeGradient(GradientContext& c) {
    const Output same = sameSlope(c);
    const Output bent =
        c.op("Select", {c.op("Less", {c.input(1), 0}), mul(c.builder(), c.upstream(), c.input(0)),
                        compose::zerosLike(c.builder(), c.input(1))});
    return {same, bent};
}

constexpr OpDef reluOp = activation(
    "Relu", "Replaces negative numbers with 0.", reals,
    [](KernelContext& k) {
        mapValues<RealTypes>(k, []<class T>(T x) { return x < 0 ? T(0) : x; });
    },
    slopeAtOutput);

constexpr OpDef reluGradOp = slope(
    "ReluGrad", byFeatures, reals,
    [](KernelContext& k) {
        mapPairs<RealTypes>(k, []<class T>(T g, T x) { return g * T(x > 0); });
    },
    stepSlopeGradient);

constexpr OpDef relu6Op = activation(
    "Relu6", "Limits each number to the range from 0 to 6.", reals,
    [](KernelContext& k) {
        mapValues<RealTypes>(k, []<class T>(T x) { return std::min(std::max(x, T(0)), T(6)); });
    },
    slopeAtOutput);

constexpr OpDef relu6GradOp = slope(
    "Relu6Grad", byFeatures, reals,
    [](KernelContext& k) {
        mapPairs<RealTypes>(k, []<class T>(T g, T x) { return g * T((x > 0) & (x < 6)); });
    },
    stepSlopeGradient);

/// As in TensorFlow 1.14 it takes the larger one, which is the scaled one for positive numbers if
/// alpha is above 1.
void leakyRelu(KernelContext& k) {
    const auto alpha = static_cast<float>(k.attr<double>("alpha"));
    mapValues(k, [=]<class T>(T x) { return std::max(x, x * T(alpha)); });
}

void scaleWhereNegative(KernelContext& k) {
    const auto alpha = static_cast<float>(k.attr<double>("alpha"));
    mapPairs(k, [=]<class T>(T value, T x) { return value * (x > 0 ? T(1) : T(alpha)); });
}

constexpr OpDef leakyReluOp =
    activation("LeakyRelu", "Multiplies negative numbers by a small factor, and keeps the others.",
               leakyAttributes, leakyRelu, slopeAtInput);

constexpr OpDef leakyReluGradOp =
    slope("LeakyReluGrad", byFeatures, leakyAttributes, scaleWhereNegative, stepSlopeGradient);

constexpr OpDef eluOp = activation(
    "Elu", "Bends negative numbers smoothly towards -1, and keeps the others.", floats,
    [](KernelContext& k) { mapValues(k, [](auto x) { return x < 0 ? std::exp(x) - 1 : x; }); },
    slopeAtOutput);

constexpr OpDef eluGradOp = slope(
    "EluGrad", byOutputs, floats,
    [](KernelContext& k) { mapPairs(k, [](auto g, auto y) { return y < 0 ? g * (y + 1) : g; }); },
    exponentialSlopeGradient);

constexpr OpDef seluOp = activation(
    "Selu", "An Elu scaled so that a layer's outputs keep mean 0 and variance 1.", floats,
    [](KernelContext& k) {
        mapValues(k, []<class T>(T x) {
            return x < 0 ? T(seluFloor) * (std::exp(x) - 1) : T(seluScale) * x;
        });
    },
    slopeAtOutput);

constexpr OpDef seluGradOp = slope(
    "SeluGrad", byOutputs, floats,
    [](KernelContext& k) {
        mapPairs(k,
                 []<class T>(T g, T y) { return g * (y < 0 ? y + T(seluFloor) : T(seluScale)); });
    },
    exponentialSlopeGradient);

constexpr OpDef softplusOp = activation(
    "Softplus", "Computes log(1 + exp(x)), a Relu with its corner rounded off.", floats,
    [](KernelContext& k) {
        mapValues(
            k, []<class T>(T x) { return std::max(x, T(0)) + std::log1p(std::exp(-std::abs(x))); });
    },
    [](GradientContext& c) -> Gradients {
        return {mul(c.builder(), c.upstream(), c.op("Sigmoid", {c.input(0)}))};
    });

constexpr OpDef softplusGradOp = slope(
    "SoftplusGrad", byFeatures, floats,
    [](KernelContext& k) { mapPairs(k, [](auto g, auto x) { return g / (1 + std::exp(-x)); }); },
    [](GradientContext& c) -> Gradients {
        Builder& b = c.builder();
        const ControlDependencies afterUpstream(b, {c.given().values.node});
        const Output x = c.input(1);
        const Output same = sameSlope(c);
        const Output both = mul(b, c.upstream(), c.input(0));
        const Output partial = add(b, c.op("Exp", {neg(b, x)}), 2);
        return {same, truediv(b, both, add(b, partial, c.op("Exp", {x})))};
    });

constexpr OpDef softsignOp = activation(
    "Softsign", "Computes x / (1 + |x|), which lies between -1 and 1.", floats,
    [](KernelContext& k) { mapValues(k, [](auto x) { return x / (1 + std::abs(x)); }); },
    slopeAtInput);

constexpr OpDef softsignGradOp = slope(
    "SoftsignGrad", byFeatures, floats,
    [](KernelContext& k) {
        mapPairs(k, [](auto g, auto x) { return g / ((1 + std::abs(x)) * (1 + std::abs(x))); });
    },
    nullptr);

} // namespace

void addActivationOps(OpRegistry& registry) {
    for (const OpDef& op :
         {reluOp, reluGradOp, relu6Op, relu6GradOp, leakyReluOp, leakyReluGradOp, eluOp, eluGradOp,
          seluOp, seluGradOp, softplusOp, softplusGradOp, softsignOp, softsignGradOp})
        registry.add(op);
}

} // namespace flowstep
