#pragma once

#include "engine/debug/stepper.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>

namespace flowstep {

/// The worker's end of the socket to the window. When the window goes, so does the worker, with all
/// that its program started.
class WindowChannel final : public DebugLink {
public:
    /// Starts a thread that never ends, so the channel must last as long as the process.
    /// Either thread calls `beforeSending`, so that no step arrives before its values are stored.
    WindowChannel(int socket, std::function<void()> beforeSending);

    void record(const Event& event) override;
    std::optional<Command> pollCommand() override;
    bool hasCommand() const override { return m_hasCommand; }
    Command awaitCommand() override;
    void answer(const Reply& reply) override;
    /// Waits while the window lags.
    void flush();

private:
    [[noreturn]] void listen();
    void send();
    Command takeFirst();

    int m_socket;
    std::function<void()> m_beforeSending;
    std::mutex m_outputMutex;
    std::string m_output;
    std::mutex m_commandMutex;
    std::condition_variable m_commandArrived;
    std::deque<Command> m_commands;
    std::atomic<bool> m_hasCommand = false;
};

} // namespace flowstep
