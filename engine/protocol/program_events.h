#pragma once

#include "engine/protocol/diagnosis.h"
#include "engine/protocol/ids.h"
#include "engine/protocol/order.h"
#include "engine/protocol/schedule.h"
#include "engine/protocol/value_summary.h"
#include "engine/tensor/source_line.h"

#include <optional>
#include <string>
#include <vector>

// Events of the program as a whole: threads, output, steps, stops and the end.
namespace flowstep::event {

/// With the orders, these are all the choices that a run depends on.
struct Started {
    std::int64_t seed = 0;
    Preset preset = Preset::Fair;

    static constexpr int tag = 40;
    using Fields = FieldList<Field<1, &Started::seed>, Field<2, &Started::preset>>;
};

/// Follows `Started` if a schedule makes the choices, until the user's first order.
struct ScheduleSet {
    Schedule schedule;

    static constexpr int tag = 43;
    using Fields = FieldList<Field<1, &ScheduleSet::schedule>>;
};

/// The program read one of Python's clocks. A replay gives it the same readings.
struct ClockRead {
    double seconds = 0;

    static constexpr int tag = 44;
    using Fields = FieldList<Field<1, &ClockRead::seconds>>;
};

/// Sleeps or timeouts ended, or the scheduler's clock caught up with the real one. A replay does
/// the same at the same tick.
struct ClockMoved {
    std::int64_t tick = 0;
    Microseconds clock = 0;
    bool isCatchUp = false;
    std::vector<ThreadId> woken;

    static constexpr int tag = 47;
    using Fields = FieldList<Field<1, &ClockMoved::tick>, Field<2, &ClockMoved::clock>,
                             Field<3, &ClockMoved::isCatchUp>, Field<4, &ClockMoved::woken>>;
};

/// From that call of a dataset's function on, counted from 0 over the whole program, the debugger
/// wants every call as steps, or no longer does. A replay switches at the same calls.
struct CallDetailSwitched {
    std::int64_t call = 0;

    static constexpr int tag = 56;
    using Fields = FieldList<Field<1, &CallDetailSwitched::call>>;
};

/// The user gave an order after that step.
struct Chosen {
    Order order;
    std::int64_t step = 0;
    bool wasStalled = false; ///< Nobody could move at that time.
    std::int64_t lines = 0;  ///< How many statements the program had come to since that step.

    static constexpr int tag = 41;
    using Fields = FieldList<Field<1, &Chosen::order>, Field<2, &Chosen::step>,
                             Field<3, &Chosen::wasStalled>, Field<4, &Chosen::lines>>;
};

enum class ThreadKind : std::uint8_t {
    Program, ///< The main program, or a `threading.Thread`.
    Runner,  ///< Runs one op of a QueueRunner over and over.
    Closer,  ///< Closes a runner's queue when its coordinator stops.
    Hand,    ///< Carries out the user's orders.
    Data,    ///< Works out the elements of a dataset.
};

struct ThreadStarted {
    ThreadId thread = noId;
    std::string name;  ///< As the program sees it, such as "QueueRunnerThread-q-q_enqueue".
    std::string label; ///< Short: "main", "Thread-1", "runner-0", "closer-0".
    ThreadKind kind = ThreadKind::Program;
    bool isDaemon = false;
    NodeRef op; ///< What a runner or closer runs.
    CoordinatorId coordinator = noId;

    static constexpr int tag = 26;
    using Fields = FieldList<Field<1, &ThreadStarted::thread>, Field<2, &ThreadStarted::name>,
                             Field<3, &ThreadStarted::label>, Field<4, &ThreadStarted::kind>,
                             Field<5, &ThreadStarted::isDaemon>, Field<6, &ThreadStarted::op>,
                             Field<7, &ThreadStarted::coordinator>>;
};

enum class Activity : std::uint8_t {
    Ready, ///< Runs Python code or is between runs, or would if it were its turn.
    InRun, ///< In `Session.run`. It is blocked if its run has only blocked ops.
    Sleeping,
    AwaitingLock,   ///< A lock, event, condition or `queue.Queue`.
    JoiningThread,  ///< `target` is that thread.
    AwaitingStop,   ///< `target` is the coordinator.
    JoiningThreads, ///< In `Coordinator.join`; `target` is the coordinator.
    AwaitingExit,   ///< The main program is over, and threads that are not daemons remain.
    Outside,        ///< In a slow call to the operating system, such as `input()`.
    Ended,
    Idle, ///< Works for the user's orders or for a dataset, and has nothing to do now.
};

struct ThreadChanged {
    ThreadId thread = noId;
    Activity activity = Activity::Ready;
    int target = noId;
    std::optional<Microseconds> deadline; ///< When its sleep or timeout ends.
    SourceLine line;                      ///< Unknown for runners and closers.

