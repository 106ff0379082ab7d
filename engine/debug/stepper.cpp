#include "engine/debug/stepper.h"

#include <algorithm>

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
    m_lines = 0;
    const auto hit = m_breakpoints.takeHit();
    const StepNumber number = m_breakpoints.step();
    repeatOrders();
    if (m_breakpoints.step() != number) // An evaluation has made later steps.
        return;
    if (isPauseWanted())
        hold(StopReason::Paused);
    else if (hit && heedsBreakpoints())
        stop({.reason = StopReason::Breakpoint, .breakpoint = hit->breakpoint, .hits = hit->count});
    else if (hasArrived(*step))
        hold(StopReason::Arrived);
}

bool Stepper::hasArrived(const event::StepEnded& step) const {
    if (const auto* move = std::get_if<Move>(&m_goal))
        return m_breakpoints.ends(*move) || m_breakpoints.step() >= move->lastStep ||
               (step.endsRun && step.thread == mainThreadId &&
                m_breakpoints.mainRunCount() >= move->lastRun);
    if (const auto* goal = std::get_if<command::GoToChoice>(&m_goal))
        return m_debuggee.choiceCount() > goal->choice && !step.isQuiet;
    if (std::holds_alternative<Evaluation>(m_goal))
        return false;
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
           ((move->stride == Stride::Line || move->stride == Stride::Layer) && !isFutile);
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

bool Stepper::wantsStepsOfCall(std::int64_t number, bool callsPython) const {
    if (const auto* script = std::get_if<ReplayScript>(&m_goal)) {
        const auto& switches = script->detailSwitches;
        return (std::ranges::upper_bound(switches, number) - switches.begin()) % 2 == 1;
    }
    // A command is read only between two steps.
    const auto* move = std::get_if<Move>(&m_goal);
    return move == nullptr || move->stride != Stride::Continue || m_link.hasCommand() ||
           m_breakpoints.mayHitInFunction(callsPython);
}

std::optional<double> Stepper::recordedClockReading(std::size_t number) const {
    const auto* script = std::get_if<ReplayScript>(&m_goal);
    if (script == nullptr || number >= script->clockReadings.size())
        return std::nullopt;
    return script->clockReadings[number];
}

void Stepper::reachLine(ThreadId thread, SourceLine line, int depth) {
    ++m_lines;
    repeatOrders();
    const auto hit = m_breakpoints.reach(line, *frames);
    const bool isPaused = isPauseWanted();
    const auto* move = std::get_if<Move>(&m_goal);
    if (hit && heedsBreakpoints())
        stop({.reason = StopReason::Breakpoint,
              .breakpoint = hit->breakpoint,
              .hits = hit->count,
              .line = line,
              .thread = thread,
              .conditionError = hit->conditionError});
    else if (isPaused)
        stop({.reason = StopReason::Paused,
              .waits = m_debuggee.describeWaits(),
              .line = line,
              .thread = thread});
    else if (move != nullptr && move->stride == Stride::Line && move->thread == thread &&
             depth <= move->depth)
        stop({.line = line, .thread = thread});
}

/// In `f(g(x))`, a step over the last line of `g` must not end in `f`.
void Stepper::leaveCall(ThreadId thread, int depth) {
    auto* move = std::get_if<Move>(&m_goal);
    if (move != nullptr && move->stride == Stride::Line && move->thread == thread &&
        move->depth != Move::anyDepth)
        move->depth = std::min(move->depth, std::max(depth, 1));
}

void Stepper::reachError(ThreadId thread, const event::UncaughtError& error) {
    ++m_lines;
    repeatOrders();
    if (const auto* move = std::get_if<Move>(&m_goal); move != nullptr && move->stopsAtError)
        stop({.reason = StopReason::Breakpoint, .thread = thread, .error = error});
}

bool Stepper::heedsBreakpoints() const {
    const auto* move = std::get_if<Move>(&m_goal);
    return move != nullptr && move->heedsBreakpoints();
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
    if (given.order.kind == OrderKind::Evaluate)
        return evaluate(given.order);
    const ThreadId thread = give(given.order);
    if (given.move)
        handle(command::Go{{.stride = given.move->stride,
                            .thread = thread,
                            .breakpoints = given.move->breakpoints,
                            .stopsAtError = given.move->stopsAtError}});
}

void Stepper::evaluate(const Order& order) {
    // The code may have ended a deadlock.
    event::Stopped again{.line = m_stop.line, .thread = m_stop.thread, .error = m_stop.error};
    if (frames != nullptr && frames->isReachable()) {
        m_goal = Evaluation{};
        m_isHeld = false;
        give(order);
        m_isHeld = true;
        again.stacks = frames->describeStacks();
    }
    m_goal = command::Pause{};
    m_link.record(m_stop = again);
}

void Stepper::handle(const command::Inspect& question) {
    m_link.answer(m_isHeld && frames != nullptr && frames->isReachable()
                      ? frames->inspect(question)
                      : reply::Inspected{.isUnreachable = true});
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

void Stepper::handle(const command::SendProfile& wanted) {
    m_link.answer(m_debuggee.profile(wanted));
}

void Stepper::handle(const command::SkipWait& wanted) {
    m_skipsFor = wanted.thread;
}

ThreadId Stepper::give(const Order& order) {
    m_link.record(event::Chosen{order, m_breakpoints.step(), m_isStalled, m_lines});
    const ThreadId thread = m_debuggee.takeOrder(order);
    if (order.kind == OrderKind::Evaluate && frames != nullptr)
        frames->evaluate(order);
    return thread;
}

bool Stepper::repeatOrders() {
    const std::size_t before = m_ordersRepeated;
    // The replay may end within an evaluation.
    while (const auto* script = std::get_if<ReplayScript>(&m_goal)) {
        if (m_ordersRepeated == script->choices.size())
            break;
        const event::Chosen choice = script->choices[m_ordersRepeated];
        if (choice.step > m_breakpoints.step() ||
            (choice.wasStalled ? !m_isStalled
                               : choice.step == m_breakpoints.step() && choice.lines > m_lines))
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
    m_isHeld = true;
    while (std::holds_alternative<command::Pause>(m_goal))
        obey(m_link.awaitCommand());
    m_isHeld = false;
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
    m_isHeld = true;
    if (frames != nullptr)
        stop.stacks = frames->describeStacks();
    m_link.record(m_stop = std::move(stop));
    awaitCommand(start);
}

} // namespace flowstep
