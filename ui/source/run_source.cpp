#include "ui/source/run_source.h"

#include "ui/source/spool.h"

namespace flowstep {

RunSource::RunSource(Launch launch, std::size_t memoryBudget, Status status, QString problem)
    : m_launch(std::move(launch)), m_recording(memoryBudget), m_status(status),
      m_problem(std::move(problem)) {}

void RunSource::setBreakpoints(std::vector<Breakpoint> breakpoints) {
    m_breakpoints = std::move(breakpoints);
}

void RunSource::retire() {
    blockSignals(true);
    stop();
    deleteLater();
}

void RunSource::setStatus(Status status, QString problem) {
    m_status = status;
    m_problem = std::move(problem);
}

const Event& RunSource::keep(const Event& event, std::string_view record,
                             const std::optional<Event>& edited, Spool& spool) {
    const Event& kept = edited ? *edited : event;
    if (edited)
        record = {};
    m_recording.append(kept, record);
    spool.record(kept, record);
    return kept;
}

} // namespace flowstep
