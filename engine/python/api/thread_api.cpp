#include "engine/platform/own_process.h"
#include "engine/python/api/native_module.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"
#include "engine/runtime/lock.h"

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
                          const std::string& label, bool isDaemon, bool isHousekeeping) {
    const auto [thread, identity] = host.threads.startThread(
        {.name = name, .label = label, .isDaemon = isDaemon}, [body] { body(); });
    thread->purpose = isHousekeeping ? Purpose::Housekeeping : Purpose::Any;
    return {.logical = thread->id(), .identity = static_cast<std::int64_t>(identity)};
}

void joinThread(Scheduler& scheduler, ThreadId thread, Delay timeout) {
    if (timeout == 0)
        scheduler.spend();
    else
        scheduler.join(scheduler.thread(thread), scheduler.deadlineIn(timeout));
}

void continueInChild(Host& host, std::int64_t seed) {
    host.stepper = nullptr;
    host.afterLastLine = {};
    host.runtime.continueInChild(seed);
    host.threads.endOtherThreads();
    host.watchdog.forget();
    host.pyFuncs.forgetThreads();
}

void bindLocks(Api& api) {
    api.def("create_lock", [] { return Lock(); });
    api.def("acquire_lock", [](Host& host, Lock& lock, Delay timeout) {
        const bool hasRivals = host.threads.hasRivals();
        // To find the caller's line takes time, and only a wait needs it.
        Scheduler& scheduler =
            hasRivals || lock.isHeld() ? Call(host).scheduler() : host.runtime.scheduler();
        return lock.acquire(scheduler, timeout, hasRivals && !host.tracer.isImporting());
    });
    api.def("release_lock", [](Host& host, Lock& lock) { lock.release(host.runtime.scheduler()); });
    api.def("is_lock_held",
            [](Host& host, const Lock& lock) { return lock.inspect(host.runtime.scheduler()); });
}

} // namespace

void bindThreads(Api& api) {
    api.def("start_thread", startThread, "name label is_daemon is_housekeeping");
    api.def("current_thread", [](Host& host) { return host.runtime.scheduler().caller().id(); });
    api.def("has_ended", [](Host& host, ThreadId thread) {
        return host.runtime.scheduler().thread(thread).hasEnded();
    });
    api.def("own_executable", [] { return ownExecutable().string(); });
    api.def("let_others_move", [](Scheduler& scheduler) { scheduler.spend(); });
    api.def("sleep", [](Scheduler& scheduler, Microseconds time) { scheduler.sleep(time); });
    api.def("join_thread", joinThread);
    api.def("await_others", [](Scheduler& scheduler) { scheduler.awaitOthers(); });
    api.def("read_clock", [](Host& host, ClockKind kind) { return host.clocks.read(kind); });
    api.def(
        "follow_signal",
        [](Host& host, int signal, bool isOwn) { host.signals.follow(signal, isOwn); }, "is_own");
    api.def("follow_end_of_child", [](Host& host) { host.signals.followEndOfChild(); });
    api.def("continue_in_child", continueInChild);
    bindLocks(api);
}

} // namespace flowstep::python
