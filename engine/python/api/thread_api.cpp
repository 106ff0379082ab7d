#include "engine/debug/stepper.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

namespace flowstep::python {

struct StartedThread {
    ThreadId logical = noId;
    std::int64_t identity = 0; ///< Of the real thread, as `threading.get_ident` gives it.
};
PYTHON_STRUCT(StartedThread, logical, identity);

namespace {

using Delay = std::optional<Microseconds>;

/// `body` must not raise.
StartedThread startThread(Host& host, Scheduler&, const py::object& body, const std::string& name,
                          const std::string& label, bool isDaemon) {
    const auto [thread, identity] = host.threads.startThread(
        {.name = name, .label = label, .isDaemon = isDaemon}, [body] { body(); });
    return {.logical = thread->id(), .identity = static_cast<std::int64_t>(identity)};
}

/// What the program sees of a real clock: it has the sleep that was skipped, and lacks the pauses
/// in the debugger. A schedule must give the same run on any day, so there it is virtual too.
double readRealClock(Host& host, double seconds) {
    constexpr double scheduleEpoch = 1'560'000'000;
    constexpr std::size_t mostRecorded = 1'000'000;
    Scheduler& scheduler = host.runtime.scheduler();
    if (scheduler.director != nullptr)
        return scheduleEpoch + static_cast<double>(scheduler.readClock()) / 1e6;
    seconds += static_cast<double>(scheduler.skippedTime()) / 1e6;
    if (host.stepper != nullptr)
        seconds = host.stepper->recordedClockReading(host.clockReadings)
                      .value_or(seconds - host.stepper->heldTime().count());
    if (host.clockReadings++ < mostRecorded)
        host.runtime.journal().record(event::ClockRead{seconds});
    return seconds;
}

} // namespace

void bindThreads(Api& api) {
    api.defConstant("MAIN_THREAD", mainThreadId);
    api.def("start_thread", startThread, "name label is_daemon");
    api.def("current_thread", [](Host& host) { return host.runtime.scheduler().caller().id(); });
    api.def("has_rivals", [](Host& host) { return host.threads.hasRivals(); });
    api.def("has_ended", [](Host& host, ThreadId thread) {
        return host.runtime.scheduler().thread(thread).hasEnded();
    });
    api.def("let_others_move", [](Scheduler& scheduler) { scheduler.spend(); });
    api.def("wait", [](Scheduler& scheduler, Activity activity, int target, Deadline deadline) {
        return scheduler.wait(activity, target, deadline);
    });
    api.def("wake", [](Host& host, ThreadId thread) {
        host.runtime.scheduler().wake(host.runtime.scheduler().thread(thread));
    });
    api.def("sleep", [](Scheduler& scheduler, Microseconds time) { scheduler.sleep(time); });
    api.def("join_thread", [](Scheduler& scheduler, ThreadId thread, Delay timeout) {
        return scheduler.join(scheduler.thread(thread), scheduler.deadlineIn(timeout));
    });
    api.def("await_others", [](Scheduler& scheduler) { scheduler.awaitOthers(); });
    api.def("clock", [](Host& host) { return host.runtime.scheduler().clock(); });
    api.def("read_clock", [](Host& host) { return host.runtime.scheduler().readClock(); });
    api.def("read_real_clock", readRealClock);
    api.def("is_directed", [](Host& host) { return host.runtime.scheduler().director != nullptr; });
    api.def("continue_alone", [](Host& host) {
        host.runtime.journal().turnOff();
        host.afterLastLine = {};
        host.threads.endOtherThreads();
    });
}

} // namespace flowstep::python
