#pragma once

#include "engine/graph/variable.h"
#include "engine/protocol/diagnosis.h"
#include "engine/runtime/runtime.h"

namespace flowstep::checks {

using Findings = std::vector<Finding>;

/// A `tf.Variable` that the program has made, and the variable scope around it.
struct NewVariable {
    const Variable& variable;
    std::string scope;
    std::string scopeEntry; ///< Differs each time that the program enters the scope.
    Reuse reuse = Reuse::No;
};

/// Looks for one kind of mistake in one program. A check overrides the notifications that it needs,
/// and returns what it has found. It may repeat itself, since the `Checker` drops repeats.
class Check {
public:
    virtual ~Check() = default;

    /// For mistakes that a plan shows by itself. This is all that a graph file is checked with.
    virtual Findings inspectPlan(const Plan& /*plan*/, bool /*isOfRunner*/) const { return {}; }

    /// Any thread begins the first run of a plan.
    virtual Findings planFirstRuns(const Session& /*session*/, const Plan& /*plan*/) { return {}; }
    /// The program calls `Session.run`. The runs of queue runners do not count.
    virtual Findings programRuns(const LogicalThread& /*thread*/) { return {}; }
    virtual Findings runFailed(const LogicalThread& /*thread*/) { return {}; }
    /// The session still has its state. It is not closed on purpose if an exception closes it.
    virtual Findings sessionCloses(Session& /*session*/, bool /*isOnPurpose*/) { return {}; }
    /// A `control_dependencies` block has ended without building an op.
    virtual Findings controlBlockWasEmpty(const Nodes& /*dependencies*/, SourceLine /*line*/) {
        return {};
    }
    virtual Findings variableCreated(const NewVariable& /*created*/) { return {}; }
    /// The program will certainly never move again.
    virtual Findings programHangs(const Diagnosis& /*diagnosis*/) { return {}; }
    virtual Findings programEnds(bool /*isSuccess*/) { return {}; }

    /// A graph that the program has dropped is freed, unless a check may still report its nodes.
    virtual bool needsGraph(const Graph& /*graph*/) const { return false; }
    /// The graph's nodes are about to be freed, so the check must drop its pointers to them.
    virtual void forgetGraph(const Graph& /*graph*/) {}
};

/// Whether one of the findings names a node of the graph.
bool namesGraph(const Findings& findings, const Graph& graph);

} // namespace flowstep::checks
