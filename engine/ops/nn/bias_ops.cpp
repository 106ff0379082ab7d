#include "engine/ops/nn/kernel_support.h"
#include "engine/ops/nn/nn_ops.h"

namespace flowstep {
namespace {

using namespace nn;

constexpr int maxBiasedRank = 5;

PartialShape withChannels(const ShapeContext& c) {
    return c.input(0).withRankAtLeast(hasChannelsFirst(c.node()) ? 3 : 2);
}

int channelAxis(const Node& node) {
    return hasChannelsFirst(node) ? 1 : -1;
}

/// Calls `visit(element, channel)` for the elements of rows `first` to `last`, where a row holds
/// `run` elements in a row of each channel.
template <class Visit>
void forChannels(std::int64_t first, std::int64_t last, std::int64_t channels, std::int64_t run,
                 Visit visit) {
    for (std::int64_t row = first; row < last; ++row) {
        if (run == 1) {
#pragma omp simd
            for (std::int64_t channel = 0; channel < channels; ++channel)
                visit(row * channels + channel, channel);
        } else {
            for (std::int64_t offset = 0; offset < channels * run; ++offset)
                visit(row * channels * run + offset, offset / run);
        }
    }
}

struct ChannelLayout {
    ChannelLayout(const Node& node, const Tensor& value)
        : channels(value.dim(channelAxis(node))),
          run(hasChannelsFirst(node) ? value.shape().from(2).elementCount() : 1),
          rows(value.size() == 0 ? 0 : value.size() / (channels * run)) {}

    std::int64_t channels;
    std::int64_t run;
    std::int64_t rows;
};

void addBias(KernelContext& k) {
    const Tensor value = widenedInput(k, 0);
    const Tensor bias = widenedInput(k, 1);
    Tensor result(value.dtype(), k.inferShape());
    require(value.rank() <= maxBiasedRank, "It takes up to {} axes, not shape {}.", maxBiasedRank,
            value.shape());
    const ChannelLayout layout(k.node(), value);
    dispatch(NumberTypes{}, value.dtype(), [&]<class T>() {
        const auto addOne = [x = value.values<T>().data(), offsets = bias.values<T>().data(),
                             out = result.mutableValues<T>().data()](auto i, auto channel) {
            out[i] = x[i] + offsets[channel];
        };
        parallelFor(layout.rows, layout.channels * layout.run, [&](auto first, auto last) {
            forChannels(first, last, layout.channels, layout.run, addOne);
        });
    });
    setNarrowedOutput(k, result);
}

constexpr OpDef biasAddOp{
    .type = "BiasAdd",
    .explanation = "Adds one number to each channel, or to each column of a matrix.",
    .signature = "value: T, bias: T -> output: T",
    .attributes = "T: {number}; data_format: string {NHWC, NCHW} = NHWC",
    .shape = [](const ShapeContext& c) -> Shapes {
        const PartialShape value = withChannels(c);
        const std::int64_t biases = c.input(1).withRank(1).dim(0);
        const int axis = channelAxis(c.node());
        if (!value.hasRank())
            return {value};
        Dims dims = value.dims();
        dims[normalizeAxis(axis, value.rank())] = mergeSizes(value.dim(axis), biases);
        return {dims};
    },
    .kernel = addBias,
    .gradient = [](GradientContext& c) -> Gradients {
        return {c.given(), c.op("BiasAddGrad", {c.upstream()}, settingsOf(c))};
    },
};

void sumChannels(KernelContext& k) {
    const Tensor value = widenedInput(k, 0);
    const Shape shape = k.inferShape();
    const ChannelLayout layout(k.node(), value);
    dispatch(NumberTypes{}, value.dtype(), [&]<class T>() {
        using Sum = std::conditional_t<std::is_same_v<T, float>, double, T>;
        Tensor sums = Tensor::zeros(dtypeOf<Sum>, shape);
        forChannels(0, layout.rows, layout.channels, layout.run,
                    [x = value.values<T>().data(), out = sums.mutableValues<Sum>().data()](
                        auto i, auto channel) { out[channel] += x[i]; });
        setNarrowedOutput(k, sums);
    });
}

Gradients repeatOverChannels(GradientContext& c) {
    Builder& b = c.builder();
    const Output shape = compose::shapeOf(b, c.input(0));
    const Output channels = compose::shapeOf(b, c.upstream());
    // Joins the sizes before the channels, `middle`, and those after; or ones in their place.
    const auto around = [&](const Operand& middle, bool wantsOnes) {
        const auto part = [&](const compose::Subscript::Bound& start,
                              const compose::Subscript::Bound& stop) {
            const Output sizes = compose::rangeOf(b, shape, start, stop);
            return wantsOnes ? compose::onesLike(b, sizes) : sizes;
        };
        Operands parts{part({}, channelAxis(c.node())), middle};
        if (hasChannelsFirst(c.node()))
            parts.emplace_back(part(2, {}));
        return compose::concat(b, Operand::list(parts), 0);
    };
    const Output oneOfEach = around(channels, true);
    const Output repeats = around(Ints{1}, false);
    return {c.op("Tile", {compose::reshape(b, c.upstream(), oneOfEach), repeats})};
}

constexpr OpDef biasAddGradOp{
    .type = "BiasAddGrad",
    .explanation = "Sums a gradient over everything but the channels, giving that of the biases.",
    .signature = "out_backprop: T -> output: T",
    .attributes = biasAddOp.attributes,
    .shape = [](const ShapeContext& c) -> Shapes {
        return {PartialShape{withChannels(c).dim(channelAxis(c.node()))}};
    },
    .kernel = sumChannels,
    .gradient = repeatOverChannels,
};

constexpr OpDef oldBiasAddOp{
    .type = "BiasAddV1",
    .explanation = biasAddOp.explanation,
    .signature = biasAddOp.signature,
    .attributes = "T: {number}",
    .shape = biasAddOp.shape,
    .kernel = addBias,
    .gradient = [](GradientContext& c) -> Gradients {
        Builder& b = c.builder();
        const Output axes = compose::range(b, 0, sub(b, compose::rankOf(b, c.upstream()), 1));
        return {c.given(), compose::reduceSum(b, c.upstream(), axes)};
    },
};

} // namespace

void addBiasOps(OpRegistry& registry) {
    registry.add(biasAddOp);
    registry.add(biasAddGradOp);
    registry.add(oldBiasAddOp);
}

} // namespace flowstep
