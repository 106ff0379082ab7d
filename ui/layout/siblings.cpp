#include "ui/layout/siblings.h"

#include <algorithm>

namespace flowstep {

std::vector<Sibling> SiblingSurvey::childrenOf(int scope) {
    const ModelMap& map = m_hierarchy.model->map;
    std::vector<std::pair<Sibling, std::vector<NodeId>>> found;
    for (const int child : m_hierarchy.boxes[scope].children) {
        if (m_hierarchy.boxes[child].isAside)
            continue;
        auto& [sibling, nodes] = found.emplace_back(Sibling{child}, m_hierarchy.nodesUnder(child));
        std::erase_if(nodes, [&](NodeId id) { return map.partOf(id) != GraphPart::Model; });
        for (const NodeId id : nodes) {
            if (map.carriesData(id) && (!sibling.hasData() || id < sibling.firstOp))
                sibling.firstOp = id;
            sibling.isPastWeights |= map.isPastWeights(id);
        }
    }
    std::ranges::stable_sort(
        found, {}, [](const auto& each) { return static_cast<unsigned>(each.first.firstOp); });
    std::vector<Sibling> siblings;
    for (const auto& [sibling, nodes] : found) {
        for (const NodeId id : nodes)
            m_placeOfNode[id] = static_cast<int>(siblings.size());
        siblings.push_back(sibling);
    }
    for (int place = 0; place < std::ssize(found); ++place)
        for (const NodeId id : found[place].second) {
            const event::NodeAdded& node = m_moment.node({m_index.graph(), id});
            for (const Port input : node.inputs) {
                const int source = m_placeOfNode[input.node];
                const bool isDeep = map.isPastWeights(input.node) && map.carriesData(id);
                if (source != place && source != Sibling::outside)
                    siblings[source].users.insert(place);
                if (source != place && map.carriesData(input.node) && map.carriesData(id))
                    siblings[place].sources.insert(source);
                if (source != place && isDeep)
                    siblings[place].deepSources.insert(source);
            }
            for (const NodeId earlier : node.controlInputs)
                if (const int source = m_placeOfNode[earlier];
                    source != place && source != Sibling::outside)
                    siblings[source].users.insert(place);
        }
    for (const auto& [sibling, nodes] : found)
        for (const NodeId id : nodes)
            m_placeOfNode[id] = Sibling::outside;
    return siblings;
}

const LayerFacts& SiblingSurvey::factsOf(int box) {
    const auto [entry, isNew] = m_facts.try_emplace(box);
    if (isNew)
        entry->second =
            factsOfLayer(m_moment, m_index, *m_hierarchy.model, m_hierarchy.nodesUnder(box));
    return entry->second;
}

} // namespace flowstep
