#pragma once

#include "engine/protocol/op_cost.h"

#include <functional>
#include <string>
#include <vector>

namespace flowstep {

/// The sums over all ops within a scope.
struct ScopeCost {
    std::string path;
    std::int64_t calls = 0;
    std::int64_t nanoseconds = 0;
    std::int64_t bytes = 0;
};

/// For the scopes of every depth, the slowest first.
std::vector<ScopeCost> costsByScope(const std::vector<OpCost>& ops,
                                    const std::function<std::string_view(NodeRef)>& nameOf);

} // namespace flowstep
