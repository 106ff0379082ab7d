#pragma once

#include "engine/recording/structure.h"

namespace flowstep {

/// Which ops of a graph make up its backward passes, and what each stands for in the forward graph.
/// It goes by the edges and by the names that TensorFlow gives those ops, so it works on a file
/// too.
class GradientMap {
public:
    /// An output of a backward op that is the gradient for a tensor.
    struct Gradient {
        Port value;
        Port tensor;
        bool isPart = false; ///< Other uses of the tensor, or other iterations, add to it.
    };
    /// What flows back along an edge of the forward graph.
    struct Flow {
        Port value;
        Port source;
        NodeId consumer = noId;
    };

    explicit GradientMap(const GraphStructure& graph);

    int size() const { return static_cast<int>(m_ops.size()); }
    /// The scope of the op's call of `tf.gradients`, with a trailing slash. Empty for a forward op.
    std::string_view passOf(NodeId node) const;
    /// False for the backward ops that only count iterations, or keep shapes and values.
    bool carriesGradient(NodeId node) const { return m_ops[node].carriesGradient; }
    /// The forward op that it helps to differentiate, or `noId`.
    NodeId forwardOpOf(NodeId node) const { return m_ops[node].forwardOp; }
    /// In the order of their ops.
    const std::vector<Gradient>& gradients() const { return m_gradients; }
    const std::vector<Flow>& flows() const { return m_flows; }

private:
    class Builder;

    struct Op {
        int pass = noId;
        NodeId forwardOp = noId;
        bool carriesGradient = false;
    };

    std::vector<std::string> m_passes;
    std::vector<Op> m_ops;
    std::vector<Gradient> m_gradients;
    std::vector<Flow> m_flows;
};

/// The variable whose value the tensor is, also within a loop or a branch. Otherwise `noId`.
NodeId variableBehind(const GraphStructure& graph, Port tensor);

} // namespace flowstep
