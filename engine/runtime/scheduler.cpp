#include "engine/runtime/scheduler.h"

#include "engine/runtime/director.h"
#include "engine/runtime/journal.h"
#include "engine/runtime/run.h"
#include "engine/tensor/subnormals.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <array>
#include <utility>

namespace flowstep {
namespace {

constexpr Microseconds outsiderPatience = 10'000;
/// Under a director, timers this close together fire at once, so that their threads can race.
constexpr Microseconds timerSlack = 500;

} // namespace

Scheduler::Scheduler(std::uint64_t seed, Journal& journal) : m_journal(journal), m_policy(seed) {
    m_caller = &startThread({.name = "MainThread", .label = "main"});
}

Deadline Scheduler::deadlineIn(std::optional<Microseconds> delay) const {
    return delay ? Deadline(m_clock + std::max<Microseconds>(*delay, 0)) : std::nullopt;
}

LogicalThread& Scheduler::startThread(event::ThreadStarted description) {
    if (m_liveCount >= maxLiveThreads)
        fail(ErrorCode::Runtime, "A program may have at most {} threads at once.", maxLiveThreads);
    description.thread = static_cast<ThreadId>(m_threads.size());
    if (description.label.ends_with('-'))
        description.label += std::to_string(m_labelCounts[description.label]++);
    m_journal.record(description);
    LogicalThread& thread = m_threads.emplace_back(LogicalThread{std::move(description)});
    ++m_liveCount;
    m_policy.offer(thread);
    return thread;
}

void Scheduler::setActivity(LogicalThread& thread, Activity activity, int target,
                            Deadline deadline) {
    if (thread.deadline)
        m_timers.erase({*thread.deadline, thread.id()});
    if (deadline)
        m_timers.emplace(*deadline, thread.id());
    m_liveCount += int{thread.hasEnded()} - int{activity == Activity::Ended};
    m_outsiderCount +=
        int{activity == Activity::Outside} - int{thread.activity == Activity::Outside};
    thread.activity = activity;
    thread.target = target;
    thread.deadline = deadline;
    if (m_journal.isOn())
        m_journal.record(
            event::ThreadChanged{thread.id(), activity, target, deadline, thread.line});
    if (canMove(thread))
        m_policy.offer(thread);
}

void Scheduler::wake(LogicalThread& thread) {
    constexpr std::array notWaiting{Activity::Ready, Activity::InRun, Activity::Outside,
                                    Activity::Ended, Activity::Idle};
    if (std::ranges::find(notWaiting, thread.activity) == notWaiting.end())
        setActivity(thread, Activity::Ready);
}

void Scheduler::endThread(LogicalThread& thread) {
    setActivity(thread, Activity::Ended);
    for (LogicalThread* joiner : std::exchange(thread.joiners, {}))
        wake(*joiner);
    endStep(event::StepKind::ThreadEnded, thread);
    thread.run.reset();
}

void Scheduler::requireCanWait() const {
    if (m_isInStep)
        fail(ErrorCode::Runtime, "A dataset's function runs within one op's step, so it cannot "
                                 "wait for a thread or run a session.");
}

void Scheduler::endLineStep() {
    if (!m_isInStep && m_journal.hasNews())
        endStep(event::StepKind::Line, *m_caller);
}

void Scheduler::spend(int steps) {
    if (m_isInStep)
        return;
    tick(steps);
    for (int step = 0; step < steps; ++step)
        m_policy.charge();
    if (director == nullptr && m_policy.choose() == m_caller)
        return;
    endLineStep();
    passTurn();
}

void Scheduler::spendLine() {
    if (director == nullptr || (!m_isInStep && director->interruptsAtLine()))
        spend();
}

bool Scheduler::passTime(Microseconds duration) {
    m_clock += duration;
    const bool isDue = !m_timers.empty() && m_timers.begin()->first <= m_clock;
    if (isDue)
        fireTimers();
    return isDue;
}

Microseconds Scheduler::readClock() {
    return m_clock += director != nullptr ? stepCost : 0;
}

LogicalThread* Scheduler::choose() {
    return director != nullptr ? director->choose() : m_policy.choose();
}

bool Scheduler::wait(Activity activity, int target, Deadline deadline) {
    requireCanWait();
    LogicalThread& self = *m_caller;
    self.hasTimedOut = false;
    setActivity(self, activity, target, deadline);
    endStep(event::StepKind::Line, self);
    tick(1);
    passTurn();
    return !self.hasTimedOut;
}

void Scheduler::awaitRun() {
    const Run& run = *m_caller->run;
    if (m_journal.isOn())
        m_journal.endStep({.thread = m_caller->id(),
                           .run = run.id(),
                           .line = m_caller->line,
                           .clock = m_clock,
                           .endsRun = run.isOver()});
    if (run.isOver())
        spend();
    else
        passTurn();
}

void Scheduler::sleep(Microseconds duration) {
    if (m_isInStep) {
        m_clock += duration;
        m_skippedTime += duration;
        return;
    }
    const Deadline deadline = deadlineIn(duration);
    m_policy.endBurst();
    while (wait(Activity::Sleeping, noId, deadline)) {
    }
}

bool Scheduler::join(LogicalThread& other, Deadline deadline) {
    while (!other.hasEnded()) {
        other.joiners.push_back(m_caller);
        if (!wait(Activity::JoiningThread, other.id(), deadline))
            std::erase(other.joiners, m_caller);
        if (m_caller->hasTimedOut)
            break;
    }
    return other.hasEnded();
}

void Scheduler::awaitOthers() {
    // Threads that are still running may start more.
    for (std::size_t next = 1; next < m_threads.size();) {
        LogicalThread& other = m_threads[next++];
        while (!other.isDaemon && !other.hasEnded()) {
            other.joiners.push_back(m_caller);
            wait(Activity::AwaitingExit);
        }
    }
}

void Scheduler::abandonTurn() {
    m_caller = &advance();
    host->handOver(nullptr, *m_caller);
}

bool Scheduler::isHeldUp() const {
    return std::ranges::any_of(
        m_threads, [](const LogicalThread& thread) { return thread.isFrozen && canMove(thread); });
}

bool Scheduler::moveOnce() {
    [[maybe_unused]] const SubnormalsAsZero rounding;
    if (LogicalThread* thread = choose())
        move(*thread);
    else if (hasTimers())
        idle();
    else
        return false;
    return true;
}

void Scheduler::passTurn() {
    LogicalThread& self = *m_caller;
    LogicalThread& next = advance();
    if (&next == &self)
        return;
    m_caller = &next;
    host->handOver(&self, next);
}

LogicalThread& Scheduler::advance() {
    // Set for all ops at once, since switching costs as much as a small op.
    [[maybe_unused]] const SubnormalsAsZero rounding;
    for (;;) {
        LogicalThread* thread = choose();
        if (thread == nullptr)
            idle();
        else if (thread->activity == Activity::Ready && !thread->script)
            return *thread;
        else
            move(*thread);
    }
}

void Scheduler::move(LogicalThread& thread) {
    const bool runsScript = thread.activity == Activity::Ready;
    if (runsScript)
        thread.script();
    if (thread.activity == Activity::InRun && thread.run->hasReadyOp() &&
        (director == nullptr || !runsScript)) {
        m_isInStep = true;
        const absl::Cleanup reset = [this] { m_isInStep = false; };
        if (!thread.run->step())
            m_policy.charge();
    } else {
        m_policy.charge();
    }
    tick(1);
}

void Scheduler::tick(int steps) {
    if (director == nullptr)
        passTime(steps * stepCost);
    m_ticksToCheck -= steps;
    if (m_ticksToCheck > 0)
        return;
    m_ticksToCheck = ticksPerCheck;
    if (m_outsiderCount > 0)
        host->awaitOutsiders(0);
    if (watcher != nullptr)
        watcher->stillMoving();
}

void Scheduler::idle() {
    const Microseconds untilTimer =
        m_timers.empty() ? outsiderPatience
                         : std::max<Microseconds>(m_timers.begin()->first - m_clock, 0);
    if (m_outsiderCount > 0) {
        // A timeout must leave a real call its real time.
        const Microseconds patience = std::min(untilTimer, outsiderPatience);
        host->awaitOutsiders(patience);
        m_clock += patience;
    } else if (!m_timers.empty()) {
        const Microseconds skipped = untilTimer + (director != nullptr ? timerSlack : 0);
        m_clock += skipped;
        m_skippedTime += skipped;
    } else if (watcher != nullptr) {
        watcher->stalled();
    } else {
        fail(ErrorCode::Aborted, "No thread can move.");
    }
    fireTimers();
}

void Scheduler::fireTimers() {
    while (!m_timers.empty() && m_timers.begin()->first <= m_clock) {
        LogicalThread& thread = m_threads[m_timers.begin()->second];
        thread.hasTimedOut = true;
        if (thread.activity == Activity::InRun)
            thread.run->timeOut();
        else
            setActivity(thread, Activity::Ready);
    }
}

void Scheduler::endStep(event::StepKind kind, const LogicalThread& thread) {
    m_journal.endStep({.kind = kind, .thread = thread.id(), .line = thread.line, .clock = m_clock});
}

} // namespace flowstep
