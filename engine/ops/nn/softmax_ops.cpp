#include "engine/graph/constant_value.h"
#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

#include <algorithm>
#include <cmath>

namespace flowstep {
namespace {

using namespace nn;

/// An exponential costs about as much as touching this many numbers.
constexpr std::int64_t exponentialCost = 8;

/// What turns a row's logits into the logarithms of their probabilities.
template <class T>
struct RowScale {
    T largest;
    T logSum;

    T logProbability(T logit) const { return (logit - largest) - logSum; }
};

template <class T>
RowScale<T> softmaxOfRow(const T* logits, std::int64_t count, T* probabilities) {
    const T largest = *std::max_element(logits, logits + count);
    double sum = 0;
    for (std::int64_t i = 0; i < count; ++i)
        sum += probabilities[i] = std::exp(logits[i] - largest);
    const auto total = static_cast<T>(sum);
#pragma omp simd
    for (std::int64_t i = 0; i < count; ++i)
        probabilities[i] /= total;
    return {largest, std::log(total)};
}

/// Computes the softmax along the last axis, and calls `finish(row, logits, softmax, scale)` on
/// each row, which may change its softmax.
template <class T, class Finish>
Tensor softmaxRows(const Tensor& logits, Finish finish) {
    Tensor result(logits.dtype(), logits.shape());
    const std::int64_t classes = logits.dim(-1);
    if (result.size() == 0)
        return result;
    const T* in = logits.values<T>().data();
    T* out = result.mutableValues<T>().data();
    parallelFor(result.size() / classes, classes * exponentialCost, [&](auto first, auto last) {
        for (std::int64_t row = first; row < last; ++row) {
            const std::int64_t start = row * classes;
            finish(row, in + start, out + start, softmaxOfRow(in + start, classes, out + start));
        }
    });
    return result;
}

void softmax(KernelContext& k) {
    const Tensor logits = widenedInput(k, 0);
    const std::int64_t classes = k.inferShape().back();
    const bool wantsLogarithms = k.node().type() == "LogSoftmax";
    dispatch(FloatTypes{}, logits.dtype(), [&]<class T>() {
        const auto finish = [&](std::int64_t, const T* in, T* out, RowScale<T> scale) {
            for (std::int64_t i = 0; wantsLogarithms && i < classes; ++i)
                out[i] = scale.logProbability(in[i]);
        };
        setNarrowedOutput(k, softmaxRows<T>(logits, finish));
    });
}

Shapes softmaxShape(const ShapeContext& c) {
    return {c.input(0).withRankAtLeast(1)};
}

Output sumOfRows(GradientContext& c, Output x) {
    return c.op("Sum", {x, -1}, {{"keep_dims", true}});
}

constexpr OpDef softmaxOp{
    .type = "Softmax",
    .explanation = "Turns each row of scores into probabilities that add up to 1.",
    .signature = "logits: T -> softmax: T",
    .attributes = "T: {floating}",
    .shape = softmaxShape,
    .kernel = softmax,
    .gradient = [](GradientContext& c) -> Gradients {
        Builder& b = c.builder();
        const Output mean = sumOfRows(c, mul(b, c.upstream(), c.output()));
        return {mul(b, sub(b, c.upstream(), mean), c.output())};
    },
};

constexpr OpDef logSoftmaxOp{
    .type = "LogSoftmax",
    .explanation = "Turns each row of scores into the logarithms of probabilities.",
    .signature = "logits: T -> logsoftmax: T",
    .attributes = "T: {floating}",
    .shape = softmaxShape,
    .kernel = softmax,
    .gradient = [](GradientContext& c) -> Gradients {
        Builder& b = c.builder();
        const Output probabilities = c.op("Exp", {c.output()});
        return {sub(b, c.upstream(), mul(b, sumOfRows(c, c.upstream()), probabilities))};
    },
};

Tensor stretchedTo(const Tensor& small, const Shape& matrix) {
    if (small.shape() == matrix)
        return small;
    Tensor result(small.dtype(), matrix);
    const std::int64_t width = small.rank() == 0 ? 1 : small.dim(-1);
    for (std::int64_t row = 0; result.size() > 0 && row < matrix[0]; ++row) {
        const std::int64_t start = small.size() == width ? 0 : row * width;
        if (width == matrix[1])
            copyElements(small, start, result, row * width, width);
        else
            fillElements(small, start, result, row * matrix[1], matrix[1]);
    }
    return result;
}

void crossEntropy(KernelContext& k) {
    const Shape shape = k.inferShapes()[1];
    const Tensor logits = stretchedTo(widenedInput(k, 0), shape);
    const Tensor labels = stretchedTo(widenedInput(k, 1), shape);
    Tensor losses = Tensor::zeros(logits.dtype(), {shape[0]});
    dispatch(FloatTypes{}, logits.dtype(), [&]<class T>() {
        const auto finish = [&](std::int64_t row, const T* in, T* out, RowScale<T> scale) {
            const T* wanted = labels.values<T>().data() + row * shape[1];
            double loss = 0;
            for (std::int64_t i = 0; i < shape[1]; ++i) {
                loss -= wanted[i] * scale.logProbability(in[i]);
                out[i] -= wanted[i];
            }
            losses.mutableValues<T>()[row] = static_cast<T>(loss);
        };
        setNarrowedOutput(k, softmaxRows<T>(logits, finish), 1);
    });
    setNarrowedOutput(k, losses);
}

Output timesLossGradient(GradientContext& c, Output matrix) {
    return mul(c.builder(), c.op("ExpandDims", {c.upstream(0), -1}), matrix);
}

/// Only a second derivative sends anything back through the `backprop` output.
bool usesBackprop(const GradientContext& c) {
    const Output upstream = c.given(1).values;
    if (upstream.node->type() == "ZerosLike")
        return false;
    const auto value = staticValue(upstream);
    return !value ||
           std::ranges::any_of(value->bytes(), [](std::byte part) { return part != std::byte(); });
}

Output logitsGradient(GradientContext& c) {
    Builder& b = c.builder();
    const Output direct = timesLossGradient(c, c.output(1));
    if (!usesBackprop(c))
        return direct;
    const Output probabilities = c.op("Softmax", {c.input(0)});
    const Output rows = compose::expandDims(b, c.upstream(1), 1);
    const Output overlap = compose::matmul(b, rows, compose::expandDims(b, probabilities, 2));
    const Output centred = sub(b, c.upstream(1), compose::squeeze(b, overlap, {1}));
    return add(b, direct, mul(b, centred, probabilities));
}

constexpr OpDef crossEntropyOp{
    .type = "SoftmaxCrossEntropyWithLogits",
    .explanation = "Measures how far the softmax of each row of scores is from its row of labels.",
    .signature = "features: T, labels: T -> loss: T, backprop: T",
    .attributes = "T: {floating}",
    .shape = [](const ShapeContext& c) -> Shapes {
        // As in TensorFlow, two inputs that could be matrices of one shape are taken to be.
        const bool mayBeAlike = c.input(0).isCompatibleWith(c.input(1)) &&
                                std::max(c.input(0).rank(), c.input(1).rank()) == 2;
        const PartialShape both =
            (mayBeAlike ? c.input(0).merged(c.input(1)) : broadcastShapes(c.input(0), c.input(1)))
                .withRank(2);
        return {both.slice(0, 1), both};
    },
    .kernel = crossEntropy,
    .gradient = [](GradientContext& c) -> Gradients {
        // As in TensorFlow, nothing flows from `backprop` to the labels.
        return {logitsGradient(c),
                timesLossGradient(c, neg(c.builder(), c.op("LogSoftmax", {c.input(0)})))};
    },
};

void sparseCrossEntropy(KernelContext& k) {
    const Tensor logits = widenedInput(k, 0);
    Tensor losses(logits.dtype(), k.inferShape());
    require(logits.dim(1) > 0, "The logits need at least one class.");
    const Ints labels = k.input(1).toInts();
    for (const std::int64_t label : labels)
        require(0 <= label && label < logits.dim(1),
                "The label {} is outside the valid range of [0, {}): each label must be the index "
                "of a column of the logits.",
                label, logits.dim(1));
    dispatch(FloatTypes{}, logits.dtype(), [&]<class T>() {
        const auto finish = [&](std::int64_t row, const T* in, T* out, RowScale<T> scale) {
            losses.mutableValues<T>()[row] = 0 - scale.logProbability(in[labels[row]]);
            out[labels[row]] -= 1;
        };
        setNarrowedOutput(k, softmaxRows<T>(logits, finish), 1);
    });
    setNarrowedOutput(k, losses);
}

constexpr OpDef sparseCrossEntropyOp{
    .type = "SparseSoftmaxCrossEntropyWithLogits",
    .explanation = "Measures how little probability each row of scores gives to its right class.",
    .signature = "features: T, labels: Tlabels -> loss: T, backprop: T",
    .attributes = "T: {floating}; Tlabels: {index} = int64",
    .shape = [](const ShapeContext& c) -> Shapes {
        const PartialShape logits = c.input(0).withRank(2);
        const std::int64_t rows = mergeSizes(logits.dim(0), c.input(1).withRank(1).dim(0));
        return {PartialShape{rows}, PartialShape{rows, logits.dim(1)}};
    },
    .kernel = sparseCrossEntropy,
    .gradient = [](GradientContext& c) -> Gradients {
        const Output backprop =
            c.op("PreventGradient", {c.output(1)},
                 {{"message", "A sparse softmax cross entropy has no second derivative."}});
        return {timesLossGradient(c, backprop)};
    },
};

constexpr OpDef l2LossOp{
    .type = "L2Loss",
    .explanation = "Gives half the sum of the squares of all elements.",
    .signature = "t: T -> output: T",
    .attributes = "T: {floating}",
    .shape = scalarShapes,
    .kernel =
        [](KernelContext& k) {
            const Tensor x = widenedInput(k, 0);
            double sum = 0;
            dispatch(FloatTypes{}, x.dtype(), [&]<class T>() {
                const std::span<const T> values = x.values<T>();
#pragma omp simd reduction(+ : sum)
                for (std::size_t i = 0; i < values.size(); ++i)
                    sum += values[i] * values[i];
            });
            setNarrowedOutput(k, Tensor::scalar(sum / 2));
        },
    .gradient = [](GradientContext& c) -> Gradients {
        return {mul(c.builder(), c.input(0), c.upstream())};
    },
};

} // namespace

void addSoftmaxOps(OpRegistry& registry) {
    for (const OpDef& op :
         {softmaxOp, logSoftmaxOp, crossEntropyOp, sparseCrossEntropyOp, l2LossOp})
        registry.add(op);
}

} // namespace flowstep
