#include "engine/debug/checks/check_graph.h"

#include "engine/debug/checks/check_list.h"
#include "engine/graph/graph.h"

#include <algorithm>
#include <set>

namespace flowstep::checks {
namespace {

/// Checking stops once the plans have this many ops in all, as a graph may have very many large
/// ones.
constexpr std::size_t mostPlannedOps = 2'000'000;

Nodes endsOf(const Graph& graph) {
    std::vector<bool> isNeeded(graph.nodeCount());
    for (int id = 0; id < graph.nodeCount(); ++id) {
        for (const Output input : graph.node(id).inputs)
            isNeeded[input.node->id] = true;
        for (const Node* dependency : graph.node(id).controlInputs)
            isNeeded[dependency->id] = true;
    }
    Nodes ends;
    for (int id = 0; id < graph.nodeCount(); ++id)
        if (!isNeeded[id] && graph.node(id).role() < OpRole::Switch)
            ends.push_back(&graph.node(id));
        else if (!isNeeded[id] && graph.node(id).role() == OpRole::Merge)
            ends.insert(ends.begin(), &graph.node(id));
    return ends;
}

} // namespace

std::vector<Finding> checkGraph(const Graph& graph) {
    const std::vector<event::FileLoaded> noFiles;
    const PythonNames names(noFiles);
    const auto checks = makePlanChecks(names);
    Findings findings;
    std::set<std::pair<std::string, NodeRef>> seen;
    std::size_t plannedOps = 0;
    for (const Node* end : endsOf(graph)) {
        std::optional<Plan> plan;
        try {
            plan.emplace(noId, RunSignature{.targets = {end}});
        } catch (const Error&) {
            continue; // No program can have asked for this run.
        }
        // An op that nothing uses is often left over inside a branch, where nobody could fetch it.
        const auto count = [&](OpRole role) {
            return std::ranges::count(plan->ops, role, &Plan::Op::role);
        };
        const bool mayBeFetched = count(OpRole::Switch) == 0 || count(OpRole::Merge) > 0;
        for (const auto& check : checks)
            for (const Finding& finding : check->inspectPlan(*plan, count(OpRole::Enqueue) > 0))
                if (mayBeFetched && seen.emplace(finding.code, finding.nodes[0]).second)
                    findings.push_back(finding);
        plannedOps += plan->ops.size();
        if (plannedOps > mostPlannedOps)
            break;
    }
    return findings;
}

} // namespace flowstep::checks
