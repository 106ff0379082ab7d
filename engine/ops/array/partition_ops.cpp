#include "engine/ops/array/array_support.h"

#include <algorithm>

namespace flowstep {
namespace {

using namespace array;

/// The shape of the pieces of `data` that the elements of `indices` stand for.
PartialShape pieceShape(const PartialShape& data, const PartialShape& indices) {
    if (!data.hasRank() || !indices.hasRank())
        return {};
    data.slice(0, indices.rank()).merged(indices);
    return data.from(indices.rank());
}

Shapes stitchedShape(const ShapeContext& c) {
    const int count = c.inputCount() / 2;
    PartialShape piece;
    std::int64_t rows = 0;
    for (int index = 0; index < count; ++index) {
        piece = piece.merged(pieceShape(c.input(count + index), c.input(index)));
        const auto positions = c.ints(index);
        if (!positions || rows == unknownSize)
            rows = unknownSize;
        else if (!positions->empty())
            rows = std::max(rows, std::ranges::max(*positions) + 1);
    }
    // With no indices TensorFlow infers one row and gives none, so a saved graph may say neither.
    return {withNewAxis(piece, 0, rows == 0 && !c.isRunning() ? unknownSize : rows)};
}

void stitch(KernelContext& k) {
    Tensor result = Tensor::zeros(k.outputDType(0), k.inferShape());
    const std::int64_t piece = result.shape().from(1).elementCount();
    const int count = k.inputCount() / 2;
    for (int index = 0; index < count; ++index) {
        std::int64_t from = 0;
        for (const std::int32_t row : k.input(index).values<std::int32_t>()) {
            require(row >= 0, "Index {} is negative.", row);
            copyElements(k.input(count + index), from, result, row * piece, piece);
            from += piece;
        }
    }
    k.setOutput(0, std::move(result));
}

constexpr OpDef stitchOp{
    .type = "DynamicStitch",
    .explanation = "Interleaves several tensors, putting each row where its index says.",
    .signature = "indices: N * int32, data: N * T -> merged: T",
    .attributes = "N: int >= 1; T: type",
    .shape = stitchedShape,
    .kernel = stitch,
    .gradient =
        [](GradientContext& c) {
            const int count = c.inputCount() / 2;
            Gradient upstream = c.given();
            if (upstream.isSparse())
                upstream = c.op("UnsortedSegmentSum",
                                {upstream.values, upstream.indices,
                                 compose::itemOf(c.builder(), sizesOf(c, c.output()), 0)});
            Gradients gradients(count);
            for (int index = 0; index < count; ++index)
                gradients.emplace_back(c.op("GatherV2", {upstream.values, c.input(index), 0}));
            return gradients;
        },
};

void partition(KernelContext& k) {
    const Shape piece = pieceShape(k.input(0).shape(), k.input(1).shape()).toShape();
    std::vector<Ints> rows(k.outputCount());
    std::int64_t row = 0;
    for (const std::int32_t part : k.input(1).values<std::int32_t>()) {
        require(0 <= part && part < k.outputCount(), "partitions[{}] = {} is not in [0, {}).", row,
                part, k.outputCount());
        rows[part].push_back(row++);
    }
    const Tensor flat = k.input(0).reshaped(Shape{row}.concatenated(piece));
    for (int part = 0; part < k.outputCount(); ++part)
        k.setOutput(part, takeAlong(flat, 0, rows[part]));
}

Gradients stitchBack(GradientContext& c) {
    const Output partitions = c.input(1);
    Builder& b = c.builder();
    const Output shape = sizesOf(c, partitions);
    const Output numbers = compose::range(b, 0, compose::reduce(b, "Prod", shape));
    const Node& origins =
        b.node("DynamicPartition", {c.op("Reshape", {numbers, shape}), partitions},
               {{"num_partitions", c.node().outputCount()}});
    const Output stitched = c.op("DynamicStitch", {origins.outputs(), allUpstream(c)});
    return {c.op("Reshape", {stitched, sizesOf(c, c.input(0))})};
}

constexpr OpDef partitionOp{
    .type = "DynamicPartition",
    .explanation = "Deals the rows of a tensor out to several outputs, as their numbers say.",
    .signature = "data: T, partitions: int32 -> outputs: num_partitions * T",
    .attributes = "num_partitions: int >= 1; T: type",
    .shape =
        [](const ShapeContext& c) {
            return Shapes(c.node().outputCount(),
                          withNewAxis(pieceShape(c.input(0), c.input(1)), 0, unknownSize));
        },
    .kernel = partition,
    .gradient = stitchBack,
};

} // namespace

void addPartitionOps(OpRegistry& registry) {
    registry.add(stitchOp);
    registry.add(partitionOp);
    registry.addAlias("ParallelDynamicStitch", "DynamicStitch");
}

} // namespace flowstep
