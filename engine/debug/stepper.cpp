#include "engine/debug/stepper.h"

namespace flowstep {

using event::StopReason;

void Stepper::record(const Event& event) {
    m_link.record(event);
    m_breakpoints.observe(event);
    const auto* step = std::get_if<event::StepEnded>(&event);
    if (step == nullptr)
        return;
    if (noteStep)
        noteStep(*step);
    repeatOrders();
    const auto hit = m_breakpoints.takeHit();
    if (isPauseWanted())
        hold(StopReason::Paused);
    else if (hit && heedsBreakpoints())
        stop({.reason = StopReason::Breakpoint, .breakpoint = hit->breakpoint, .hits = hit->count});
    else if (hasArrived(*step))
        hold(StopReason::Arrived);
}

bool Stepper::hasArrived(const event::StepEnded& step) const {
    if (m_command.choice)
        return countChoices() > *m_command.choice && !step.isQuiet;
    if (!m_command.replay)
        return arrivesAt(m_command, step);
    const std::string& trail = m_command.replay->trail;
    const StepNumber left = m_command.replay->lastStep - m_breakpoints.step();
    return left <= 0 || (left < std::ssize(trail) &&
                         trail[trail.size() - 1 - left] != trailByte(m_breakpoints.fingerprint()));
}

std::optional<double> Stepper::recordedClockReading(std::size_t number) const {
    if (!m_command.replay || number >= m_command.replay->clockReadings.size())
        return std::nullopt;
    return m_command.replay->clockReadings[number];
}

void Stepper::reachLine(SourceLine line) {
    if (const auto hit = m_breakpoints.reach(line); hit && heedsBreakpoints())
        stop({.reason = StopReason::Breakpoint,
              .breakpoint = hit->breakpoint,
              .hits = hit->count,
              .line = line});
}

bool Stepper::heedsBreakpoints() const {
    return !m_command.replay && !m_command.choice &&
           (m_command.stride == Stride::Continue || m_command.stride == Stride::Run);
}

void Stepper::obey(Command command) {
    if (command.wantedValue) {
        const Tensor value = findValue(*command.wantedValue);
        m_link.record(event::ValueSent{*command.wantedValue, value.shape(),
                                       value.hasValue() ? value.reshaped({value.size()}) : value});
        return;
    }
    if (command.onlySetsBreakpoints)
        return m_breakpoints.setBreakpoints(std::move(command.breakpoints));
    if (command.order)
        command.thread = give(*command.order);
    if (command.stride != Stride::Pause)
        m_breakpoints.setBreakpoints(std::move(command.breakpoints));
    m_command = std::move(command);
    m_ordersRepeated = 0;
    repeatOrders();
}

ThreadId Stepper::give(const Order& order) {
    if (order.kind != OrderKind::SaveGraph)
        m_link.record(event::Chosen{order, m_breakpoints.step(), m_isStalled});
    return takeOrder(order);
}

bool Stepper::repeatOrders() {
    const std::size_t before = m_ordersRepeated;
    while (m_command.replay && m_ordersRepeated < m_command.replay->choices.size()) {
        const event::Chosen& choice = m_command.replay->choices[m_ordersRepeated];
        if (choice.step > m_breakpoints.step() || (choice.wasStalled && !m_isStalled))
            break;
        ++m_ordersRepeated;
        give(choice.order);
    }
    return m_ordersRepeated > before;
}

void Stepper::awaitStart() {
    const auto start = std::chrono::steady_clock::now();
    m_command = {Stride::Pause};
    while (m_command.stride == Stride::Pause)
        obey(m_link.awaitCommand());
    m_hasStarted = true;
    m_isStalled = false;
    m_heldTime += std::chrono::steady_clock::now() - start;
}

void Stepper::awaitOrder() {
    m_isStalled = true;
    if (!repeatOrders())
        awaitStart();
    m_isStalled = false;
}

void Stepper::report(const Diagnosis& diagnosis) {
    m_link.record(event::Diagnosed{diagnosis});
    if (diagnosis.isCertain)
        hold(StopReason::Deadlock);
}

bool Stepper::isPauseWanted() {
    while (std::optional<Command> command = m_link.pollCommand())
        obey(std::move(*command));
    return m_command.stride == Stride::Pause;
}

void Stepper::hold(StopReason reason) {
    event::Stopped stopped{reason};
    if (reason == StopReason::Paused && describeWaits)
        stopped.waits = describeWaits();
    stop(std::move(stopped));
}

void Stepper::stop(event::Stopped stop) {
    m_isStalled = isStall(stop.reason);
    if (m_isStalled && repeatOrders()) {
        m_isStalled = false;
        return;
    }
    if (describeStacks)
        stop.stacks = describeStacks();
    m_link.record(stop);
    awaitStart();
}

} // namespace flowstep
