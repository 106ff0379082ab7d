#pragma once

#include "engine/protocol/ids.h"

#include <optional>

namespace flowstep {

/// When a sleep or a timeout ends.
struct DueTime {
    Microseconds onClock = 0; ///< Orders it among the others, alike in every run under one seed.
    Microseconds real = 0;    ///< It does not end before this.
};

using Deadline = std::optional<DueTime>;

/// The real time as the program sees it, and the scheduler's own clock. That one stands still
/// during a short stretch of work, so that the machine's speed does not change the order of timers.
class Clock {
public:
    /// So much work, with a timer set, makes the scheduler's clock catch up with the real one.
    static constexpr Microseconds usualTolerance = 50'000;

    Clock();

    /// The scheduler's clock.
    Microseconds now() const { return m_now; }
    /// The real time since the start, less the pauses in the debugger.
    Microseconds elapsed() const;
    /// The same, plus the waits that were skipped.
    Microseconds realTime() const { return elapsed() + m_skipped; }
    /// How far the program's clocks are ahead of the system's.
    Microseconds shift() const { return m_skipped - m_paused; }
    Deadline deadlineIn(std::optional<Microseconds> delay);

    void leaveOut(Microseconds pause);
    void skip(Microseconds duration) { m_skipped += duration; }
    /// Never sets it back.
    void advanceTo(Microseconds time);
    /// From now until the next stretch, the scheduler's clock follows the real one closely.
    void catchUpTo(Microseconds time);
    bool hasCaughtUp() const { return m_hasCaughtUp; }

    /// The threads have waited, and begin to work again.
    void endRest();
    /// The first timer is set, so that the work from here on counts.
    void beginStretch();
    /// Whether the present stretch of work is longer than the tolerance.
    bool isStretchLong() const;
    /// True at most once a millisecond, and cheap enough for every step.
    bool isPollDue();

    Microseconds tolerance = usualTolerance;

private:
    Microseconds m_start;
    Microseconds m_now = 0;
    Microseconds m_skipped = 0;
    Microseconds m_paused = 0;
    Microseconds m_stretchStart = 0;
    Microseconds m_workBeforeStretch = 0;
    Microseconds m_nextPoll = 0;
    bool m_hasCaughtUp = false;
};

} // namespace flowstep
