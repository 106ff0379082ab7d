#pragma once

#include "engine/recording/model_map.h"

namespace flowstep {

/// The trainable elements of a graph. Where it does not say which variables are trainable, they
/// are the real ones that a gradient updates, or with no training those that the model uses.
class ParameterCounts {
public:
    ParameterCounts(const Moment& moment, const GraphIndex& index, const ModelMap& model);

    /// Of a variable, or in a frozen model of a constant. It is 0 for any other node.
    std::int64_t of(NodeId node) const;
    std::int64_t bytesOf(NodeId node) const;
    std::int64_t total() const { return m_total; }
    /// Whether the model has no variables, and its weights are constants.
    bool isFrozen() const { return m_isFrozen; }

private:
    void add(NodeId node, DType dtype, const PartialShape& shape);

    std::map<NodeId, std::pair<std::int64_t, DType>> m_counts;
    std::int64_t m_total = 0;
    bool m_isFrozen = false;
};

/// An unknown size counts as 1. In doubles, as a file may declare more than can be counted.
double elementsPerExample(const PartialShape& shape);

} // namespace flowstep
