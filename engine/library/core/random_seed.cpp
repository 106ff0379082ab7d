#include "engine/library/core/random_seed.h"

#include "engine/graph/graph.h"

namespace flowstep::library {

Attrs seedAttrs(const Builder& b, Seed opSeed) {
    constexpr std::int64_t defaultGraphSeed = 87654321;
    constexpr std::int64_t modulus = (std::int64_t{1} << 31) - 1;
    Graph& graph = b.graph();
    if (!graph.seed && !opSeed)
        return {{"seed", 0}, {"seed2", 0}};
    const auto reduce = [](std::int64_t seed) { return (seed % modulus + modulus) % modulus; };
    const std::int64_t first = reduce(graph.seed.value_or(defaultGraphSeed));
    const UncountedNodes& uncounted = graph.extensions.get<UncountedNodes>();
    const int nodeCount = uncounted.countInFunction ? uncounted.countInFunction()
                                                    : graph.nodeCount() - uncounted.count;
    const std::int64_t second = reduce(opSeed.value_or(nodeCount));
    return {{"seed", first}, {"seed2", first == 0 && second == 0 ? modulus : second}};
}

} // namespace flowstep::library
