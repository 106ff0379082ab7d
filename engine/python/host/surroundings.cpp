#include "engine/python/host/surroundings.h"

#include "engine/protocol/catalogue.h"
#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"

#include <sys/time.h>

namespace flowstep::python {
namespace {

/// 0 if none is set.
Microseconds timeUntilAlarm() {
    itimerval timer{};
    getitimer(ITIMER_REAL, &timer);
    return timer.it_value.tv_sec * 1'000'000 + timer.it_value.tv_usec;
}

void moveAlarmTo(Microseconds delay) {
    itimerval timer{};
    getitimer(ITIMER_REAL, &timer);
    timer.it_value = {delay / 1'000'000, delay % 1'000'000};
    setitimer(ITIMER_REAL, &timer, nullptr);
}

} // namespace

Surroundings::Surroundings(Host& host) : m_host(host) {
    host.runtime.scheduler().outside = this;
}

void Surroundings::deliverSignals() {
    m_host.signals.deliver();
}

void Surroundings::handleSignals() {
    m_host.signals.handle();
}

Microseconds Surroundings::skip(Microseconds duration) {
    // An alarm that is this near is left to ring by itself.
    constexpr Microseconds alarmMargin = 2000;
    if (!std::ranges::all_of(childProcesses(), &ChildProcess::isServer))
        return 0;
    const Microseconds alarm = timeUntilAlarm();
    if (alarm == 0)
        return duration;
    const Microseconds skipped = std::clamp<Microseconds>(alarm - alarmMargin, 0, duration);
    if (skipped > 0)
        moveAlarmTo(alarm - skipped);
    return skipped;
}

bool Surroundings::isPolling(const LogicalThread& thread) const {
    return !thread.hasEnded() && m_host.tracer.isInPollingLoop(thread.line);
}

Survey Surroundings::survey(const LogicalThread& waiter) {
    Call call(m_host);
    const auto pools =
        fromPython<PoolSurvey>(call, py::module_::import("flowstep_host.pools").attr("survey")());
    Survey survey{.hasBusyPool = pools.isBusy};
    surveyThreads(pools.idleThreads, survey);
    for (const ChildProcess& child : childProcesses()) {
        survey.work += child.work;
        if (!child.isServer && std::ranges::count(pools.idleProcesses, child.id) == 0)
            survey.helpers.push_back(makeMessage("helper.child", child.id, child.name));
    }
    if (timeUntilAlarm() > 0)
        survey.helpers.push_back(makeMessage("helper.alarm"));
    // No handler is called during a run.
    if (waiter.activity != Activity::InRun) {
        std::ranges::copy(m_host.signals.describeHandlers(), std::back_inserter(survey.helpers));
        if (py::module_::import("flowstep_host.signals")
                .attr("main_catches_interrupt")()
                .cast<bool>())
            survey.helpers.push_back(makeMessage("helper.handler", "Ctrl+C"));
        if (m_host.runtime.isChildProcess)
            survey.helpers.push_back(makeMessage("helper.parent"));
    }
    return survey;
}

void Surroundings::surveyThreads(const std::vector<int>& ofIdlePools, Survey& survey) {
    const auto workBefore = std::exchange(m_lastWork, {});
    for (const LogicalThread& thread : m_host.runtime.scheduler().threads()) {
        if (isPolling(thread))
            survey.pollingThreads.insert(thread.id());
        if (thread.activity != Activity::Outside)
            continue;
        const RealThread real = m_host.threads.realThreadOf(thread);
        const std::int64_t work = m_lastWork[thread.id()] = real.workDone();
        survey.work += work / 1000;
        // One that has just been told to end may not have come back yet.
        const auto before = workBefore.find(thread.id());
        if (before != workBefore.end() && before->second == work && real.isAsleep() &&
            thread.joiners.empty() && std::ranges::count(ofIdlePools, thread.id()) > 0)
            survey.idleThreads.insert(thread.id());
    }
}

} // namespace flowstep::python
