#pragma once

#include "engine/runtime/logical_thread.h"

#include <set>
#include <span>

namespace flowstep {

class Journal;
class Scheduler;

/// The sleeps and timeouts of all threads. They end when nobody can move, in the order of the
/// scheduler's clock. Only after a long stretch of work does the real clock decide.
class Timers {
public:
    /// A time, and the thread that waits for it.
    using Entries = std::set<std::pair<Microseconds, ThreadId>>;

    Timers(Scheduler& scheduler, Clock& clock, Journal& journal)
        : m_scheduler(scheduler), m_clock(clock), m_journal(journal) {}

    bool isEmpty() const { return m_byClock.empty(); }
    const Entries& entries() const { return m_byClock; }
    /// Call it before the thread gets that deadline.
    void replace(const LogicalThread& thread, Deadline deadline);
    /// Whether one should have ended long ago.
    bool isOverdue() const;

    /// While threads move: ends those that are due, if the stretch of work is long.
    void keepUp();
    /// While nobody can move: ends the next ones and gives 0, or gives the real time until then.
    Microseconds endNext(bool skipsWait);
    /// For a director, whose threads never rest: ends the next ones now.
    void endNextEarly();
    /// For a replay: repeats the move that was recorded at this tick, as `endNext` would make it.
    /// Gives nothing if there is none.
    std::optional<Microseconds> repeat(std::span<const event::ClockMoved> recorded, bool mayWait);

private:
    event::ClockMoved nextMove() const;
    Microseconds realTimeUntil(const event::ClockMoved& move) const;
    bool isOutOfOrder() const;
    void catchUp();
    void make(const event::ClockMoved& move);

    Scheduler& m_scheduler;
    Clock& m_clock;
    Journal& m_journal;
    Entries m_byClock;
    Entries m_byRealTime;
    std::size_t m_movesMade = 0;
    std::size_t m_movesRepeated = 0;
};

} // namespace flowstep