    static constexpr int tag = 27;
    using Fields = FieldList<Field<1, &ThreadChanged::thread>, Field<2, &ThreadChanged::activity>,
                             Field<3, &ThreadChanged::target>, Field<4, &ThreadChanged::deadline>,
                             Field<5, &ThreadChanged::line>>;
};

/// An exception is ending the thread.
struct ThreadFailed {
    ThreadId thread = noId;
    std::string error; ///< The name of its class.

    static constexpr int tag = 59;
    using Fields = FieldList<Field<1, &ThreadFailed::thread>, Field<2, &ThreadFailed::error>>;
};

/// Also sent when the coordinator is made.
struct CoordinatorChanged {
    CoordinatorId coordinator = noId;
    bool isStopRequested = false;
    ThreadId stoppedBy = noId;
    std::string error;             ///< The name of the exception that `join` will raise, if any.
    std::vector<ThreadId> awaited; ///< The live threads that a `join` in progress waits for.

    static constexpr int tag = 28;
    using Fields =
        FieldList<Field<1, &CoordinatorChanged::coordinator>,
                  Field<2, &CoordinatorChanged::isStopRequested>,
                  Field<3, &CoordinatorChanged::stoppedBy>, Field<4, &CoordinatorChanged::error>,
                  Field<5, &CoordinatorChanged::awaited>>;
};

enum class Stream : std::uint8_t { Output, Error };

/// Bytes as written: a line may come in pieces.
struct Printed {
    ThreadId thread = noId;
    Stream stream = Stream::Output;
    std::string text;

    static constexpr int tag = 29;
    using Fields =
        FieldList<Field<1, &Printed::thread>, Field<2, &Printed::stream>, Field<3, &Printed::text>>;
};

/// The program gave matplotlib a figure to show.
struct FigureDrawn {
    int figure = 0; ///< A later picture with the same number replaces this one.
    std::string title;
    std::string png;

    static constexpr int tag = 30;
    using Fields = FieldList<Field<1, &FigureDrawn::figure>, Field<2, &FigureDrawn::title>,
                             Field<3, &FigureDrawn::png>>;
};

enum class StepKind : std::uint8_t {
    Line,    ///< A line built, named, printed, started a run or began to wait.
    OpFired, ///< Or was skipped as dead, or failed: see its OpChanged.
    OpBlocked,
    OpResumed,
    RunTimedOut,
    ThreadEnded,
};

/// Closes a step. The events since the last StepEnded are what it did.
struct StepEnded {
    StepKind kind = StepKind::Line;
    ThreadId thread = noId;
    RunId run = noId; ///< The run that it began or belongs to.
    NodeId node = noId;
    SourceLine line; ///< Where its thread stands: for an op, at the `run` call.
    Microseconds clock = 0;
    bool isQuiet = false;   ///< Only a constant or a handle fired.
    bool isNotable = false; ///< A write, a queue change, a block, a wake or a print.
    bool endsRun = false;
    int depth = 0; ///< Of its thread in calls of the user's code, if the step ends a line or a run.

    static constexpr int tag = 31;
    using Fields = FieldList<Field<1, &StepEnded::kind>, Field<2, &StepEnded::thread>,
                             Field<3, &StepEnded::run>, Field<4, &StepEnded::node>,
                             Field<5, &StepEnded::line>, Field<6, &StepEnded::clock>,
                             Field<7, &StepEnded::isQuiet>, Field<8, &StepEnded::isNotable>,
                             Field<9, &StepEnded::endsRun>, Field<10, &StepEnded::depth>>;
};

/// What came of an order, where the other events do not tell it.
struct Remarked {
    Message message;
    bool isRefusal = false;

