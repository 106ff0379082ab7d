#include "ui/source/run_source.h"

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

} // namespace flowstep
