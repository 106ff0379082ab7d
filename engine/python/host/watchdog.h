#pragma once

#include "engine/platform/processes.h"

#include <future>
#include <thread>

namespace flowstep::python {

struct Host;

/// A real thread for what no step would ever notice: a Pause for a program that takes none, and a
/// thread that keeps the turn through a long call of a library or of the system.
class Watchdog {
public:
    explicit Watchdog(Host& host) : m_host(host) {}

    /// Does nothing if it runs already.
    void start();
    /// Needs the GIL, and must come before Python ends.
    void stop();
    /// For a process that was forked off, which has no such thread.
    void forget();
    /// Whether it has paused the program, in the midst of whatever Python was doing.
    bool isHolding() const { return m_isHolding; }

private:
    using Time = std::chrono::steady_clock::time_point;

    struct Watch {
        std::promise<void> stop;
        std::thread thread;
    };

    void watch(const std::future<void>& stop);
    bool isHurried() const;
    void heedPause();
    bool isHolderAsleep();
    void freeTurn(bool isAsleep);
    bool holdsOthersUp(bool isAsleep);

    Host& m_host;
    Watch* m_watch = nullptr;
    bool m_isHolding = false;
    bool m_hadCommand = false;
    Time m_hurriesUntil;
    std::pair<RealThread, std::int64_t> m_lastWork;
    std::int64_t m_lastTicks = -1;
    Microseconds m_lastTickSeen = 0;
};

} // namespace flowstep::python
