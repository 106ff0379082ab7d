#pragma once

#include "engine/ops/math/broadcast.h"
#include "engine/ops/op_support.h"
#include "engine/tensor/dispatch.h"
#include "engine/tensor/parallel.h"

#include <array>

// Kernels made from a function of one or two elements.
namespace flowstep {

using Kernel = decltype(OpDef::kernel);
using GradientRule = decltype(OpDef::gradient);

/// An input in the type that kernels are compiled for.
Tensor widenedInput(const KernelContext& context, int index);
/// Sets an output from a result that was computed in the wider type.
void setNarrowedOutput(KernelContext& context, Tensor result, int index = 0);
/// Sets the output to means. As in TensorFlow, a sum or a count that is too large for the output's
/// dtype overflows before it is divided.
void setQuotientOutput(KernelContext& context, const Tensor& sums, const Tensor& counts);
Shapes broadcastShapeOfInputs(const ShapeContext& context);

template <class T, class Function>
Tensor mapElements(const Tensor& x, Function function, std::int64_t cost = 1) {
    using Result = decltype(function(T()));
    Tensor result(dtypeOf<Result>, x.shape());
    const T* in = x.values<T>().data();
    Result* out = result.mutableValues<Result>().data();
    parallelFor(x.size(), cost, [=](std::int64_t begin, std::int64_t end) {
        const T* source = in;
        Result* target = out;
#pragma omp simd
        for (std::int64_t i = begin; i < end; ++i)
            target[i] = function(source[i]);
    });
    return result;
}

template <class T, class Result, class Function>
void zipRun(const T* x, const T* y, Result* out, const Broadcast::Run& run, Function function) {
    const std::int64_t count = run.count;
    if constexpr (!std::is_floating_point_v<T>) {
        // Only the types that models train in are worth three vectorised loops.
        for (std::int64_t i = 0; i < count; ++i)
            out[i] = function(x[run.xMoves ? i : 0], y[run.yMoves ? i : 0]);
    } else if (!run.yMoves) {
        const T repeated = *y;
#pragma omp simd
        for (std::int64_t i = 0; i < count; ++i)
            out[i] = function(x[i], repeated);
    } else if (!run.xMoves) {
        const T repeated = *x;
#pragma omp simd
        for (std::int64_t i = 0; i < count; ++i)
            out[i] = function(repeated, y[i]);
    } else {
#pragma omp simd
        for (std::int64_t i = 0; i < count; ++i)
            out[i] = function(x[i], y[i]);
    }
}

using ZipRun = void (*)(const void* x, const void* y, void* out, const Broadcast::Run& run);
Tensor zipRuns(const Tensor& x, const Tensor& y, DType resultDType, ZipRun zip);

template <class T, class Function>
void zipRunOf(const void* xs, const void* ys, void* out, const Broadcast::Run& run) {
    using Result = decltype(Function()(T(), T()));
    zipRun(static_cast<const T*>(xs) + run.x, static_cast<const T*>(ys) + run.y,
           static_cast<Result*>(out) + run.result, run, Function());
}

/// `Function` holds no state. Both tensors are of type T.
template <class T, class Function>
Tensor zipElements(const Tensor& x, const Tensor& y, Function = {}) {
    return zipRuns(x, y, dtypeOf<decltype(Function()(T(), T()))>, zipRunOf<T, Function>);
}

template <class T, class Function>
void mapRunOf(const void* xs, void* out, std::int64_t begin, std::int64_t end) {
    const auto* source = static_cast<const T*>(xs);
    auto* target = static_cast<decltype(Function()(T()))*>(out);
#pragma omp simd
    for (std::int64_t i = begin; i < end; ++i)
        target[i] = Function()(source[i]);
}

/// The code of an element-wise function for one dtype. Its result may lie where an input does.
struct TypedMap {
    DType dtype;
    DType result;
    void (*apply)(const void* x, void* out, std::int64_t begin, std::int64_t end);
};
struct TypedZip {
    DType dtype;
    DType result;
    ZipRun apply;
};
void runMap(KernelContext& context, std::span<const TypedMap> choices, std::int64_t cost);
void runZip(KernelContext& context, std::span<const TypedZip> choices);

template <class Function, class... T>
inline constexpr std::array typedMaps{
    TypedMap{dtypeOf<T>, dtypeOf<decltype(Function()(T()))>, mapRunOf<T, Function>}...};
template <class Function, class... T>
inline constexpr std::array typedZips{
    TypedZip{dtypeOf<T>, dtypeOf<decltype(Function()(T(), T()))>, zipRunOf<T, Function>}...};

/// The kernel that applies a function without state to each element.
template <int Cost = 1, class... T, class Function>
constexpr Kernel mapping(TypeList<T...>, Function) {
    return [](KernelContext& k) { runMap(k, typedMaps<Function, T...>, Cost); };
}

/// The kernel that applies a function without state to each pair of broadcast elements.
template <class... T, class Function>
constexpr Kernel zipping(TypeList<T...>, Function) {
    return [](KernelContext& k) { runZip(k, typedZips<Function, T...>); };
}

constexpr OpDef unaryOp(std::string_view type, std::string_view explanation,
                        std::string_view attributes, Kernel kernel, GradientRule gradient,
                        std::string_view signature = "x: T -> y: T") {
    return {type, explanation, signature, attributes, shapeOfFirstInput, kernel, gradient};
}

constexpr OpDef binaryOp(std::string_view type, std::string_view explanation,
                         std::string_view attributes, Kernel kernel, GradientRule gradient,
                         std::string_view signature = "x: T, y: T -> z: T") {
    return {type, explanation, signature, attributes, broadcastShapeOfInputs, kernel, gradient};
}

template <class T>
T conjugate(T x) {
    if constexpr (isComplexType<T>)
        return std::conj(x);
    else
        return x;
}

/// For an op that carries the gradient `dy` back through the op that gave `y`.
inline constexpr std::string_view backwardSignature = "y: T, dy: T -> z: T";
/// The gradient rule of an op for which there is such an op, named TYPEGrad.
Gradients throughBackwardOp(GradientContext& context);

// The sets of dtypes that many ops accept.
inline constexpr std::string_view floatingT = "T: {floating}";
inline constexpr std::string_view inexactT = "T: {floating, complex}";
inline constexpr std::string_view wideRealT = "T: {floating, index}";
inline constexpr std::string_view wideNumberT = "T: {floating, index, complex}";
inline constexpr std::string_view arithmeticT =
    "T: {floating, index, complex, int8, int16, uint8, uint16}";

} // namespace flowstep
