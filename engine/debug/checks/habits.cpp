#include "engine/debug/checks/habits.h"

#include "engine/debug/checks/plan_checks.h"
#include "engine/graph/graph.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

bool takesItem(const Node& node) {
    return node.role() == OpRole::Dequeue || node.type() == "IteratorGetNext";
}

bool splitsItem(const Node& node) {
    const bool parses = node.type() == "DecodeCSV" || node.type().starts_with("Parse");
    return node.outputCount() > 1 &&
           (takesItem(node) || (parses && takesItem(originOf(node.inputs[0]))));
}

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

/// The variable that an op initializes, if it is an initializer.
const Variable* initializedBy(const Node& node) {
    const Variable* variable =
        node.role() == OpRole::Write ? node.graph->variableOf(*node.inputs[0].node) : nullptr;
    return variable != nullptr && variable->initializer == &node ? variable : nullptr;
}

bool isInitializerGroup(const Node& node) {
    return node.role() == OpRole::NoOp &&
           (node.controlInputs.empty()
                ? node.name.starts_with("init")
                : std::ranges::all_of(node.controlInputs, [](const Node* op) {
                      return initializedBy(*op) != nullptr;
                  }));
}

bool isLocal(const Variable& variable) {
    const auto locals =
        variable.handle.node->graph->collected<const Variable*>(collection::localVariables);
    return std::ranges::count(locals, &variable) > 0;
}

bool hasValue(Session& session, const Node& variable) {
    const auto* cell = dynamic_cast<const VariableCell*>(session.resourceOf(variable).get());
    return cell != nullptr && cell->isInitialized();
}

} // namespace

std::optional<Finding> GraphGrowth::noteRun(const Graph& graph) {
    Growth& growth = m_graphs[&graph];
    std::map<std::pair<int, int>, const Node*> lastByLine;
    for (; growth.nodesSeen < graph.nodeCount(); ++growth.nodesSeen)
        if (const Node& node = graph.node(growth.nodesSeen); node.line.isKnown())
            lastByLine[{node.line.file, node.line.line}] = &node;
    std::optional<Finding> finding;
    for (const auto& [line, node] : lastByLine)
        if (++growth.runsByLine[line] == manyRuns && !finding) {
            finding = findingOf("graph_grows_in_loop", {node}, node->line);
            finding->why.arguments.push_back(std::to_string(manyRuns));
        }
    return finding;
}

std::optional<Finding> SplitBatches::noteRun(const LogicalThread& thread) {
    const Plan& plan = thread.run->plan();
    const auto [known, isNew] = m_plans.try_emplace(plan.id);
    for (const Plan::Op& op : isNew ? std::span(plan.ops) : std::span<const Plan::Op>()) {
        std::set<int> used;
        for (const Plan::Edge& edge : op.edges)
            if (edge.output != Plan::control && splitsItem(*op.node))
                used.insert(edge.output);
        if (!used.empty())
            known->second.emplace_back(op.node, std::move(used));
    }
    std::optional<Finding> finding;
    for (const auto& [node, used] : known->second) {
        const std::set<int>* last =
            std::exchange(m_lastUsed[{thread.id(), thread.run->session().id(), node}], &used);
        if (last == nullptr || std::ranges::find_first_of(used, *last) != used.end())
            continue;
        finding = findingOf("split_batch", {node}, thread.line);
        finding->why.arguments = {node->output(*last->begin()).name(),
                                  node->output(*used.begin()).name()};
    }
    return finding;
}

void ForgottenUpdates::notePlan(const Graph& graph, const Plan& plan) {
    auto& [owner, training] = m_graphs[graph.id()];
    owner = &graph;
    const auto optimizer =
        std::ranges::find_if(plan.ops, [](const Plan::Op& op) { return isOptimizerOp(*op.node); });
    for (const Plan::Op& op : plan.ops) {
        training.planned.insert(op.node);
        if (optimizer != plan.ops.end())
            training.trained.insert(op.node);
    }
    if (optimizer != plan.ops.end() && training.optimizer == nullptr)
        training.optimizer = optimizer->node;
}

