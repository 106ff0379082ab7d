#pragma once

#include "engine/protocol/message.h"
#include "engine/runtime/logical_thread.h"

#include <set>

namespace flowstep {

/// What the engine cannot see for itself of a long wait.
struct Survey {
    /// The child processes and signals that might end it.
    std::vector<Message> helpers;
    /// Those that are outside Flowstep only to wait for a job of their pool.
    std::set<ThreadId> idleThreads;
    std::set<ThreadId> pollingThreads;
    bool hasBusyPool = false;
    /// The processor time that child processes, and threads outside Flowstep, have used so far.
    Microseconds work = 0;
};

/// The signals, child processes and pools of a program.
class OutsideWorld {
public:
    virtual ~OutsideWorld() = default;

    /// Wakes the main thread if a signal waits for it.
    virtual void deliverSignals() = 0;
    /// Calls their handlers if the caller is the main thread, and throws what they raise.
    virtual void handleSignals() = 0;
    /// Gives the part of a wait that can be skipped, and moves signal timers on by as much.
    virtual Microseconds skip(Microseconds duration) = 0;
    /// Whether it goes round a loop that changes nothing.
    virtual bool isPolling(const LogicalThread& thread) const = 0;
    virtual Survey survey(const LogicalThread& waiter) = 0;
};

} // namespace flowstep
