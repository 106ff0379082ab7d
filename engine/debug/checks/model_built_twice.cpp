#include "engine/debug/checks/model_built_twice.h"

#include "engine/debug/checks/check_list.h"
#include "engine/debug/checks/op_kinds.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <algorithm>

namespace flowstep::checks {
namespace {

/// Finds a model that was both built and imported, so that a run uses the copy that the checkpoint
/// has not reached. The Python package explains a restore that fails for a second copy.
class ModelBuiltTwiceCheck final : public Check {
public:
    explicit ModelBuiltTwiceCheck(const ProgramFacts& facts) : m_facts(facts) {}

    Findings planFirstRuns(const Session& session, const Plan& plan) override {
        if (m_facts.imports.empty() || std::ranges::any_of(plan.ops, [](const Plan::Op& op) {
                return op.node->type() == "SaveV2";
            }))
            return {};
        for (const Plan::Op& op : plan.ops) {
            if (op.role != OpRole::Variable || !isTrainable(*op.node) ||
                m_facts.variables.of(session.id(), *op.node) != Provenance::Initializer)
                continue;
            const Node* twin = restoredTwinOf(*op.node, session, plan, m_facts);
            if (twin != nullptr && m_facts.isImported(*twin) != m_facts.isImported(*op.node))
                return {describeTwins(*op.node, *twin, m_facts)};
        }
        return {};
    }

private:
    const ProgramFacts& m_facts;
};

} // namespace

const Node* restoredTwinOf(const Node& variable, const Session& session, const Plan& plan,
                           const ProgramFacts& facts) {
    const std::string name = withoutNumbers(variable.name);
    for (const NodeId id : facts.variables.restoredIn(session.id())) {
        const Node& other = session.graph().node(id);
        const bool isCopy = facts.isImported(other)
                                ? !facts.isImported(variable) || other.line != variable.line
                                : facts.isImported(variable) || other.line == variable.line;
        if (isCopy && !plan.has(other) && withoutNumbers(other.name) == name &&
            other.attr<PartialShape>("shape") == variable.attr<PartialShape>("shape"))
            return &other;
    }
    return nullptr;
}

Finding describeTwins(const Node& used, const Node& restored, const ProgramFacts& facts) {
    const Node& later = used.id > restored.id ? used : restored;
    return {.code = "model_built_twice",
            .why = makeMessage("check.model_built_twice.unused", used.name,
                               facts.names.place(used.line), restored.name,
                               facts.names.place(restored.line)),
            .fix = facts.isImported(used) || facts.isImported(restored)
                       ? makeMessage("fix.model_built_twice.imported")
                       : makeMessage("fix.model_built_twice"),
            .nodes = {refOf(used), refOf(restored)},
            .line = later.line};
}

std::unique_ptr<Check> modelBuiltTwiceCheck(const ProgramFacts& facts) {
    return std::make_unique<ModelBuiltTwiceCheck>(facts);
}

} // namespace flowstep::checks
