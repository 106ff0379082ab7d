#include "engine/python/host/watchdog.h"

#include "engine/debug/stepper.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

constexpr std::chrono::milliseconds interval(100);

/// The thread, and the processor time that it has used.
std::pair<pthread_t, std::int64_t> workOf(pthread_t thread) {
    clockid_t clock{};
    timespec used{};
    if (thread == 0 || pthread_getcpuclockid(thread, &clock) != 0)
        return {};
    clock_gettime(clock, &used);
    return {thread, used.tv_sec * 1'000'000'000 + used.tv_nsec};
}

} // namespace

Watchdog::Watchdog(Host& host) : m_host(host), m_process(getpid()) {
    m_thread = std::thread(&Watchdog::watch, this, m_stop.get_future());
}

void Watchdog::stop() {
    if (!m_thread.joinable())
        return;
    m_stop.set_value();
    if (getpid() != m_process) // A forked child has no such thread.
        return m_thread.detach();
    const py::gil_scoped_release released;
    m_thread.join();
}

void Watchdog::watch(const std::future<void>& stop) {
    while (stop.wait_for(interval) == std::future_status::timeout) {
        if (m_host.stepper != nullptr)
            heedPause();
        // A schedule leaves no choice to real time.
        if (m_host.threads.hasRivals() && m_host.runtime.scheduler().director == nullptr)
            freeTurnIfIdle();
    }
}

void Watchdog::heedPause() {
    const bool hasCommand = m_host.stepper->hasUnreadCommand();
    if (!std::exchange(m_hadCommand, hasCommand) || !hasCommand)
        return;
    const PyGILState_STATE state = PyGILState_Ensure();
    if (m_host.stepper->isPauseWanted())
        m_host.stepper->hold(event::StopReason::Paused);
    PyGILState_Release(state);
}

void Watchdog::freeTurnIfIdle() {
    if (m_host.threads.holder() == 0)
        return;
    // With the GIL the holder cannot end meanwhile. If it was working, giving that up took time.
    const PyGILState_STATE state = PyGILState_Ensure();
    const auto work = workOf(m_host.threads.holder());
    if (std::exchange(m_lastWork, work) == work && work.first != 0 &&
        !m_host.runtime.scheduler().isInStep())
        m_host.threads.sendHolderOutside();
    PyGILState_Release(state);
}

} // namespace flowstep::python