std::vector<Finding> ForgottenUpdates::conclude() const {
    std::vector<Finding> findings;
    for (const auto& [id, entry] : m_graphs) {
        const Training& training = entry.second;
        const Nodes updates = updateOpsOf(*entry.first);
        // Many programs run only some, such as those of one tower.
        if (training.optimizer == nullptr || std::ranges::any_of(updates, [&](const Node* op) {
                return training.planned.contains(op);
            }))
            continue;
        for (const Node* update : updates) {
            if (update->context != nullptr)
                continue;
            const Plan plan(noId, {.targets = {update}});
            const auto write = std::ranges::find(plan.ops.rbegin(), plan.ops.rend(), OpRole::Write,
                                                 &Plan::Op::role);
            if (write == plan.ops.rend() || training.planned.contains(write->node) ||
                isOfOtherModel(plan, training.trained))
                continue;
            findings.push_back(findingOf("update_ops_never_run",
                                         {&originOf(write->node->inputs[0]), update},
                                         training.optimizer->line));
            break;
        }
    }
    return findings;
}

void ForgottenUpdates::forget(const Graph& graph) {
    m_graphs.erase(graph.id());
}

bool MissingValues::suspects(const Graph& graph) const {
    return std::ranges::any_of(
        m_suspects, [&](const Suspect& suspect) { return suspect.variable->graph == &graph; });
}

void MissingValues::forget(const Graph& graph) {
    std::erase_if(m_initializers,
                  [&](const auto& entry) { return (*entry.second.begin())->graph == &graph; });
}

void MissingValues::notePlan(const Session& session, const Plan& plan) {
    for (const Plan::Op& op : plan.ops)
        if (initializedBy(*op.node) != nullptr || isInitializerGroup(*op.node))
            m_initializers[session.id()].insert(op.node);
}

void MissingValues::noteFailure(const LogicalThread& thread) {
    const RunError& error = *thread.run->error();
    // A resource variable with no value fails in three ways, by the kind of op.
    const bool mayLackValue = error.code() == ErrorCode::FailedPrecondition ||
                              error.code() == ErrorCode::NotFound ||
                              error.code() == ErrorCode::Internal;
    if (!mayLackValue || error.node() == nullptr)
        return;
    Nodes candidates{error.node()};
    for (const Output input : error.node()->inputs)
        candidates.push_back(&originOf(input));
    Session& session = thread.run->session();
    const auto lacking = std::ranges::find_if(candidates, [&](const Node* node) {
        return node->graph->variableOf(*node) != nullptr && !hasValue(session, *node);
    });
    if (lacking != candidates.end() &&
        std::ranges::count(m_suspects, *lacking, &Suspect::variable) == 0)
        m_suspects.push_back({&session, *lacking, thread.kind == ThreadKind::Runner,
                              explain(*thread.run, **lacking,
                                      thread.line.isKnown() ? thread.line : (*lacking)->line)});
}

Finding MissingValues::explain(const Run& run, const Node& node, SourceLine line) const {
    const Variable& variable = *node.graph->variableOf(node);
    const auto found = [&](const char* variant, const Node* initializer, SourceLine place) {
        return findingOf("uninitialized_variable",
                         {&node, initializer != nullptr ? initializer : &node}, place, variant);
    };
    if (std::ranges::count(run.plan().ops, variable.initializer, &Plan::Op::node) > 0)
        return found("unordered", variable.initializer, line);
    const Node* early = nullptr;
    bool ranElsewhere = false;
    for (const auto& [session, initializers] : m_initializers) {
        ranElsewhere |= initializers.contains(variable.initializer);
        for (const Node* group : initializers)
            if (session == run.session().id() && group->role() == OpRole::NoOp &&
                group->id < node.id && (early == nullptr || early->id < group->id) &&
                (!group->controlInputs.empty() &&
                 isLocal(*initializedBy(*group->controlInputs[0]))) == isLocal(variable))
                early = group;
    }
    return early != nullptr    ? found("early", early, early->line)
           : ranElsewhere      ? found("elsewhere", variable.initializer, line)
           : isLocal(variable) ? found("local", variable.initializer, line)
                               : found("missed", variable.initializer, line);
}

std::vector<Finding> MissingValues::conclude(const Session* session) {
    std::vector<Finding> findings;
    std::erase_if(m_suspects, [&](const Suspect& suspect) {
        const bool isDue = session == nullptr || suspect.session == session;
        // A runner has died of it, even if the value came later.
        if (isDue && (suspect.hasKilledRunner || !hasValue(*suspect.session, *suspect.variable)))
            findings.push_back(suspect.finding);
        return isDue;
    });
    return findings;
}

} // namespace flowstep::checks
