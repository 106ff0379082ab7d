#pragma once

#include "engine/recording/graph_index.h"
#include "engine/recording/op_kinds.h"

namespace flowstep {

enum class GraphPart : std::uint8_t {
    Model,    ///< From the inputs to the loss or the outputs.
    Pipeline, ///< Queues, readers and datasets, and what fills them.
    Gradient,
    Update,      ///< Follows from a gradient or from the data, and ends in a variable.
    Upkeep,      ///< Savers, summaries, initializers, and whatever is left.
    Alternative, ///< What a SavedModel computes besides its default signature.
};

/// Tells a graph's model from its machinery, by its edges and the types of its ops.
class ModelMap {
public:
    ModelMap(const Moment& moment, const GraphIndex& index);

    /// False if no data ever meets a weight. Then the parts mean nothing.
    bool hasModel() const { return !m_outputs.empty(); }
    /// False for a mere formula, in which no weight is a filter, a matrix or a table.
    bool hasLayers() const { return m_hasLayers; }
    bool isTrained() const { return m_isTrained; }
    GraphPart partOf(NodeId node) const { return m_nodes[node].part; }
    OpKind kindOf(NodeId node) const { return m_nodes[node].kind; }
    /// Whether its values depend on an input. A shape does not, nor a setting such as `keep_prob`.
    bool carriesData(NodeId node) const { return m_nodes[node].carriesData; }
    /// Whether that data has met a weight, here or before.
    bool isPastWeights(NodeId node) const { return m_nodes[node].isPastWeights; }
    bool followsGradient(NodeId node) const { return m_nodes[node].followsGradient; }
    /// The variable or the constant that the node is or is computed from, with no data. With
    /// several it is the largest, and with none `noId`.
    NodeId weightBehind(NodeId node) const { return m_nodes[node].weight; }
    /// The weight of a convolution, a product or a lookup that works on data. Otherwise `noId`.
    NodeId weightAppliedBy(NodeId node) const { return m_nodes[node].appliedWeight; }
    /// Whether an older op of the model applies the same weight.
    bool reusesWeight(NodeId node) const { return m_nodes[node].reusesWeight; }

    /// What the model is fed or takes from its pipeline, with its settings.
    const std::vector<Port>& inputs() const { return m_inputs; }
    const std::vector<Port>& outputs() const { return m_outputs; }

private:
    class Builder;

    struct Node {
        GraphPart part = GraphPart::Upkeep;
        OpKind kind = OpKind::Other;
        bool carriesData = false;
        bool isPastWeights = false;
        bool followsGradient = false;
        bool reusesWeight = false;
        NodeId weight = noId;
        NodeId appliedWeight = noId;
    };

    std::vector<Node> m_nodes;
    std::vector<Port> m_inputs;
    std::vector<Port> m_outputs;
    bool m_hasLayers = false;
    bool m_isTrained = false;
};

} // namespace flowstep
