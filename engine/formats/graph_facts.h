#pragma once

#include "engine/formats/graph_file.h"
#include "engine/graph/op_registry.h"

namespace flowstep::formats {

/// Counted over the top-level graph, with one edge for each input.
struct GraphFacts {
    std::int64_t nodes = 0;
    std::int64_t dataEdges = 0;
    std::int64_t controlEdges = 0;
    std::int64_t variables = 0;
    std::int64_t queues = 0;
    std::int64_t functions = 0;
    Strings unknownOps; ///< Types that Flowstep cannot run, also in functions. Sorted.
};

/// Fails on a damaged file, a duplicate name, a missing input or an illegal cycle.
GraphFacts factsOf(const GraphFile& file, const OpRegistry& registry);

} // namespace flowstep::formats
