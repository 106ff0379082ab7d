#pragma once

#include "engine/runtime/scheduler.h"

#include <atomic>
#include <pthread.h>
#include <semaphore.h>

namespace flowstep::python {

class LineTracer;

/// Gives each thread of the program a real one, and lets only the holder of the turn run. All
/// methods but `holder` need the GIL, and those that wait let go of it meanwhile.
class PythonThreads final : public ThreadHost {
public:
    /// The calling thread is the main one.
    PythonThreads(Scheduler& scheduler, LineTracer& tracer);

    /// `body` runs with the GIL, from its first turn on. Gives the real thread too.
    std::pair<LogicalThread*, pthread_t> startThread(event::ThreadStarted description,
                                                     std::function<void()> body);
    /// Returns when the calling thread has the turn, which it lacks after a stay outside Flowstep.
    void claimTurn() {
        if (m_holder.load(std::memory_order_relaxed) != pthread_self()) [[unlikely]]
            comeBack();
    }
    /// Counts the caller as ended, until somebody makes it ready again.
    void park();
    /// Lets the others go on while the holder is in a slow call to the operating system.
    void sendHolderOutside();
    void endOtherThreads();

    /// The real thread that runs the program's code now, or 0. Any thread may ask.
    pthread_t holder() const { return m_holder; }
    /// Whether the program has a second thread of its own that has not ended.
    bool hasRivals() const { return m_liveCount > 1; }

    void handOver(LogicalThread* self, LogicalThread& next) override;
    void awaitOutsiders(Microseconds patience) override;

private:
    struct Seat {
        Seat() { sem_init(&turn, 0, 0); }
        sem_t turn{};
    };

    void comeBack();
    void awaitTurn(const LogicalThread& self);
    void endThread(LogicalThread& self);

    Scheduler& m_scheduler;
    LineTracer& m_tracer;
    std::map<ThreadId, Seat> m_seats;
    std::map<pthread_t, LogicalThread*> m_threads;
    std::atomic<pthread_t> m_holder;
    std::atomic<int> m_liveCount = 1;
};

} // namespace flowstep::python
