#pragma once

#include "engine/recording/shared_list.h"
#include "engine/recording/structure.h"

namespace flowstep {

struct OpStatus {
    std::optional<event::OpState> state; ///< None while it waits for its inputs.
    int iteration = noId;
    std::vector<ValueSummary> outputs;
    StepNumber changedAt = 0;
};

struct RunState {
    RunId id = noId;
    SessionId session = noId;
    PlanId plan = noId;
    SharedList<OpStatus> ops; ///< In the order of the plan's nodes.
    std::vector<ValueSummary> feeds;
    std::optional<event::RunEnded> end;
    int graphSize = 0; ///< How many nodes the graph had when the run began.

    bool isActive() const { return id != noId && !end; }
};

struct ThreadState {
    event::ThreadChanged now;
    RunState run; ///< Its present run, or else its last.
    bool isFrozen = false;
};

struct VariableState {
    static constexpr std::size_t historyLength = 24;

    ValueSummary value;
    ValueSummary previous;
    StepNumber writtenAt = 0;
    std::vector<float> history; ///< The last values of a numeric scalar.
};

struct SessionState {
    GraphId graph = noId;
    bool isClosed = false;
    SharedMap<NodeId, VariableState> variables;
    std::map<NodeId, QueueId> queues;
};

struct RecordedItem {
    ItemId id = noId;
    std::vector<ValueSummary> components;
    StepNumber enqueuedAt = 0;
    ThreadId enqueuedBy = noId;
};

/// Items that a dequeue has taken and not yet returned to its run.
struct Holding {
    event::Actor by;
    std::vector<RecordedItem> items;
};

struct QueueState {
    event::QueueOpened opened;
    SharedList<RecordedItem> items;
    std::int64_t untoldCount = 0; ///< The items after those, in a large buffer of a dataset.
    std::vector<Holding> holdings;
    std::vector<event::Waiter> waiters;
    bool isClosed = false;

    std::int64_t size() const { return std::ssize(items) + untoldCount; }
    const Holding* holdingOf(const event::Actor& actor) const;
};

struct GraphState {
    int nodeCount = 0;
    EventNumber changedAt = 0; ///< The last change to its nodes, scopes or Python names.
};

/// All that changes as a program runs. A copy of it is a keyframe, and shares its large parts.
struct State {
    EventNumber events = 0;
    StepNumber step = 0;
    event::StepEnded lastStep;
    std::int64_t mainRunCount = 0; ///< The runs that the main thread has begun.
    std::uint64_t fingerprint = 0; ///< Of who has done what so far. A faithful replay has the same.
    GraphId graph = noId;          ///< The one most lately concerned.
    SessionId session = noId;      ///< Likewise.

    std::vector<GraphState> graphs;
    std::vector<SessionState> sessions;
    std::vector<QueueState> queues;
    std::vector<ThreadState> threads;
    std::vector<event::CoordinatorChanged> coordinators;
    std::map<std::string, Stamped<event::NameBound>> names;
    /// What each variable's buffer holds now, for the values that are aliases of it.
    SharedMap<std::uint64_t, ValueSummary> buffers;
    /// The line that last opened a `control_dependencies` block.
    SourceLine controlBlock;

    std::optional<event::Stopped> stop; ///< Until the next step.
    std::optional<Diagnosis> diagnosis;
    std::optional<event::ProgramEnded> end; ///< Until the user runs something by hand.
    bool isByHand = false; ///< There is no program, or none any longer: the user gives the orders.

    /// The exception that has ended the program, or at which it has stopped. Null if there is none.
    const event::UncaughtError* error() const;
    /// `structure` must have seen the event already.
    void apply(const Event& event, const Structure& structure);
    /// Null unless it is the present or last run of a thread.
    const ThreadState* threadOf(RunId run) const;
    /// Roughly what a copy takes, beside one of an earlier state.
    std::size_t footprintBeyond(const State& earlier) const;
};

} // namespace flowstep
