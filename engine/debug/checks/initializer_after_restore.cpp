#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds an initializer that overwrites all that a restore has just loaded. To initialize a part
/// again is how a last layer is replaced, and a second restore mends the harm.
class InitializerAfterRestoreCheck final : public Check {
public:
    explicit InitializerAfterRestoreCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings planSucceeded(const RunView& view) override {
        const Session& session = view.run.session();
        const Plan& plan = view.run.plan();
        OrderedNodes initialized;
        bool restores = false;
        for (const Plan::Op& op : plan.ops) {
            if (op.role != OpRole::Write)
                continue;
            const Provenance provenance = provenanceOf(*op.node, plan);
            restores |= provenance == Provenance::Checkpoint;
            if (provenance == Provenance::Initializer)
                initialized.insert(&originOf(op.node->inputs[0]));
        }
        if (restores && initialized.empty()) {
            m_restores[session.id()] = {view.line(), !m_facts.variables.hasAny(session.id())};
            return {};
        }
        const auto restore = m_restores.find(session.id());
        if (restore == m_restores.end())
            return {};
        if (!initialized.empty()) {
            if (!restore->second.loss)
                restore->second.loss = findLoss(view, initialized, restore->second.line);
            return {};
        }
        // Values have served their purpose once they are trained on. So have those of a session
        // that goes back to its best checkpoint, tests that, and then starts the next experiment.
        const Restore& last = restore->second;
        const bool uses = std::ranges::any_of(plan.ops, [&](const Plan::Op& op) {
            if (last.loss)
                return op.role == OpRole::Variable;
            return last.beginsSession
                       ? op.role == OpRole::Write && isTrainable(originOf(op.node->inputs[0]))
                       : op.role == OpRole::Compute && readsVariable(*op.node);
        });
        return uses ? conclude(session.id()) : Findings();
    }

    Findings sessionCloses(Session& session, bool /*isOnPurpose*/) override {
        return conclude(session.id());
    }
    Findings programEnds(bool /*isSuccess*/) override { return pending(); }
    bool needsGraph(const Graph& graph) const override { return namesGraph(pending(), graph); }

private:
    /// One whose values have not been used yet.
    struct Restore {
        SourceLine line;
        bool beginsSession = false;
        std::optional<Finding> loss;
    };

    static bool readsVariable(const Node& op) {
        return op.type() != "ReadVariableOp" && std::ranges::any_of(op.inputs, [](Output input) {
                   return variableBehind(input) != nullptr;
               });
    }

    std::optional<Finding> findLoss(const RunView& view, const OrderedNodes& initialized,
                                    SourceLine restoreLine) const {
        const Session& session = view.run.session();
        Nodes lost;
        Strings names;
        for (const NodeId id : m_facts.variables.restoredIn(session.id())) {
            const Node& variable = session.graph().node(id);
            if (!isTrainable(variable))
                continue;
            if (!initialized.contains(&variable))
                return std::nullopt;
            lost.push_back(&variable);
            names.push_back(m_facts.names.of(variable));
        }
        if (lost.empty())
            return std::nullopt;
        return Finding{.code = "initializer_after_restore",
                       .why = makeMessage("check.initializer_after_restore", listOf(names),
                                          m_facts.names.place(restoreLine)),
                       .fix = makeMessage("fix.initializer_after_restore"),
                       .nodes = {refOf(*lost.front())},
                       .line = view.line(),
                       .step = m_facts.runtime.journal().openStep()};
    }

    Findings conclude(SessionId session) {
        const auto restore = m_restores.extract(session);
        return restore && restore.mapped().loss ? Findings{*restore.mapped().loss} : Findings();
    }

    Findings pending() const {
        Findings findings;
        for (const auto& [session, restore] : m_restores)
            if (restore.loss)
                findings.push_back(*restore.loss);
        return findings;
    }

    const ProgramFacts& m_facts;
    std::map<SessionId, Restore> m_restores;
};

} // namespace

std::unique_ptr<Check> initializerAfterRestoreCheck(const ProgramFacts& facts) {
    return std::make_unique<InitializerAfterRestoreCheck>(facts);
}

} // namespace flowstep::checks
