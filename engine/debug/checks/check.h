#pragma once

#include "engine/debug/checks/inspection.h"
#include "engine/debug/checks/program_facts.h"
#include "engine/graph/variable.h"
#include "engine/protocol/diagnosis.h"

namespace flowstep::checks {

using Findings = std::vector<Finding>;

/// A `tf.Variable` that the program has made, and the variable scope around it.
struct NewVariable {
    const Variable& variable;
    std::string scope;
    std::string scopeEntry; ///< Differs each time that the program enters the scope.
    Reuse reuse = Reuse::No;
};

struct NewDropout {
    Output result;
    /// What can turn it on in a run: a layer's flag, or a share whose default drops nothing.
    Output control;
    bool isOn = false; ///< If there is no control.
};

/// The program has asked for the UPDATE_OPS of a scope, and some lie outside it.
struct UpdateQuery {
    std::string scope;
    Nodes missed;
    bool hasFoundAny = false;
    SourceLine line;
};

/// An exception that has ended one of the program's threads.
struct UncaughtFailure {
    const Node* op = nullptr; ///< That has failed in a run.
    std::string message;
    bool isAboutNumbers = false; ///< Its text or its line speaks of a NaN or of divergence.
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
    /// Such a run has succeeded, and the session's last one had another plan. The facts do not
    /// have its writes yet.
    virtual Findings planSucceeded(const RunView& /*view*/) { return {}; }
    virtual Findings runFailed(const LogicalThread& /*thread*/) { return {}; }
    /// The session still has its state. It is not closed on purpose if an exception closes it.
    virtual Findings sessionCloses(Session& /*session*/, bool /*isOnPurpose*/) { return {}; }

    // These come from within a run, whose ops can be fired again.
    virtual Findings opFailed(const FailedOp& /*failure*/) { return {}; }
    virtual Findings nonFiniteSeen(const NonFiniteSighting& /*sighting*/) { return {}; }
    /// See `SessionServices::noteFirstRead`.
    virtual Findings firstRead(const RunView& /*view*/, const Node& /*op*/,
                               const std::string& /*path*/, bool /*hasRecord*/) {
        return {};
    }
    virtual Findings trainingBegins(const RunView& /*view*/, const Training& /*training*/) {
        return {};
    }

    virtual Findings trainingSampled(const Training& /*training*/) { return {}; }
    /// It has run its course, or has gone on for so long that a verdict is due.
    virtual Findings judgeTraining(const Training& /*training*/) { return {}; }

    /// A `control_dependencies` block has ended without building an op.
    virtual Findings controlBlockWasEmpty(const Nodes& /*dependencies*/, SourceLine /*line*/) {
        return {};
    }
    virtual Findings variableCreated(const NewVariable& /*created*/) { return {}; }
    virtual Findings dropoutBuilt(const NewDropout& /*dropout*/) { return {}; }
    virtual Findings updatesAsked(const UpdateQuery& /*query*/) { return {}; }
    virtual Findings feedRefused(Output /*tensor*/, const Shape& /*fed*/, const Error& /*error*/) {
        return {};
    }

    /// The program will certainly never move again.
    virtual Findings programHangs(const Diagnosis& /*diagnosis*/) { return {}; }
    virtual Findings programEnds(bool /*isSuccess*/) { return {}; }
    /// A program may catch an error, which is then no mistake. So a check holds back what it knows
    /// of a failure until it is asked here. The first check that has an answer counts.
    virtual std::optional<Finding> explain(const UncaughtFailure& /*failure*/) const { return {}; }

    /// A graph that the program has dropped is freed, unless a check may still report its nodes.
    virtual bool needsGraph(const Graph& /*graph*/) const { return false; }
    /// The graph's nodes are about to be freed, so the check must drop its pointers to them.
    virtual void forgetGraph(const Graph& /*graph*/) {}
};

/// The explanations of the latest errors. An exception keeps its graph alive, so the one that
/// matches is never of a graph that has been freed.
class HeldExplanations {
public:
    /// `op` is null for an error that has none.
    void add(const Node* op, std::string message, Finding finding);
    std::optional<Finding> find(const UncaughtFailure& failure) const;

private:
    struct Entry {
        NodeRef op;
        std::string message;
        Finding finding;
    };

    std::deque<Entry> m_entries; ///< The newest first.
};

/// Whether one of the findings names a node of the graph.
bool namesGraph(const Findings& findings, const Graph& graph);
std::vector<NodeRef> refsOf(const Nodes& nodes);

} // namespace flowstep::checks
