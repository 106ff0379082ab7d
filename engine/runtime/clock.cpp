#include "engine/runtime/clock.h"

#include <algorithm>
#include <ctime>

namespace flowstep {
namespace {

Microseconds readSystemClock(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

} // namespace

Clock::Clock() : m_start(readSystemClock(CLOCK_MONOTONIC)) {}

Microseconds Clock::elapsed() const {
    return readSystemClock(CLOCK_MONOTONIC) - m_start - m_paused;
}

Deadline Clock::deadlineIn(std::optional<Microseconds> delay) {
    if (!delay)
        return std::nullopt;
    const Microseconds real = realTime();
    if (m_hasCaughtUp)
        advanceTo(real);
    const Microseconds duration = std::max<Microseconds>(*delay, 0);
    return DueTime{m_now + duration, real + duration};
}

void Clock::leaveOut(Microseconds pause) {
    m_paused += pause;
}

void Clock::advanceTo(Microseconds time) {
    m_now = std::max(m_now, time);
}

void Clock::catchUpTo(Microseconds time) {
    advanceTo(time);
    m_hasCaughtUp = true;
}

void Clock::endRest() {
    m_hasCaughtUp = false;
    beginStretch();
}

void Clock::beginStretch() {
    m_stretchStart = elapsed();
    m_workBeforeStretch = readSystemClock(CLOCK_PROCESS_CPUTIME_ID);
}

bool Clock::isStretchLong() const {
    // On a busy machine a short stretch can take long, as it waits for a core. That is forgiven for
    // a while, so that a small program repeats there too.
    constexpr int longestHoldUp = 5;
    const Microseconds length = elapsed() - m_stretchStart;
    return length > longestHoldUp * tolerance ||
           (length > tolerance &&
            readSystemClock(CLOCK_PROCESS_CPUTIME_ID) - m_workBeforeStretch > tolerance / 2);
}

bool Clock::isPollDue() {
    constexpr Microseconds pollInterval = 1000;
    const Microseconds roughly = readSystemClock(CLOCK_MONOTONIC_COARSE);
    if (roughly < m_nextPoll)
        return false;
    m_nextPoll = roughly + pollInterval;
    return true;
}

} // namespace flowstep
