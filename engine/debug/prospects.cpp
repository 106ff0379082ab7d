#include "engine/debug/prospects.h"

#include "engine/debug/queue_use.h"
#include "engine/runtime/session.h"

#include <algorithm>

namespace flowstep {
namespace {

using Queues = std::set<const LiveQueue*>;

bool mayEndInput(const Plan::Op& op) {
    return op.role == OpRole::Enqueue || op.role == OpRole::Dequeue ||
           op.role == OpRole::Stateful || op.node->attrs.find("limit") != nullptr;
}

/// Whether an op that has succeeded once may fail when it is repeated. Many check their inputs, so
/// this lists the few that are known not to.
bool mayFailLater(const Plan::Op& op) {
    constexpr std::array<std::string_view, 11> safeTypes{"Add",
                                                         "AddV2",
                                                         "Assign",
                                                         "AssignAdd",
                                                         "AssignAddVariableOp",
                                                         "AssignSub",
                                                         "AssignSubVariableOp",
                                                         "Cast",
                                                         "Mul",
                                                         "Neg",
                                                         "Sub"};
    constexpr std::array safeRoles{OpRole::Constant, OpRole::NoOp, OpRole::Variable, OpRole::Read};
    return op.node->type() != "Identity" && std::ranges::count(safeRoles, op.role) == 0 &&
           std::ranges::count(safeTypes, op.node->type()) == 0;
}

bool callsPython(const Plan::Op& op) {
    return op.node->type() == "PyFunc" || op.node->type() == "PyFuncBorrowed" ||
           op.node->type() == "IteratorGetNext";
}

/// Those that its ops use, and the one that it closes when its input ends.
Queues queuesOf(const LogicalThread& thread) {
    Queues queues;
    if (thread.hasEnded() || thread.run == nullptr || thread.run->session().isClosed())
        return queues;
    for (const QueueUse& use : queueUsesOf(*thread.run))
        queues.insert(use.queue);
    if (const QueueRunner* runner = runnerOf(thread);
        runner != nullptr && std::ranges::any_of(thread.run->plan().ops, mayEndInput))
        if (const LiveQueue* own = thread.run->session().findQueue(*runner->queue))
            queues.insert(own);
    return queues;
}

bool overlap(const Queues& some, const Queues& others) {
    return (some.contains(nullptr) && !others.empty()) ||
           (others.contains(nullptr) && !some.empty()) ||
           std::ranges::any_of(some, [&](const auto* queue) { return others.contains(queue); });
}

Queues queuesThatMatter(const Scheduler& scheduler) {
    Queues queues;
    std::vector<Queues> groups;
    for (const LogicalThread& thread : scheduler.threads()) {
        if (thread.kind == ThreadKind::Runner)
            groups.push_back(queuesOf(thread));
        else
            for (const Wait* wait : queueWaitsOf(thread))
                queues.insert(wait->queue);
    }
    // A runner links all the queues that it uses.
    for (std::size_t known = 0; std::exchange(known, queues.size()) != queues.size();)
        for (const Queues& group : groups)
            if (overlap(group, queues))
                queues.insert(group.begin(), group.end());
    return queues;
}

} // namespace

bool Prospects::areReachedBy(const LogicalThread& thread) const {
    return overlap(queuesOf(thread), queues);
}

Prospects prospectsOf(const Scheduler& scheduler, const LogicalThread& waiter,
                      std::map<ThreadId, RunId>& firstRuns) {
    Prospects prospects{.queues = queuesThatMatter(scheduler)};
    const bool awaitsThreads =
        std::ranges::any_of(scheduler.threads(), [](const LogicalThread& thread) {
            return thread.kind == ThreadKind::Program && thread.isResting() &&
                   thread.activity != Activity::Idle && !thread.hasEnded() &&
                   thread.purpose != Purpose::Housekeeping;
        });
    const auto isOfNoHelp = [&](const LogicalThread& runner) {
        const RunId first = firstRuns.try_emplace(runner.id(), runner.run->id()).first->second;
        const auto& ops = runner.run->plan().ops;
        const bool endingHelps = awaitsThreads || runner.coordinator != noId;
        return first != runner.run->id() && std::ranges::none_of(ops, callsPython) &&
               !(endingHelps && std::ranges::any_of(ops, mayFailLater));
    };
    for (const LogicalThread& thread : scheduler.threads()) {
        const bool moves = canMove(thread);
        const bool wakesByItself = thread.activity == Activity::Outside ||
                                   (thread.deadline && thread.purpose != Purpose::Housekeeping);
        if (&thread == &waiter || !(moves || wakesByItself))
            continue;
        const bool isMovingRunner = moves && thread.kind == ThreadKind::Runner;
        if (thread.purpose == Purpose::PyFunc || thread.kind == ThreadKind::Data ||
            (isMovingRunner && (thread.run == nullptr || prospects.areReachedBy(thread))))
            prospects.producers.push_back(&thread);
        else if (!isMovingRunner || !isOfNoHelp(thread))
            prospects.others.push_back(&thread);
    }
    return prospects;
}

} // namespace flowstep
