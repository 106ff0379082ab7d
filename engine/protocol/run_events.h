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
};

struct SessionClosed {
    SessionId session = noId;
};

/// What a set of feeds and fetches needs to run. Comes before the first run that uses it.
struct PlanMade {
    PlanId plan = noId;
    GraphId graph = noId;
    std::vector<NodeId> nodes;
    std::vector<Port> feeds;
    std::vector<Port> fetches;
    std::vector<NodeId> targets;
};

/// Every node of the plan waits, until an OpChanged says otherwise. A thread has one run at a time.
struct RunBegan {
    RunId run = noId;
    SessionId session = noId;
    ThreadId thread = noId;
    PlanId plan = noId;
    std::vector<ValueSummary> feeds; ///< In the plan's order.
};

struct RunFailure {
    ErrorCode code = ErrorCode::Unknown;
    std::string message;
    NodeId node = noId; ///< None for a timeout or a closed session.
};

struct RunEnded {
    RunId run = noId;
    std::vector<ValueSummary> fetches; ///< In the plan's order; empty after a failure.
    std::optional<RunFailure> failure;
};

/// An op that waits for a queue goes Ready, Blocked, Woken (the queue has served it), Done.
enum class OpState : std::uint8_t { Ready, Blocked, Woken, Done, Dead, Failed };

struct OpChanged {
    RunId run = noId;
    NodeId node = noId;
    OpState state = OpState::Ready;
    int iteration = noId;              ///< Of the innermost loop around the op, if any.
    std::vector<ValueSummary> outputs; ///< With Done.
};

struct VariableWritten {
    SessionId session = noId;
    NodeId variable = noId;
    ValueSummary value;
};

/// A queue comes to be in a session when its handle op first fires. Handles with one `shared_name`
/// each report the same id.
struct QueueOpened {
    QueueId queue = noId;
    SessionId session = noId;
    NodeId node = noId;
    QueueLayout layout;
};

/// An op in a run.
struct Actor {
    ThreadId thread = noId;
    RunId run = noId;
    NodeId node = noId;

    bool operator==(const Actor&) const = default;
};

struct ItemEnqueued {
    QueueId queue = noId;
    ItemId item = noId;
    std::int64_t position = 0; ///< From the front. The end, except in a priority queue.
    std::vector<ValueSummary> components;
    Actor by;
};

/// The item leaves the queue, and the op holds it until ItemsReleased. In a shuffle queue the last
/// item moves into the gap.
struct ItemTaken {
    QueueId queue = noId;
    ItemId item = noId;
    std::int64_t position = 0;
    Actor by;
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
};

struct QueueClosed {
    QueueId queue = noId;
    Actor by;
    bool cancelsEnqueues = false;
};

enum class WaiterKind : std::uint8_t { Enqueue, Close, Dequeue };

struct Waiter {
    Actor actor;
    WaiterKind kind = WaiterKind::Dequeue;
    std::int64_t wanted = 0; ///< Items in all.
    std::int64_t moved = 0;  ///< Of those, the ones already taken or put in.
};

/// All who wait at the queue now, each line from its head.
struct WaitersChanged {
    QueueId queue = noId;
    std::vector<Waiter> waiters;
};

} // namespace flowstep::event
