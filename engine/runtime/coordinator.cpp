#include "engine/runtime/coordinator.h"

#include "engine/runtime/runtime.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <utility>

namespace flowstep {
namespace {

void addOnce(std::vector<LogicalThread*>& threads, LogicalThread& thread) {
    if (std::ranges::find(threads, &thread) == threads.end())
        threads.push_back(&thread);
}

} // namespace

Coordinator::Coordinator(Runtime& runtime, CoordinatorId id) : m_runtime(runtime), m_id(id) {
    report();
}

void Coordinator::requestStop(const LogicalThread& by, std::optional<StopCause> cause) {
    if (std::exchange(m_isStopRequested, true))
        return;
    const bool isClean =
        cause && cause->error && std::ranges::count(cleanErrors, cause->error->code()) > 0;
    if (!isClean)
        m_cause = std::move(cause);
    m_stoppedBy = by.id();
    report();
    for (LogicalThread* thread : std::exchange(m_subscribers, {}))
        m_runtime.scheduler().wake(*thread);
}

void Coordinator::clearStop() {
    m_isStopRequested = false;
    m_isJoined = false;
    m_stoppedBy = noId;
    m_cause.reset();
    report();
}

void Coordinator::forget(const Graph& graph) {
    if (m_cause && m_cause->error && m_cause->error->node() != nullptr &&
        m_cause->error->node()->graph == &graph)
        m_cause->error = RunError(*m_cause->error, nullptr);
}

void Coordinator::subscribe(LogicalThread& thread) {
    addOnce(m_subscribers, thread);
}

bool Coordinator::waitForStop(Deadline deadline) {
    Scheduler& scheduler = m_runtime.scheduler();
    LogicalThread& self = scheduler.caller();
    for (bool isInTime = true; isInTime && !m_isStopRequested;) {
        subscribe(self);
        isInTime = scheduler.wait(Activity::AwaitingStop, m_id, deadline);
    }
    std::erase(m_subscribers, &self);
    return m_isStopRequested;
}

std::vector<LogicalThread*> Coordinator::join(const std::vector<LogicalThread*>& threads,
                                              Microseconds grace) {
    Scheduler& scheduler = m_runtime.scheduler();
    LogicalThread& self = scheduler.caller();
    std::vector<LogicalThread*> alive = threads;
    Deadline deadline;
    // A signal's handler may end the wait with an exception.
    absl::Cleanup leave = [&] {
        for (LogicalThread* thread : alive)
            std::erase(thread->joiners, &self);
        std::erase(m_subscribers, &self);
        m_awaited.clear();
    };
    for (bool isInTime = true;;) {
        std::erase_if(alive, [](const LogicalThread* thread) { return thread->hasEnded(); });
        if (alive.empty() || !isInTime)
            break;
        if (!m_isStopRequested)
            subscribe(self);
        else if (!deadline)
            deadline = scheduler.deadlineIn(grace);
        for (LogicalThread* thread : alive)
            addOnce(thread->joiners, self);
        m_awaited = alive;
        report();
        isInTime = scheduler.wait(Activity::JoiningThreads, m_id, deadline);
    }
    std::move(leave).Invoke();
    m_isJoined = true;
    report();
    return alive;
}

void Coordinator::report() const {
    if (!m_runtime.journal().isOn())
        return;
    event::CoordinatorChanged change{m_id, m_isStopRequested, m_stoppedBy,
                                     m_cause ? m_cause->name : ""};
    for (const LogicalThread* thread : m_awaited)
        change.awaited.push_back(thread->id());
    m_runtime.journal().record(change);
}

} // namespace flowstep
