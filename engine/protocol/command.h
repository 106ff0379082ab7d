#pragma once

#include "engine/protocol/breakpoint.h"
#include "engine/protocol/order.h"
#include "engine/protocol/program_events.h"

#include <variant>

namespace flowstep {

/// How far to go.
enum class Stride : std::uint8_t {
    AnyStep,
    Step,    ///< To the next step that is not quiet.
    Line,    ///< Until `thread` has finished a line, with the runs that it made.
    Run,     ///< Until a run of `thread` ends.
    Notable, ///< To the next write, queue change, block, wake or print.
    Continue,
};

/// A way forward or back, through live steps or recorded ones.
struct Move {
    Stride stride = Stride::Step;
    ThreadId thread = mainThreadId;
    std::vector<Breakpoint> breakpoints; ///< They stop a Continue or a Run.
    // Through new steps, it goes no further than these.
    std::int64_t lastStep = INT64_MAX;
    std::int64_t lastRun = INT64_MAX; ///< Of the main thread, counted from 1.

    using Fields =
        FieldList<Field<1, &Move::stride>, Field<2, &Move::thread>, Field<3, &Move::breakpoints>,
                  Field<4, &Move::lastStep>, Field<5, &Move::lastRun>>;
};

/// Whether a move has gone far enough with this step.
bool arrivesAt(const Move& move, const event::StepEnded& step);

/// All that a new worker needs to repeat a run as far as a step.
struct ReplayScript {
    std::int64_t lastStep = 0;
    std::vector<event::Chosen> choices;
    std::vector<double> clockReadings;
    /// A byte of the fingerprint for each step up to the last. The replay stops at one that
    /// differs.
    std::string trail;
    std::vector<event::ClockMoved> clockMoves;

    using Fields = FieldList<Field<1, &ReplayScript::lastStep>, Field<2, &ReplayScript::choices>,
                             Field<3, &ReplayScript::clockReadings>, Field<4, &ReplayScript::trail>,
                             Field<5, &ReplayScript::clockMoves>>;
};

inline char trailByte(std::uint64_t fingerprint) {
    return static_cast<char>(fingerprint >> 40);
}

namespace command {

struct Go {
    Move move;

    static constexpr int tag = 1;
    using Fields = FieldList<Field<1, &Go::move>>;
};

/// Stops the worker as soon as possible. One that is stopped already ignores it.
struct Pause {
    static constexpr int tag = 2;
    using Fields = FieldList<>;
};

struct GiveOrder {
    Order order;
    /// Its thread is the one that carries the order out. Without a move, a worker that is stopped
    /// stays where it is.
    std::optional<Move> move;

    static constexpr int tag = 3;
    using Fields = FieldList<Field<1, &GiveOrder::order>, Field<2, &GiveOrder::move>>;
};

/// Replaces the breakpoints of a worker that moves. It goes on as before.
struct SetBreakpoints {
    std::vector<Breakpoint> breakpoints;

    static constexpr int tag = 4;
    using Fields = FieldList<Field<1, &SetBreakpoints::breakpoints>>;
};

/// Goes to the script's last step, and gives its orders again on the way.
struct Replay {
    ReplayScript script;
    std::vector<Breakpoint> breakpoints; ///< Their hits are counted, but stop nothing.

    static constexpr int tag = 5;
    using Fields = FieldList<Field<1, &Replay::script>, Field<2, &Replay::breakpoints>>;
};

/// Goes to the first step after that choice of the worker's schedule.
struct GoToChoice {
    std::int64_t choice = 0;
    std::vector<Breakpoint> breakpoints; ///< Their hits are counted, but stop nothing.

    static constexpr int tag = 6;
    using Fields = FieldList<Field<1, &GoToChoice::choice>, Field<2, &GoToChoice::breakpoints>>;
};

/// Asks for a whole tensor. `reply::ValueSent` answers. The value store's process takes this
/// command too; a worker has only what its variables and queues hold now.
struct SendValue {
    ValueSummary value;
    bool onlyPrepares = false; ///< It is computed for a later question, and not sent.

    static constexpr int tag = 7;
    using Fields = FieldList<Field<2, &SendValue::value>, Field<3, &SendValue::onlyPrepares>>;
};

/// Saves a graph as text, or with its collections to a ".meta". `reply::GraphSaved` answers.
struct SaveGraph {
    GraphId graph = 0;
    std::string path;

    static constexpr int tag = 8;
    using Fields = FieldList<Field<1, &SaveGraph::graph>, Field<2, &SaveGraph::path>>;
};

/// Skips all waits until that thread has moved. A worker that moves goes on as before.
struct SkipWait {
    ThreadId thread = mainThreadId;

    static constexpr int tag = 9;
    using Fields = FieldList<Field<1, &SkipWait::thread>>;
};

} // namespace command

/// What the window tells the worker. A command that sets the worker moving is followed by one
/// `event::Stopped` or by `event::ProgramEnded`. If the worker moves already, the new goal replaces
/// the old one.
using Command = std::variant<command::Go, command::Pause, command::GiveOrder,
                             command::SetBreakpoints, command::Replay, command::GoToChoice,
                             command::SendValue, command::SaveGraph, command::SkipWait>;

} // namespace flowstep
