#include "engine/library/nn/embedding.h"

#include "engine/library/array/selecting.h"
#include "engine/library/math/clipping.h"
#include "engine/library/nn/support.h"

#include <algorithm>
#include <numeric>

namespace flowstep::library {
namespace {

const PartialShape& shapeOfShard(const Operand& shard) {
    return shard.variable() != nullptr ? shard.variable()->shape() : shard.output().shape();
}

const Node* nodeOfShard(const Operand& shard) {
    return shard.variable() != nullptr ? shard.variable()->handle.node : shard.output().node;
}

Output limitNorms(Builder& b, Output rows, Output ids, const MaybeOperand& maxNorm) {
    if (!maxNorm)
        return rows;
    if (ids.shape().rank() <= 0 || rows.shape().rank() <= 0) {
        const auto rank = [&](Output x) {
            return x.shape().rank() > 0 ? Operand(x.shape().rank()) : rankOf(b, x);
        };
        const Operand first = rank(ids);
        return clipByNorm(b, rows, *maxNorm, range(b, first, rank(rows)));
    }
    Ints axes(std::max(rows.shape().rank() - ids.shape().rank(), 0));
    std::iota(axes.begin(), axes.end(), ids.shape().rank());
    return clipByNorm(b, rows, *maxNorm, axes);
}

Output countRows(Builder& b, const Operands& shards, DType dtype) {
    Ints known;
    for (const Operand& shard : shards)
        known.push_back(shapeOfShard(shard).dim(0));
    if (std::ranges::count(known, unknownSize) == 0)
        return b.tensor(std::reduce(known.begin(), known.end()), dtype);
    Operands counts;
    for (const Operand& shard : shards) {
        const ColocateWith beside(b, nodeOfShard(shard));
        const std::int64_t count = known[counts.size()];
        counts.push_back(count == unknownSize ? itemOf(b, shapeOf(b, shard), 0) : Operand(count));
    }
    return reduceSum(b, cast(b, stack(b, Operand::list(counts)), dtype));
}

/// For each id, its shard and its row there.
std::pair<Output, Output> locate(Builder& b, const EmbeddingTable& table, Output ids) {
    const std::int64_t count = std::ssize(table.shards);
    if (!table.holdsRuns)
        return {floorMod(b, ids, count), floorDivide(b, ids, count)};
    // The first `longer` shards hold one row more than the others.
    const Output total = countRows(b, table.shards, ids.dtype());
    const Output run = floorDivide(b, total, count);
    const Output longer = floorMod(b, total, count);
    const Output shard = b.op(
        "Maximum", {floorDivide(b, ids, add(b, run, 1)), floorDivide(b, sub(b, ids, longer), run)});
    return {shard, b.op("Select", {b.op("Less", {shard, longer}), floorMod(b, ids, add(b, run, 1)),
                                   floorMod(b, sub(b, ids, longer), run)})};
}

Operand sizesOfRow(Builder& b, const Operand& shard, const PartialShape& rowShape) {
    if (rowShape.isFullyKnown())
        return rowShape.dims();
    const Output shape = [&] {
        const ColocateWith beside(b, nodeOfShard(shard));
        return shapeOf(b, shard);
    }();
    return rangeOf(b, shape, 1, {});
}

Output lookUpInShards(Builder& b, const EmbeddingTable& table, Output ids, const Name& name) {
    const Operands& shards = table.shards;
    const Output flat = reshape(b, ids, Ints{-1});
    const Output places = range(b, 0, sizeOf(b, flat));
    const auto [shardOfId, rowOfId] = locate(b, table, flat);
    const Output assignment = cast(b, shardOfId, DType::Int32);
    const Attrs count{{"num_partitions", std::ssize(shards)}};
    const Node& rows = b.node("DynamicPartition", {rowOfId, assignment}, count);
    const Node& targets = b.node("DynamicPartition", {places, assignment}, count);
    Outputs pieces;
    for (const Operand& shard : shards) {
        const ColocateWith beside(b, nodeOfShard(shard));
        pieces.push_back(gather(b, shard, rows.output(static_cast<int>(pieces.size()))));
    }
    const Output joined = b.op("ParallelDynamicStitch", {targets.outputs(), pieces}, {}, name);
    PartialShape rowShape;
    for (const Operand& shard : shards)
        rowShape = rowShape.merged(shapeOfShard(shard).from(1));
    const Operand rowSizes = sizesOfRow(b, shards[0], rowShape);
    const Output result =
        reshape(b, joined, concat(b, Operand::list({shapeOf(b, ids), rowSizes}), 0));
    b.graph().refineShape(result, ids.shape().concatenated(rowShape));
    return result;
}

} // namespace

Output embeddingLookup(Builder& b, const EmbeddingTable& table, const Operand& ids,
                       const MaybeOperand& maxNorm, const Name& name) {
    if (table.shards.empty())
        fail(ErrorCode::Value, "An embedding needs at least one tensor to look in.");
    const NameScope scope(b, name, "embedding_lookup");
    Operands shards;
    for (const Operand& shard : table.shards)
        shards.push_back(
            shard.variable() != nullptr
                ? shard
                : b.tensor(shard, DType::Invalid, fmt::format("params_{}", shards.size())));
    const Output rows = named(b, ids, "ids");
    if (shards.size() > 1)
        return limitNorms(b, lookUpInShards(b, {shards, table.holdsRuns}, rows, scope.name()), rows,
                          maxNorm);
    const Output found = [&] {
        const ColocateWith beside(b, nodeOfShard(shards[0]));
        return limitNorms(b, gather(b, shards[0], rows, 0, scope.name()), rows, maxNorm);
    }();
    return identity(b, found);
}

Outputs sampleCandidates(Builder& b, const std::string& type, const Operand& trueClasses,
                         const SamplerOptions& sampling, const Name& name) {
    Attrs settings = seedAttrs(b, sampling.seed);
    settings.set("num_true", sampling.truePerExample);
    settings.set("num_sampled", sampling.sampleSize);
    settings.set("unique", sampling.isUnique);
    settings.set("range_max", sampling.classCount);
    return b.node(type, {trueClasses}, settings, name).outputs();
}

} // namespace flowstep::library
