#pragma once

#include "engine/protocol/message.h"

#include <atomic>
#include <csignal>
#include <map>

namespace flowstep {
class Scheduler;
}

namespace flowstep::python {

class PythonThreads;

/// Python calls a signal's handler only when the main thread runs its code. This gets the main
/// thread out of a wait for that, and on Ctrl+C out of a run too.
class SignalRelay {
public:
    /// A process can have only one, since a signal's handler gets no argument that could name it.
    SignalRelay(Scheduler& scheduler, PythonThreads& threads);

    /// Python has just set how the signal is handled. `isOwn` if by a function of the program.
    void follow(int signal, bool isOwn);
    /// For a process that only serves its child. That one's end gets the main thread out of a run.
    void followEndOfChild();
    void deliver();
    bool isPending() const { return m_isPending; }
    /// If the caller is the main thread, calls the handlers and throws what they raise.
    void handle() {
        if (m_isPending.load(std::memory_order_relaxed)) [[unlikely]]
            handlePending();
    }
    /// For a KeyboardInterrupt that was raised where it cannot reach the program.
    void interruptAgain() { receive(SIGINT); }
    /// The signals for which the program has a handler of its own.
    std::vector<Message> describeHandlers() const;

private:
    static void receive(int signal);
    void handlePending();

    static inline SignalRelay* instance = nullptr;

    Scheduler& m_scheduler;
    PythonThreads& m_threads;
    std::map<int, bool> m_isOwn;
    std::atomic<bool> m_isPending = false;
    bool m_servesChild = false;
    std::atomic<bool> m_hasChildEnded = false;
    std::atomic<int> m_interrupts = 0; ///< The presses of Ctrl+C that have not been handled.
};

} // namespace flowstep::python
