#include "engine/python/host/watchdog.h"

#include "engine/debug/stepper.h"
#include "engine/python/host/host.h"
#include "engine/runtime/director.h"

namespace flowstep::python {

using namespace std::chrono_literals;

void Watchdog::start() {
    if (m_watch != nullptr)
        return;
    auto watch = std::make_unique<Watch>();
    watch->thread = std::thread(&Watchdog::watch, this, watch->stop.get_future());
    m_watch = watch.release();
}

void Watchdog::stop() {
    const std::unique_ptr<Watch> watch(std::exchange(m_watch, nullptr));
    if (watch == nullptr)
        return;
    watch->stop.set_value();
    const py::gil_scoped_release released;
    watch->thread.join();
}

void Watchdog::forget() {
    m_watch = nullptr; // To destroy it would wait for a thread that is not there.
}

void Watchdog::watch(const std::future<void>& stop) {
    Time nextLook;
    for (;;) {
        // A glance at the kernel's figures is cheap. A look at the engine takes the GIL.
        const std::chrono::microseconds glance = !m_host.threads.hasRivals() ? 50ms
                                                 : isHurried()               ? 300us
                                                                             : 4ms;
        if (stop.wait_for(glance) != std::future_status::timeout)
            return;
        const Time now = std::chrono::steady_clock::now();
        const bool isLookDue = now >= nextLook;
        if (isLookDue)
            nextLook = now + (isHurried() ? 5ms : 50ms);
        if (isLookDue && m_host.stepper != nullptr)
            heedPause();
        if (!m_host.threads.hasRivals() || m_host.threads.holder().id == 0)
            continue;
        if (const bool isAsleep = isHolderAsleep(); isAsleep || isLookDue)
            freeTurn(isAsleep);
    }
}

/// While threads go in and out, as a pool's do, the run cannot repeat anyway. It should be quick.
bool Watchdog::isHurried() const {
    return std::chrono::steady_clock::now() < m_hurriesUntil;
}

void Watchdog::heedPause() {
    const bool hasCommand = m_host.stepper->hasUnreadCommand();
    if (!std::exchange(m_hadCommand, hasCommand) || !hasCommand)
        return;
    const PyGILState_STATE state = PyGILState_Ensure();
    m_isHolding = true;
    if (m_host.stepper->hasUnreadCommand() && m_host.stepper->isPauseWanted())
        m_host.stepper->hold(event::StopReason::Paused);
    m_isHolding = false;
    PyGILState_Release(state);
}

/// Whether it has slept since the last glance.
bool Watchdog::isHolderAsleep() {
    const RealThread holder = m_host.threads.holder();
    const std::pair work(holder, holder.workDone());
    return std::exchange(m_lastWork, work) == work && holder.isAsleep();
}

void Watchdog::freeTurn(bool isAsleep) {
    const PyGILState_STATE state = PyGILState_Ensure();
    Scheduler& scheduler = m_host.runtime.scheduler();
    const RealThread holder = m_host.threads.holder();
    if (holder.id != 0 && !m_host.threads.isHolderInEngine() &&
        holdsOthersUp(isAsleep && m_lastWork == std::pair(holder, holder.workDone()))) {
        if (scheduler.director != nullptr)
            scheduler.director->noteDoubt(Doubt::Outside);
        m_host.threads.sendHolderOutside();
        m_hurriesUntil = std::chrono::steady_clock::now() + 1s;
    }
    PyGILState_Release(state);
}

/// When a thread comes back depends on real time, so a run that is to repeat waits longer for it.
bool Watchdog::holdsOthersUp(bool isAsleep) {
    Scheduler& scheduler = m_host.runtime.scheduler();
    const Microseconds now = scheduler.clock().elapsed();
    if (std::exchange(m_lastTicks, scheduler.ticks()) != scheduler.ticks())
        m_lastTickSeen = now;
    const std::chrono::microseconds silence(now - m_lastTickSeen);
    // Only the main thread can handle a signal, and a dataset's generator may never let it move.
    if (m_host.signals.isPending() && !scheduler.caller().yieldsAtLines)
        return true;
    if (scheduler.director == nullptr &&
        (isAsleep || (silence > 40ms && scheduler.timers().isOverdue())))
        return true;
    const bool canRepeat = !isHurried() && (silence <= 4ms || childProcesses().empty());
    return silence > (canRepeat ? 1s : 4ms) &&
           (isAsleep || scheduler.timers().isOverdue() ||
            std::ranges::any_of(scheduler.threads(), [&](const LogicalThread& thread) {
                return &thread != &scheduler.caller() && canMove(thread);
            }));
}

} // namespace flowstep::python
