#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/op_kinds.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>
#include <set>

namespace flowstep::checks {
namespace {

Nodes updateOpsOf(const Graph& graph) {
    Nodes updates = graph.collected<const Node*>(collection::updateOps);
    for (const Output update : graph.collected<Output>(collection::updateOps))
        updates.push_back(update.node);
    for (const Variable* assigned : graph.collected<const Variable*>(collection::updateOps))
        updates.push_back(assigned->readAfter != nullptr ? assigned->readAfter
                                                         : assigned->handle.node);
    return updates;
}

/// Whether the update belongs to a part of the graph that was never trained.
bool isOfOtherModel(const Plan& update, const std::set<const Node*>& trained) {
    bool hasInputs = false;
    for (const Plan::Op& op : update.ops) {
        const Variable* variable = op.node->graph->variableOf(*op.node);
        const bool isWeight = variable != nullptr && variable->isTrainable;
        if (isWeight && !trained.contains(op.node))
            return true;
        hasInputs |= isWeight || op.role == OpRole::Placeholder;
    }
    return hasInputs && std::ranges::none_of(update.ops, [&](const Plan::Op& op) {
               return op.role == OpRole::Compute && trained.contains(op.node);
           });
}

/// Finds a program that has trained a model, but never ran an op of its UPDATE_OPS.
class UpdateOpsNeverRunCheck final : public Check {
public:
    Findings planFirstRuns(const Session& session, const Plan& plan) override {
        Training& training = m_graphs[session.graph().id()];
        training.graph = &session.graph();
        const auto optimizer = std::ranges::find_if(
            plan.ops, [](const Plan::Op& op) { return isOptimizerOp(*op.node); });
        for (const Plan::Op& op : plan.ops) {
            training.planned.insert(op.node);
            if (optimizer != plan.ops.end())
                training.trained.insert(op.node);
        }
        if (optimizer != plan.ops.end() && training.optimizer == nullptr)
            training.optimizer = optimizer->node;
        return {};
    }

    Findings programEnds(bool isSuccess) override {
        return isSuccess ? findMissedUpdates() : Findings();
    }
    bool needsGraph(const Graph& graph) const override {
        return namesGraph(findMissedUpdates(), graph);
    }
    void forgetGraph(const Graph& graph) override { m_graphs.erase(graph.id()); }

private:
    struct Training {
        const Graph* graph = nullptr;
        std::set<const Node*> planned; ///< The ops of all plans that have run.
        std::set<const Node*> trained; ///< The ops of the plans that train.
        const Node* optimizer = nullptr;
    };

    /// Gives at most one finding for each graph.
    Findings findMissedUpdates() const {
        Findings findings;
        for (const auto& entry : m_graphs) {
            const Training& training = entry.second;
            const Nodes updates = updateOpsOf(*training.graph);
            // Many programs run only some updates on purpose, such as those of one tower.
            if (training.optimizer == nullptr || std::ranges::any_of(updates, [&](const Node* op) {
                    return training.planned.contains(op);
                }))
                continue;
            for (const Node* update : updates) {
                if (update->context != nullptr)
                    continue;
                const Plan plan(noId, {.targets = {update}});
                const auto write = std::ranges::find(plan.ops.rbegin(), plan.ops.rend(),
                                                     OpRole::Write, &Plan::Op::role);
                if (write == plan.ops.rend() || training.planned.contains(write->node) ||
                    isOfOtherModel(plan, training.trained))
                    continue;
                const Node& variable = originOf(write->node->inputs[0]);
                findings.push_back({.code = "update_ops_never_run",
                                    .why = makeMessage("check.update_ops_never_run", variable.name),
                                    .fix = makeMessage("fix.update_ops_never_run"),
                                    .nodes = {refOf(variable), refOf(*update)},
                                    .line = training.optimizer->line});
                break;
            }
        }
        return findings;
    }

    std::map<GraphId, Training> m_graphs;
};

} // namespace

std::unique_ptr<Check> updateOpsNeverRunCheck() {
    return std::make_unique<UpdateOpsNeverRunCheck>();
}

} // namespace flowstep::checks
