#include "engine/graph/graph.h"
#include "engine/python/api/native_module.h"
#include "engine/python/api/runner_handle.h"
#include "engine/python/binding/api.h"
#include "engine/python/host/host.h"
#include "engine/runtime/profiler.h"
#include "engine/runtime/run.h"

namespace flowstep::python {

struct TracedOp {
    const Node* op = nullptr;
    std::int64_t nanosecondsAgo = 0; ///< From its start to the end of the run.
    std::int64_t nanoseconds = 0;
    std::int64_t byteCount = 0;
};
PYTHON_STRUCT(TracedOp, op, nanosecondsAgo, nanoseconds, byteCount);

struct TracedRun {
    std::vector<Tensor> values;
    std::vector<TracedOp> ops;
};
PYTHON_STRUCT(TracedRun, values, ops);

namespace {

using Delay = std::optional<Microseconds>;

std::vector<Tensor> runHeedingSignals(Scheduler& scheduler, Session& session,
                                      const RunRequest& request) {
    try {
        return session.run(request);
    } catch (const RunError&) {
        scheduler.outside->handleSignals(); // Ctrl+C may have been the cause.
        throw;
    }
}

void bindRuns(Api& api) {
    api.def("open_session", [](Host& host, const Graph& graph, Delay timeout) {
        Session& session = host.runtime.openSession(graph);
        session.defaultTimeout = timeout;
        return borrowed(session);
    });
    api.def<&Session::id>("session_id");
    api.def("close_session",
            [](Scheduler&, Session& session, bool isOnPurpose) { session.close(isOnPurpose); });
    api.def<&Session::abandon>("abandon_session");
    api.def("run", [](Scheduler& scheduler, Session& session, const Outputs& feeds,
                      const std::vector<Tensor>& values, const Outputs& fetches,
                      const Nodes& targets, Delay timeout) {
        return runHeedingSignals(scheduler, session, {{feeds, fetches, targets}, values, timeout});
    });
    api.def("run_traced", [](Scheduler& scheduler, Session& session, const Outputs& feeds,
                             const std::vector<Tensor>& values, const Outputs& fetches,
                             const Nodes& targets, Delay timeout) {
        const auto tracer = std::make_shared<Profiler>(SIZE_MAX);
        TracedRun traced{runHeedingSignals(scheduler, session,
                                           {{feeds, fetches, targets}, values, timeout, tracer})};
        const std::int64_t end = Profiler::now();
        for (const Profiler::Firing& firing : tracer->firings())
            traced.ops.push_back({&session.graph().node(firing.node.node), end - firing.start,
                                  firing.nanoseconds, firing.bytes});
        return traced;
    });
}

void bindRunners(Api& api) {
    api.def("runner_identity",
            [](const QueueRunner& runner) { return reinterpret_cast<std::int64_t>(&runner); });
    api.def("runner_queue", [](const QueueRunner& runner) -> const Node& { return *runner.queue; });
    api.def<&QueueRunner::enqueueOps>("runner_enqueue_ops");
    api.def<&QueueRunner::closeOp>("runner_close_op");
    api.def<&QueueRunner::cancelOp>("runner_cancel_op");
    api.def<&QueueRunner::endOfInput>("runner_end_of_input");
    api.def("reserve_runner_threads", [](Session& session, const QueueRunner& runner) {
        return session.runtime().runnerThreadsOf(session, runner).reserve();
    });
    api.def("start_runner_thread",
            [](Scheduler&, Session& session, const QueueRunner& runner, const Node* op,
               Coordinator* coordinator, const std::string& name, bool isDaemon) {
                RunnerThreads& threads = session.runtime().runnerThreadsOf(session, runner);
                return op != nullptr ? threads.startRunner(*op, coordinator, name, isDaemon).id()
                                     : threads.startCloser(*coordinator, name, isDaemon).id();
            });
    api.def("runner_errors", [](Session& session, const QueueRunner& runner) {
        return session.runtime().runnerThreadsOf(session, runner).errors();
    });
}

/// Tells whether it was the request that counts. The program keeps the exception itself.
bool requestStop(Scheduler& scheduler, Coordinator& coordinator, const Name& exceptionClass) {
    const bool isFirst = !coordinator.isStopRequested();
    std::optional<StopCause> cause;
    if (exceptionClass)
        cause = {*exceptionClass};
    coordinator.requestStop(scheduler.caller(), cause);
    return isFirst;
}

std::optional<RunError> errorOfStop(const Coordinator& coordinator) {
    return coordinator.cause() ? coordinator.cause()->error : std::nullopt;
}

/// Gives the threads that still live.
std::vector<int> join(Scheduler& scheduler, Coordinator& coordinator, const std::vector<int>& ids,
                      Microseconds grace) {
    std::vector<LogicalThread*> threads;
    threads.reserve(ids.size());
    for (const ThreadId id : ids)
        threads.push_back(&scheduler.thread(id));
    std::vector<int> alive;
    for (const LogicalThread* thread : coordinator.join(threads, grace))
        alive.push_back(thread->id());
    return alive;
}

void bindCoordinators(Api& api) {
    api.def("create_coordinator", [](Host& host, const std::vector<ErrorCode>& cleanErrors) {
        Coordinator& coordinator = host.runtime.createCoordinator();
        coordinator.cleanErrors = cleanErrors;
        return borrowed(coordinator);
    });
    api.def<&Coordinator::id>("coordinator_id");
    api.def("request_stop", requestStop);
    api.def("error_of_stop", errorOfStop);
    api.def("should_stop", [](Scheduler& scheduler, const Coordinator& coordinator) {
        scheduler.spend();
        return coordinator.isStopRequested();
    });
    api.def<&Coordinator::clearStop>("clear_stop");
    api.def<&Coordinator::isJoined>("is_joined");
    api.def("wait_for_stop", [](Scheduler& scheduler, Coordinator& coordinator, Delay timeout) {
        if (timeout != 0)
            return coordinator.waitForStop(scheduler.deadlineIn(timeout));
        scheduler.spend();
        return coordinator.isStopRequested();
    });
    api.def("join_threads", join);
}

} // namespace

void bindSessions(Api& api) {
    bindRuns(api);
    bindRunners(api);
    bindCoordinators(api);
}

} // namespace flowstep::python
