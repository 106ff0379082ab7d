#pragma once

#include "engine/recording/moment.h"

namespace flowstep {

/// Whether each node of a graph belongs.
using NodeSet = std::vector<bool>;

/// The edges of a graph at one moment, seen from their sources.
class GraphIndex {
public:
    GraphIndex(const Moment& moment, GraphId graph);

    GraphId graph() const { return m_graph; }
    int size() const { return static_cast<int>(m_consumers.size()); }
    /// The nodes that take an output of it, each once and the oldest first.
    const std::vector<NodeId>& consumersOf(NodeId node) const { return m_consumers[node]; }
    /// The nodes that have a control edge from it.
    const std::vector<NodeId>& awaitersOf(NodeId node) const { return m_awaiters[node]; }
    /// `noId` if there is no such node.
    NodeId find(const Moment& moment, std::string_view name) const;

private:
    GraphId m_graph;
    std::vector<std::vector<NodeId>> m_consumers;
    std::vector<std::vector<NodeId>> m_awaiters;
    mutable std::vector<NodeId> m_byName; ///< Sorted when it is first needed.
};

} // namespace flowstep
