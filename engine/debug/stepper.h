#pragma once

#include "engine/debug/breakpoint_watcher.h"
#include "engine/protocol/command.h"
#include "engine/protocol/event.h"
#include "engine/protocol/reply.h"
#include "engine/runtime/scheduler.h"

#include <atomic>
#include <chrono>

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
    virtual void answer(const Reply& reply) = 0;
};

/// What the stepper needs of the engine that it steers. It calls these only between two steps.
class Debuggee {
public:
    virtual ~Debuggee() = default;
    /// Takes up an order, and gives the thread that will carry it out.
    virtual ThreadId takeOrder(const Order& order) = 0;
    virtual void noteStep(const event::StepEnded& step) = 0;
    /// The program has been held for so long.
    virtual void notePause(Microseconds duration) = 0;
    /// How many choices of a schedule have been made.
    virtual std::int64_t choiceCount() const = 0;
    /// Who waits for what.
    virtual std::vector<WaitLink> describeWaits() = 0;
    /// The value of that id, if a variable or a queue holds it now.
    virtual Tensor findHeld(ValueId id) = 0;
    /// Throws if the graph cannot be saved.
    virtual void saveGraph(GraphId graph, const std::string& path) = 0;
    virtual reply::Profiled profile(const command::SendProfile& wanted) = 0;
};

/// Passes events on, and holds the program after the step at which a command arrives.
class Stepper final : public EventSink, public Pacer {
public:
    Stepper(DebugLink& link, Debuggee& debuggee) : m_link(link), m_debuggee(debuggee) {}

    void record(const Event& event) override;
    /// Waits for the command that starts the program.
    void awaitStart();
    /// The same, once nothing can move without an order.
    void awaitOrder();
    /// For a statement that is about to run, so many calls deep. It may hold the program.
    void reachLine(ThreadId thread, SourceLine line, int depth);
    /// The thread has returned to that depth.
    void leaveCall(ThreadId thread, int depth);
    /// For an exception that nothing has caught. It may hold the program.
    void reachError(ThreadId thread, const event::UncaughtError& error);
    /// A certain diagnosis holds the program.
    void report(const Diagnosis& diagnosis);
    /// Any thread may ask. While the program is held, its own thread reads the commands.
    bool hasUnreadCommand() const { return !m_isHeld && m_link.hasCommand(); }
    /// Reads the commands that came in, and tells whether a Pause is in force.
    bool isPauseWanted();
    /// Holds the program until a command lets it go on.
    void hold(event::StopReason reason);

    bool skipsWait(bool isFutile) const override;
    void heedCommands() override;
    const std::vector<event::ClockMoved>* recordedClock() const override;
    bool wantsStepsOfCall(std::int64_t number, bool callsPython) const override;
    /// During a replay, what the program read from a clock that time.
    std::optional<double> recordedClockReading(std::size_t number) const;

    /// Python sets this while its program runs.
    ProgramFrames* frames = nullptr;

private:
    /// The user's code runs to its end, and the program is then held where it was.
    struct Evaluation {};
    /// Where the program is to stop next.
    using Goal = std::variant<command::Pause, Move, ReplayScript, command::GoToChoice, Evaluation>;

    bool hasArrived(const event::StepEnded& step) const;
    void obey(const Command& command);
    void handle(const command::Go& go);
    void handle(const command::Pause& pause);
    void handle(const command::GiveOrder& given);
    void handle(const command::SetBreakpoints& change);
    void handle(const command::Replay& replay);
    void handle(const command::GoToChoice& goal);
    void handle(const command::SendValue& wanted);
    void handle(const command::SaveGraph& wanted);
    void handle(const command::SkipWait& wanted);
    void handle(const command::Inspect& question);
    void handle(const command::SendProfile& wanted);
    void evaluate(const Order& order);
    void awaitCommand(std::chrono::steady_clock::time_point heldSince);
    ThreadId give(const Order& order);
    /// Gives the orders of a replay that are due. Tells whether there were any.
    bool repeatOrders();
    bool heedsBreakpoints() const;
    void stop(event::Stopped stop);

    DebugLink& m_link;
    Debuggee& m_debuggee;
    std::atomic<bool> m_isHeld = true;
    Goal m_goal = Move{Stride::Continue};
    BreakpointWatcher m_breakpoints;
    event::Stopped m_stop;    ///< The latest.
    std::int64_t m_lines = 0; ///< The statements that were reached since the last step.
    std::size_t m_ordersRepeated = 0;
    bool m_isStalled = false;
    ThreadId m_skipsFor = noId; ///< The thread whose wait the user wants skipped.
};

} // namespace flowstep
