#include "engine/debug/stepper.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

using Delay = std::optional<Microseconds>;

/// Gives the logical thread and the real one. `body` must not raise.
auto startThread(Host& host, Scheduler&, const py::object& body, const std::string& name,
                 const std::string& label, bool isDaemon) {
    const auto [thread, identity] = host.baton.startThread(
        {.name = name, .label = label, .isDaemon = isDaemon}, [body] { body(); });
    return py::make_tuple(thread->id(), identity);
}

/// The seconds to add to a real clock: sleep that was skipped, less pauses in the debugger.
double clockOffset(Host& host) {
    const double held = host.stepper != nullptr ? host.stepper->heldTime().count() : 0;
    return static_cast<double>(host.runtime.scheduler().skippedTime()) / 1e6 - held;
}

} // namespace

void bindThreads(Api& api) {
    api.def("start_thread", startThread);
    api.def("current_thread", [](Host& host) { return host.runtime.scheduler().caller().id(); });
    api.def("has_rivals", [](Host& host) { return host.baton.hasRivals(); });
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
    api.def("clock_offset", clockOffset);
    api.def("continue_alone", [](Host& host) {
        host.runtime.journal().turnOff();
        host.baton.endOtherThreads();
    });
}

} // namespace flowstep::python
