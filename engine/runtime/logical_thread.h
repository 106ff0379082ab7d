#pragma once

#include "engine/protocol/program_events.h"
#include "engine/runtime/clock.h"

#include <functional>
#include <memory>

namespace flowstep {

class Run;
struct Wait;

using event::Activity;
using event::ThreadKind;

/// What a thread of the program is there for, as far as that bears on a hang.
enum class Purpose : std::uint8_t {
    Any,
    Housekeeping, ///< It wakes now and then, and never ends another thread's wait.
    PyFunc,       ///< It calls the functions of `py_func` ops.
};

/// The main program, a thread of the program, or a thread of a queue runner. Only the scheduler
/// changes its activity.
struct LogicalThread : event::ThreadStarted {
    ThreadId id() const { return thread; }
    bool hasEnded() const { return activity == Activity::Ended; }
    /// Whether it neither runs its code nor is in a run.
    bool isResting() const { return activity != Activity::Ready && activity != Activity::InRun; }
    /// For a recording.
    event::ThreadChanged state() const {
        return {id(), activity, target, deadline ? std::optional(deadline->onClock) : std::nullopt,
                line};
    }

    Activity activity = Activity::Ready;
    int target = noId;
    Deadline deadline;
    bool hasTimedOut = false; ///< Its last wait ended at the deadline.
    SourceLine line;
    int depth = 0;            ///< In calls of the user's code, while that is recorded.
    SessionId session = noId; ///< Of a runner.
    std::shared_ptr<Run> run; ///< The one in progress, or else the last.
    /// For a thread that lives in the engine: what it does whenever it is ready.
    std::function<void()> script;
    std::vector<LogicalThread*> joiners; ///< To be woken when it ends.
    Purpose purpose = Purpose::Any;
    std::int64_t moves = 0; ///< Grows whenever it has done anything.
    std::int64_t prints = 0;
    Microseconds restTime = 0; ///< Before its start, and in the rests that are over.
    Microseconds restsSince = 0;
    bool yieldsAtLines =
        true;              ///< Otherwise it keeps the turn until it waits, and need not be traced.
    bool isFrozen = false; ///< The user keeps it from moving.
    /// It works on a call that `CallSampler` has left out, so a recording shows it as it was
    /// before.
    bool isUnrecorded = false;
    std::shared_ptr<Wait> servedCall; ///< The op of such a call whose Python function it runs.
    bool awaitsTurn = false;          ///< Kept by the policy.
};

} // namespace flowstep
