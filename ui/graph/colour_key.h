#pragma once

#include "ui/graph/layer_levels.h"

namespace flowstep {

/// Sorts a graph's nodes into kinds, of which the commonest get a colour each.
class ColourKey {
public:
    struct Entry {
        QString name;
        QColor colour;
    };
    /// How much of a box is of one kind.
    struct Share {
        QColor colour;
        double part = 0;
    };

    ColourKey() = default;
    ColourKey(const Moment& moment, GraphId graph, Colouring colouring, const Theme& theme);
    /// Only the nodes of layers get a colour.
    ColourKey(const LayerLevels& levels, int nodeCount);

    /// The commonest first. Empty if nothing is coloured.
    const std::vector<Entry>& entries() const { return m_entries; }
    /// The largest first.
    std::vector<Share> sharesOf(const std::vector<NodeId>& nodes) const;

private:
    std::vector<Entry> m_entries;
    std::vector<int> m_entryOfNode; ///< `noId` for one without a colour.
};

} // namespace flowstep