    static constexpr int tag = 39;
    using Fields = FieldList<Field<1, &Remarked::message>, Field<2, &Remarked::isRefusal>>;
};

enum class StopReason : std::uint8_t {
    Arrived,
    Paused,
    Breakpoint,
    // After these, nothing moves until the user orders something.
    Deadlock,
    Idle,
    Frozen,
};

inline bool isStall(StopReason reason) {
    return reason >= StopReason::Deadlock;
}

/// One call of the user's own code.
struct StackFrame {
    std::string function;
    SourceLine line;
    std::vector<std::string> locals; ///< A name, then its value as text, and so on.

    using Fields = FieldList<Field<1, &StackFrame::function>, Field<2, &StackFrame::line>,
                             Field<3, &StackFrame::locals>>;
};

struct ThreadStack {
    ThreadId thread = noId;
    std::vector<StackFrame> frames; ///< The innermost first.
    int depth = 0;                  ///< The outer calls of a deep stack are not listed.

    using Fields = FieldList<Field<1, &ThreadStack::thread>, Field<2, &ThreadStack::frames>,
                             Field<3, &ThreadStack::depth>>;
};

struct UncaughtError {
    std::string type; ///< Such as "SyntaxError".
    std::string message;
    SourceLine line;
    int finding = noId; ///< The one that explains it, counted from 0.

    using Fields = FieldList<Field<1, &UncaughtError::type>, Field<2, &UncaughtError::message>,
                             Field<3, &UncaughtError::line>, Field<4, &UncaughtError::finding>>;
};

/// The worker waits for a command. The events since the last step belong to the next one.
struct Stopped {
    StopReason reason = StopReason::Arrived;
    std::vector<WaitLink> waits; ///< After a Pause: every thread that waits, and for what.
    int breakpoint = noId;       ///< Its place in the command.
    std::int64_t hits = 0;
    SourceLine line; ///< If it stands before a line, which has not run yet.
    std::vector<ThreadStack> stacks;
    ThreadId thread = noId; ///< The one that stands at that line, or that has the error.
    /// It is about to end its thread. That thread's stack is the one of its traceback.
    std::optional<UncaughtError> error;
    std::string conditionError; ///< Why the breakpoint's condition could not be evaluated.

    static constexpr int tag = 32;
    using Fields =
        FieldList<Field<1, &Stopped::reason>, Field<2, &Stopped::waits>,
                  Field<3, &Stopped::breakpoint>, Field<4, &Stopped::hits>,
                  Field<5, &Stopped::line>, Field<6, &Stopped::stacks>, Field<7, &Stopped::thread>,
                  Field<8, &Stopped::error>, Field<9, &Stopped::conditionError>>;
};

/// A final diagnosis comes just before `Stopped{Deadlock}`.
struct Diagnosed {
    Diagnosis diagnosis;

    static constexpr int tag = 33;
    using Fields = FieldList<Field<1, &Diagnosed::diagnosis>>;
};

struct Found {
    Finding finding;

    static constexpr int tag = 45;
    using Fields = FieldList<Field<1, &Found::finding>>;
};

/// The value store has dropped old values, or could not take new ones. It replaces the last of its
/// kind.
struct ValuesThinned {
    std::int64_t keptFrom = 0;           ///< The step before which values are gone.
    std::vector<std::int64_t> snapshots; ///< The earlier steps whose variables are still there.
    std::string failure;                 ///< Such as a full disk. Empty if it was for the budget.

    static constexpr int tag = 49;
    using Fields =
        FieldList<Field<1, &ValuesThinned::keptFrom>, Field<2, &ValuesThinned::snapshots>,
                  Field<3, &ValuesThinned::failure>>;
};

/// The traceback of an error was printed before it. Only what the user orders can follow.
struct ProgramEnded {
    int exitStatus = 0;
    std::optional<UncaughtError> error;

    static constexpr int tag = 34;
    using Fields = FieldList<Field<1, &ProgramEnded::exitStatus>, Field<2, &ProgramEnded::error>>;
};

} // namespace flowstep::event
