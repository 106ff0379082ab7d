#pragma once

#include "engine/protocol/ids.h"
#include "engine/protocol/value_summary.h"
#include "engine/tensor/op_vocabulary.h"

#include <optional>
#include <string>
#include <vector>

// Events of sessions: runs, ops, variables and queues.
namespace flowstep::event {

struct SessionOpened {
    SessionId session = noId;
    GraphId graph = noId;

    static constexpr int tag = 13;
    using Fields = FieldList<Field<1, &SessionOpened::session>, Field<2, &SessionOpened::graph>>;
};

struct SessionClosed {
    SessionId session = noId;

    static constexpr int tag = 14;
    using Fields = FieldList<Field<1, &SessionClosed::session>>;
};

/// What a set of feeds and fetches needs to run. Comes before the first run that uses it.
struct PlanMade {
    PlanId plan = noId;
    GraphId graph = noId;
    std::vector<NodeId> nodes;
    std::vector<Port> feeds;
    std::vector<Port> fetches;
    std::vector<NodeId> targets;

    static constexpr int tag = 15;
    using Fields = FieldList<Field<1, &PlanMade::plan>, Field<2, &PlanMade::graph>,
                             Field<3, &PlanMade::nodes>, Field<4, &PlanMade::feeds>,
                             Field<5, &PlanMade::fetches>, Field<6, &PlanMade::targets>>;
};

/// Every node of the plan waits, until an OpChanged says otherwise. A thread has one run at a time.
struct RunBegan {
    RunId run = noId;
    SessionId session = noId;
    ThreadId thread = noId;
    PlanId plan = noId;
    std::vector<ValueSummary> feeds; ///< In the plan's order.

    static constexpr int tag = 16;
    using Fields = FieldList<Field<1, &RunBegan::run>, Field<2, &RunBegan::session>,
                             Field<3, &RunBegan::thread>, Field<4, &RunBegan::plan>,
                             Field<5, &RunBegan::feeds>>;
};

struct RunFailure {
    ErrorCode code = ErrorCode::Unknown;
    std::string message;
    NodeId node = noId; ///< None for a timeout or a closed session.

    using Fields = FieldList<Field<1, &RunFailure::code>, Field<2, &RunFailure::message>,
                             Field<3, &RunFailure::node>>;
};

struct RunEnded {
    RunId run = noId;
    std::vector<ValueSummary> fetches; ///< In the plan's order; empty after a failure.
    std::optional<RunFailure> failure;

    static constexpr int tag = 17;
    using Fields = FieldList<Field<1, &RunEnded::run>, Field<2, &RunEnded::fetches>,
                             Field<3, &RunEnded::failure>>;
};

/// An op that waits for a queue goes Ready, Blocked, Woken (the queue has served it), Done.
enum class OpState : std::uint8_t { Ready, Blocked, Woken, Done, Dead, Failed };

struct OpChanged {
    RunId run = noId;
    NodeId node = noId;
    OpState state = OpState::Ready;
    int iteration = noId;              ///< Of the innermost loop around the op, if any.
    std::vector<ValueSummary> outputs; ///< With Done.

    static constexpr int tag = 18;
    using Fields = FieldList<Field<1, &OpChanged::run>, Field<2, &OpChanged::node>,
                             Field<3, &OpChanged::state>, Field<4, &OpChanged::iteration>,
                             Field<5, &OpChanged::outputs>>;
};

struct VariableWritten {
    SessionId session = noId;
    NodeId variable = noId;
    ValueSummary value;

    static constexpr int tag = 19;
    using Fields =
        FieldList<Field<1, &VariableWritten::session>, Field<2, &VariableWritten::variable>,
                  Field<3, &VariableWritten::value>>;
};

/// A queue comes to be in a session when its handle op first fires. Handles with one `shared_name`
/// each report the same id. The stage of a dataset is opened for each pass over it, empty.
struct QueueOpened {
    QueueId queue = noId;
    SessionId session = noId;
    NodeId node = noId;
    QueueLayout layout;

    static constexpr int tag = 20;
    using Fields = FieldList<Field<1, &QueueOpened::queue>, Field<2, &QueueOpened::session>,
                             Field<3, &QueueOpened::node>, Field<4, &QueueOpened::layout>>;
};

/// An op in a run.
struct Actor {
    ThreadId thread = noId;
    RunId run = noId;
    NodeId node = noId;

