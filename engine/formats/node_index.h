#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

namespace flowstep::proto {
class GraphDef;
}

namespace flowstep::formats {

/// Finds the nodes of a definition, which must outlive it, by name. Faults are ValueErrors.
class NodeIndex {
public:
    explicit NodeIndex(const proto::GraphDef& definition);

    bool contains(std::string_view name) const { return m_positions.contains(name); }
    /// For a node's name, or any spelling of an input. `user` is who asks, for the error.
    int positionOf(std::string_view input, std::string_view user) const;
    /// Each node after its inputs, but for the edges that close loops, and else in file order.
    std::vector<int> dependencyOrder();
    /// The node behind each input of a node. `dependencyOrder` must have found them.
    const int* sourcesOf(int position) const { return m_sources.data() + m_firstSources[position]; }
    /// Whether the edge from one node to another closes a loop.
    bool isBackEdge(int source, int target) const;

private:
    const proto::GraphDef& m_definition;
    std::unordered_map<std::string_view, int> m_positions;
    std::vector<int> m_sources;
    std::vector<std::size_t> m_firstSources;
};

} // namespace flowstep::formats
