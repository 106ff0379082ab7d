#include "engine/ops/math/elementwise.h"
#include "engine/ops/math/gradient_support.h"
#include "engine/ops/math/math_ops.h"

namespace flowstep {
namespace {

void selectFloats(std::span<const bool> choices, const float* yes, const float* no, float* out) {
    const auto* flags = reinterpret_cast<const unsigned char*>(choices.data());
    const std::int64_t count = std::ssize(choices);
#pragma omp simd
    for (std::int64_t i = 0; i < count; ++i) {
        const float ifTrue = yes[i];
        const float ifFalse = no[i];
        out[i] = flags[i] != 0 ? ifTrue : ifFalse;
    }
}

/// Each element of `condition` decides for an equal share of the result.
Tensor selected(const Tensor& condition, const Tensor& yes, const Tensor& no) {
    Tensor result(yes.dtype(), yes.shape());
    const auto choices = condition.values<bool>();
    if (result.dtype() == DType::Float32 && condition.size() == result.size()) {
        selectFloats(choices, yes.values<float>().data(), no.values<float>().data(),
                     result.mutableValues<float>().data());
        return result;
    }
    const std::int64_t share = choices.empty() ? 0 : result.size() / condition.size();
    for (std::int64_t first = 0, last = 0; first < condition.size(); first = last) {
        while (last < condition.size() && choices[last] == choices[first])
            ++last;
        copyElements(choices[first] ? yes : no, first * share, result, first * share,
                     (last - first) * share);
    }
    return result;
}

Shapes selectShape(const ShapeContext& c) {
    const PartialShape condition = c.input(0);
    const PartialShape shape = c.input(1).merged(c.input(2));
    if (condition.rank() > 1)
        return {shape.merged(condition)};
    if (condition.rank() == 1 && shape.hasRank())
        require(shape.rank() > 0 && condition.isCompatibleWith(shape.slice(0, 1)),
                "A condition of shape {} needs as many rows to choose from, not shape {}.",
                condition, shape);
    return {shape};
}

constexpr OpDef selectOp{
    .type = "Select",
    .explanation = "Takes each element, or row, from t where the condition holds, and else from e.",
    .signature = "condition: bool, t: T, e: T -> output: T",
    .attributes = "T: type",
    .shape = selectShape,
    .kernel =
        [](KernelContext& k) {
            k.inferShape();
            k.setOutput(0, selected(k.input(0), k.input(1), k.input(2)));
        },
    .gradient =
        [](GradientContext& g) {
            const Output zeros = compose::zerosLike(g.builder(), g.input(1));
            return Gradients{{},
                             g.op("Select", {g.input(0), g.upstream(), zeros}),
                             g.op("Select", {g.input(0), zeros, g.upstream()})};
        },
};

Gradients broadcastSelectGradient(GradientContext& g) {
    Builder& b = g.builder();
    const Output zero = compose::zeros(b, Ints(), g.output().dtype());
    Output resultShape;
    const auto toInput = [&](int index, Output gradient) {
        const Output shape = compose::shapeOf(b, g.input(index));
        resultShape = resultShape ? resultShape : compose::shapeOf(b, g.output());
        const Unbroadcast undo(b, Outputs{shape, resultShape});
        return undo.reshapedTo(0, undo.summedFor(0, gradient, true));
    };
    return {{},
            toInput(1, g.op("SelectV2", {g.input(0), g.upstream(), zero})),
            toInput(2, g.op("SelectV2", {g.input(0), zero, g.upstream()}))};
}

constexpr OpDef selectV2Op{
    .type = "SelectV2",
    .explanation = "Takes each element from t where the condition holds, and else from e, "
                   "stretching all three to one shape.",
    .signature = "condition: bool, t: T, e: T -> output: T",
    .attributes = "T: type",
    .shape = broadcastShapeOfInputs,
    .kernel =
        [](KernelContext& k) {
            const Shape shape = k.inferShape();
            k.setOutput(0, selected(stretched(k.input(0), shape), stretched(k.input(1), shape),
                                    stretched(k.input(2), shape)));
        },
    .gradient = broadcastSelectGradient,
};

Output sumToInput(GradientContext& g, int index, Output gradient) {
    return Unbroadcast(g.builder(), g.input(index), g.output()).toX(gradient);
}

Gradients clipGradient(GradientContext& g) {
    const Output zeros = compose::zerosLike(g.builder(), g.upstream());
    const Output isLow = g.op("Less", {g.input(0), g.input(1)});
    const Output isHigh = g.op("Greater", {g.input(0), g.input(2)});
    return {g.op("Select", {g.op("LogicalOr", {isLow, isHigh}), zeros, g.upstream()}),
            sumToInput(g, 1, g.op("Select", {isLow, g.upstream(), zeros})),
            sumToInput(g, 2, g.op("Select", {isHigh, g.upstream(), zeros}))};
}

constexpr OpDef clipByValueOp = unaryOp(
    "ClipByValue", "Holds each element between a lowest and a highest value.", "T: {real}",
    [](KernelContext& k) {
        Tensor x = widenedInput(k, 0);
        for (const Tensor& limit : {k.input(1), k.input(2)})
            require(limit.rank() == 0 || limit.shape() == x.shape(),
                    "A limit must be a scalar or have the shape {}, not {}.", x.shape(),
                    limit.shape());
        dispatch(RealTypes{}, x.dtype(), [&]<class T>() {
            x = zipElements<T>(x, widenedInput(k, 2), [](T v, T top) { return std::min(v, top); });
            x = zipElements<T>(x, widenedInput(k, 1), [](T v, T low) { return std::max(v, low); });
        });
        setNarrowedOutput(k, std::move(x));
    },
    clipGradient, "t: T, clip_value_min: T, clip_value_max: T -> output: T");

} // namespace

void addSelectOps(OpRegistry& registry) {
    for (const OpDef& op : {selectOp, selectV2Op, clipByValueOp})
        registry.add(op);
}

} // namespace flowstep
