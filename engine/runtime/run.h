#pragma once

#include "engine/protocol/event.h"
#include "engine/runtime/logical_thread.h"
#include "engine/runtime/run_probe.h"
#include "engine/runtime/wait.h"

#include <map>

namespace flowstep {

class Journal;
class Profiler;
class Session;

/// Why a run failed.
class RunError : public Error {
public:
    RunError(const Error& error, const Node* node) : Error(error), m_node(node) {}
    /// The op that failed, if one did.
    const Node* node() const { return m_node; }

private:
    const Node* m_node;
};

/// One call of `Session.run`, as a state machine that fires an op at a time.
class Run {
public:
    /// With no thread, it is part of another op's step: it reports nothing and cannot wait.
    Run(Session& session, LogicalThread* thread, std::shared_ptr<const Plan> plan,
        std::span<const Tensor> feeds, LentStreams streams = {});
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    RunId id() const { return m_id; }
    Session& session() const { return m_session; }
    /// The thread that has asked for it. Null for the run of a function.
    const LogicalThread* thread() const {
        return m_thread != nullptr && m_thread->kind != ThreadKind::Data ? m_thread : nullptr;
    }
    const Plan& plan() const { return *m_plan; }
    bool hasReadyOp() const {
        return !m_isOver && (m_flow.hasReady() || m_lentCount > 0 || m_waits.empty());
    }
    bool isOver() const { return m_isOver; }
    /// Its ops that are blocked, or woken but not yet resumed.
    const std::vector<std::shared_ptr<Wait>>& waits() const { return m_waits; }
    const std::optional<RunError>& error() const { return m_error; }
    /// The fetched values of a run that is over. Throws its error, if it failed.
    std::vector<Tensor> takeResults();

    /// Makes its thread run it.
    void begin(std::span<const Tensor> feeds, Deadline deadline);
    /// For a run of a thread that is unrecorded: tells of it, and of its ops that wait.
    void beginRecording();
    /// Fires the next ready op, as one step. Tells whether that was a quiet one.
    bool step();
    /// Makes the next step that op's, if it is ready.
    void hurry(NodeId node);
    void timeOut();
    /// Ends it at once. What its ops have done stays done.
    void abort(const RunError& error);
    void wake(const Wait& wait);

    // A director borrows the ready ops, and hands back the one that is to fire. When no op is left,
    // its next step takes the results.
    const Dataflow& flow() const { return m_flow; }
    std::optional<Dataflow::Task> lendReadyOp();
    /// If a tentative op fails, it is only ready again.
    void takeBack(const Dataflow::Task& task, bool isTentative = false);
    bool hasOnlyResultsLeft() const {
        return !m_flow.hasReady() && m_lentCount == 0 && m_waits.empty();
    }

    std::shared_ptr<Profiler> tracer; ///< Hears of its ops, as the runtime's profiler does.

private:
    class Services;

    event::StepKind fire(const Dataflow::Task& task, RunProbe* probe);
    event::StepKind fireWatched(const Dataflow::Task& task);
    void fireTimed(KernelContext& context, const Services& services, std::span<const Value> outputs,
                   std::int64_t earlierWork);
    void failAt(const Dataflow::Task& task);
    std::shared_ptr<Wait> takeWaitOf(const Dataflow::Task& task);
    void collectResultsInOwnStep();
    void collectResults();
    void end();
    void reportBeginning(std::span<const Tensor> feeds);
    void report(const Dataflow::Task& task, event::OpState state,
                std::span<const Value> outputs = {});
    void reportNewTasks();
    bool isDirected() const;
    void endStep(event::StepKind kind, NodeId node, bool isQuiet);

    Session& m_session;
    Journal& m_journal;
    LogicalThread* m_thread;
    bool m_reports;
    RunId m_id;
    std::shared_ptr<const Plan> m_plan;
    Dataflow m_flow;
    std::unique_ptr<RunProbe> m_probe;       ///< Until the run is over.
    const std::uint8_t* m_watched = nullptr; ///< The probe's.
    LentStreams m_streams;
    std::vector<Tensor> m_unreportedFeeds;
    std::vector<Value> m_outputs;
    std::vector<std::shared_ptr<Wait>> m_waits;
    bool m_isOver = false;
    int m_lentCount = 0;
    bool m_isTentative = false;
    std::vector<Tensor> m_results;
    std::optional<RunError> m_error;
};

} // namespace flowstep
