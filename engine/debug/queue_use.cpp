#include "engine/debug/queue_use.h"

#include "engine/graph/graph.h"
#include "engine/runtime/session.h"

#include <algorithm>

namespace flowstep {

std::vector<QueueUse> queueUsesOf(const Run& run) {
    std::vector<QueueUse> uses;
    for (int index = 0; index < std::ssize(run.plan().ops); ++index) {
        const Plan::Op& op = run.plan().ops[index];
        if (op.role != OpRole::Enqueue && op.role != OpRole::Dequeue &&
            op.role != OpRole::CloseQueue)
            continue;
        for (const Output input : op.node->inputs) {
            const Node& origin = originOf(input);
            if (input.dtype() != DType::Resource || origin.role() == OpRole::Handle)
                continue;
            if (origin.role() != OpRole::Queue)
                uses.push_back({index, op.role});
            else if (const LiveQueue* queue = run.session().findQueue(origin))
                uses.push_back({index, op.role, queue});
        }
    }
    return uses;
}

bool helps(const QueueUse& use, const Wait& wait) {
    const OpRole opposite =
        wait.kind == event::WaiterKind::Dequeue ? OpRole::Enqueue : OpRole::Dequeue;
    return (use.queue == nullptr || use.queue == wait.queue) &&
           (use.role == opposite ||
            (use.role == OpRole::CloseQueue && opposite == OpRole::Enqueue));
}

std::vector<bool> opsBehind(const Plan& plan, int first) {
    std::vector<bool> isBehind(plan.ops.size());
    for (std::vector<int> open{first}; !open.empty();) {
        const Plan::Op& op = plan.ops[open.back()];
        open.pop_back();
        for (const Plan::Edge& edge : op.edges) {
            if (edge.target != Plan::fetch && !isBehind[edge.target]) {
                isBehind[edge.target] = true;
                open.push_back(edge.target);
            }
        }
    }
    return isBehind;
}

std::vector<const Wait*> queueWaitsOf(const LogicalThread& thread) {
    std::vector<const Wait*> waits;
    if (thread.activity == Activity::InRun)
        for (const auto& wait : thread.run->waits())
            if (wait->queue != nullptr && !wait->isOver)
                waits.push_back(wait.get());
    return waits;
}

const QueueRunner* runnerOf(const LogicalThread& thread) {
    if (thread.kind != ThreadKind::Runner || thread.run == nullptr)
        return nullptr;
    const Graph& graph = thread.run->session().graph();
    for (const auto& runner : graph.runners())
        if (std::ranges::count(runner->enqueueOps, &graph.node(thread.op.node)) > 0)
            return runner.get();
    return nullptr;
}

} // namespace flowstep
