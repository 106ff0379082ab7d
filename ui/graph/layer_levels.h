#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// The layers of a graph, sorted into a few ranges of what the training has measured of them, or of
/// what they have cost.
struct LayerLevels {
    /// Empty unless the view is coloured by such a measure. It is as of the step in view.
    explicit LayerLevels(const Workspace& workspace);

    QStringList ranges; ///< From low to high.
    std::map<NodeId, int> levelOfNode;
    std::map<NodeId, double> shareOfNode; ///< Of all time or memory.

    /// Costs add up, so a box has the level of all its nodes together. `noId` if it cost nothing.
    int levelOfShares(const std::vector<NodeId>& nodes) const;

    bool operator==(const LayerLevels&) const = default;
};

} // namespace flowstep
