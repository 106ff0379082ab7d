#pragma once

#include "engine/graph/queue_runner.h"
#include "engine/runtime/run.h"

namespace flowstep {

class Coordinator;

/// The threads of one QueueRunner in one session. They live in the engine, and need no real thread.
class RunnerThreads {
public:
    RunnerThreads(Session& session, const QueueRunner& runner)
        : m_session(session), m_runner(runner) {}

    Session& session() const { return m_session; }
    const QueueRunner& runner() const { return m_runner; }
    bool hasStarted() const { return m_hasStarted; }
    /// The errors that no coordinator was there to take.
    const std::vector<RunError>& errors() const { return m_errors; }

    /// Reserves a thread for each op. Refuses while those of an earlier call have not ended.
    bool reserve();
    /// Starts the thread that runs `op` over and over.
    LogicalThread& startRunner(const Node& op, Coordinator* coordinator, std::string name,
                               bool isDaemon);
    /// Starts the thread that closes the queue, with cancel, when the coordinator stops.
    LogicalThread& startCloser(Coordinator& coordinator, std::string name, bool isDaemon);

private:
    LogicalThread& start(ThreadKind kind, const Node& op, const Coordinator* coordinator,
                         std::string name, bool isDaemon);
    /// Whether the thread has begun to run the close op, and so is about to end.
    bool resumeRunner(LogicalThread& thread, const Node& op, Coordinator* coordinator);
    std::optional<RunError> begin(LogicalThread& thread, const Node& op);
    void giveUp(LogicalThread& thread, const RunError& error, Coordinator* coordinator);
    void end(LogicalThread& thread) const;

    Session& m_session;
    const QueueRunner& m_runner;
    int m_activeCount = 0;
    bool m_hasStarted = false;
    std::vector<RunError> m_errors;
};

} // namespace flowstep
