#include "engine/ops/array/array_support.h"
#include "engine/ops/array/concat_gradient.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

/// Lays `count` inputs from `first` on side by side along an axis of the output. Stacked inputs
/// lack that axis.
void join(KernelContext& k, int first, int count, std::int64_t givenAxis) {
    Tensor& result = k.allocateOutput(0, k.inferShape());
    const int axis = normalizeAxis(givenAxis, result.rank());
    const View whole = View::of(result.shape());
    std::int64_t start = 0;
    for (int index = first; index < first + count; ++index) {
        const Tensor& part = k.input(index);
        const std::int64_t size = part.rank() < result.rank() ? 1 : part.dim(axis);
        paste(part, result, whole.narrowed(axis, start, size));
        start += size;
    }
}

/// The reverse of `join`.
void cut(KernelContext& k, const Tensor& input, std::int64_t givenAxis) {
    const std::vector<Shape> shapes = k.inferShapes();
    const int axis = normalizeAxis(givenAxis, input.rank());
    const View whole = View::of(input.shape());
    std::int64_t start = 0;
    for (int index = 0; index < k.outputCount(); ++index) {
        const Shape& shape = shapes[index];
        const std::int64_t size = shape.rank() < input.rank() ? 1 : shape[axis];
        k.setOutput(index, aliasOrCopyOf(input, whole.narrowed(axis, start, size), shape));
        start += size;
    }
}

Shapes stackedShape(const ShapeContext& c) {
    PartialShape row;
    for (int index = 0; index < c.inputCount(); ++index)
        row = row.merged(c.input(index));
    return {withNewAxis(row, c.attr<std::int64_t>("axis"), c.inputCount())};
}

constexpr OpDef packOp{
    .type = "Pack",
    .explanation = "Stacks tensors of one shape along a new axis.",
    .signature = "values: N * T -> output: T",
    .attributes = "N: int >= 1; T: type; axis: int = 0",
    .shape = stackedShape,
    .kernel =
        [](KernelContext& k) {
            if (k.inputCount() == 1)
                k.setOutput(0, k.input(0).reshaped(k.inferShape()));
            else
                join(k, 0, k.inputCount(), k.attr<std::int64_t>("axis"));
        },
    .gradient =
        [](GradientContext& c) {
            const Attrs attrs{{"num", c.inputCount()}, {"axis", c.attr<std::int64_t>("axis")}};
            const Outputs rows =
                c.builder().node("Unpack", {c.upstream()}, attrs, "unstack").outputs();
            return Gradients(rows.begin(), rows.end());
        },
};

Shapes unstackedShapes(const ShapeContext& c) {
    const PartialShape input = c.input(0);
    const auto count = c.attr<std::int64_t>("num");
    if (!input.hasRank())
        return Shapes(count);
    const int axis = normalizeAxis(c.attr<std::int64_t>("axis"), input.rank());
    mergeSizes(input.dim(axis), count);
    Shapes rows(count, withoutAxis(input, axis));
    return rows;
}

constexpr OpDef unpackOp{
    .type = "Unpack",
    .explanation = "Takes a tensor apart along an axis, into one tensor per index.",
    .signature = "value: T -> output: num * T",
    .attributes = "num: int >= 0; T: type; axis: int = 0",
    .shape = unstackedShapes,
    .kernel = [](KernelContext& k) { cut(k, k.input(0), k.attr<std::int64_t>("axis")); },
    .gradient =
        [](GradientContext& c) {
            const Attrs attrs{{"axis", c.attr<std::int64_t>("axis")}};
            return Gradients{c.builder().op("Pack", {allUpstream(c)}, attrs, "stack")};
        },
};

/// Concat has its axis before its values, and ConcatV2 after them.
struct ConcatInputs {
    explicit ConcatInputs(const Node& node)
        : count(static_cast<int>(node.inputs.size()) - 1), first(node.type() == "Concat" ? 1 : 0),
          axis(first == 1 ? 0 : count) {}

    int count;
    int first;
    int axis;
};

Shapes concatenatedShape(const ShapeContext& c) {
    const ConcatInputs inputs(c.node());
    c.input(inputs.axis).withRank(0);
    const auto axis = scalarInput(c, inputs.axis);
    PartialShape common;
    std::int64_t total = 0;
    for (int index = inputs.first; index < inputs.first + inputs.count; ++index) {
        const PartialShape part = c.input(index);
        require(part.rank() != 0, "Can't concatenate scalars; use tf.stack.");
        if (axis && part.hasRank()) {
            const int along = normalizeAxis(*axis, part.rank());
            common = common.merged(withSize(part, along, unknownSize));
            total = sumOf(total, part.dim(along));
        } else {
            common = common.merged(rankOnly(part));
            total = unknownSize;
        }
    }
    return {axis ? withSize(common, static_cast<int>(*axis), total) : common};
}

Gradients sliceApart(GradientContext& c) {
    const ConcatInputs inputs(c.node());
    const auto first = c.node().inputs.begin() + inputs.first;
    Gradients gradients = concatGradients(c, {first, first + inputs.count}, c.input(inputs.axis));
    gradients.insert(gradients.begin(), inputs.first, Gradient());
    return gradients;
}

constexpr OpDef concatOp{
    .type = "ConcatV2",
    .explanation = "Joins tensors end to end along an axis that they have already.",
    .signature = "values: N * T, axis: Tidx -> output: T",
    .attributes = "N: int >= 2; T: type; Tidx: {index} = int32",
    .shape = concatenatedShape,
    .kernel =
        [](KernelContext& k) {
            const ConcatInputs inputs(k.node());
            join(k, inputs.first, inputs.count, k.input(inputs.axis).toInt());
        },
    .gradient = sliceApart,
};

