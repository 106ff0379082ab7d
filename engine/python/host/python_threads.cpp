#include "engine/python/host/python_threads.h"

#include "engine/python/host/line_tracer.h"
#include "engine/python/host/python_end.h"
#include "engine/python/host/watchdog.h"

#include <thread>

namespace flowstep::python {

PythonThreads::PythonThreads(Scheduler& scheduler, LineTracer& tracer, Watchdog& watchdog)
    : m_scheduler(scheduler), m_tracer(tracer), m_watchdog(watchdog), m_holder(pthread_self()) {
    m_threads[pthread_self()] = &scheduler.caller();
    scheduler.host = this;
}

std::pair<LogicalThread*, pthread_t> PythonThreads::startThread(event::ThreadStarted description,
                                                                std::function<void()> body,
                                                                bool yieldsAtLines) {
    LogicalThread& self = m_scheduler.startThread(std::move(description));
    self.yieldsAtLines = yieldsAtLines;
    auto life = [this, &self, body = std::move(body)]() mutable {
        PyGILState_STATE state = PyGILState_Ensure();
        awaitTurn(self);
        if (self.yieldsAtLines || m_tracer.isRecorded())
            m_tracer.start();
        body();
        body = {};
        PyGILState_Release(state); // The thread's locals die here, and may still need its turn.
        state = PyGILState_Ensure();
        endThread(self);
        PyGILState_Release(state);
    };
    std::thread real;
    try {
        real =
            std::thread([life = std::move(life)]() mutable { haltIfPythonEnds(std::ref(life)); });
    } catch (const std::system_error& refusal) {
        m_scheduler.setActivity(self, Activity::Ended); // Or it gets a turn that nobody takes.
        fail(ErrorCode::Runtime, "The system has no room for another thread: {}.", refusal.what());
    }
    const pthread_t identity = real.native_handle();
    real.detach();
    m_threads[identity] = &self;
    ++m_liveCount;
    if (yieldsAtLines) {
        m_hasStartedThread = true;
        m_tracer.start();
    }
    if (!m_scheduler.isInStep()) // The process may have been forked since its last turn.
        m_realHolder = RealThread::current();
    m_watchdog.start();
    return {&self, identity};
}

void PythonThreads::park() {
    LogicalThread& self = m_scheduler.caller();
    const int engineCalls = m_engineCalls;
    m_scheduler.setActivity(self, Activity::Ended);
    --m_liveCount;
    abandonTurn();
    awaitTurn(self, engineCalls);
    ++m_liveCount;
}

void PythonThreads::sendHolderOutside() {
    m_seats[m_scheduler.caller().id()].real = m_realHolder;
    m_scheduler.setActivity(m_scheduler.caller(), Activity::Outside);
    abandonTurn();
}

void PythonThreads::abandonTurn() {
    m_holder = pthread_self();
    m_realHolder = RealThread();
    m_scheduler.abandonTurn();
}

void PythonThreads::endOtherThreads() {
    for (const LogicalThread& thread : m_scheduler.threads())
        // The user may go on with an iterator by hand.
        if (&thread != &m_scheduler.caller() && !thread.hasEnded() &&
            thread.kind != ThreadKind::Data)
            m_scheduler.setActivity(m_scheduler.thread(thread.id()), Activity::Ended);
    m_liveCount = 1;
}

void PythonThreads::handOver(LogicalThread* self, LogicalThread& next) {
    m_holder = 0;
    m_realHolder = RealThread();
    sem_post(&m_seats[next.id()].turn);
    if (self != nullptr)
        awaitTurn(*self, m_engineCalls);
}

void PythonThreads::rest(Microseconds duration) {
    const RealThread holder = m_realHolder.exchange({});
    timespec end{};
    clock_gettime(CLOCK_MONOTONIC, &end);
    const std::int64_t nanoseconds = end.tv_nsec + duration * 1000;
    end = {end.tv_sec + nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
    {
        const py::gil_scoped_release released;
        sem_clockwait(&m_doorbell.turn, CLOCK_MONOTONIC, &end);
    }
    m_realHolder = holder;
}

void PythonThreads::comeBack() {
    LogicalThread*& self = m_threads[pthread_self()];
    if (self == nullptr) // A native library made this thread.
        self = &m_scheduler.startThread({.name = "Native", .label = "native-", .isDaemon = true});
    else if (self->activity == Activity::Outside)
        m_scheduler.setActivity(*self, Activity::Ready);
    endRest();
    awaitTurn(*self);
}

void PythonThreads::awaitTurn(const LogicalThread& self, int engineCalls) {
    sem_t& turn = m_seats[self.id()].turn;
    PyThreadState* state = PyEval_SaveThread();
    while (sem_wait(&turn) != 0) { // Interrupted by a signal.
    }
    haltIfPythonEnds([state] { PyEval_RestoreThread(state); });
    m_holder = pthread_self();
    m_realHolder = RealThread::current();
    m_engineCalls = engineCalls;
}

void PythonThreads::endThread(LogicalThread& self) {
    if (m_holder != pthread_self())
        comeBack();
    m_scheduler.endThread(self);
    m_threads.erase(pthread_self());
    m_seats.erase(self.id());
    --m_liveCount;
    abandonTurn();
}

} // namespace flowstep::python
