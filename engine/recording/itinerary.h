#pragma once

#include "engine/protocol/command.h"
#include "engine/recording/gradient_map.h"

#include <functional>
#include <set>

namespace flowstep {

enum class Phase : std::uint8_t { Forward, Backward, Update };

/// Where the runs of a plan pass from one layer, iteration or phase to the next. That is known
/// beforehand, as the executor's order is. So a live run can stop at the last op of a layer, and a
/// recording finds the same step from either side.
class Itinerary {
public:
    Itinerary(const Structure& structure, PlanId plan);

    /// False if no op of the plan could end the move.
    bool mayEnd(const Move& move) const { return !endsOf(move).empty(); }
    bool ends(const Move& move, const event::StepEnded& step) const;

    // These are for an op of the plan.
    Phase phaseOf(NodeId node) const { return opOf(node).phase; }
    /// The op itself, or the forward op of a backward one. It may be `noId`.
    NodeId subjectOf(NodeId node) const { return opOf(node).subject; }
    /// How many loops lie around it.
    int depthOf(NodeId node) const { return opOf(node).depth; }
    /// The scope of the innermost of those, as the forward graph has it.
    std::string loopOf(NodeId node) const;
    /// The path of its box. A backward op lies in the box of its forward op.
    std::string boxOf(NodeId node, const Level& level) const;
    /// Whether it gives what its box passes on. A run may not need that, as of a loss that it only
    /// differentiates.
    bool givesResult(NodeId node, const Level& level) const {
        return resultsAt(level).contains(node);
    }
    /// Whether a level has whole layers as its boxes.
    bool isOutermost(const Level& level) const { return m_modelScope.starts_with(level.scope); }

private:
    struct Op {
        NodeId node = noId;
        NodeId subject = noId; ///< Itself, or its forward op.
        Phase phase = Phase::Forward;
        NodeId entry = noId; ///< An Enter of the innermost loop that its outputs lie in.
        int depth = 0;
        bool needsData = false; ///< Other ops fire early while the input is blocked.
        bool needsGradient = false;
        bool isWorthStop = false;
    };

    const Op& opOf(NodeId node) const;
    const event::NodeAdded& nodeOf(const Op& op) const { return m_graph.node(op.node); }
    void findLoops();
    void findOrder();
    void findNeeds(const GradientMap& gradients);
    void findPhases(const GradientMap& gradients);
    void findModelScope();
    bool usesWeights(const Op& op) const;
    std::string loopKeyOf(const Op& op) const;

    const std::set<NodeId>& endsOf(const Move& move) const;
    std::string boxAround(NodeId subject, const Level& level) const;
    const std::set<NodeId>& resultsAt(const Level& level) const;
    std::set<std::string> optimizerBoxes(const Level& level) const;
    std::set<NodeId> lastOfEach(const std::function<std::optional<std::string>(const Op&)>& keyOf,
                                const std::set<NodeId>& preferred = {}) const;
    std::set<NodeId> startOf(Phase phase) const;

    const Structure& m_structure;
    PlanId m_plan;
    const GraphStructure& m_graph;
    std::vector<Op> m_ops;    ///< As the plan's nodes.
    std::vector<int> m_order; ///< In which they fire, with each loop going round once.
    bool m_hasBackwardPass = false;
    std::string m_modelScope; ///< Which holds all the layers.

    mutable std::optional<std::tuple<Stride, Level, int>> m_lastMove;
    mutable std::set<NodeId> m_lastEnds;
    mutable std::optional<Level> m_lastLevel;
    mutable std::set<NodeId> m_lastResults;
};

} // namespace flowstep
