#include "engine/python/host/py_func_runner.h"

#include "engine/python/binding/bridge.h"
#include "engine/python/host/host.h"
#include "engine/python/host/python_end.h"
#include "engine/runtime/profiler.h"

namespace flowstep::python {

PyFuncRunner::PyFuncRunner(Host& host) : m_host(host) {
    host.runtime.functions = this;
}

void PyFuncRunner::callLater(const std::string& token, std::shared_ptr<Wait> wait) {
    Scheduler& scheduler = m_host.runtime.scheduler();
    // A dataset calls its function for each element, and tracing would make that three times as
    // slow.
    const LogicalThread& caller = scheduler.thread(wait->actor.thread);
    const bool yieldsAtLines = scheduler.director != nullptr || caller.kind != ThreadKind::Data;
    Pool& pool = m_pools[int{yieldsAtLines}];
    pool.calls.emplace_back(token, wait);
    // With several calls at once, it is not known which thread will take which.
    if (pool.parked.empty() || pool.calls.size() > 1)
        for (const auto& [waiting, call] : pool.calls)
            if (call->run != nullptr)
                call->run->beginRecording();
    if (pool.parked.empty()) {
        const auto [thread, identity] = m_host.threads.startThread(
            {.name = "py_func", .label = "py_func-", .isDaemon = true},
            [this, &pool] { serve(pool); }, yieldsAtLines);
        thread->purpose = Purpose::PyFunc;
        return;
    }
    LogicalThread& server = *pool.parked.back();
    server.servedCall = caller.isUnrecorded ? wait : nullptr;
    scheduler.setActivity(server, Activity::Ready);
    pool.parked.pop_back();
}

std::vector<Tensor> PyFuncRunner::callNow(const std::string& token, std::vector<Tensor> arguments) {
    Call call(m_host);
    const py::object function = bridged(call, "call_function");
    const py::tuple given = py::make_tuple(token, toPython(call, arguments));
    // The program may end while the function still runs, as a prefetch's generator can.
    PyObject* result = nullptr;
    haltIfPythonEnds([&] { result = PyObject_CallObject(function.ptr(), given.ptr()); });
    if (result == nullptr)
        throw py::error_already_set();
    const auto returned = py::reinterpret_steal<py::object>(result);
    const PythonThreads::EngineCall inEngine(m_host.threads);
    PyFuncOutcome outcome;
    try {
        outcome = fromPython<PyFuncOutcome>(call, returned);
    } catch (const py::error_already_set& error) {
        fail(ErrorCode::Unimplemented, "Flowstep cannot hold what the function gives. {}",
             std::string(py::str(error.value())));
    }
    if (outcome.isInterrupt && m_host.runtime.scheduler().isInStep())
        m_host.signals.interruptAgain();
    if (outcome.error)
        throw Error(*outcome.error, outcome.message);
    return std::move(outcome.results);
}

void PyFuncRunner::forgetThreads() {
    m_pools = {};
}

void PyFuncRunner::serve(Pool& pool) {
    for (;;) {
        const auto [token, wait] = std::move(pool.calls.front());
        pool.calls.pop_front();
        std::optional<Error> failure;
        try {
            const std::int64_t start = Profiler::now();
            wait->tensors = callNow(token, std::move(wait->tensors));
            wait->nanosecondsOfWork = Profiler::now() - start;
        } catch (const Error& error) {
            failure = error;
        }
        const PythonThreads::EngineCall inEngine(m_host.threads);
        wait->end(std::move(failure));
        pool.parked.push_back(&m_host.runtime.scheduler().caller());
        pool.parked.back()->servedCall.reset();
        m_host.threads.park();
    }
}

} // namespace flowstep::python
