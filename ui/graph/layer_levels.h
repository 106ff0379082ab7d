#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// The layers of a graph, sorted into a few ranges of what the training has measured of them.
struct LayerLevels {
    /// Empty unless the view is coloured by such a measure. It is as of the step in view.
    explicit LayerLevels(const Workspace& workspace);

    QStringList ranges; ///< From low to high.
    std::map<NodeId, int> levelOfNode;

    bool operator==(const LayerLevels&) const = default;
};

} // namespace flowstep
