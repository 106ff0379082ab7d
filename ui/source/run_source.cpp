#include "ui/source/run_source.h"

namespace flowstep {

RunSource::RunSource(Launch launch, const Means& means, Status status, QString problem)
    : m_launch(std::move(launch)), m_recording(means.memoryBudget, m_launch.history.forSteps()),
      m_values(means.workerExecutable), m_status(status), m_problem(std::move(problem)) {}

void RunSource::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints = std::move(breakpoints);
}

void RunSource::retire() {
    blockSignals(true);
    stop();
    m_values.rest();
    deleteLater();
}

void RunSource::setAside() {
    pause();
    m_values.rest();
    m_recording.setAside();
}

void RunSource::setStatus(Status status, QString problem) {
    m_status = status;
    m_problem = std::move(problem);
}

const Event& RunSource::keep(const Event& event, std::string_view record,
                             const std::optional<Event>& edited) {
    const Event& kept = edited ? *edited : event;
    if (edited)
        record = {};
    m_recording.append(kept, record);
    m_spool.record(kept, record);
    return kept;
}

} // namespace flowstep
