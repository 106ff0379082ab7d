#include "engine/recording/graph_index.h"

#include <algorithm>
#include <numeric>

namespace flowstep {

GraphIndex::GraphIndex(const Moment& moment, GraphId graph)
    : m_graph(graph), m_consumers(moment.nodeCount(graph)), m_awaiters(moment.nodeCount(graph)) {
    for (NodeId id = 0; id < size(); ++id) {
        const event::NodeAdded& node = moment.node({graph, id});
        for (const Port& input : node.inputs)
            if (auto& consumers = m_consumers.at(input.node);
                consumers.empty() || consumers.back() != id)
                consumers.push_back(id);
        for (const NodeId control : node.controlInputs)
            m_awaiters.at(control).push_back(id);
    }
}

NodeId GraphIndex::find(const Moment& moment, std::string_view name) const {
    const auto nameOf = [&](NodeId id) -> std::string_view {
        return moment.node({m_graph, id}).name;
    };
    if (m_byName.empty()) {
        std::vector<std::string_view> names(size());
        for (NodeId id = 0; id < size(); ++id)
            names[id] = nameOf(id);
        m_byName.resize(size());
        std::iota(m_byName.begin(), m_byName.end(), 0);
        std::ranges::sort(m_byName, {}, [&](NodeId id) { return names[id]; });
    }
    const auto found = std::ranges::lower_bound(m_byName, name, {}, nameOf);
    return found != m_byName.end() && nameOf(*found) == name ? *found : noId;
}

} // namespace flowstep
