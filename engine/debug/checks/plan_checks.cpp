#include "engine/debug/checks/plan_checks.h"

#include "engine/graph/graph.h"

#include <algorithm>
#include <set>

namespace flowstep::checks {
namespace {

/// The summed size of the plans that are looked at. A graph may have very many large ones.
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

Finding findingOf(const std::string& code, const Nodes& nodes, SourceLine line,
                  const std::string& variant) {
    const std::string id = variant.empty() ? code : code + "." + variant;
    Finding finding{.code = code, .why = {"check." + id}, .fix = {"fix." + id}, .line = line};
    for (const Node* node : nodes) {
        finding.nodes.push_back({node->graph->id(), node->id});
        finding.why.arguments.push_back(node->name);
    }
    return finding;
}

bool isOptimizerOp(const Node& node) {
    return node.shownType().find("Apply") != std::string_view::npos;
}

bool isMovingAverage(const Node& node) {
    return node.name.find("AssignMovingAvg") != std::string::npos ||
           node.name.find("ExponentialMovingAverage") != std::string::npos;
}

std::vector<Finding> checkGraph(const Graph& graph) {
    std::vector<Finding> findings;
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
        for (const auto& found : {findUnorderedAccesses(*plan),
                                  findEffectsOutsideCond(*plan, count(OpRole::Enqueue) > 0)})
            for (const Finding& finding : found)
                if (mayBeFetched && seen.emplace(finding.code, finding.nodes[0]).second)
                    findings.push_back(finding);
        plannedOps += plan->ops.size();
        if (plannedOps > mostPlannedOps)
            break;
    }
    return findings;
}

} // namespace flowstep::checks
