#include "engine/debug/checks/failure_words.h"
#include "engine/debug/checks/op_kinds.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// The shortest way within the plan from an op to a fetch or a target.
Nodes wayToFetch(const Plan& plan, const Node& start) {
    std::vector<int> cameFrom(plan.ops.size(), noId);
    std::vector<int> reached{plan.indexOf(start)};
    // Each op of a plan leads to a fetch or a target, so the search ends.
    std::size_t visited = 0;
    for (;; ++visited) {
        const Plan::Op& op = plan.ops[reached[visited]];
        if (std::ranges::count(op.edges, Plan::fetch, &Plan::Edge::target) > 0 ||
            std::ranges::count(plan.signature.targets, op.node) > 0)
            break;
        for (const Plan::Edge& edge : op.edges) {
            if (cameFrom[edge.target] != noId)
                continue;
            cameFrom[edge.target] = reached[visited];
            reached.push_back(edge.target);
        }
    }
    Nodes way;
    for (int op = reached[visited]; op != noId; op = cameFrom[op])
        way.insert(way.begin(), plan.ops[op].node);
    return way;
}

Message fixForFeed(const Nodes& way, const RunView& view, const PythonNames& names) {
    const Node& placeholder = *way.front();
    for (const Output fed : view.run.plan().signature.feeds)
        if (fed.node->line == placeholder.line && fed.shape() == placeholder.output().shape() &&
            withoutNumbers(fed.node->name) == withoutNumbers(placeholder.name) &&
            std::ranges::none_of(fed.node->consumers,
                                 [&](const Node* user) { return view.run.plan().has(*user); }))
            return makeMessage("fix.missing_feed.twin", fed.node->name, placeholder.name);
    if (std::ranges::count(way, "MergeSummary", &Node::type) > 0)
        return makeMessage("fix.missing_feed.summary", names.of(placeholder));
    if (view.run.thread() != nullptr && view.run.thread()->kind == ThreadKind::Runner)
        return makeMessage("fix.missing_feed.runner");
    return makeMessage("fix.missing_feed", names.of(placeholder));
}

} // namespace

Finding explainMissingFeed(const Node& placeholder, const RunView& view, const PythonNames& names) {
    const Nodes way = wayToFetch(view.run.plan(), placeholder);
    Finding finding{
        .code = "missing_feed",
        .why = makeMessage("check.missing_feed", names.of(*way.back()), names.placed(placeholder)),
        .fix = fixForFeed(way, view, names),
        .nodes = {refOf(placeholder), refOf(*way.back())},
        .line = view.line().isKnown() ? view.line() : placeholder.line,
        .path = refsOf(way)};
    Strings steps;
    for (const Node* node : way)
        steps.push_back(names.of(*node));
    if (way.size() > 2)
        finding.evidence.push_back(makeMessage("feed.way", listOf(steps, " → ")));
    for (std::size_t index = 1; index < way.size(); ++index)
        if (way[index]->role() != OpRole::NoOp &&
            std::ranges::count(way[index]->inputs, way[index - 1], &Output::node) == 0)
            finding.evidence.push_back(
                makeMessage("feed.control", names.placed(*way[index]), steps[index - 1]));
    return finding;
}

} // namespace flowstep::checks
