#pragma once

#include "engine/protocol/breakpoint.h"
#include "engine/protocol/order.h"
#include "engine/protocol/program_events.h"

namespace flowstep {

/// How far to go.
enum class Stride : std::uint8_t {
    AnyStep,
    Step,    ///< To the next step that is not quiet.
    Line,    ///< Until `thread` has finished a line, with the runs that it made.
    Run,     ///< Until a run of `thread` ends.
    Notable, ///< To the next write, queue change, block, wake or print.
    Continue,
    Pause, ///< No further: stop as soon as possible.
};

struct Replay {
    std::int64_t lastStep = 0;
    std::vector<event::Chosen> choices;
    std::vector<double> clockReadings;
    /// A byte of the fingerprint for each step up to the last. The replay stops at one that
    /// differs.
    std::string trail;
};

inline char trailByte(std::uint64_t fingerprint) {
    return static_cast<char>(fingerprint >> 40);
}

/// What the window tells the worker. The worker answers each command that finds it stopped with
/// one `Stopped` or with `ProgramEnded`. A command that finds it moving replaces the one in force,
/// and a Pause that finds it stopped is ignored.
struct Command {
    Stride stride = Stride::Step;
    ThreadId thread = mainThreadId;
    /// Is taken up first, and then the stride is about the thread that carries it out.
    std::optional<Order> order;
    /// They stop a Continue or a Run.
    std::vector<Breakpoint> breakpoints;
    bool onlySetsBreakpoints = false; ///< The command in force stays so.
    /// With this, the worker goes to its last step, and gives the orders again on the way.
    std::optional<Replay> replay;
    /// Is answered at once by a `ValueSent`.
    std::optional<ValueAddress> wantedValue;
    /// With this, the worker goes to the first step after that choice of its schedule.
    std::optional<std::int64_t> choice;
};

/// Whether a command has gone far enough with this step. The worker asks about live steps, and the
/// window about recorded ones.
bool arrivesAt(const Command& command, const event::StepEnded& step);

} // namespace flowstep
