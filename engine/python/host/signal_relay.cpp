#include "engine/python/host/signal_relay.h"

#include "engine/protocol/catalogue.h"
#include "engine/python/host/python_threads.h"
#include "engine/runtime/run.h"

#include <pybind11/pybind11.h>

#include <cstring>

namespace flowstep::python {

SignalRelay::SignalRelay(Scheduler& scheduler, PythonThreads& threads)
    : m_scheduler(scheduler), m_threads(threads) {
    instance = this;
    follow(SIGINT, false);
}

void SignalRelay::follow(int signal, bool isOwn) {
    m_isOwn[signal] = isOwn;
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN)
        return;
    action.sa_handler = receive;
    if (signal == SIGCHLD && m_servesChild) // Ctrl+Z is no end.
        action.sa_flags |= SA_NOCLDSTOP;
    sigaction(signal, &action, nullptr);
}

void SignalRelay::followEndOfChild() {
    m_servesChild = true;
    follow(SIGCHLD, false);
}

void SignalRelay::receive(int signal) {
    // One long op, or a native library, may never give Python the chance.
    constexpr int interruptsThatKill = 3;
    const int error = errno;
    if (signal == SIGINT && ++instance->m_interrupts >= interruptsThatKill) {
        std::signal(SIGINT, SIG_DFL);
        std::raise(SIGINT);
    }
    if (signal == SIGCHLD)
        instance->m_hasChildEnded = true;
    PyErr_SetInterruptEx(signal);
    instance->m_isPending = true;
    instance->m_scheduler.alert();
    instance->m_threads.endRest();
    errno = error;
}

void SignalRelay::deliver() {
    if (!m_isPending)
        return;
    LogicalThread& main = m_scheduler.mainThread();
    // As in TensorFlow, the program's own handler comes after the run, unless the user insists.
    if (main.activity == Activity::InRun &&
        (m_interrupts > int{m_isOwn[SIGINT]} || (m_servesChild && m_hasChildEnded)))
        main.run->abort({Error(ErrorCode::Cancelled, "The run was interrupted."), nullptr});
    m_scheduler.wake(main);
}

void SignalRelay::handlePending() {
    if (&m_scheduler.caller() != &m_scheduler.mainThread() || m_scheduler.isInStep())
        return;
    m_isPending = false;
    m_interrupts = 0;
    if (PyErr_CheckSignals() != 0)
        throw pybind11::error_already_set();
}

std::vector<Message> SignalRelay::describeHandlers() const {
    std::vector<Message> handlers;
    for (const auto& [signal, isOwn] : m_isOwn)
        if (const char* name = sigabbrev_np(signal); isOwn)
            handlers.push_back(makeMessage(
                "helper.handler", name != nullptr ? std::string("SIG") + name : strsignal(signal)));
    return handlers;
}

} // namespace flowstep::python
