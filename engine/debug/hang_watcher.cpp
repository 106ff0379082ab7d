#include "engine/debug/hang_watcher.h"

#include "engine/debug/diagnose.h"
#include "engine/debug/queue_use.h"

#include <algorithm>

namespace flowstep {
namespace {

/// Whether a run that has succeeded once may fail when it is repeated.
bool mayFailLater(const Plan& plan) {
    return std::ranges::any_of(plan.ops, [](const Plan::Op& op) {
        return op.role == OpRole::Enqueue || op.role == OpRole::Dequeue ||
               op.role == OpRole::Stateful || op.node->attrs.find("limit") != nullptr;
    });
}

/// Those that its ops use, and the one that it closes when its input ends. Null stands for any.
std::set<const LiveQueue*> queuesOf(const LogicalThread& thread) {
    std::set<const LiveQueue*> queues;
    if (thread.hasEnded() || thread.run == nullptr || thread.run->session().isClosed())
        return queues;
    for (const QueueUse& use : queueUsesOf(*thread.run))
        queues.insert(use.queue);
    if (const QueueRunner* runner = runnerOf(thread); runner && mayFailLater(thread.run->plan()))
        if (const LiveQueue* own = thread.run->session().findQueue(*runner->queue))
            queues.insert(own);
    return queues;
}

bool overlap(const std::set<const LiveQueue*>& some, const std::set<const LiveQueue*>& others) {
    return some.contains(nullptr) || (others.contains(nullptr) && !some.empty()) ||
           std::ranges::any_of(some, [&](const auto* queue) { return others.contains(queue); });
}

} // namespace

HangWatcher::HangWatcher(Runtime& runtime, std::function<void(const Diagnosis&)> report)
    : m_runtime(runtime), m_report(std::move(report)) {
    runtime.scheduler().watcher = this;
}

HangWatcher::~HangWatcher() {
    m_runtime.scheduler().watcher = nullptr;
}

void HangWatcher::stalled() {
    if (m_runtime.scheduler().isHeldUp())
        return reportFrozen();
    m_report(diagnose(m_runtime, subject));
}

void HangWatcher::stillMoving() {
    const LogicalThread& main = m_runtime.scheduler().thread(subject);
    const bool waitsForEver = !canMove(main) && !main.deadline &&
                              main.activity != Activity::Outside &&
                              main.activity != Activity::Idle && !m_runtime.scheduler().isHeldUp();
    const std::pair progress(main.run ? main.run->id() : noId,
                             waitsForEver ? measureProgress() : -1);
    if (std::exchange(m_lastProgress, progress) != progress || !waitsForEver) {
        m_idleSteps = 0;
        m_hasWarned = false;
        m_firstRuns.clear();
        return;
    }
    m_idleSteps += Scheduler::ticksPerCheck;
    if (onlyRunnersMove()) {
        if (m_idleSteps >= stepsToGiveUp || runnersAreNoHelp())
            stalled();
    } else if (m_idleSteps >= stepsToWarn && !std::exchange(m_hasWarned, true)) {
        Diagnosis guess = diagnose(m_runtime, subject);
        guess.isCertain = false;
        if (!guess.rootQueues.empty())
            m_report(guess);
    }
}

std::int64_t HangWatcher::measureProgress() const {
    const auto& threads = m_runtime.scheduler().threads();
    Queues watched;
    for (const Wait* wait : queueWaitsOf(threads[subject]))
        watched.insert(wait->queue);
    std::int64_t progress = m_runtime.countUps();
    const bool watchesAll = watched.empty();
    for (const LogicalThread& thread : threads) {
        progress += int{thread.hasEnded()};
        if (watchesAll)
            watched.merge(queuesOf(thread));
    }
    watched.erase(nullptr);
    for (const LiveQueue* queue : watched)
        progress += queue->changes();
    return progress;
}

bool HangWatcher::onlyRunnersMove() const {
    const Scheduler& scheduler = m_runtime.scheduler();
    return !scheduler.hasTimers() &&
           std::ranges::none_of(scheduler.threads(), [](const LogicalThread& thread) {
               return thread.activity == Activity::Outside ||
                      (thread.kind != ThreadKind::Runner && canMove(thread));
           });
}

bool HangWatcher::runnersAreNoHelp() {
    const auto& threads = m_runtime.scheduler().threads();
    const Queues important = queuesThatMatter();
    const bool awaitsThreads = std::ranges::any_of(threads, [](const LogicalThread& thread) {
        return thread.kind == ThreadKind::Program && thread.activity != Activity::InRun &&
               thread.activity != Activity::Idle && !thread.hasEnded();
    });
    bool isCertain = true;
    for (const LogicalThread& thread : threads) {
        if (!canMove(thread))
            continue;
        if (thread.run == nullptr)
            return false;
        const RunId first = m_firstRuns.try_emplace(thread.id(), thread.run->id()).first->second;
        const bool endingHelps = awaitsThreads || thread.coordinator != noId;
        isCertain &= first != thread.run->id() && !overlap(queuesOf(thread), important) &&
                     !(endingHelps && mayFailLater(thread.run->plan()));
    }
    return isCertain;
}

HangWatcher::Queues HangWatcher::queuesThatMatter() const {
    Queues queues;
    std::vector<Queues> groups;
    for (const LogicalThread& thread : m_runtime.scheduler().threads()) {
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

} // namespace flowstep
