#include "engine/debug/checks/check.h"

#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {

void HeldExplanations::add(const Node* op, std::string message, Finding finding) {
    constexpr std::size_t mostHeld = 16;
    m_entries.push_front(
        {op != nullptr ? refOf(*op) : NodeRef(), std::move(message), std::move(finding)});
    m_entries.resize(std::min(m_entries.size(), mostHeld));
}

std::optional<Finding> HeldExplanations::find(const UncaughtFailure& failure) const {
    const NodeRef op = failure.op != nullptr ? refOf(*failure.op) : NodeRef();
    const auto found = std::ranges::find_if(m_entries, [&](const Entry& entry) {
        return entry.op == op && entry.message == failure.message;
    });
    return found != m_entries.end() ? std::optional(found->finding) : std::nullopt;
}

bool namesGraph(const Findings& findings, const Graph& graph) {
    return std::ranges::any_of(findings, [&](const Finding& finding) {
        return std::ranges::count(finding.nodes, graph.id(), &NodeRef::graph) > 0;
    });
}

std::vector<NodeRef> refsOf(const Nodes& nodes) {
    std::vector<NodeRef> refs;
    for (const Node* node : nodes)
        refs.push_back(refOf(*node));
    return refs;
}

} // namespace flowstep::checks
