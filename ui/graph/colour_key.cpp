#include "ui/graph/colour_key.h"

#include "engine/tensor/node_names.h"
#include "ui/layout/crowding.h"

#include <QCoreApplication>

#include <algorithm>
#include <unordered_map>

namespace flowstep {
namespace {

std::string_view familyOf(const event::NodeAdded& node, const Structure& structure) {
    switch (node.role) {
    case OpRole::Variable:
    case OpRole::Read:
    case OpRole::Write:
        return "variable";
    case OpRole::Queue:
    case OpRole::Enqueue:
    case OpRole::Dequeue:
    case OpRole::CloseQueue:
        return "queue";
    case OpRole::Random:
        return "random";
    default:
        const auto type = structure.opTypes.find(node.type);
        return type == structure.opTypes.end() || type->second.family.empty()
                   ? "unknown"
                   : std::string_view(type->second.family);
    }
}

/// The outermost scope, or the next within it if that holds most of the graph.
std::string_view scopeOf(std::string_view name, std::string_view dominant) {
    const std::size_t start = !dominant.empty() && name.starts_with(dominant) ? dominant.size() : 0;
    const std::size_t slash = name.find('/', start + 1);
    if (slash == std::string_view::npos)
        return start > 0 ? dominant : "no scope";
    return name.substr(0, slash);
}

struct Kinds {
    std::vector<std::string_view> ofNode;
    std::vector<std::pair<std::string_view, int>> counts; ///< The commonest first.
};

template <class KindOf>
Kinds sortIntoKinds(const Moment& moment, GraphId graph, KindOf kindOf) {
    Kinds kinds;
    std::unordered_map<std::string_view, int> counts;
    for (NodeId id = 0; id < moment.nodeCount(graph); ++id)
        ++counts[kinds.ofNode.emplace_back(kindOf(moment.node({graph, id})))];
    kinds.counts.assign(counts.begin(), counts.end());
    std::ranges::sort(kinds.counts, {},
                      [](const auto& kind) { return std::pair(-kind.second, kind.first); });
    return kinds;
}

Kinds sortIntoScopes(const Moment& moment, GraphId graph) {
    const auto sortWithin = [&](std::string_view dominant, bool joinsSiblings) {
        return sortIntoKinds(moment, graph, [&](const auto& node) {
            const std::string_view scope = scopeOf(node.name, dominant);
            return joinsSiblings ? stemOf(scope) : scope;
        });
    };
    Kinds kinds = sortWithin({}, false);
    const bool hasDominant =
        !kinds.counts.empty() && kinds.counts[0].second * 10 > moment.nodeCount(graph) * 9;
    const std::string_view dominant = hasDominant ? kinds.counts[0].first : std::string_view();
    kinds = sortWithin(dominant, false);
    return kinds.counts.size() > Theme::kindCount ? sortWithin(dominant, true) : kinds;
}

} // namespace

ColourKey::ColourKey(const Moment& moment, GraphId graph, Colouring colouring, const Theme& theme) {
    if (colouring == Colouring::None)
        return;
    const auto kindOf = [&](const event::NodeAdded& node) {
        if (colouring == Colouring::Family)
            return familyOf(node, moment.structure());
        return node.device.empty() ? "any device" : std::string_view(node.device);
    };
    const Kinds kinds = colouring == Colouring::Scope ? sortIntoScopes(moment, graph)
                                                      : sortIntoKinds(moment, graph, kindOf);
    std::unordered_map<std::string_view, int> places;
    for (const auto& [name, count] : kinds.counts) {
        const int place = std::min(static_cast<int>(places.size()), Theme::kindCount);
        places[name] = place;
        if (place < Theme::kindCount)
            m_entries.push_back({qt(name), theme.kindColor(place)});
        else if (place == m_entries.size())
            m_entries.push_back(
                {QCoreApplication::translate("Graph", "others"), theme.tint(Tone::Muted, 0.5)});
    }
    for (const std::string_view kind : kinds.ofNode)
        m_entryOfNode.push_back(places[kind]);
}

ColourKey::ColourKey(const LayerLevels& levels, int nodeCount) : m_entryOfNode(nodeCount, noId) {
    // From blue through a pale middle to red, which those who mix up red and green can tell too.
    const QColor colours[] = {{0x2c, 0x6f, 0xbb},
                              {0x7f, 0xb8, 0xdf},
                              {0xe8, 0xd4, 0x7a},
                              {0xf0, 0x93, 0x4e},
                              {0xd0, 0x30, 0x27}};
    for (int level = 0; level < levels.ranges.size(); ++level)
        m_entries.push_back({levels.ranges[level], colours[level]});
    for (const auto& [node, level] : levels.levelOfNode)
        if (node < nodeCount)
            m_entryOfNode[node] = level;
}

std::vector<ColourKey::Share> ColourKey::sharesOf(const std::vector<NodeId>& nodes) const {
    std::vector<Share> shares;
    shares.reserve(m_entries.size());
    for (const Entry& entry : m_entries)
        shares.push_back({entry.colour});
    const auto hasColour = [&](NodeId node) {
        return !shares.empty() && m_entryOfNode[node] != noId;
    };
    const auto coloured = static_cast<double>(std::ranges::count_if(nodes, hasColour));
    for (const NodeId node : nodes)
        if (hasColour(node))
            shares[m_entryOfNode[node]].part += 1 / coloured;
    std::erase_if(shares, [](const Share& share) { return share.part == 0; });
    std::ranges::stable_sort(shares, std::greater(), &Share::part);
    return shares;
}

} // namespace flowstep
