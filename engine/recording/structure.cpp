#include "engine/recording/structure.h"

#include "engine/recording/itinerary.h"

#include <algorithm>
#include <utility>

namespace flowstep {
namespace {

using namespace event;

class StructureUpdater {
public:
    StructureUpdater(Structure& structure, EventNumber number)
        : m_structure(structure), m_number(number) {}

    void operator()(const auto& /*event*/) {}
    void operator()(const FileLoaded& file) { grownTo(m_structure.files, file.file) = file; }
    void operator()(const OpExplained& op) { m_structure.opTypes[op.type] = op; }
    void operator()(const GraphOpening& opening) { m_structure.graphPath = opening.path; }
    void operator()(const GraphOpened& opened) { m_structure.graphFile = opened; }
    void operator()(const Started& start) { m_structure.start = start; }
    void operator()(const Chosen& choice) { m_structure.choices.push_back(choice); }
    void operator()(const ScheduleSet& set) { m_structure.schedule = set.schedule; }
    void operator()(const ClockRead& read) { m_structure.clockReadings.push_back(read.seconds); }
    void operator()(const ClockMoved& move) { m_structure.clockMoves.push_back(move); }
    void operator()(const CallDetailSwitched& change) {
        m_structure.detailSwitches.push_back(change.call);
    }
    void operator()(const Found& found) {
        m_structure.findings.push_back({m_number, found.finding});
    }
    void operator()(const ValuesThinned& thinning) { m_structure.thinning = thinning; }
    void operator()(const WeightsFound& found) {
        graph(found.variable.graph).checkpointValues[found.variable.node] = found.value;
    }
    void operator()(const NodeAdded& node) { add(node); }
    void operator()(const RunnerCreated& runner) {
        graph(runner.queue.graph).runners.push_back({m_number, runner});
    }
    void operator()(const Collected& item) {
        graph(item.ref.graph).collected.push_back({m_number, item});
    }
    void add(NodeAdded node) {
        auto& nodes = graph(node.ref.graph).nodes;
        if (node.ref.node != nodes.size())
            fail(ErrorCode::DataLoss, "The node {} came out of order.", node.name);
        if (node.queue)
            graph(node.ref.graph).queues.push_back({m_number, node.ref});
        if (!node.obstacle.empty())
            graph(node.ref.graph).obstacles.push_back(node.ref.node);
        nodes.emplace_back().push_back({m_number, std::move(node)});
    }
    void operator()(const NodeRewired& change) {
        NodeAdded& node = newVersion(change.ref);
        node.inputs = change.inputs;
        node.controlInputs = change.controlInputs;
    }
    void operator()(const ShapeSet& change) {
        newVersion({change.graph, change.port.node}).outputs.at(change.port.index).shape =
            change.shape;
    }
    void operator()(const ScopeEntered& scope) {
        graph(scope.graph).scopes.push_back({m_number, scope});
    }
    void operator()(const VariableCreated& variable) {
        graph(variable.ref.graph).variables.push_back({m_number, variable});
    }
    void operator()(const VariableReused& reuse) {
        graph(reuse.ref.graph).reuses.push_back({m_number, reuse});
    }
    void operator()(const PlanMade& plan) {
        PlanMade& kept = grownTo(m_structure.plans, plan.plan) = plan;
        std::sort(kept.nodes.begin(), kept.nodes.end());
    }
    void operator()(const ThreadStarted& thread) {
        grownTo(m_structure.threads, thread.thread) = thread;
    }
    void operator()(const ThreadFailed& failure) {
        m_structure.threadErrors[failure.thread] = failure.error;
    }
    void operator()(const Printed& piece) {
        auto& printed = m_structure.printed;
        printed.push_back({m_number, piece});
        m_structure.printedBytes += bytesOf(piece);
        while (m_structure.printedBytes > Structure::maxPrintedBytes && printed.size() > 1) {
            m_structure.printedBytes -= bytesOf(printed.front().value);
            m_structure.hasDroppedPrints = true;
            printed.pop_front();
        }
    }
    void operator()(const FigureDrawn& figure) {
        m_structure.figures.push_back({m_number, figure});
        if (m_structure.figures.size() > Structure::maxFigures)
            m_structure.figures.pop_front();
    }

private:
    static std::size_t bytesOf(const Printed& piece) { return sizeof piece + piece.text.size(); }
    GraphStructure& graph(GraphId id) { return grownTo(m_structure.graphs, id); }
    NodeAdded& newVersion(NodeRef ref) {
        auto& versions = graph(ref.graph).nodes.at(ref.node);
        versions.push_back({m_number, versions.back().value});
        return versions.back().value;
    }

    Structure& m_structure;
    EventNumber m_number;
};

} // namespace

void Structure::apply(const Event& event, EventNumber number) {
    std::visit(StructureUpdater(*this, number), event);
}

void Structure::addNode(NodeAdded node, EventNumber number) {
    StructureUpdater(*this, number).add(std::move(node));
}

std::shared_ptr<const GradientMap> Structure::gradientsOf(GraphId graph) const {
    auto& known = m_gradients[graph];
    if (known == nullptr || known->size() != graphs.at(graph).nodes.size())
        known = std::make_shared<GradientMap>(graphs[graph]);
    return known;
}

std::shared_ptr<const Itinerary> Structure::itineraryOf(PlanId plan) const {
    constexpr std::size_t mostKept = 16;
    if (m_itineraries.size() >= mostKept && !m_itineraries.contains(plan))
        m_itineraries.clear();
    auto& known = m_itineraries[plan];
    if (known == nullptr)
        known = std::make_shared<Itinerary>(*this, plan);
    return known;
}

int Structure::placeInPlan(PlanId plan, NodeId node) const {
    if (plan == noId)
        return noId;
    const auto& nodes = plans.at(plan).nodes;
    const auto found = std::lower_bound(nodes.begin(), nodes.end(), node);
    return found != nodes.end() && *found == node ? static_cast<int>(found - nodes.begin()) : noId;
}

} // namespace flowstep
