#pragma once

#include "engine/platform/processes.h"
#include "engine/runtime/scheduler.h"

#include <atomic>
#include <pthread.h>
#include <semaphore.h>

namespace flowstep::python {

class LineTracer;
class Watchdog;

/// Gives each thread of the program a real one, and lets only the holder of the turn run. The
/// methods need the GIL unless they say otherwise, and those that wait let go of it meanwhile.
class PythonThreads final : public ThreadHost {
public:
    /// Gets the calling thread the turn, which it lacks after a stay outside Flowstep. The watchdog
    /// does not take the turn away again while this lasts.
    class EngineCall {
    public:
        explicit EngineCall(PythonThreads& threads) : m_threads(threads) {
            if (threads.m_holder != pthread_self()) [[unlikely]]
                threads.comeBack();
            ++threads.m_engineCalls;
        }
        ~EngineCall() { --m_threads.m_engineCalls; }
        EngineCall(const EngineCall&) = delete;
        EngineCall& operator=(const EngineCall&) = delete;

    private:
        PythonThreads& m_threads;
    };

    /// The calling thread is the main one.
    PythonThreads(Scheduler& scheduler, LineTracer& tracer, Watchdog& watchdog);

    /// `body` runs with the GIL, from its first turn on. Gives the real thread too.
    std::pair<LogicalThread*, pthread_t> startThread(event::ThreadStarted description,
                                                     std::function<void()> body,
                                                     bool yieldsAtLines = true);
    /// Counts the caller as ended, until somebody makes it ready again.
    void park();
    /// Lets the others go on while the holder is in a long call of a library or of the system.
    void sendHolderOutside();
    /// For the end of the program, and for a process that was forked off.
    void endOtherThreads();

    /// The real thread that runs the program's code now, if any. It needs no GIL.
    RealThread holder() const { return m_realHolder; }
    bool isHolderInEngine() const { return m_engineCalls > 0; }
    /// Only for a thread that is outside Flowstep.
    RealThread realThreadOf(const LogicalThread& thread) { return m_seats[thread.id()].real; }
    /// Whether the program has a second thread of its own that has not ended. It needs no GIL.
    bool hasRivals() const { return m_liveCount > 1; }
    /// Only one that yields at lines counts. From then on, the others yield there too.
    bool hasStartedThread() const { return m_hasStartedThread; }
    /// Ends a `rest`. A signal handler may call this.
    void endRest() { sem_post(&m_doorbell.turn); }

    void handOver(LogicalThread* self, LogicalThread& next) override;
    void rest(Microseconds duration) override;

private:
    struct Seat {
        Seat() { sem_init(&turn, 0, 0); }
        sem_t turn{};
        RealThread real;
    };

    void comeBack();
    void awaitTurn(const LogicalThread& self, int engineCalls = 0);
    /// Drives the engine until another thread has the turn.
    void abandonTurn();
    void endThread(LogicalThread& self);

    Scheduler& m_scheduler;
    LineTracer& m_tracer;
    Watchdog& m_watchdog;
    std::map<ThreadId, Seat> m_seats;
    Seat m_doorbell;
    std::map<pthread_t, LogicalThread*> m_threads;
    /// The thread that may use the engine: it has the turn, or is looking for who is next.
    pthread_t m_holder;
    std::atomic<RealThread> m_realHolder;
    int m_engineCalls = 0; ///< The holder's.
    std::atomic<int> m_liveCount = 1;
    bool m_hasStartedThread = false;
};

} // namespace flowstep::python