constexpr OpDef parallelConcatOp{
    .type = "ParallelConcat",
    .explanation = "Joins tensors of one row each into a tensor of a known shape.",
    .signature = "values: N * T -> output: T",
    .attributes = "N: int >= 1; T: type; shape: shape",
    .shape =
        [](const ShapeContext& c) {
            const Shape shape = c.attr<PartialShape>("shape").withRankAtLeast(1).toShape();
            mergeSizes(shape[0], c.inputCount());
            for (int index = 0; index < c.inputCount(); ++index)
                PartialShape(c.input(index).toShape()).merged(withSize(shape, 0, 1));
            return Shapes{shape};
        },
    .kernel = [](KernelContext& k) { join(k, 0, k.inputCount(), 0); },
};

void findOffsets(KernelContext& k) {
    k.inferShapes();
    std::int64_t start = 0;
    for (int index = 0; index < k.outputCount(); ++index) {
        const Ints sizes = k.input(index + 1).toInts();
        const int axis = normalizeAxis(k.input(0).toInt(), static_cast<int>(sizes.size()));
        Dims offset(sizes.size(), 0);
        offset[axis] = start;
        k.setOutput(index, Tensor::fromInts(offset));
        start += sizes[axis];
    }
}

constexpr OpDef concatOffsetOp{
    .type = "ConcatOffset",
    .explanation = "Finds where each of the joined tensors starts in the result of a Concat.",
    .signature = "concat_dim: int32, shape: N * int32 -> offset: N * int32",
    .attributes = "N: int >= 2",
    .shape =
        [](const ShapeContext& c) {
            PartialShape common = PartialShape::ofRank(1);
            for (int index = 1; index < c.inputCount(); ++index)
                common = common.merged(c.input(index));
            return Shapes(c.inputCount() - 1, common);
        },
    .kernel = findOffsets,
    .gradient = noGradient,
};

Shapes equalParts(const ShapeContext& c) {
    const PartialShape input = c.input(1).withRankAtLeast(1);
    const auto count = c.attr<std::int64_t>("num_split");
    c.input(0).withRank(0);
    const auto axis = scalarInput(c, 0);
    PartialShape part = rankOnly(input);
    if (axis && input.hasRank()) {
        const int along = normalizeAxis(*axis, input.rank());
        part = withSize(input, along, quotientOf(input.dim(along), count));
    }
    Shapes parts(count, part);
    return parts;
}

Output joinUpstream(const GradientContext& c, Output axis) {
    return compose::concat(c.builder(), allUpstream(c), axis);
}

constexpr OpDef splitOp{
    .type = "Split",
    .explanation = "Cuts a tensor along an axis into parts of equal size.",
    .signature = "split_dim: int32, value: T -> output: num_split * T",
    .attributes = "num_split: int >= 1; T: type",
    .shape = equalParts,
    .kernel = [](KernelContext& k) { cut(k, k.input(1), k.input(0).toInt()); },
    .gradient =
        [](GradientContext& c) {
            return Gradients{{}, joinUpstream(c, c.input(0))};
        },
};

Shapes unequalParts(const ShapeContext& c) {
    const PartialShape input = c.input(0).withRankAtLeast(1);
    const auto count = c.attr<std::int64_t>("num_split");
    const auto axis = scalarInput(c, 2);
    const auto sizes = c.ints(1);
    Shapes parts(count, rankOnly(input));
    if (!axis || !input.hasRank())
        return parts;
    const int along = normalizeAxis(*axis, input.rank());
    std::ranges::fill(parts, withSize(input, along, unknownSize));
    if (!sizes)
        return parts;

    require(std::ssize(*sizes) == count, "{} parts need as many sizes, not {}.", count,
            sizes->size());
    const auto open = std::ranges::count(*sizes, -1);
    require(open <= 1, "Only one of the sizes may be -1.");
    std::int64_t total = 0;
    for (const std::int64_t size : *sizes) {
        require(size >= -1, "A part cannot have size {}.", size);
        total = sumOf(total, std::max<std::int64_t>(size, 0));
    }
    const std::int64_t whole = input.dim(along);
    require(whole == unknownSize || (open == 1 ? total <= whole : total == whole),
            "The sizes add up to {}, but axis {} has size {}.", total, along, whole);
    for (std::int64_t index = 0; index < count; ++index)
        if (const std::int64_t size = (*sizes)[index]; size >= 0 || whole != unknownSize)
            parts[index] = withSize(input, along, size >= 0 ? size : whole - total);
    return parts;
}

constexpr OpDef splitBySizesOp{
    .type = "SplitV",
    .explanation = "Cuts a tensor along an axis into parts of given sizes.",
    .signature = "value: T, size_splits: Tlen, split_dim: int32 -> output: num_split * T",
    .attributes = "num_split: int >= 1; T: type; Tlen: {index} = int64",
    .shape = unequalParts,
    .kernel = [](KernelContext& k) { cut(k, k.input(0), k.input(2).toInt()); },
    .gradient = [](GradientContext& c) { return Gradients{joinUpstream(c, c.input(2))}; },
};

} // namespace

void addJoinOps(OpRegistry& registry) {
    for (const OpDef& op :
         {packOp, unpackOp, concatOp, parallelConcatOp, concatOffsetOp, splitOp, splitBySizesOp})
        registry.add(op);
    registry.add(respelled(concatOp, "Concat", "concat_dim: int32, values: N * T -> output: T",
                           "N: int >= 2; T: type"));
}

} // namespace flowstep
