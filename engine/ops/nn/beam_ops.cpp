#include "engine/ops/nn/nn_ops.h"
#include "engine/ops/op_support.h"

#include <algorithm>

namespace flowstep {
namespace {

Shapes treeShape(const ShapeContext& c) {
    c.input(3).withRank(0);
    return {c.input(0)
                .merged(c.input(1))
                .merged({unknownSize, c.input(2).withRank(1).dim(0), unknownSize})};
}

/// Each beam is followed back from its last step. All after its first end token is that token.
void gatherTree(KernelContext& k) {
    const Shape shape = k.inferShape();
    const auto ids = k.input(0).values<std::int32_t>();
    const auto parents = k.input(1).values<std::int32_t>();
    const auto end = k.input(3).item<std::int32_t>();
    const auto beams = k.allocateOutput(0, shape).mutableValues<std::int32_t>();
    std::ranges::fill(beams, end);
    const std::int64_t width = shape[2];
    const std::int64_t stride = shape[1] * width;
    for (std::int64_t lane = 0; lane < stride; ++lane) {
        const std::int64_t length =
            std::min<std::int64_t>(shape[0], k.input(2).values<std::int32_t>()[lane / width]);
        std::int64_t beam = lane % width;
        for (std::int64_t time = length - 1; time >= 0; --time) {
            require(0 <= beam && beam < width, "The parent {} at step {} is none of the {} beams.",
                    beam, time + 1, width);
            const std::int64_t source = time * stride + lane / width * width + beam;
            beams[time * stride + lane] = ids[source];
            beam = parents[source];
        }
        for (std::int64_t time = 1; time < length; ++time)
            if (beams[(time - 1) * stride + lane] == end)
                beams[time * stride + lane] = end;
    }
}

} // namespace

void addBeamOps(OpRegistry& registry) {
    registry.add(
        {"GatherTree",
         "Puts together the sequence of each beam of a search, from its ids and parents.",
         "step_ids: T, parent_ids: T, max_sequence_lengths: int32, end_token: T -> beams: T",
         "T: {int32}", treeShape, gatherTree, noGradient});
}

} // namespace flowstep
