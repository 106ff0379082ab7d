#pragma once

#include "engine/protocol/breakpoint.h"
#include "engine/protocol/order.h"
#include "engine/protocol/program_events.h"

#include <variant>

namespace flowstep {

/// How far to go.
enum class Stride : std::uint8_t {
    AnyStep,
    Step, ///< To the next step that is not quiet.
    /// To the next statement of `thread` within `Move::depth`. Among recorded steps, which leave
    /// out plain Python, to the end of such a line.
    Line,
    Run,     ///< Until a run of `thread` ends.
    Notable, ///< To the next write, queue change, block, wake or print.
    Continue,
    // These end at the ops of `thread` that its run's `Itinerary` names.
    Layer,     ///< To the end of a box of `Move::level`, or to the start or the end of a run.
    Iteration, ///< To the end of an iteration of a loop within `Move::depth`.
    ForwardPass,
    BackwardPass,
    Update,
};

/// How finely a graph is cut into boxes. The ops within `scope` fall into its children, and any
/// other op into the largest scope that does not lie around `scope`.
struct Level {
    std::string scope;    ///< With a trailing slash, or empty for the layers of the model.
    bool isFiner = false; ///< Each of those boxes is cut up once more.

    bool operator==(const Level&) const = default;

    using Fields = FieldList<Field<1, &Level::scope>, Field<2, &Level::isFiner>>;
};

/// A way forward or back, through live steps or recorded ones.
struct Move {
    static constexpr int anyDepth = INT32_MAX;

    Stride stride = Stride::Step;
    ThreadId thread = mainThreadId;
    std::vector<Breakpoint> breakpoints;
    // Through new steps, it goes no further than these.
    std::int64_t lastStep = INT64_MAX;
    std::int64_t lastRun = INT64_MAX; ///< Of the main thread, counted from 1.
    bool staysOnThread = false;       ///< For the strides that any thread's step could end.
    int depth = anyDepth;             ///< In calls or in loops. What lies deeper is passed over.
    Level level;
    bool stopsAtError = false; ///< At an exception that nothing catches.

    bool isOfOneThread() const;
    bool heedsBreakpoints() const;
    bool followsItinerary() const { return stride >= Stride::Layer; }

    using Fields =
        FieldList<Field<1, &Move::stride>, Field<2, &Move::thread>, Field<3, &Move::breakpoints>,
                  Field<4, &Move::lastStep>, Field<5, &Move::lastRun>,
                  Field<6, &Move::staysOnThread>, Field<7, &Move::depth>, Field<8, &Move::level>,
                  Field<9, &Move::stopsAtError>>;
};

/// Whether a move has gone far enough with this step, as far as the step itself tells.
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
    std::vector<std::int64_t> detailSwitches; ///< See `event::CallDetailSwitched`.

    using Fields =
        FieldList<Field<1, &ReplayScript::lastStep>, Field<2, &ReplayScript::choices>,
                  Field<3, &ReplayScript::clockReadings>, Field<4, &ReplayScript::trail>,
                  Field<5, &ReplayScript::clockMoves>, Field<6, &ReplayScript::detailSwitches>>;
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

/// Asks for a Python value of a program that is stopped. `reply::Inspected` answers.
struct Inspect {
    ThreadId thread = mainThreadId;
    int frame = 0; ///< Counted from the innermost.
    std::string expression;
    /// If it is known, the expression is a dotted name that stands on this line. It is looked up in
    /// the call that has the line, and no code runs for it.
    SourceLine line;
    std::vector<int> path; ///< Leads from that value to one of its parts, and so on.
    bool wantsElements = false;

    static constexpr int tag = 10;
    using Fields = FieldList<Field<2, &Inspect::thread>, Field<3, &Inspect::frame>,
                             Field<4, &Inspect::expression>, Field<5, &Inspect::line>,
                             Field<6, &Inspect::path>, Field<7, &Inspect::wantsElements>>;
};

/// Asks what each op has cost so far. `reply::Profiled` answers.
struct SendProfile {
    std::string tracePath; ///< If it is given, the latest ops are written there too.

    static constexpr int tag = 11;
    using Fields = FieldList<Field<1, &SendProfile::tracePath>>;
};

} // namespace command

/// What the window tells the worker. A command that sets the worker moving is followed by one
/// `event::Stopped` or by `event::ProgramEnded`. If the worker moves already, the new goal replaces
/// the old one.
using Command =
    std::variant<command::Go, command::Pause, command::GiveOrder, command::SetBreakpoints,
                 command::Replay, command::GoToChoice, command::SendValue, command::SaveGraph,
                 command::SkipWait, command::Inspect, command::SendProfile>;

} // namespace flowstep
