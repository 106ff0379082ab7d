#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds an assertion that no op waits for and no run has asked for, though what it checks has run.
class AssertionNeverRunCheck final : public Check {
public:
    explicit AssertionNeverRunCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings programEnds(bool isSuccess) override {
        Findings findings;
        for (const auto& entry : m_facts.plannedNodes)
            if (isSuccess)
                std::ranges::move(findIn(*m_facts.runtime.graphs.at(entry.first)),
                                  std::back_inserter(findings));
        return findings;
    }
    bool needsGraph(const Graph& graph) const override { return !findIn(graph).empty(); }

private:
    Findings findIn(const Graph& graph) const {
        // For each node, whether an op that does real work comes after it.
        std::vector<bool> isAwaited(graph.nodeCount());
        Findings findings;
        for (int id = graph.nodeCount() - 1; id >= 0; --id) {
            const Node& node = graph.node(id);
            if (!isAwaited[id] && !m_facts.hasRun(node) &&
                hasType(node, {"Assert", "CheckNumerics"}))
                if (const Node* subject = subjectThatRan(node))
                    findings.insert(findings.begin(),
                                    {.code = "assertion_never_run",
                                     .why = makeMessage("check.assertion_never_run",
                                                        m_facts.names.of(*subject)),
                                     .fix = node.type() == "Assert"
                                                ? makeMessage("fix.assertion_never_run")
                                                : makeMessage("fix.assertion_never_run.result"),
                                     .nodes = {refOf(node), refOf(*subject)},
                                     .line = node.line,
                                     .path = refsOf(pathBetween(*subject, node))});
            if (!isAwaited[id] && onlyPassesOn(node))
                continue;
            for (const Output input : node.inputs)
                isAwaited[input.node->id] = true;
            for (const Node* dependency : node.controlInputs)
                isAwaited[dependency->id] = true;
        }
        return findings;
    }

    /// Such as the ops of the cond that guards an assertion.
    static bool onlyPassesOn(const Node& node) {
        return node.role() == OpRole::NoOp ||
               ((node.role() == OpRole::Alias || node.role() == OpRole::Merge) &&
                node.output().dtype() == DType::Bool);
    }

    const Node* subjectThatRan(const Node& assertion) const {
        const Nodes way = pathTo(assertion, [&](const Node& node) {
            return node.role() != OpRole::Constant && m_facts.hasRun(node);
        });
        return way.empty() ? nullptr : way.front();
    }

    const ProgramFacts& m_facts;
};

} // namespace

std::unique_ptr<Check> assertionNeverRunCheck(const ProgramFacts& facts) {
    return std::make_unique<AssertionNeverRunCheck>(facts);
}

} // namespace flowstep::checks
