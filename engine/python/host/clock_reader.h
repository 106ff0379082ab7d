#pragma once

#include "engine/protocol/ids.h"

#include <array>

namespace flowstep::python {

struct Host;

enum class ClockKind : std::uint8_t { Wall, Monotonic };

/// Gives the program the system's clocks, with the waits that were skipped and without the pauses
/// in the debugger. A replay gets the recorded readings.
class ClockReader {
public:
    explicit ClockReader(Host& host) : m_host(host) {}

    /// In seconds.
    double read(ClockKind kind);

private:
    double readUnderDirector();

    Host& m_host;
    std::size_t m_count = 0;
    /// For each kind, so that it goes on from the last reading of a replay.
    std::array<double, 2> m_replayShifts{};
    Microseconds m_scheduleShift = 0;
    Microseconds m_lastLag = 0;
};

} // namespace flowstep::python
