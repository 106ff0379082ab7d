#pragma once

#include "engine/graph/gradient_context.h"

#include <functional>
#include <limits>

namespace flowstep::library {

using GradientRule = std::function<Gradients(GradientContext&)>;

/// The rules that a program has put in place of an op's own. It is an extension of the graph.
class CustomGradients {
public:
    /// Applies to the nodes of this type that are built from now until `close` is given the result.
    std::size_t open(const Graph& graph, std::string opType, GradientRule rule);
    void close(const Graph& graph, std::size_t ticket);
    /// The latest rule that covers the node, if any.
    GradientRule find(const Node& node) const;

private:
    struct Span {
        std::string opType;
        GradientRule rule;
        int firstNode = 0;
        int endNode = std::numeric_limits<int>::max();
    };
    std::vector<Span> m_spans;
};

/// `tf.custom_gradient`: passes `results` on, while `rule` turns their gradients into one for each
/// of `arguments`. Nothing flows back through the ops that computed the results.
Outputs withCustomGradient(Builder& b, const Outputs& results, const Outputs& arguments,
                           const std::function<Gradients(const Outputs& upstream)>& rule);

} // namespace flowstep::library
