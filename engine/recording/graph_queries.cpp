#include "engine/recording/graph_queries.h"
#include "engine/tensor/node_names.h"

#include <algorithm>
#include <set>

namespace flowstep {
namespace {

using event::NodeAdded;

/// The ops that use a variable or a queue, behind those that only pass it on.
std::vector<NodeId> usersBehindRelays(const Moment& moment, const GraphIndex& index,
                                      NodeId source) {
    std::set<NodeId> seen;
    std::vector<NodeId> users;
    for (std::vector<NodeId> pending{source}; !pending.empty();) {
        const NodeId from = pending.back();
        pending.pop_back();
        for (const NodeId id : index.consumersOf(from)) {
            const NodeAdded& node = moment.node({index.graph(), id});
            const bool relays = node.role == OpRole::Alias || node.role == OpRole::Switch ||
                                node.role == OpRole::Enter || node.type == "ReadVariableOp";
            if (seen.insert(id).second)
                (relays && node.inputs[0].node == from ? pending : users).push_back(id);
        }
    }
    std::ranges::sort(users);
    return users;
}

/// Initializers, savers, updates, gradients and summaries use a variable without sharing it.
bool isUpkeep(const NodeAdded& node) {
    if (node.role == OpRole::Write || node.role == OpRole::Merge)
        return true;
    for (const std::string_view part : {"Save", "Summary", "Initialized", "L2Loss", "Shape"})
        if (node.type.find(part) != std::string::npos)
            return true;
    for (const std::string_view part :
         {"gradients/", "gradients_", "_grad/", "Initializer/", "egularizer"})
        if (node.name.find(part) != std::string::npos)
            return true;
    return false;
}

} // namespace

Needs::Needs(const Moment& moment, GraphId graph, const std::vector<NodeId>& wanted,
             const std::vector<Port>& fed)
    : m_nodes(moment.nodeCount(graph)), m_neededBy(m_nodes.size(), noId) {
    std::vector<NodeId> found;
    const auto need = [&](NodeId node, NodeId by) {
        if (m_nodes[node])
            return;
        m_nodes[node] = true;
        m_neededBy[node] = by;
        found.push_back(node);
    };
    for (const NodeId node : wanted)
        need(node, noId);
    for (std::size_t next = 0; next < found.size(); ++next) {
        const NodeAdded& node = moment.node({graph, found[next]});
        for (const Port& input : node.inputs)
            if (std::ranges::find(fed, input) == fed.end())
                need(input.node, node.ref.node);
        for (const NodeId control : node.controlInputs)
            need(control, node.ref.node);
    }
}

std::vector<NodeId> Needs::chainTo(NodeId node) const {
    std::vector<NodeId> chain;
    for (; node != noId && m_nodes[node]; node = m_neededBy[node])
        chain.push_back(node);
    std::ranges::reverse(chain);
    return chain;
}

NodeSet downstreamOf(const GraphIndex& index, std::vector<NodeId> nodes) {
    NodeSet reached(index.size());
    while (!nodes.empty()) {
        const NodeId node = nodes.back();
        nodes.pop_back();
        if (reached[node])
            continue;
        reached[node] = true;
        for (const auto* next : {&index.consumersOf(node), &index.awaitersOf(node)})
            nodes.insert(nodes.end(), next->begin(), next->end());
    }
    return reached;
}

std::vector<NodeId> inferSharers(const Moment& moment, const GraphIndex& index, NodeId variable) {
    std::map<std::string_view, std::map<std::string_view, NodeId>> scopesByType;
    for (const NodeId id : usersBehindRelays(moment, index, variable)) {
        const NodeAdded& node = moment.node({index.graph(), id});
        if (!isUpkeep(node))
            scopesByType[node.type].try_emplace(scopeAround(node.name), id);
    }
    std::vector<NodeId> sharers;
    for (const auto& [type, scopes] : scopesByType)
        for (const auto& [scope, user] : scopes)
            if (scopes.size() > 1)
                sharers.push_back(user);
    std::ranges::sort(sharers);
    return sharers;
}

QueueUsers usersOfQueue(const Moment& moment, const GraphIndex& index, NodeId queue) {
    QueueUsers users;
    for (const NodeId id : usersBehindRelays(moment, index, queue)) {
        const OpRole role = moment.node({index.graph(), id}).role;
        if (role == OpRole::Enqueue || role == OpRole::Dequeue)
            (role == OpRole::Enqueue ? users.producers : users.consumers).push_back(id);
    }
    for (const auto& [since, runner] : moment.soFar(moment.graph(index.graph()).runners))
        if (runner.queue.node == queue)
            std::ranges::copy(runner.enqueueOps, std::back_inserter(users.runnerOps));
    return users;
}

} // namespace flowstep
