#include "engine/runtime/scheduler.h"

#include "engine/runtime/director.h"
#include "engine/runtime/journal.h"
#include "engine/runtime/run.h"
#include "engine/tensor/subnormals.h"

#include <absl/cleanup/cleanup.h>

#include <algorithm>
#include <array>
#include <thread>
#include <utility>

namespace flowstep {
namespace {

constexpr Microseconds watchInterval = 250'000;
constexpr Microseconds commandInterval = 20'000;

/// Tells a director that the caller would have had to wait for that thread.
void followIfEnded(Scheduler& scheduler, const LogicalThread& other) {
    if (Director* director = scheduler.director;
        director != nullptr && other.hasEnded() && director->follows(director->lastMoveOf(other)))
        scheduler.spend();
}

} // namespace

Scheduler::Scheduler(std::uint64_t seed, Journal& journal)
    : m_journal(journal), m_policy(seed), m_timers(*this, m_clock, journal) {
    m_main = m_caller = &startThread({.name = "MainThread", .label = "main"});
}

void Scheduler::skipWaits() {
    m_skipsWaits = true;
    // Who skips waits cares more that a run repeats than that a timer is punctual.
    m_clock.tolerance = 10 * Clock::usualTolerance;
}

void Scheduler::skip(Microseconds duration) {
    if (duration == 0)
        return;
    const Microseconds allowed = hasOutsiders()       ? 0
                                 : outside != nullptr ? outside->skip(duration)
                                                      : duration;
    m_clock.skip(allowed);
    if (allowed < duration && director != nullptr)
        director->noteDoubt(Doubt::Outside);
}

LogicalThread& Scheduler::startThread(event::ThreadStarted description) {
    if (m_liveCount >= maxLiveThreads)
        fail(ErrorCode::Runtime, "A program may have at most {} threads at once.", maxLiveThreads);
    description.thread = static_cast<ThreadId>(m_threads.size());
    if (description.label.ends_with('-'))
        description.label += std::to_string(m_labelCounts[description.label]++);
    m_journal.record(description);
    LogicalThread& thread = m_threads.emplace_back(LogicalThread{std::move(description)});
    thread.restTime = m_clock.realTime();
    ++m_liveCount;
    offer(thread);
    return thread;
}

void Scheduler::setActivity(LogicalThread& thread, Activity activity, int target,
                            Deadline deadline) {
    if (thread.deadline || deadline)
        m_timers.replace(thread, deadline);
    m_liveCount += int{thread.hasEnded()} - int{activity == Activity::Ended};
    m_outsiderCount +=
        int{activity == Activity::Outside} - int{thread.activity == Activity::Outside};
    const bool wasResting = thread.isResting();
    thread.activity = activity;
    thread.target = target;
    thread.deadline = deadline;
    ++thread.moves;
    if (wasResting && !thread.isResting())
        thread.restTime += m_clock.realTime() - thread.restsSince;
    else if (!wasResting && thread.isResting())
        thread.restsSince = m_clock.realTime();
    if (m_journal.isOn() && !thread.isUnrecorded)
        m_journal.record(thread.state());
    if (canMove(thread))
        offer(thread);
}

void Scheduler::offer(LogicalThread& thread) {
    m_hasOffer = true;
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

void Scheduler::continueInChild() {
    pacer = nullptr;
    director = nullptr;
    m_skipsWaits = false;
    m_main = m_caller;
    m_main->purpose = Purpose::Any;
}

void Scheduler::requireCanWait() const {
    if (m_isInStep)
        fail(ErrorCode::Runtime, "This code runs in the midst of a step, so it cannot wait for a "
                                 "thread or run a session.");
}

void Scheduler::endLineStep() {
    if (!m_isInStep && m_journal.hasNews())
        endStep(event::StepKind::Line, *m_caller);
}

Survey Scheduler::survey(const LogicalThread& waiter) {
    if (outside == nullptr)
        return {};
    Survey found;
    keepTurnDuring([&] { found = outside->survey(waiter); });
    return found;
}

void Scheduler::keepTurnDuring(const std::function<void()>& act) {
    const absl::Cleanup reset = [this, was = std::exchange(m_isInStep, true)] { m_isInStep = was; };
    act();
}

void Scheduler::spend() {
    if (m_isInStep)
        return;
    tick();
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

LogicalThread* Scheduler::choose() {
    return director != nullptr ? director->choose() : m_policy.choose();
}

bool Scheduler::wait(Activity activity, int target, Deadline deadline) {
    requireCanWait();
    LogicalThread& self = *m_caller;
    self.hasTimedOut = false;
    setActivity(self, activity, target, deadline);
    endStep(event::StepKind::Line, self);
    tick();
    passTurn();
    const bool isInTime = !self.hasTimedOut;
    if (outside != nullptr)
        outside->handleSignals();
    return isInTime;
}

void Scheduler::awaitRun() {
    const Run& run = *m_caller->run;
    if (m_journal.isOn())
        m_journal.endStep({.thread = m_caller->id(),
                           .run = run.id(),
                           .line = m_caller->line,
                           .clock = m_clock.now(),
                           .endsRun = run.isOver(),
                           .depth = m_caller->depth});
    if (run.isOver())
        spend();
    else
        passTurn();
}

void Scheduler::sleep(Microseconds duration) {
    const Deadline deadline = deadlineIn(duration);
    if (m_isInStep) { // It holds everybody up.
        if (skipsWait())
            skip(duration);
        while (m_clock.realTime() < deadline->real && !m_isAlerted)
            rest(deadline->real - m_clock.realTime());
        return;
    }
    m_policy.endBurst();
    if (duration == 0)
        return spend();
    while (wait(Activity::Sleeping, noId, deadline)) {
    }
}

bool Scheduler::join(LogicalThread& other, Deadline deadline) {
    LogicalThread* self = m_caller;
    followIfEnded(*this, other);
    for (bool isInTime = true; isInTime && !other.hasEnded();) {
        other.joiners.push_back(self);
        const absl::Cleanup leave = [&] { std::erase(other.joiners, self); };
        isInTime = wait(Activity::JoiningThread, other.id(), deadline);
    }
    return other.hasEnded();
}

void Scheduler::awaitOthers() {
    // Threads that are still running may start more.
    for (std::size_t next = 1; next < m_threads.size();) {
        LogicalThread& other = m_threads[next++];
        if (!other.isDaemon)
            followIfEnded(*this, other);
        while (&other != m_caller && !other.isDaemon && !other.hasEnded()) {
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
    else if (!m_timers.isEmpty())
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
    ++thread.moves;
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
    tick();
}

void Scheduler::tick() {
    ++m_ticks;
    if (const auto* recorded = pacer != nullptr ? pacer->recordedClock() : nullptr)
        m_timers.repeat(*recorded, false);
    const bool needsRealTime = m_liveCount > 1 || !m_timers.isEmpty();
    if (m_isAlerted.load(std::memory_order_relaxed) || (needsRealTime && m_clock.isPollDue())) {
        if (hasOutsiders())
            rest(0);
        if (pacer == nullptr || pacer->recordedClock() == nullptr)
            m_timers.keepUp();
        attend();
    }
    if (--m_ticksToCheck > 0)
        return;
    m_ticksToCheck = ticksPerCheck;
    if (watcher != nullptr)
        watcher->stillMoving();
}

/// Sees to what goes by real time, apart from the timers.
void Scheduler::attend() {
    m_isAlerted = false;
    if (outside != nullptr)
        outside->deliverSignals();
    if (const Microseconds now = m_clock.elapsed(); watcher != nullptr && now >= m_nextWatch) {
        m_nextWatch = now + watchInterval;
        watcher->timePasses();
    }
}

/// Returns only once somebody may be able to move, as each look at the policy draws on the seed.
void Scheduler::idle() {
    ++m_ticks;
    m_hasOffer = false;
    const auto isOver = [this] { return m_hasOffer || m_policy.pinned != nullptr; };
    if (outside != nullptr)
        outside->deliverSignals();
    if (director != nullptr)
        m_timers.keepUp();
    if (isOver() || (watcher != nullptr && watcher->stalled()))
        return;
    if (watcher == nullptr && m_timers.isEmpty() && !hasOutsiders())
        fail(ErrorCode::Aborted, "No thread can move.");
    while (!isOver()) {
        if (pacer != nullptr)
            pacer->heedCommands();
        const Microseconds left = isOver() ? 0 : awaitTimer();
        if (left > 0)
            rest(std::min(left, pacer != nullptr ? commandInterval : watchInterval));
        if (!isOver())
            attend();
    }
    m_clock.endRest();
}

/// Ends the next timers and gives 0, or gives the real time until they are due.
Microseconds Scheduler::awaitTimer() {
    if (const auto* recorded = pacer != nullptr ? pacer->recordedClock() : nullptr)
        if (const std::optional<Microseconds> left = m_timers.repeat(*recorded, true))
            return *left;
    return m_timers.isEmpty() ? watchInterval : m_timers.endNext(skipsWait());
}

bool Scheduler::skipsWait() const {
    const bool isFutile = watcher != nullptr && watcher->isSkippingFutile();
    return (pacer != nullptr && pacer->skipsWait(isFutile)) ||
           ((m_skipsWaits || director != nullptr) && !isFutile);
}

void Scheduler::rest(Microseconds duration) const {
    if (host != nullptr)
        host->rest(duration);
    else
        std::this_thread::sleep_for(std::chrono::microseconds(duration));
}

void Scheduler::endStep(event::StepKind kind, LogicalThread& thread) {
    // A Python function that waits or prints is worth seeing, with the op that has called it.
    if (const auto call = std::exchange(thread.servedCall, {}); call && call->run != nullptr)
        call->run->beginRecording();
    m_journal.endStep({.kind = kind,
                       .thread = thread.id(),
                       .line = thread.line,
                       .clock = m_clock.now(),
                       .depth = thread.depth});
}

} // namespace flowstep
