#pragma once

#include "engine/debug/tracing/graph_walks.h"
#include "engine/debug/tracing/python_names.h"
#include "engine/protocol/diagnosis.h"

namespace flowstep::checks {

/// The ops that a loss depends on, and those that its gradient reaches.
class GradientReach {
public:
    explicit GradientReach(const Node& loss);

    const OrderedNodes& used() const { return m_used; }
    bool reaches(const Node& node) const { return m_reached.contains(&node); }
    /// The op that keeps the gradient from a variable, or null if the loss does not use its values.
    const Node* cutBefore(const Node& variable) const;

    /// Why those variables get no gradient: all parts of a finding but its code. There is none if
    /// the graph shows no reason.
    std::optional<Finding> explain(const Nodes& variables, const PythonNames& names) const;

private:
    const Node& m_loss;
    OrderedNodes m_used;
    OrderedNodes m_reached;
};

} // namespace flowstep::checks
