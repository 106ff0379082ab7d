#include "engine/python/host/clock_reader.h"

#include "engine/debug/stepper.h"
#include "engine/python/host/host.h"

namespace flowstep::python {
namespace {

template <class SystemClock>
double secondsOn() {
    return std::chrono::duration<double>(SystemClock::now().time_since_epoch()).count();
}

} // namespace

double ClockReader::read(ClockKind kind) {
    constexpr std::size_t mostRecorded = 1'000'000;
    Scheduler& scheduler = m_host.runtime.scheduler();
    if (scheduler.director != nullptr)
        return readUnderDirector();
    const double real = (kind == ClockKind::Wall ? secondsOn<std::chrono::system_clock>()
                                                 : secondsOn<std::chrono::steady_clock>()) +
                        static_cast<double>(scheduler.clock().shift()) / 1e6;
    double& replayShift = m_replayShifts.at(static_cast<std::size_t>(kind));
    const std::optional<double> recorded =
        m_host.stepper != nullptr ? m_host.stepper->recordedClockReading(m_count) : std::nullopt;
    if (recorded)
        replayShift = *recorded - real;
    const double seconds = recorded.value_or(real + replayShift);
    if (m_count++ < mostRecorded)
        m_host.runtime.journal().record(event::ClockRead{seconds});
    return seconds;
}

/// A schedule should print the same on any day. So this is the scheduler's clock, which catches up
/// only with long work and with waits outside Flowstep. No two readings are equal.
double ClockReader::readUnderDirector() {
    constexpr double scheduleEpoch = 1'560'000'000;
    constexpr Microseconds readingCost = 10;
    const Clock& clock = m_host.runtime.scheduler().clock();
    const Microseconds lag = clock.realTime() - clock.now();
    if (m_count++ == 0)
        m_lastLag = lag;
    if (lag - m_lastLag > Clock::usualTolerance) {
        m_scheduleShift += lag - m_lastLag;
        m_lastLag = lag;
    }
    m_scheduleShift += readingCost;
    m_lastLag += readingCost;
    return scheduleEpoch + static_cast<double>(clock.now() + m_scheduleShift) / 1e6;
}

} // namespace flowstep::python
