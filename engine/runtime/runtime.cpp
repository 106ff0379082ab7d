#include "engine/runtime/runtime.h"

#include "engine/graph/graph.h"

#include <cstdio>

namespace flowstep {

Session& Runtime::openSession(const Graph& graph) {
    Session& session = m_sessions.emplace_back(*this, std::ssize(m_sessions), graph);
    m_journal.record(event::SessionOpened{session.id(), graph.id()});
    return session;
}

Coordinator& Runtime::createCoordinator() {
    return m_coordinators.emplace_back(*this, std::ssize(m_coordinators));
}

RunnerCrew& Runtime::crewOf(Session& session, const QueueRunner& runner) {
    return m_crews.try_emplace({session.id(), &runner}, session, runner).first->second;
}

void Runtime::noteFile(event::FileLoaded file) {
    m_journal.record(file);
    m_files.push_back(std::move(file));
}

void Runtime::print(ThreadId thread, event::Stream stream, std::string_view text) {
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
