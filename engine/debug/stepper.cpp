#include "engine/debug/stepper.h"

namespace flowstep {

using event::StopReason;

void Stepper::record(const Event& event) {
    m_link.record(event);
    m_breakpoints.observe(event);
    const auto* step = std::get_if<event::StepEnded>(&event);
    if (step == nullptr)
        return;
    m_debuggee.noteStep(*step);
    if (step->thread == m_skipsFor)
        m_skipsFor = noId;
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
    if (const auto* move = std::get_if<Move>(&m_goal))
        return arrivesAt(*move, step) || m_breakpoints.step() >= move->lastStep ||
               (step.endsRun && step.thread == mainThreadId &&
                m_breakpoints.mainRunCount() >= move->lastRun);
    if (const auto* goal = std::get_if<command::GoToChoice>(&m_goal))
        return m_debuggee.choiceCount() > goal->choice && !step.isQuiet;
    const auto& script = std::get<ReplayScript>(m_goal);
    const std::string& trail = script.trail;
    const StepNumber left = script.lastStep - m_breakpoints.step();
    return left <= 0 || (left < std::ssize(trail) &&
                         trail[trail.size() - 1 - left] != trailByte(m_breakpoints.fingerprint()));
}

bool Stepper::skipsWait(bool isFutile) const {
    const auto* move = std::get_if<Move>(&m_goal);
    if (move == nullptr || m_skipsFor != noId)
        return true;
    return move->stride == Stride::AnyStep || move->stride == Stride::Step ||
           (move->stride == Stride::Line && !isFutile);
}

void Stepper::heedCommands() {
    m_isStalled = true;
    if (!repeatOrders() && isPauseWanted())
        hold(StopReason::Paused);
    m_isStalled = false;
}

const std::vector<event::ClockMoved>* Stepper::recordedClock() const {
    const auto* script = std::get_if<ReplayScript>(&m_goal);
    return script != nullptr ? &script->clockMoves : nullptr;
}

std::optional<double> Stepper::recordedClockReading(std::size_t number) const {
    const auto* script = std::get_if<ReplayScript>(&m_goal);
    if (script == nullptr || number >= script->clockReadings.size())
        return std::nullopt;
    return script->clockReadings[number];
}

void Stepper::reachLine(SourceLine line) {
    if (const auto hit = m_breakpoints.reach(line); hit && heedsBreakpoints())
        stop({.reason = StopReason::Breakpoint,
              .breakpoint = hit->breakpoint,
              .hits = hit->count,
              .line = line});
}

bool Stepper::heedsBreakpoints() const {
    const auto* move = std::get_if<Move>(&m_goal);
    return move != nullptr && (move->stride == Stride::Continue || move->stride == Stride::Run);
}

void Stepper::obey(const Command& command) {
    std::visit([this](const auto& kind) { handle(kind); }, command);
}

void Stepper::handle(const command::Go& go) {
    m_breakpoints.setBreakpoints(go.move.breakpoints);
    m_goal = go.move;
}

void Stepper::handle(const command::Pause& pause) {
    m_goal = pause;
}

void Stepper::handle(const command::GiveOrder& given) {
    const ThreadId thread = give(given.order);
    if (given.move)
        handle(command::Go{{given.move->stride, thread, given.move->breakpoints}});
}

void Stepper::handle(const command::SetBreakpoints& change) {
    m_breakpoints.setBreakpoints(change.breakpoints);
}

void Stepper::handle(const command::Replay& replay) {
    m_breakpoints.setBreakpoints(replay.breakpoints);
    m_goal = replay.script;
    m_ordersRepeated = 0;
    repeatOrders();
}

void Stepper::handle(const command::GoToChoice& goal) {
    m_breakpoints.setBreakpoints(goal.breakpoints);
    m_goal = goal;
}

void Stepper::handle(const command::SendValue& wanted) {
    m_link.answer(reply::ValueSent{wanted.value.id, m_debuggee.findHeld(wanted.value.id)});
}

void Stepper::handle(const command::SaveGraph& wanted) {
    reply::GraphSaved saved{wanted.path};
    try {
        m_debuggee.saveGraph(wanted.graph, wanted.path);
    } catch (const std::exception& error) {
        saved.error = error.what();
    }
    m_link.answer(saved);
}

void Stepper::handle(const command::SkipWait& wanted) {
    m_skipsFor = wanted.thread;
}

ThreadId Stepper::give(const Order& order) {
    m_link.record(event::Chosen{order, m_breakpoints.step(), m_isStalled});
    return m_debuggee.takeOrder(order);
}

bool Stepper::repeatOrders() {
    const std::size_t before = m_ordersRepeated;
    const auto* script = std::get_if<ReplayScript>(&m_goal);
    while (script != nullptr && m_ordersRepeated < script->choices.size()) {
        const event::Chosen& choice = script->choices[m_ordersRepeated];
        if (choice.step > m_breakpoints.step() || (choice.wasStalled && !m_isStalled))
            break;
        ++m_ordersRepeated;
        give(choice.order);
    }
    return m_ordersRepeated > before;
}

void Stepper::awaitStart() {
    awaitCommand(std::chrono::steady_clock::now());
}

void Stepper::awaitCommand(std::chrono::steady_clock::time_point heldSince) {
    m_goal = command::Pause{};
    m_skipsFor = noId;
    while (std::holds_alternative<command::Pause>(m_goal))
        obey(m_link.awaitCommand());
    m_hasStarted = true;
    m_isStalled = false;
    m_debuggee.notePause((std::chrono::steady_clock::now() - heldSince) /
                         std::chrono::microseconds(1));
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
    while (const std::optional<Command> command = m_link.pollCommand())
        obey(*command);
    return std::holds_alternative<command::Pause>(m_goal);
}

void Stepper::hold(StopReason reason) {
    event::Stopped stopped{reason};
    if (reason == StopReason::Paused)
        stopped.waits = m_debuggee.describeWaits();
    stop(std::move(stopped));
}

void Stepper::stop(event::Stopped stop) {
    const auto start = std::chrono::steady_clock::now();
    m_isStalled |= isStall(stop.reason);
    if (isStall(stop.reason) && repeatOrders()) {
        m_isStalled = false;
        return;
    }
    if (describeStacks)
        stop.stacks = describeStacks();
    m_link.record(stop);
    awaitCommand(start);
}

} // namespace flowstep
