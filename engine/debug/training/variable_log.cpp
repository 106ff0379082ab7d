#include "engine/debug/training/variable_log.h"

#include "engine/debug/tracing/graph_walks.h"

#include <algorithm>

namespace flowstep::checks {

Provenance provenanceOf(const Node& write) {
    const Node* source = &originOf(write.inputs.back());
    if (source->type() == "Reshape")
        source = &originOf(source->inputs[0]);
    if (source->type().starts_with("Restore"))
        return Provenance::Checkpoint;
    const Variable* variable = write.graph->variableOf(*write.inputs[0].node);
    return variable != nullptr && variable->initializer == &write ? Provenance::Initializer
                                                                  : Provenance::Program;
}

Provenance provenanceOf(const Node& write, const Plan& plan) {
    return std::ranges::count(plan.signature.feeds, write.inputs.back()) > 0 ? Provenance::Program
                                                                             : provenanceOf(write);
}

bool hasOwnWrite(const Node& variable) {
    for (Nodes pending{&variable}; !pending.empty();) {
        const Node& holder = *pending.back();
        pending.pop_back();
        for (const Node* user : holder.consumers) {
            if (&originOf(user->inputs[0]) != &variable)
                continue;
            if (user->role() == OpRole::Write && provenanceOf(*user) == Provenance::Program)
                return true;
            if (user->role() == OpRole::Switch || user->role() == OpRole::Enter)
                pending.push_back(user);
        }
    }
    return false;
}

void VariableLog::note(SessionId session, const Plan& plan) {
    for (const Plan::Op& op : plan.ops)
        if (op.role == OpRole::Write)
            m_sessions[session][originOf(op.node->inputs[0]).id] = provenanceOf(*op.node, plan);
}

Provenance VariableLog::of(SessionId session, const Node& variable) const {
    const auto log = m_sessions.find(session);
    return log != m_sessions.end() && log->second.contains(variable.id)
               ? log->second.at(variable.id)
               : Provenance::None;
}

std::vector<NodeId> VariableLog::restoredIn(SessionId session) const {
    std::vector<NodeId> restored;
    if (const auto log = m_sessions.find(session); log != m_sessions.end())
        for (const auto& [variable, provenance] : log->second)
            if (provenance == Provenance::Checkpoint)
                restored.push_back(variable);
    return restored;
}

} // namespace flowstep::checks
