#pragma once

#include "engine/runtime/live_queue.h"
#include "engine/runtime/scheduler.h"

#include <map>
#include <set>

namespace flowstep {

/// Which threads could still end a wait. A hang is proved only if there are none.
struct Prospects {
    /// Runners that can reach a queue that is waited for, and the functions of `py_func` ops. They
    /// may be slow, but they are at work.
    std::vector<const LogicalThread*> producers;
    /// The other threads that can move, have a timer or are outside Flowstep.
    std::vector<const LogicalThread*> others;
    /// Those that threads wait for, and those that runners link to them. Null stands for any.
    std::set<const LiveQueue*> queues;

    bool isEmpty() const { return producers.empty() && others.empty(); }
    /// Whether the thread's last run has used one of the queues.
    bool areReachedBy(const LogicalThread& thread) const;
};

/// `firstRuns` keeps, between calls for one wait, the run that each runner was first seen in. A
/// runner is known to be of no help only once it has finished that.
Prospects prospectsOf(const Scheduler& scheduler, const LogicalThread& waiter,
                      std::map<ThreadId, RunId>& firstRuns);

} // namespace flowstep
