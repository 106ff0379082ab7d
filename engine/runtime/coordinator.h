#pragma once

#include "engine/runtime/run.h"

namespace flowstep {

class Runtime;

/// An exception that a stop request reported: one of the engine's, or else the program has it.
struct StopCause {
    std::string name; ///< Of its class.
    std::optional<RunError> error;
};

/// `tf.train.Coordinator`: a stop flag that threads share, and the first exception among them.
class Coordinator {
public:
    Coordinator(Runtime& runtime, CoordinatorId id);

    CoordinatorId id() const { return m_id; }
    bool isStopRequested() const { return m_isStopRequested; }
    bool isJoined() const { return m_isJoined; }
    const std::optional<StopCause>& cause() const { return m_cause; }
    /// The threads that a `join` in progress waits for.
    const std::vector<LogicalThread*>& awaited() const { return m_awaited; }

    /// Only the first request counts.
    void requestStop(const LogicalThread& by, std::optional<StopCause> cause = {});
    void clearStop();
    /// The error of the stop no longer names an op of that graph.
    void forget(const Graph& graph);
    /// Wakes the thread at the stop request.
    void subscribe(LogicalThread& thread);

    // These are for the calling thread of the program.
    bool waitForStop(Deadline deadline);
    /// Waits for the threads: for ever, or until `grace` after a stop request. Gives those that
    /// still live then.
    std::vector<LogicalThread*> join(const std::vector<LogicalThread*>& threads,
                                     Microseconds grace);

    /// The engine's errors that stand for a clean stop.
    std::vector<ErrorCode> cleanErrors{ErrorCode::OutOfRange};

private:
    void report() const;

    Runtime& m_runtime;
    CoordinatorId m_id;
    bool m_isStopRequested = false;
    bool m_isJoined = false;
    ThreadId m_stoppedBy = noId;
    std::optional<StopCause> m_cause;
    std::vector<LogicalThread*> m_subscribers;
    std::vector<LogicalThread*> m_awaited;
};

} // namespace flowstep
