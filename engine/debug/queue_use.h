#pragma once

#include "engine/graph/graph.h"
#include "engine/graph/queue_runner.h"
#include "engine/runtime/live_queue.h"
#include "engine/runtime/run.h"

#include <vector>

// What the ops of a run could do to queues, as far as the graph tells.
namespace flowstep {

struct QueueUse {
    int op = 0; ///< An index into the plan.
    OpRole role = OpRole::Enqueue;
    const LiveQueue* queue = nullptr; ///< Null if it is picked at run time, and so may be any.
};

std::vector<QueueUse> queueUsesOf(const Run& run);
/// Whether the op could end that wait.
bool helps(const QueueUse& use, const Wait& wait);
/// For each op of the plan, whether it cannot fire before `first` has.
std::vector<bool> opsBehind(const Plan& plan, int first);
/// The waits of a thread's run that a queue has not served yet.
std::vector<const Wait*> queueWaitsOf(const LogicalThread& thread);
/// The runner whose op a thread runs, if any.
const QueueRunner* runnerOf(const LogicalThread& thread);

} // namespace flowstep
