#include "engine/runtime/timers.h"

#include "engine/runtime/director.h"
#include "engine/runtime/journal.h"
#include "engine/runtime/run.h"
#include "engine/runtime/scheduler.h"

#include <algorithm>

namespace flowstep {
namespace {

/// Timers this close together end at once, so that their threads can race.
constexpr Microseconds timerSlack = 500;
constexpr std::size_t mostRecordedMoves = 1'000'000;

std::vector<ThreadId> threadsDueBy(const Timers::Entries& entries, Microseconds time) {
    std::vector<ThreadId> threads;
    for (auto entry = entries.begin(); entry != entries.end() && entry->first <= time; ++entry)
        threads.push_back(entry->second);
    std::ranges::sort(threads);
    return threads;
}

} // namespace

void Timers::replace(const LogicalThread& thread, Deadline deadline) {
    if (deadline && isEmpty())
        m_clock.beginStretch();
    if (thread.deadline) {
        m_byClock.erase({thread.deadline->onClock, thread.id()});
        m_byRealTime.erase({thread.deadline->real, thread.id()});
    }
    if (deadline) {
        m_byClock.emplace(deadline->onClock, thread.id());
        m_byRealTime.emplace(deadline->real, thread.id());
    }
}

bool Timers::isOverdue() const {
    return !isEmpty() && m_byRealTime.begin()->first + m_clock.tolerance < m_clock.realTime();
}

/// Whether waiting for the next timer of the scheduler's clock would make another overdue.
bool Timers::isOutOfOrder() const {
    const LogicalThread& next = m_scheduler.thread(m_byClock.begin()->second);
    return next.deadline->real > m_byRealTime.begin()->first + m_clock.tolerance;
}

void Timers::keepUp() {
    if (isEmpty() || !(m_clock.hasCaughtUp() || m_clock.isStretchLong()))
        return;
    const Microseconds real = m_clock.realTime();
    const bool isDue = m_byRealTime.begin()->first <= real;
    if (m_scheduler.director != nullptr) {
        if (isDue || isOutOfOrder())
            m_scheduler.director->noteDoubt(Doubt::Timing);
    } else if (isDue || real - m_clock.now() > m_clock.tolerance) {
        catchUp();
    }
}

Microseconds Timers::endNext(bool skipsWait) {
    if (m_scheduler.director == nullptr && isOutOfOrder()) {
        const std::size_t count = m_byClock.size();
        catchUp();
        if (m_byClock.size() < count)
            return 0;
    }
    const event::ClockMoved move = nextMove();
    if (skipsWait)
        m_scheduler.skip(realTimeUntil(move));
    const Microseconds left = realTimeUntil(move);
    if (left == 0)
        make(move);
    return left;
}

void Timers::endNextEarly() {
    const event::ClockMoved move = nextMove();
    m_clock.skip(realTimeUntil(move));
    make(move);
}

std::optional<Microseconds> Timers::repeat(std::span<const event::ClockMoved> recorded,
                                           bool mayWait) {
    while (m_movesRepeated < recorded.size() &&
           recorded[m_movesRepeated].tick < m_scheduler.ticks())
        ++m_movesRepeated;
    if (m_movesRepeated == recorded.size() || recorded[m_movesRepeated].tick > m_scheduler.ticks())
        return std::nullopt;
    event::ClockMoved move = recorded[m_movesRepeated];
    // The replay may have gone another way.
    std::erase_if(move.woken, [&](ThreadId thread) {
        return thread >= std::ssize(m_scheduler.threads()) || !m_scheduler.thread(thread).deadline;
    });
    m_scheduler.skip(realTimeUntil(move));
    if (const Microseconds left = realTimeUntil(move); left > 0 && mayWait)
        return left;
    ++m_movesRepeated;
    make(move);
    return 0;
}

event::ClockMoved Timers::nextMove() const {
    const Microseconds due = m_byClock.begin()->first;
    return {.tick = m_scheduler.ticks(),
            .clock = due,
            .woken = threadsDueBy(m_byClock, due + timerSlack)};
}

Microseconds Timers::realTimeUntil(const event::ClockMoved& move) const {
    Microseconds due = move.isCatchUp ? move.clock : 0;
    for (const ThreadId thread : move.woken)
        due = std::max(due, m_scheduler.thread(thread).deadline->real);
    return std::max<Microseconds>(due - m_clock.realTime(), 0);
}

void Timers::catchUp() {
    const Microseconds real = m_clock.realTime();
    make({.tick = m_scheduler.ticks(),
          .clock = real,
          .isCatchUp = true,
          .woken = threadsDueBy(m_byRealTime, real)});
}

void Timers::make(const event::ClockMoved& move) {
    if (m_movesMade++ < mostRecordedMoves)
        m_journal.record(move);
    if (move.isCatchUp) {
        m_clock.catchUpTo(move.clock);
        for (const auto& [real, id] : Entries(m_byRealTime))
            if (LogicalThread& thread = m_scheduler.thread(id); thread.deadline->onClock != real)
                m_scheduler.setActivity(thread, thread.activity, thread.target,
                                        DueTime{real, real});
    }
    m_clock.advanceTo(move.clock);
    for (const ThreadId id : move.woken) {
        LogicalThread& thread = m_scheduler.thread(id);
        if (!thread.deadline) // The timeout of an earlier one has ended its run.
            continue;
        thread.hasTimedOut = true;
        if (thread.activity == Activity::InRun)
            thread.run->timeOut();
        else
            m_scheduler.setActivity(thread, Activity::Ready);
    }
}

} // namespace flowstep
