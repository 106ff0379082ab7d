#pragma once

#include "engine/protocol/ids.h"

#include <array>
#include <string>
#include <vector>

namespace flowstep {

enum class OrderKind : std::uint8_t {
    Run,
    Initialize,
    Restore, ///< From the checkpoint at `path`.
    StartRunners,
    // On the queue or the variable that `node` names.
    Enqueue = 5, // Recordings hold these numbers, and 4 is no longer used.
    Dequeue,
    Close,
    SetVariable,
    // On `thread`.
    Cancel,
    StepThread, ///< It has the turn until it has made a step that is not quiet.
    FireOp,     ///< The ready op `node` of its run makes the next step.
    Freeze,
    Thaw,
    /// Lets the orders after it run those ops of a graph file that read or write files.
    AllowFiles,
    RequestStop, ///< Of `coordinator`.
    Evaluate,    ///< The Python code in `values`, in that `frame` of `thread`.
};

/// Whether the order only says what may happen next, and so takes no step of its own.
inline bool isSteering(OrderKind kind) {
    return kind >= OrderKind::StepThread && kind <= OrderKind::AllowFiles;
}

struct FeedOrder {
    Port port;
    std::string value; ///< As the user wrote it.

    using Fields = FieldList<Field<1, &FeedOrder::port>, Field<2, &FeedOrder::value>>;
};

/// Something that the user does by hand, between two steps.
struct Order {
    OrderKind kind = OrderKind::Run;
    GraphId graph = 0;
    SessionId session = noId; ///< If there is none, or it is closed, one is opened.
    std::vector<Port> fetches;
    std::vector<NodeId> targets;
    std::vector<FeedOrder> feeds;
    std::string path;
    bool allowsStandIns = false;
    NodeId node = noId;
    ThreadId thread = noId;
    std::vector<std::string> values; ///< As the user wrote them, one for each component.
    CoordinatorId coordinator = noId;
    int frame = 0; ///< Counted from the innermost.

    using Fields =
        FieldList<Field<1, &Order::kind>, Field<2, &Order::graph>, Field<3, &Order::session>,
                  Field<4, &Order::fetches>, Field<5, &Order::targets>, Field<6, &Order::feeds>,
                  Field<7, &Order::path>, Field<8, &Order::allowsStandIns>, Field<9, &Order::node>,
                  Field<10, &Order::thread>, Field<11, &Order::values>,
                  Field<12, &Order::coordinator>, Field<13, &Order::frame>>;
};

/// How the scheduler shares out the turns.
enum class Preset : std::uint8_t { Fair, Even, Bursty, ProducersFirst, ConsumerFirst };
inline constexpr std::array presetNames{"fair", "even", "bursty", "producers-first",
                                        "consumer-first"};

} // namespace flowstep
