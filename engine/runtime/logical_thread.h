#pragma once

#include "engine/protocol/program_events.h"

#include <functional>
#include <memory>

namespace flowstep {

class Run;

using event::Activity;
using event::ThreadKind;
using Deadline = std::optional<Microseconds>;

/// The main program, a thread of the program, or a thread of a queue runner. Only the scheduler
/// changes its activity.
struct LogicalThread : event::ThreadStarted {
    ThreadId id() const { return thread; }
    bool hasEnded() const { return activity == Activity::Ended; }

    Activity activity = Activity::Ready;
    int target = noId;
    Deadline deadline;
    bool hasTimedOut = false; ///< Its last wait ended at the deadline.
    SourceLine line;
    SessionId session = noId; ///< Of a runner.
    std::shared_ptr<Run> run; ///< The one in progress, or else the last.
    /// For a thread that lives in the engine: what it does whenever it is ready.
    std::function<void()> script;
    std::vector<LogicalThread*> joiners; ///< To be woken when it ends.
    bool isFrozen = false;               ///< The user keeps it from moving.
    bool awaitsTurn = false;             ///< Kept by the policy.
};

} // namespace flowstep
