#include "engine/debug/work_meter.h"

#include "engine/debug/queue_use.h"
#include "engine/protocol/catalogue.h"

#include <algorithm>

namespace flowstep {
namespace {

constexpr std::size_t mostSignsOfAKind = 4;

/// A sleeper's short turns, and a busy machine's delays, stay below both bounds.
bool isRealWork(Microseconds work, Microseconds span) {
    return work > 100'000 && work > span / 10;
}

bool changesState(const Plan::Op& op) {
    return op.role == OpRole::Write || op.role == OpRole::Enqueue || op.role == OpRole::Dequeue ||
           op.node->type() == "IteratorGetNext";
}

WaitLink describeFill(const LiveQueue& queue) {
    const std::int64_t minimum = queue.spec().layout.minAfterDequeue;
    const std::string& name = queue.node().name;
    return {.queue = queue.id(),
            .sentence = minimum > 0 && queue.size() <= minimum
                            ? makeMessage("progress.shuffle", name, queue.size(), minimum)
                            : makeMessage("progress.queue", name, queue.size())};
}

} // namespace

WorkMeter::WorkMeter(Runtime& runtime, const Prospects& prospects, const Survey& survey)
    : m_runtime(runtime), m_start(runtime.scheduler().clock().elapsed()),
      m_realStart(runtime.scheduler().clock().realTime()), m_changes(countChanges(prospects)),
      m_outsideWork(survey.work) {
    for (const LogicalThread& thread : runtime.scheduler().threads())
        if (!thread.hasEnded())
            m_readings[thread.id()] = read(thread);
}

Microseconds WorkMeter::age() const {
    return m_runtime.scheduler().clock().elapsed() - m_start;
}

WorkMeter::Reading WorkMeter::read(const LogicalThread& thread) const {
    const Microseconds now = m_runtime.scheduler().clock().realTime();
    return {thread.restTime + (thread.isResting() ? now - thread.restsSince : 0),
            thread.run != nullptr ? thread.run->id() : noId, thread.prints};
}

std::int64_t WorkMeter::countChanges(const Prospects& prospects) const {
    std::int64_t changes = m_runtime.countUps();
    for (const LiveQueue* queue : prospects.queues)
        changes += queue != nullptr ? queue->changes() : 0;
    return changes;
}

bool WorkMeter::hasComputed(const LogicalThread& thread, const Reading& before) const {
    const Microseconds span = m_runtime.scheduler().clock().realTime() - m_realStart;
    return isRealWork(span - (read(thread).restTime - before.restTime), span);
}

std::optional<std::vector<WaitLink>> WorkMeter::signsOfWork(const Prospects& prospects,
                                                            const Survey& survey) const {
    std::vector<const LogicalThread*> workers = prospects.producers;
    for (const LogicalThread* thread : prospects.others) {
        const bool isBlocked = thread->activity == Activity::InRun && !canMove(*thread);
        if (thread->kind == ThreadKind::Runner || thread->purpose == Purpose::Housekeeping ||
            isBlocked || survey.pollingThreads.contains(thread->id()))
            continue;
        const auto known = m_readings.find(thread->id());
        const Reading before = known != m_readings.end() ? known->second : Reading{m_realStart};
        const bool hasRun = thread->run != nullptr && thread->run->id() != before.run &&
                            std::ranges::any_of(thread->run->plan().ops, changesState) &&
                            (prospects.queues.empty() || prospects.areReachedBy(*thread));
        // A monitor prints too, so that counts only for a thread whose end is waited for.
        const bool hasPrinted = thread->prints != before.prints && !thread->joiners.empty();
        if (hasRun || hasPrinted || hasComputed(*thread, before))
            workers.push_back(thread);
    }
    const bool worksOutside = survey.hasBusyPool || isRealWork(survey.work - m_outsideWork, age());
    if (workers.empty() && !worksOutside && countChanges(prospects) == m_changes)
        return std::nullopt;

    std::vector<WaitLink> signs;
    for (const LogicalThread* thread : workers)
        if (signs.size() < mostSignsOfAKind)
            signs.push_back({.thread = thread->id(),
                             .sentence = makeMessage("progress.thread", thread->label)});
    if (worksOutside)
        signs.push_back({.sentence = makeMessage("progress.outside")});
    std::map<QueueId, const LiveQueue*, std::greater<>> queues;
    for (const LiveQueue* queue : prospects.queues)
        if (queue != nullptr)
            queues[queue->id()] = queue;
    for (std::size_t count = 0; const auto& [id, queue] : queues)
        if (count++ < mostSignsOfAKind)
            signs.push_back(describeFill(*queue));
    return signs;
}

} // namespace flowstep
