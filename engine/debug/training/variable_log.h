#pragma once

#include "engine/protocol/ids.h"
#include "engine/runtime/plan.h"

#include <map>

namespace flowstep::checks {

/// Where the value that a variable holds has come from.
enum class Provenance : std::uint8_t { None, Initializer, Checkpoint, Program };

/// The provenance that a write gives, if nothing is fed.
Provenance provenanceOf(const Node& write);
/// The same in one plan: to feed an initializer, as `load` does, is the program's own write.
Provenance provenanceOf(const Node& write, const Plan& plan);
/// Whether the graph has a write to the variable, besides its initializer and its restores.
bool hasOwnWrite(const Node& variable);

/// The provenance of the variables of each session, by the program's runs that have succeeded.
class VariableLog {
public:
    void note(SessionId session, const Plan& plan);
    void forget(SessionId session) { m_sessions.erase(session); }

    Provenance of(SessionId session, const Node& variable) const;
    bool hasAny(SessionId session) const { return m_sessions.contains(session); }
    /// The variables that hold the values of a checkpoint, by their ids.
    std::vector<NodeId> restoredIn(SessionId session) const;

private:
    std::map<SessionId, std::map<NodeId, Provenance>> m_sessions;
};

} // namespace flowstep::checks
