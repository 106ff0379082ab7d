#include "engine/debug/stepper.h"

namespace flowstep {

void Stepper::record(const Event& event) {
    m_link.record(event);
    const auto* step = std::get_if<event::StepEnded>(&event);
    if (step == nullptr)
        return;
    if (isPauseWanted())
        hold(event::StopReason::Paused);
    else if (arrivesAt(m_command, *step))
        hold(event::StopReason::Arrived);
}

void Stepper::obey(Command command) {
    if (command.order && takeOrder)
        command.thread = takeOrder(*command.order);
    m_command = {command.stride, command.thread};
}

void Stepper::awaitStart() {
    const auto start = std::chrono::steady_clock::now();
    do
        obey(m_link.awaitCommand());
    while (m_command.stride == Stride::Pause);
    m_hasStarted = true;
    m_heldTime += std::chrono::steady_clock::now() - start;
}

void Stepper::report(const Diagnosis& diagnosis) {
    m_link.record(event::Diagnosed{diagnosis});
    if (diagnosis.isCertain)
        hold(event::StopReason::Deadlock);
}

bool Stepper::isPauseWanted() {
    while (const std::optional<Command> command = m_link.pollCommand())
        obey(*command);
    return m_command.stride == Stride::Pause;
}

void Stepper::hold(event::StopReason reason) {
    event::Stopped stop{reason};
    if (reason == event::StopReason::Paused && describeWaits)
        stop.waits = describeWaits();
    m_link.record(stop);
    awaitStart();
}

} // namespace flowstep
