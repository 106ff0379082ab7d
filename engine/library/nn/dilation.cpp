#include "engine/library/nn/dilation.h"

#include "engine/graph/constant_value.h"
#include "engine/library/nn/support.h"

#include <algorithm>
#include <utility>

namespace flowstep::library {
namespace {

/// For each spatial axis, what to add at both ends so that its size divides by its rate, and what
/// to cut from the result.
struct BlockEdges {
    Output paddings;
    Output crops;
};

void checkRates(const Ints& rates) {
    const auto fits = [](std::int64_t rate) { return rate >= 1 && std::in_range<int>(rate); };
    if (rates.empty() || !std::ranges::all_of(rates, fits))
        fail(ErrorCode::Value, "Each spatial axis needs a dilation rate from 1 up to 2^31 - 1.");
}

bool isDilated(const SlidingWindow& sliding) {
    return std::ranges::any_of(sliding.dilations, [](std::int64_t rate) { return rate != 1; });
}

Tensor asPairs(const Ints& values) {
    return Tensor::fromInts(values).reshaped({std::ssize(values) / 2, 2});
}

Output marginsOf(Builder& b, const Dilation& dilation, std::size_t axisCount) {
    return dilation.margins ? *dilation.margins
                            : b.constant(asPairs(Ints(2 * axisCount)), "base_paddings");
}

BlockEdges edgesOfKnownSizes(Builder& b, const Dilation& dilation, const Dims& sizes,
                             const Ints& rates) {
    const NameScope scope(b, "required_space_to_batch_paddings");
    named(b, sizes, "input_shape");
    Ints paddings = marginsOf(b, dilation, rates.size()).node->attr<Tensor>("value").toInts();
    if (paddings.size() != 2 * rates.size())
        fail(ErrorCode::Value, "The dilation was prepared for another number of axes.");
    Ints crops;
    for (std::size_t axis = 0; axis < rates.size(); ++axis) {
        const std::int64_t padded = paddings[2 * axis] + sizes[axis] + paddings[2 * axis + 1];
        crops.insert(crops.end(), {0, (rates[axis] - padded % rates[axis]) % rates[axis]});
        paddings[2 * axis + 1] += crops.back();
    }
    return {b.constant(asPairs(paddings), "paddings"), b.constant(asPairs(crops), "crops")};
}

BlockEdges edgesInRun(Builder& b, const Dilation& dilation, const Operand& input, int firstAxis,
                      int axisCount) {
    const Output shape = shapeOf(b, input);
    Outputs each;
    for (int axis = 0; axis < axisCount; ++axis)
        each.push_back(itemOf(b, shape, firstAxis + axis));
    const Output sizes = stack(b, each);

    const NameScope scope(b, "required_space_to_batch_paddings");
    const Output margins = marginsOf(b, dilation, axisCount);
    const Output before = subscript(b, margins, {Subscript::all(), Subscript::index(0)});
    const Output after = subscript(b, margins, {Subscript::all(), Subscript::index(1)});
    const Output rest = floorMod(b, add(b, add(b, sizes, before), after), dilation.rates);
    const Output filler = floorMod(b, sub(b, dilation.rates, rest), dilation.rates);
    const Output wholeAfter = add(b, after, filler);
    const auto pairUp = [&](Output starts, Output ends, const char* name) {
        Operands rows;
        for (int axis = 0; axis < axisCount; ++axis)
            rows.push_back(Operand::list(
                {starts ? Operand(itemOf(b, starts, axis)) : Operand(0), itemOf(b, ends, axis)}));
        return stack(b, Operand::list(rows), 0, name);
    };
    return {pairUp(before, wholeAfter, "paddings"), pairUp({}, filler, "crops")};
}

/// The rows for every axis after the batch's, up to the last spatial one.
Operand afterBatchAxis(Builder& b, Output pairs, const SlidingWindow& sliding) {
    Ints values(sliding.hasChannelsFirst ? 2 : 0);
    if (pairs.node->role() == OpRole::Constant) {
        std::ranges::copy(pairs.node->attr<Tensor>("value").toInts(), std::back_inserter(values));
        return asPairs(values);
    }
    Operands parts{rangeOf(b, pairs, 0, std::ssize(sliding.dilations))};
    if (sliding.hasChannelsFirst)
        parts.insert(parts.begin(), asPairs(values));
    return concat(b, Operand::list(parts), 0);
}

} // namespace

Dilation prepareDilation(Builder& b, const PartialShape& inputShape,
                         const MaybeOperand& windowShape, const SlidingWindow& sliding) {
    const Ints& rates = sliding.dilations;
    checkRates(rates);
    if (inputShape.hasRank() && inputShape.rank() <= std::ssize(rates))
        fail(ErrorCode::Value, "An input of shape {} has too few axes for {} dilation rates.",
             inputShape, rates.size());
    Dilation dilation{inputShape, named(b, rates, "dilation_rate")};
    if (!isDilated(sliding) || sliding.padding == "VALID")
        return dilation;
    if (sliding.padding != "SAME")
        fail(ErrorCode::Value, "padding must be 'SAME' or 'VALID', not '{}'.", sliding.padding);
    const auto window =
        windowShape ? staticValue(named(b, *windowShape, "filter_shape")) : std::nullopt;
    if (!window || window->size() < std::ssize(rates))
        fail(ErrorCode::Value, "A dilated filter with SAME padding needs a fully known shape.");
    const Ints sizes = window->toInts();
    Ints margins;
    for (std::size_t axis = 0; axis < rates.size(); ++axis) {
        const std::int64_t reach = (sizes[axis] - 1) * rates[axis];
        margins.insert(margins.end(), {reach / 2, reach - reach / 2});
    }
    dilation.margins = b.constant(asPairs(margins), "stack");
    return dilation;
}

Output applyDilated(Builder& b, const Dilation& dilation, const Operand& input,
                    const SlidingWindow& sliding, const SlidingOp& op) {
    SlidingWindow plain = sliding;
    plain.dilations = {1};
    if (!isDilated(sliding))
        return op(input, plain);
    checkRates(sliding.dilations);
    plain.padding = "VALID";

    const int firstAxis = sliding.hasChannelsFirst ? 2 : 1;
    const int axisCount = static_cast<int>(sliding.dilations.size());
    const PartialShape sizes = dilation.inputShape.withRankAtLeast(firstAxis + axisCount)
                                   .slice(firstAxis, firstAxis + axisCount);
    const BlockEdges edges = sizes.isFullyKnown()
                                 ? edgesOfKnownSizes(b, dilation, sizes.dims(), sliding.dilations)
                                 : edgesInRun(b, dilation, input, firstAxis, axisCount);
    Ints blocks = sliding.dilations;
    blocks.insert(blocks.begin(), firstAxis - 1, 1);
    const Operand paddings = afterBatchAxis(b, edges.paddings, sliding);
    const Operand crops = afterBatchAxis(b, edges.crops, sliding);
    const Output result = op(b.op("SpaceToBatchND", {input, blocks, paddings}), plain);
    return b.op("BatchToSpaceND", {result, blocks, crops});
}

Output dilatedConvolution(Builder& b, const Dilation& dilation, const Operand& input,
                          const Operand& filters, const SlidingWindow& sliding, const Name& name) {
    const auto convolve = sliding.dilations.size() == 1 ? conv1d : conv2d;
    Output undilated;
    const Output result = applyDilated(b, dilation, input, sliding,
                                       [&](const Operand& x, const SlidingWindow& plain) {
                                           return undilated = convolve(b, x, filters, plain, name);
                                       });
    // Channels that come first count among the cropped axes, whose sizes may have become unknown.
    if (sliding.hasChannelsFirst && result.shape().hasRank()) {
        Dims sizes = result.shape().dims();
        sizes[1] = undilated.shape().dim(1);
        b.graph().refineShape(result, sizes);
    }
    return result;
}

} // namespace flowstep::library
