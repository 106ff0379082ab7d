#pragma once

#include "engine/debug/breakpoint_watcher.h"
#include "engine/protocol/command.h"
#include "engine/protocol/event.h"

#include <atomic>
#include <chrono>
#include <functional>

namespace flowstep {

/// The way to whoever steers the program.
class DebugLink : public EventSink {
public:
    /// A command that has come in, if any. Cheap enough for every step.
    virtual std::optional<Command> pollCommand() = 0;
    /// Whether `pollCommand` would give one. Any thread may ask.
    virtual bool hasCommand() const = 0;
    /// Sends all that was recorded, and waits.
    virtual Command awaitCommand() = 0;
};

/// Passes events on, and holds the program after the step at which a command arrives.
class Stepper final : public EventSink {
public:
    explicit Stepper(DebugLink& link) : m_link(link) {}

    void record(const Event& event) override;
    /// Waits for the command that starts the program.
    void awaitStart();
    /// The same, once nothing can move without an order.
    void awaitOrder();
    /// For a statement that is about to run. A breakpoint on it holds the program.
    void reachLine(SourceLine line);
    /// A certain diagnosis holds the program.
    void report(const Diagnosis& diagnosis);
    /// Any thread may ask. The command that is to start the program does not count.
    bool hasUnreadCommand() const { return m_hasStarted && m_link.hasCommand(); }
    /// Reads the commands that came in, and tells whether a Pause is in force.
    bool isPauseWanted();
    /// Holds the program until a command lets it go on.
    void hold(event::StopReason reason);
    /// The real time spent waiting for commands.
    std::chrono::duration<double> heldTime() const { return m_heldTime; }

    /// During a replay, what the program read from a real clock that time.
    std::optional<double> recordedClockReading(std::size_t number) const;

    /// Tells how many choices of a schedule have been made.
    std::function<std::int64_t()> countChoices;
    /// Tells who waits for what, for a Pause.
    std::function<std::vector<WaitLink>()> describeWaits;
    /// Takes up an order between two steps, and gives the thread that will carry it out.
    std::function<ThreadId(const Order&)> takeOrder;
    std::function<void(const event::StepEnded&)> noteStep;
    std::function<Tensor(const ValueAddress&)> findValue;
    std::function<std::vector<event::ThreadStack>()> describeStacks;

private:
    bool hasArrived(const event::StepEnded& step) const;
    void obey(Command command);
    ThreadId give(const Order& order);
    /// Gives the orders of a replay that are due. Tells whether there were any.
    bool repeatOrders();
    bool heedsBreakpoints() const;
    void stop(event::Stopped stop);

    DebugLink& m_link;
    std::atomic<bool> m_hasStarted = false;
    Command m_command{Stride::Continue};
    BreakpointWatcher m_breakpoints;
    std::size_t m_ordersRepeated = 0;
    bool m_isStalled = false;
    std::chrono::duration<double> m_heldTime{};
};

} // namespace flowstep
