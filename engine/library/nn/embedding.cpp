#include "engine/library/nn/embedding.h"

#include "engine/library/array/selecting.h"
#include "engine/library/math/clipping.h"
#include "engine/library/nn/support.h"

#include <numeric>

namespace flowstep::library {
namespace {

const PartialShape& shapeOfShard(const Operand& shard) {
    return shard.variable() != nullptr ? shard.variable()->shape() : shard.output().shape();
}

Output limitNorms(Builder& b, Output rows, Output ids, const MaybeOperand& maxNorm) {
    if (!maxNorm)
        return rows;
    if (!ids.shape().hasRank() || !rows.shape().hasRank()) {
        const Output first = rankOf(b, ids);
        return clipByNorm(b, rows, *maxNorm, range(b, first, rankOf(b, rows)));
    }
    Ints axes(rows.shape().rank() - ids.shape().rank());
    std::iota(axes.begin(), axes.end(), ids.shape().rank());
    return clipByNorm(b, rows, *maxNorm, axes);
}

Output floorMod(Builder& b, Output x, std::int64_t y) {
    return b.op("FloorMod", {x, y}, {}, "mod");
}
Output floorDiv(Builder& b, Output x, std::int64_t y) {
    return b.op("FloorDiv", {x, y}, {}, "floordiv");
}

/// For each id, its shard and its row there.
std::pair<Output, Output> locate(Builder& b, const Operands& shards, bool holdsRuns, Output ids) {
    const std::int64_t count = std::ssize(shards);
    if (!holdsRuns)
        return {floorMod(b, ids, count), floorDiv(b, ids, count)};
    std::int64_t total = 0;
    for (const Operand& shard : shards) {
        if (shapeOfShard(shard).dim(0) == unknownSize)
            fail(ErrorCode::Value, "The 'div' strategy needs to know each shard's number of rows.");
        total += shapeOfShard(shard).dim(0);
    }
    // The first `longer` shards hold one row more than the others.
    const std::int64_t run = total / count;
    const std::int64_t longer = total % count;
    const Output shifted = sub(b, ids, longer);
    const Output shard = b.op("Maximum", {floorDiv(b, ids, run + 1), floorDiv(b, shifted, run)});
    return {shard, b.op("Select", {b.op("Less", {shard, longer}), floorMod(b, ids, run + 1),
                                   floorMod(b, shifted, run)})};
}

Output lookUpInShards(Builder& b, const Operands& shards, bool holdsRuns, Output ids,
                      const Name& name) {
    const Output flat = reshape(b, ids, Ints{-1});
    const Output places = range(b, 0, sizeOf(b, flat));
    const auto [shardOfId, rowOfId] = locate(b, shards, holdsRuns, flat);
    const Output assignment = cast(b, shardOfId, DType::Int32);
    const Attrs count{{"num_partitions", std::ssize(shards)}};
    const Node& rows = b.node("DynamicPartition", {rowOfId, assignment}, count);
    const Node& targets = b.node("DynamicPartition", {places, assignment}, count);
    Outputs pieces;
    PartialShape rowShape;
    for (const Operand& shard : shards) {
        pieces.push_back(gather(b, shard, rows.output(static_cast<int>(pieces.size()))));
        rowShape = rowShape.merged(shapeOfShard(shard).from(1));
    }
    const Output joined = b.op("ParallelDynamicStitch", {targets.outputs(), pieces}, {}, name);
    const Operand rowSizes =
        rowShape.isFullyKnown() ? Operand(rowShape.dims()) : rangeOf(b, shapeOf(b, joined), 1, {});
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
    if (shards.size() == 1)
        return identity(b,
                        limitNorms(b, gather(b, shards[0], rows, 0, scope.name()), rows, maxNorm));
    return limitNorms(b, lookUpInShards(b, shards, table.holdsRuns, rows, scope.name()), rows,
                      maxNorm);
}

Outputs sampleCandidates(Builder& b, const std::string& type, const Operand& trueClasses,
                         const Sampling& sampling, const Name& name) {
    Attrs settings = seedAttrs(b, sampling.seed);
    settings.set("num_true", sampling.truePerExample);
    settings.set("num_sampled", sampling.sampleSize);
    settings.set("unique", sampling.isUnique);
    settings.set("range_max", sampling.classCount);
    return b.node(type, {trueClasses}, settings, name).outputs();
}

} // namespace flowstep::library