    bool operator==(const Actor&) const = default;

    using Fields =
        FieldList<Field<1, &Actor::thread>, Field<2, &Actor::run>, Field<3, &Actor::node>>;
};

struct ItemEnqueued {
    QueueId queue = noId;
    ItemId item = noId;
    std::int64_t position = 0; ///< From the front. The end, except in a priority queue.
    std::vector<ValueSummary> components;
    Actor by;

    static constexpr int tag = 21;
    using Fields = FieldList<Field<1, &ItemEnqueued::queue>, Field<2, &ItemEnqueued::item>,
                             Field<3, &ItemEnqueued::position>, Field<4, &ItemEnqueued::components>,
                             Field<5, &ItemEnqueued::by>>;
};

/// The item leaves the queue, and the op holds it until ItemsReleased. In a shuffle queue the last
/// item moves into the gap.
struct ItemTaken {
    QueueId queue = noId;
    ItemId item = noId;
    std::int64_t position = 0;
    Actor by;

    static constexpr int tag = 22;
    using Fields = FieldList<Field<1, &ItemTaken::queue>, Field<2, &ItemTaken::item>,
                             Field<3, &ItemTaken::position>, Field<4, &ItemTaken::by>>;
};

enum class ItemFate : std::uint8_t {
    Delivered, ///< The dequeue has all that it needs.
    PutBack, ///< The queue closed. They return, last first, to its front or a shuffle queue's end.
    Lost,    ///< The run timed out or failed.
};

struct ItemsReleased {
    QueueId queue = noId;
    Actor by;
    ItemFate fate = ItemFate::Delivered;

    static constexpr int tag = 23;
    using Fields = FieldList<Field<1, &ItemsReleased::queue>, Field<2, &ItemsReleased::by>,
                             Field<3, &ItemsReleased::fate>>;
};

struct QueueClosed {
    QueueId queue = noId;
    Actor by;
    bool cancelsEnqueues = false;

    static constexpr int tag = 24;
    using Fields = FieldList<Field<1, &QueueClosed::queue>, Field<2, &QueueClosed::by>,
                             Field<3, &QueueClosed::cancelsEnqueues>>;
};

enum class WaiterKind : std::uint8_t { Enqueue, Close, Dequeue };

struct Waiter {
    Actor actor;
    WaiterKind kind = WaiterKind::Dequeue;
    std::int64_t wanted = 0; ///< Items in all.
    std::int64_t moved = 0;  ///< Of those, the ones already taken or put in.

    using Fields = FieldList<Field<1, &Waiter::actor>, Field<2, &Waiter::kind>,
                             Field<3, &Waiter::wanted>, Field<4, &Waiter::moved>>;
};

/// All who wait at the queue now, each line from its head.
struct WaitersChanged {
    QueueId queue = noId;
    std::vector<Waiter> waiters;

    static constexpr int tag = 25;
    using Fields = FieldList<Field<1, &WaitersChanged::queue>, Field<2, &WaitersChanged::waiters>>;
};

struct StageSlot {
    std::int64_t position = 0;
    ItemId item = noId;
    std::vector<ValueSummary> components; ///< None for an error that waits its turn.
    std::int64_t putAt = 0;               ///< The step at which the item came into the stage.

    using Fields = FieldList<Field<1, &StageSlot::position>, Field<2, &StageSlot::item>,
                             Field<3, &StageSlot::components>, Field<4, &StageSlot::putAt>>;
};

/// What a step has done to the buffer of a dataset's stage. Of a large one, only the first slots
/// are told.
struct StageChanged {
    QueueId queue = noId;
    ThreadId thread = noId;
    std::int64_t size = 0;
    std::int64_t dropped = 0;       ///< So many of the slots that were told go from the front.
    std::vector<StageSlot> changed; ///< Then these are replaced or appended, in order.

    static constexpr int tag = 54;
    using Fields = FieldList<Field<1, &StageChanged::queue>, Field<2, &StageChanged::thread>,
                             Field<3, &StageChanged::size>, Field<4, &StageChanged::dropped>,
                             Field<5, &StageChanged::changed>>;
};

} // namespace flowstep::event
