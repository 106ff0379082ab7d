#include "engine/runtime/runtime.h"

#include "engine/graph/graph.h"

#include <algorithm>
#include <cstdio>

namespace flowstep {

void Runtime::continueInChild(std::uint64_t seed) {
    m_seed = seed;
    isChildProcess = true;
    m_journal.turnOff();
    m_scheduler.continueInChild();
}

Session& Runtime::openSession(const Graph& graph) {
    Session& session = m_sessions.emplace_back(*this, std::ssize(m_sessions), graph);
    m_journal.record(event::SessionOpened{session.id(), graph.id()});
    return session;
}

Coordinator& Runtime::createCoordinator() {
    return m_coordinators.emplace_back(*this, std::ssize(m_coordinators));
}

RunnerThreads& Runtime::runnerThreadsOf(Session& session, const QueueRunner& runner) {
    return m_runnerThreads.try_emplace({session.id(), &runner}, session, runner).first->second;
}

bool Runtime::release(Graph& graph) {
    const auto runsGraph = [&](const LogicalThread& thread) {
        return (thread.run != nullptr && &thread.run->session().graph() == &graph) ||
               thread.op.graph == graph.id();
    };
    const auto isBusyWithGraph = [&](const LogicalThread& thread) {
        const bool isBetweenRuns =
            thread.activity != Activity::InRun && thread.op.graph != graph.id();
        return !thread.hasEnded() && !isBetweenRuns && runsGraph(thread);
    };
    if (keepsDroppedGraphs || keepsAbandonedSessions || m_scheduler.director != nullptr ||
        std::ranges::any_of(m_scheduler.threads(), isBusyWithGraph) ||
        (observer != nullptr && !observer->letsGoOf(graph)))
        return false;
    for (const LogicalThread& thread : m_scheduler.threads())
        if (runsGraph(thread))
            m_scheduler.thread(thread.id()).run.reset();
    std::erase_if(m_runnerThreads,
                  [&](const auto& entry) { return &entry.second.session().graph() == &graph; });
    for (Coordinator& coordinator : m_coordinators)
        coordinator.forget(graph);
    for (Session& session : m_sessions)
        if (&session.graph() == &graph)
            session.forgetState();
    graph.clear();
    return true;
}

void Runtime::noteFile(event::FileLoaded file) {
    m_journal.record(file);
    m_files.push_back(std::move(file));
}

void Runtime::print(ThreadId thread, event::Stream stream, std::string_view text) {
    ++m_scheduler.thread(thread).prints;
    if (m_journal.isOn())
        m_journal.record(event::Printed{thread, stream, std::string(text)});
    else
        write(stream, text);
}

void Runtime::write(event::Stream stream, std::string_view text) {
    std::FILE* file = stream == event::Stream::Output ? stdout : stderr;
    std::fwrite(text.data(), 1, text.size(), file);
    std::fflush(file);
}

} // namespace flowstep
