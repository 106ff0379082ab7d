#include "engine/graph/listing_order.h"

#include "engine/graph/graph.h"

#include <algorithm>
#include <numeric>

namespace flowstep {
namespace {

struct EarlyListings {
    std::vector<std::pair<int, int>>
        stretches; ///< The first id and the last, which is listed first.
};

} // namespace

void listLastNodeBefore(Graph& graph, int firstId) {
    if (const int lastId = graph.nodeCount() - 1; firstId < lastId)
        graph.extensions.get<EarlyListings>().stretches.emplace_back(firstId, lastId);
}

std::vector<int> listingOrder(const Graph& graph) {
    std::vector<int> ids(graph.nodeCount());
    std::iota(ids.begin(), ids.end(), 0);
    const auto& early = const_cast<Graph&>(graph).extensions.get<EarlyListings>();
    for (const auto& [first, last] : early.stretches)
        std::rotate(ids.begin() + first, ids.begin() + last, ids.begin() + last + 1);
    return ids;
}

} // namespace flowstep
