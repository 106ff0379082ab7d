#pragma once

#include "engine/debug/tracing/python_names.h"
#include "engine/debug/training/training.h"
#include "engine/debug/training/variable_log.h"
#include "engine/runtime/runtime.h"

namespace flowstep::checks {

/// What the `Checker` keeps of a program for all its checks.
struct ProgramFacts {
    explicit ProgramFacts(Runtime& runtime) : runtime(runtime), names(runtime.files()) {}

    /// Whether a run has had the node in its plan, or has fed it. Only known when looking for all
    /// mistakes.
    bool hasRun(const Node& node) const;
    bool isImported(const Node& node) const;
    std::vector<const Training*> trainingsOf(const Session& session) const;

    Runtime& runtime;
    PythonNames names;
    VariableLog variables;
    /// By the session, and the ops that update.
    std::map<std::pair<SessionId, std::vector<NodeId>>, Training> trainings;
    std::map<GraphId, std::vector<bool>> plannedNodes;
    /// The first node and the last of each `import_meta_graph`.
    std::vector<std::pair<NodeRef, NodeRef>> imports;
};

} // namespace flowstep::checks
