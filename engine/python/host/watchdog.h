#pragma once

#include <future>
#include <thread>

namespace flowstep::python {

struct Host;

/// A real thread for what no step would ever notice: a Pause for a program that takes none, and a
/// thread that keeps the turn while it waits for the operating system.
class Watchdog {
public:
    explicit Watchdog(Host& host);
    ~Watchdog() { stop(); }

    /// Needs the GIL, and must come before Python ends.
    void stop();

private:
    void watch(const std::future<void>& stop);
    void heedPause();
    void freeTurnIfIdle();

    Host& m_host;
    pid_t m_process;
    std::promise<void> m_stop;
    bool m_hadCommand = false;
    std::pair<pthread_t, std::int64_t> m_lastWork;
    std::thread m_thread;
};

} // namespace flowstep::python
