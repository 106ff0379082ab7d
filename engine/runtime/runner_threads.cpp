#include "engine/runtime/runner_threads.h"

#include "engine/graph/graph.h"
#include "engine/protocol/catalogue.h"
#include "engine/runtime/node_ref.h"
#include "engine/runtime/runtime.h"

#include <algorithm>

namespace flowstep {

bool RunnerThreads::reserve() {
    if (m_activeCount > 0)
        return false;
    m_activeCount = static_cast<int>(m_runner.enqueueOps.size());
    m_errors.clear();
    return true;
}

LogicalThread& RunnerThreads::startRunner(const Node& op, Coordinator* coordinator,
                                          std::string name, bool isDaemon) {
    LogicalThread& thread = start(ThreadKind::Runner, op, coordinator, std::move(name), isDaemon);
    m_hasStarted = true;
    thread.session = m_session.id();
    thread.script = [this, &thread, &op, coordinator, isClosing = false]() mutable {
        if (isClosing)
            end(thread);
        else
            isClosing = resumeRunner(thread, op, coordinator);
    };
    return thread;
}

LogicalThread& RunnerThreads::startCloser(Coordinator& coordinator, std::string name,
                                          bool isDaemon) {
    LogicalThread& thread =
        start(ThreadKind::Closer, *m_runner.cancelOp, &coordinator, std::move(name), isDaemon);
    thread.script = [this, &thread, &coordinator] {
        if (thread.run == nullptr && !coordinator.isStopRequested()) {
            coordinator.subscribe(thread);
            m_session.runtime().scheduler().setActivity(thread, Activity::AwaitingStop,
                                                        coordinator.id());
        } else if (thread.run != nullptr || begin(thread, *m_runner.cancelOp)) {
            end(thread);
        }
    };
    if (!coordinator.isStopRequested())
        thread.script();
    return thread;
}

LogicalThread& RunnerThreads::start(ThreadKind kind, const Node& op, const Coordinator* coordinator,
                                    std::string name, bool isDaemon) {
    return m_session.runtime().scheduler().startThread(
        {.name = std::move(name),
         .label = kind == ThreadKind::Runner ? "runner-" : "closer-",
         .kind = kind,
         .isDaemon = isDaemon,
         .op = refOf(op),
         .coordinator = coordinator != nullptr ? coordinator->id() : noId});
}

bool RunnerThreads::resumeRunner(LogicalThread& thread, const Node& op, Coordinator* coordinator) {
    std::optional<RunError> error = thread.run != nullptr ? thread.run->error() : std::nullopt;
    if (!error && (coordinator == nullptr || !coordinator->isStopRequested())) {
        error = begin(thread, op);
        if (!error)
            return false;
    }
    --m_activeCount;
    const bool isEndOfInput = error && std::ranges::count(m_runner.endOfInput, error->code()) > 0;
    if (isEndOfInput && m_activeCount == 0 && !begin(thread, *m_runner.closeOp))
        return true;
    if (error && !isEndOfInput)
        giveUp(thread, *error, coordinator);
    end(thread);
    return false;
}

std::optional<RunError> RunnerThreads::begin(LogicalThread& thread, const Node& op) {
    try {
        m_session.begin(thread, {{.targets = {&op}}});
        return std::nullopt;
    } catch (const Error& refusal) {
        return RunError(refusal, nullptr);
    }
}

void RunnerThreads::giveUp(LogicalThread& thread, const RunError& error, Coordinator* coordinator) {
    const std::string name(exceptionName(error.code()));
    // After a stop, to be cancelled is how a runner should end.
    if (Journal& journal = m_session.runtime().journal();
        journal.isOn() && (coordinator == nullptr || !coordinator->isStopRequested())) {
        journal.record(event::ThreadFailed{thread.id(), name});
        journal.record(event::Remarked{makeMessage("thread.fails", thread.label, name)});
    }
    if (coordinator != nullptr) {
        coordinator->requestStop(thread, StopCause{name, error});
        return;
    }
    m_errors.push_back(error);
    m_session.runtime().print(
        thread.id(), event::Stream::Error,
        fmt::format("{} ended with {}: {}\n", thread.name, name, error.what()));
}

void RunnerThreads::end(LogicalThread& thread) const {
    m_session.runtime().scheduler().endThread(thread);
}

} // namespace flowstep
