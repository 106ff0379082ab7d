#include "engine/recording/scope_costs.h"

#include "engine/tensor/node_names.h"

#include <algorithm>
#include <map>

namespace flowstep {

std::vector<ScopeCost> costsByScope(const std::vector<OpCost>& ops,
                                    const std::function<std::string_view(NodeRef)>& nameOf) {
    std::map<std::string_view, ScopeCost> sums;
    for (const OpCost& op : ops)
        for (std::string_view scope = parentPath(nameOf(op.node)); !scope.empty();
             scope = parentPath(scope)) {
            ScopeCost& sum = sums[scope];
            sum.calls += op.calls;
            sum.nanoseconds += op.nanoseconds;
            sum.bytes += op.bytes;
        }
    std::vector<ScopeCost> scopes;
    scopes.reserve(sums.size());
    for (const auto& [path, sum] : sums)
        scopes.push_back({std::string(path), sum.calls, sum.nanoseconds, sum.bytes});
    std::ranges::stable_sort(scopes, std::greater(), &ScopeCost::nanoseconds);
    return scopes;
}

} // namespace flowstep
