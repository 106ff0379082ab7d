#include "engine/debug/tracing/backward_passes.h"

#include "engine/debug/tracing/graph_walks.h"
#include "engine/tensor/node_names.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// The node, and the older sums that it is a term of. A sum may pass its gradient on with no op.
OrderedNodes sumsAround(const Node& term, const Node& seed) {
    OrderedNodes sums{&term};
    // What is inserted is newer, so the loop comes to it too.
    for (const Node* sum : sums)
        for (const Node* user : sum->consumers)
            if (user->id < seed.id && hasType(*user, {"Add", "AddV2", "AddN", "Sub", "Identity"}))
                sums.insert(user);
    return sums;
}

} // namespace

BackwardPasses::BackwardPasses(const Plan& plan) {
    for (const Plan::Op& op : plan.ops) {
        if (!namesFirstGradient(op.node->name))
            continue;
        const std::string scope(scopeAround(op.node->name));
        if (m_passes.empty() || m_passes.back().scope != scope)
            m_passes.push_back({scope});
        for (const Node* seed : op.node->consumers)
            if (const Output loss = seed->type() == "Fill" ? lossOf(*seed) : Output())
                m_passes.back().losses.push_back(loss);
    }
}

const BackwardPasses::Pass* BackwardPasses::passOf(const Node& node) const {
    const auto found = std::ranges::find_if(
        m_passes, [&](const Pass& pass) { return node.name.starts_with(pass.scope); });
    return found != m_passes.end() ? &*found : nullptr;
}

const Node* BackwardPasses::forwardOpOf(const Node& node) const {
    const Pass* pass = passOf(node);
    if (pass == nullptr)
        return nullptr;
    const std::string_view name = std::string_view(node.name).substr(pass->scope.size());
    return node.graph->findNode(differentiatedName(name));
}

Output BackwardPasses::lossOf(const Node& seed) const {
    std::optional<OrderedNodes> common;
    for (const Node* user : seed.consumers) {
        const Node* term = forwardOpOf(*user);
        if (term == nullptr)
            continue;
        OrderedNodes sums = sumsAround(*term, seed);
        if (common)
            std::erase_if(sums, [&](const Node* sum) { return !common->contains(sum); });
        common = std::move(sums);
    }
    const bool isFound = common && !common->empty() && (*common->begin())->outputCount() > 0;
    return isFound && isFloating((*common->begin())->output().dtype())
               ? (*common->begin())->output()
               : Output();
}

} // namespace flowstep::checks
