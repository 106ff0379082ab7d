#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/model_built_twice.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>
#include <set>

namespace flowstep::checks {
namespace {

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

/// Finds a run that failed on a variable with no value, and says why it had none. A program may
/// catch that error in order to initialize the variable, which is no mistake. So the finding is
/// held back until its session or the program ends.
class UninitializedVariableCheck final : public Check {
public:
    explicit UninitializedVariableCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings planFirstRuns(const Session& session, const Plan& plan) override {
        for (const Plan::Op& op : plan.ops)
            if (initializedBy(*op.node) != nullptr || isInitializerGroup(*op.node))
                m_initializers[session.id()].insert(op.node);
        return {};
    }

    Findings runFailed(const LogicalThread& thread) override {
        const RunError& error = *thread.run->error();
        // A resource variable with no value fails in three ways, by the kind of op.
        const bool mayLackValue = error.code() == ErrorCode::FailedPrecondition ||
                                  error.code() == ErrorCode::NotFound ||
                                  error.code() == ErrorCode::Internal;
        if (!mayLackValue || error.node() == nullptr)
            return {};
        Nodes candidates{error.node()};
        for (const Output input : error.node()->inputs)
            candidates.push_back(&originOf(input));
        Session& session = thread.run->session();
        const auto lacking = std::ranges::find_if(candidates, [&](const Node* node) {
            return node->graph->variableOf(*node) != nullptr && !session.valueOf(*node).hasValue();
        });
        if (lacking == candidates.end())
            return {};
        const Finding finding = describe(*thread.run, **lacking,
                                         thread.line.isKnown() ? thread.line : (*lacking)->line);
        m_explanations.add(error.node(), error.what(), finding);
        if (thread.kind == ThreadKind::Runner && !m_runnersFinding)
            m_runnersFinding = finding;
        if (std::ranges::count(m_suspects, *lacking, &Suspect::variable) == 0)
            m_suspects.push_back({&session, *lacking, thread.kind == ThreadKind::Runner, finding});
        return {};
    }

    std::optional<Finding> explain(const UncaughtFailure& failure) const override {
        // A runner that has died of it has left its queue closed.
        if (failure.op != nullptr && failure.op->role() == OpRole::Dequeue && m_runnersFinding &&
            namesGraph({*m_runnersFinding}, *failure.op->graph))
            return m_runnersFinding;
        return m_explanations.find(failure);
    }

    Findings sessionCloses(Session& session, bool /*isOnPurpose*/) override {
        return conclude(&session);
    }
    Findings programHangs(const Diagnosis& /*diagnosis*/) override { return conclude(nullptr); }
    Findings programEnds(bool /*isSuccess*/) override { return conclude(nullptr); }

    bool needsGraph(const Graph& graph) const override {
        return std::ranges::any_of(
            m_suspects, [&](const Suspect& suspect) { return suspect.variable->graph == &graph; });
    }

    void forgetGraph(const Graph& graph) override {
        std::erase_if(m_initializers,
                      [&](const auto& entry) { return (*entry.second.begin())->graph == &graph; });
    }

private:
    /// A variable that had no value when a run needed it.
    struct Suspect {
        Session* session;
        const Node* variable;
        bool hasKilledRunner;
        Finding finding;
    };

    Finding describe(const Run& run, const Node& node, SourceLine line) const {
        const Variable& variable = *node.graph->variableOf(node);
        const Node& initializer = variable.initializer != nullptr ? *variable.initializer : node;
        const auto finding = [&](Message why, Message fix) {
            return Finding{.code = "uninitialized_variable",
                           .why = std::move(why),
                           .fix = std::move(fix),
                           .nodes = {refOf(node), refOf(initializer)},
                           .line = line};
        };
        if (std::ranges::count(run.plan().ops, variable.initializer, &Plan::Op::node) > 0)
            return finding(
                makeMessage("check.uninitialized_variable.unordered", node.name, initializer.name),
                makeMessage("fix.uninitialized_variable.unordered"));
        if (const Node* twin = restoredTwinOf(node, run.session(), run.plan(), m_facts))
            return describeTwins(node, *twin, m_facts);
        // To run the initializer would give untrained weights.
        if (const bool hasRestored = !m_facts.variables.restoredIn(run.session().id()).empty();
            !isLocal(variable) && (hasRestored || m_facts.isImported(node)))
            return hasRestored
                       ? finding(makeMessage("check.uninitialized_variable.left_out", node.name),
                                 makeMessage("fix.uninitialized_variable.left_out"))
                       : finding(makeMessage("check.uninitialized_variable.imported", node.name),
                                 makeMessage("fix.uninitialized_variable.imported"));
        if (const Node* group = findEarlierGroup(run.session(), variable)) {
            Finding early =
                finding(makeMessage("check.uninitialized_variable.early", node.name, group->name),
                        makeMessage("fix.uninitialized_variable.early"));
            early.nodes[1] = refOf(*group);
            early.line = group->line;
            return early;
        }
        if (std::ranges::any_of(m_initializers, [&](const auto& entry) {
                return entry.second.contains(variable.initializer);
            }))
            return finding(
                makeMessage("check.uninitialized_variable.elsewhere", node.name, initializer.name),
                makeMessage("fix.uninitialized_variable.elsewhere"));
        if (isLocal(variable))
            return finding(makeMessage("check.uninitialized_variable.local", node.name),
                           makeMessage("fix.uninitialized_variable.local"));
        return finding(
            makeMessage("check.uninitialized_variable.missed", node.name, initializer.name),
            makeMessage("fix.uninitialized_variable.missed"));
    }

    /// The last group of initializers that the session ran, of those that were built before the
    /// variable.
    const Node* findEarlierGroup(const Session& session, const Variable& variable) const {
        const auto initializers = m_initializers.find(session.id());
        if (initializers == m_initializers.end())
            return nullptr;
        const Node* last = nullptr;
        for (const Node* group : initializers->second) {
            if (group->role() != OpRole::NoOp || group->id >= variable.handle.node->id)
                continue;
            const bool isForLocals =
                !group->controlInputs.empty() && isLocal(*initializedBy(*group->controlInputs[0]));
            if (isForLocals == isLocal(variable) && (last == nullptr || last->id < group->id))
                last = group;
        }
        return last;
    }

    /// Reports the suspects of one session, or with null of all, that still have no value.
    Findings conclude(const Session* session) {
        Findings findings;
        std::erase_if(m_suspects, [&](const Suspect& suspect) {
            const bool isDue = session == nullptr || suspect.session == session;
            // A value that came later does not revive a runner that has died of the error.
            if (isDue && (suspect.hasKilledRunner ||
                          !suspect.session->valueOf(*suspect.variable).hasValue()))
                findings.push_back(suspect.finding);
            return isDue;
        });
        return findings;
    }

    const ProgramFacts& m_facts;
    HeldExplanations m_explanations;
    std::optional<Finding> m_runnersFinding; ///< Of the first runner that has died so.
    /// The initializers that each session has run, and the groups of them.
    std::map<SessionId, std::set<const Node*>> m_initializers;
    std::vector<Suspect> m_suspects;
};

} // namespace

std::unique_ptr<Check> uninitializedVariableCheck(const ProgramFacts& facts) {
    return std::make_unique<UninitializedVariableCheck>(facts);
}

} // namespace flowstep::checks
