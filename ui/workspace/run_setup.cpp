#include "ui/workspace/run_setup.h"

#include "engine/recording/graph_queries.h"

#include <algorithm>

namespace flowstep {

QString RunSetup::valueOf(const TensorName& tensor) const {
    const auto found = values.find(tensor);
    return found == values.end() ? QStringLiteral("zeros") : found->second;
}

std::vector<NodeId> RunSetup::fetchedNodes(const Moment& moment, const GraphIndex& index) const {
    std::vector<NodeId> nodes;
    for (const std::string& name : fetches)
        if (const NodeId node = index.find(moment, name); node != noId)
            nodes.push_back(node);
    return nodes;
}

std::vector<Port> RunSetup::chosenFeeds(const Moment& moment, const GraphIndex& index) const {
    std::vector<Port> ports;
    for (const auto& [name, output] : fed)
        if (const NodeId node = index.find(moment, name);
            output < moment.node({index.graph(), node}).outputs.size())
            ports.push_back({node, output});
    return ports;
}

std::vector<Port> RunSetup::allFeeds(const Moment& moment, const GraphIndex& index) const {
    std::vector<Port> ports = chosenFeeds(moment, index);
    const Needs needs(moment, index.graph(), fetchedNodes(moment, index), ports);
    for (NodeId id = 0; id < index.size(); ++id) {
        if (!needs.nodes()[id])
            continue;
        const event::NodeAdded& node = moment.node({index.graph(), id});
        if (node.role == OpRole::Placeholder && node.inputs.empty() &&
            !fed.contains({node.name, 0}))
            ports.push_back({id, 0});
    }
    std::ranges::sort(ports);
    return ports;
}

Order RunSetup::runOrder(const Moment& moment, const GraphIndex& index) const {
    Order order;
    for (const NodeId id : fetchedNodes(moment, index)) {
        const event::NodeAdded& node = moment.node({index.graph(), id});
        // One output of a Switch is always dead, and a dead fetch is an error.
        if (node.outputs.empty() || node.role == OpRole::Switch)
            order.targets.push_back(id);
        else
            for (int output = 0; output < node.outputs.size(); ++output)
                order.fetches.push_back({id, output});
    }
    for (const Port port : allFeeds(moment, index))
        order.feeds.push_back(
            {port,
             valueOf({moment.node({index.graph(), port.node}).name, port.index}).toStdString()});
    return order;
}

} // namespace flowstep
