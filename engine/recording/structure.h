#pragma once

#include "engine/protocol/event.h"

#include <deque>
#include <map>
#include <memory>

namespace flowstep {

/// Events and steps count from 1, so each number is also how many there have been.
using EventNumber = std::int64_t;
using StepNumber = std::int64_t;

template <class T>
struct Stamped {
    EventNumber since = 0;
    T value;
};

/// The element that an id names. The list grows to hold it.
template <class List>
auto& grownTo(List& list, int id) {
    constexpr int largestGap = 1 << 16;
    if (id < 0 || id > static_cast<std::int64_t>(list.size()) + largestGap)
        fail(ErrorCode::DataLoss, "A record of the run has the impossible id {}.", id);
    if (id >= list.size())
        list.resize(id + 1);
    return list[id];
}

class GradientMap;
class Itinerary;

struct GraphStructure {
    /// As it is last known.
    const event::NodeAdded& node(NodeId id) const { return nodes[id].back().value; }

    /// Each node as it was built, then after each change to its inputs or shapes.
    std::deque<std::vector<Stamped<event::NodeAdded>>> nodes;
    std::vector<Stamped<event::VariableCreated>> variables;
    std::vector<Stamped<NodeRef>> queues;
    std::vector<NodeId> obstacles; ///< The nodes of a file that cannot run.
    std::vector<Stamped<event::VariableReused>> reuses;
    std::vector<Stamped<event::ScopeEntered>> scopes;
    std::vector<Stamped<event::RunnerCreated>> runners;
    std::vector<Stamped<event::Collected>> collected;
    std::map<NodeId, ValueSummary> checkpointValues; ///< Of the variables of a file.
};

/// What a program only ever adds to. One copy serves every step, and outlives dropped chunks.
struct Structure {
    static constexpr std::size_t maxPrintedBytes = std::size_t{8} << 20;
    static constexpr std::size_t maxFigures = 200;

    std::vector<event::FileLoaded> files;
    std::string graphPath;                       ///< Empty for a program.
    std::optional<event::GraphOpened> graphFile; ///< Once all of it has come.
    event::Started start;
    std::optional<Schedule> schedule;
    std::vector<event::Chosen> choices;
    std::vector<double> clockReadings;
    std::vector<event::ClockMoved> clockMoves;
    std::vector<std::int64_t> detailSwitches;
    std::vector<Stamped<Finding>> findings;
    std::optional<event::ValuesThinned> thinning; ///< The latest.
    std::map<std::string, event::OpExplained> opTypes;
    std::deque<GraphStructure> graphs;
    std::deque<event::PlanMade> plans; ///< With their nodes sorted.
    std::deque<event::ThreadStarted> threads;
    std::map<ThreadId, std::string> threadErrors; ///< What a thread has died of.
    std::deque<Stamped<event::Printed>> printed;  ///< The newest.
    std::size_t printedBytes = 0;
    bool hasDroppedPrints = false;
    std::deque<Stamped<event::FigureDrawn>> figures; ///< The newest.

    bool isOpening() const { return !graphPath.empty() && !graphFile; }
    void apply(const Event& event, EventNumber number);
    void addNode(event::NodeAdded node, EventNumber number);
    /// A node's place among the nodes of a plan, or `noId`.
    int placeInPlan(PlanId plan, NodeId node) const;

    // These are worked out when they are first asked for.
    std::shared_ptr<const GradientMap> gradientsOf(GraphId graph) const;
    std::shared_ptr<const Itinerary> itineraryOf(PlanId plan) const;

private:
    mutable std::map<GraphId, std::shared_ptr<const GradientMap>> m_gradients;
    mutable std::map<PlanId, std::shared_ptr<const Itinerary>> m_itineraries;
};

} // namespace flowstep
