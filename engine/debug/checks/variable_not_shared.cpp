#include "engine/debug/checks/check_list.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"

#include <map>

namespace flowstep::checks {
namespace {

/// Finds a `tf.Variable` in a scope that reuses variables, where `tf.get_variable` was meant.
class VariableNotSharedCheck final : public Check {
public:
    Findings variableCreated(const NewVariable& created) override {
        const auto& [variable, scope, scopeEntry, reuse] = created;
        const Node& node = *variable.handle.node;
        const std::string key = fmt::format("{} {} {} {} {}", node.graph->id(), node.line.file,
                                            node.line.line, variable.shape(), scope);
        const std::pair opening(scopeEntry, reuse);
        const bool isTwin = m_firstVariables.try_emplace(key, opening).first->second != opening;
        // Without a twin, it is no mistake at the root, where reuse is often left on, or for a
        // counter.
        const bool isPlainlyMeant = reuse == Reuse::Yes && !scope.empty() && variable.isTrainable;
        if (reuse == Reuse::No || !(isTwin || isPlainlyMeant))
            return {};
        return {{.code = "variable_not_shared",
                 .why = makeMessage("check.variable_not_shared", node.name, scope),
                 .fix = makeMessage("fix.variable_not_shared"),
                 .nodes = {refOf(node)},
                 .line = node.line}};
    }

private:
    /// For each line, scope and shape, the entry of the scope in which it first made a variable.
    std::map<std::string, std::pair<std::string, Reuse>> m_firstVariables;
};

} // namespace

std::unique_ptr<Check> variableNotSharedCheck() {
    return std::make_unique<VariableNotSharedCheck>();
}

} // namespace flowstep::checks
