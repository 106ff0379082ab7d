#pragma once

#include "engine/recording/graph_index.h"

// Questions that a graph's edges answer.
namespace flowstep {

/// What a run of some nodes needs, and why.
class Needs {
public:
    /// A fed tensor needs nothing.
    Needs(const Moment& moment, GraphId graph, const std::vector<NodeId>& wanted,
          const std::vector<Port>& fed = {});

    const NodeSet& nodes() const { return m_nodes; }
    /// A shortest way from a wanted node to this one, each needing the next. Empty if there is
    /// none.
    std::vector<NodeId> chainTo(NodeId node) const;

private:
    NodeSet m_nodes;
    std::vector<NodeId> m_neededBy;
};

/// The nodes, and all that take from them or wait for them, directly or not.
NodeSet downstreamOf(const GraphIndex& index, std::vector<NodeId> nodes);

/// Ops of one type, in more than one scope, that compute with a variable. Files do not record
/// reuse, and this is the trace that it leaves. Empty if there is none.
std::vector<NodeId> inferSharers(const Moment& moment, const GraphIndex& index, NodeId variable);

struct QueueUsers {
    std::vector<NodeId> producers;
    std::vector<NodeId> consumers;
    std::vector<NodeId> runnerOps; ///< One for each thread of its runners.
};

QueueUsers usersOfQueue(const Moment& moment, const GraphIndex& index, NodeId queue);

} // namespace flowstep
