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

/// Finds a program that has trained a model, but never ran its UPDATE_OPS. Many run only some on
/// purpose, such as those of one tower. So if any has run, only those count that the program has
/// asked for by a scope and missed.
class UpdateOpsNeverRunCheck final : public Check {
public:
    explicit UpdateOpsNeverRunCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings planFirstRuns(const Session& session, const Plan& plan) override {
        const auto optimizer = std::ranges::find_if(
            plan.ops, [](const Plan::Op& op) { return isOptimizerOp(*op.node); });
        if (optimizer == plan.ops.end())
            return {};
        Model& model =
            m_models.try_emplace(session.graph().id(), Model{optimizer->node}).first->second;
        for (const Plan::Op& op : plan.ops)
            model.trained.insert(op.node);
        return {};
    }

    Findings updatesAsked(const UpdateQuery& query) override {
        m_queries.push_back(query);
        return {};
    }

    Findings programEnds(bool isSuccess) override {
        return isSuccess ? findMissedUpdates() : Findings();
    }
    bool needsGraph(const Graph& graph) const override {
        return namesGraph(findMissedUpdates(), graph);
    }
    void forgetGraph(const Graph& graph) override {
        m_models.erase(graph.id());
        std::erase_if(m_queries,
                      [&](const UpdateQuery& query) { return query.missed[0]->graph == &graph; });
    }

private:
    struct Model {
        const Node* optimizer = nullptr;
        std::set<const Node*> trained; ///< The ops of the plans that train.
    };

    /// Gives at most one finding for each graph.
    Findings findMissedUpdates() const {
        Findings findings;
        for (const auto& entry : m_models) {
            const Nodes updates = updateOpsOf(*entry.second.optimizer->graph);
            const bool hasAnyRun =
                std::ranges::any_of(updates, [&](const Node* op) { return m_facts.hasRun(*op); });
            for (const Node* update : updates) {
                if (std::optional<Finding> finding = inspect(*update, entry.second, hasAnyRun)) {
                    findings.push_back(std::move(*finding));
                    break;
                }
            }
        }
        return findings;
    }

    std::optional<Finding> inspect(const Node& update, const Model& model, bool hasAnyRun) const {
        if (update.context != nullptr || m_facts.hasRun(update) || (hasAnyRun && m_queries.empty()))
            return std::nullopt;
        const Plan plan(noId, {.targets = {&update}});
        const auto write =
            std::ranges::find(plan.ops.rbegin(), plan.ops.rend(), OpRole::Write, &Plan::Op::role);
        if (write == plan.ops.rend())
            return std::nullopt;
        const Node& variable = originOf(write->node->inputs[0]);
        const UpdateQuery* query = queryThatMissed(update, variable);
        const bool isOfModel = (query != nullptr && model.trained.contains(&variable)) ||
                               !isOfOtherModel(plan, model.trained);
        if ((hasAnyRun && query == nullptr) || m_facts.hasRun(*write->node) ||
            isUpdated(variable) || !isOfModel || isInInferenceMode(plan))
            return std::nullopt;
        const std::string name = m_facts.names.of(variable);
        return Finding{.code = "update_ops_never_run",
                       .why = query != nullptr ? makeMessage("check.update_ops_never_run.scope",
                                                             name, query->scope, update.name)
                                               : makeMessage("check.update_ops_never_run", name),
                       .fix = query != nullptr ? makeMessage("fix.update_ops_never_run.scope")
                                               : makeMessage("fix.update_ops_never_run"),
                       .nodes = {refOf(variable), refOf(update)},
                       .line = query != nullptr ? query->line : model.optimizer->line};
    }

    /// One that was surely meant to find the update: it found nothing at all, or the update's
    /// variable lies in its scope.
    const UpdateQuery* queryThatMissed(const Node& update, const Node& variable) const {
        const auto found = std::ranges::find_if(m_queries, [&](const UpdateQuery& query) {
            return std::ranges::count(query.missed, &update) > 0 &&
                   (!query.hasFoundAny || variable.name.starts_with(query.scope));
        });
        return found != m_queries.end() ? &*found : nullptr;
    }

    /// By another update, such as that of another tower.
    bool isUpdated(const Node& variable) const {
        return std::ranges::any_of(variable.consumers, [&](const Node* user) {
            return user->role() == OpRole::Write && m_facts.hasRun(*user) &&
                   provenanceOf(*user) == Provenance::Program;
        });
    }

    /// Whether the update hangs on a flag that was false in all training.
    bool isInInferenceMode(const Plan& update) const {
        const auto gate = std::ranges::find(update.ops.rbegin(), update.ops.rend(), OpRole::Switch,
                                            &Plan::Op::role);
        if (gate == update.ops.rend())
            return false;
        const Node& flag = originOf(gate->node->inputs[1]);
        bool wasSeen = false;
        for (const auto& [key, training] : m_facts.trainings) {
            if (&training.session->graph() != flag.graph || !training.flags.contains(&flag))
                continue;
            if (training.flags.at(&flag))
                return false;
            wasSeen = true;
        }
        return wasSeen;
    }

    const ProgramFacts& m_facts;
    std::map<GraphId, Model> m_models;
    std::vector<UpdateQuery> m_queries;
};

} // namespace

std::unique_ptr<Check> updateOpsNeverRunCheck(const ProgramFacts& facts) {
    return std::make_unique<UpdateOpsNeverRunCheck>(facts);
}

} // namespace flowstep::checks
