#pragma once

#include "ui/workspace/workspace.h"

namespace flowstep {

/// What the user thinks of as being at work in the graph in view.
struct Focus {
    explicit Focus(const Workspace& workspace);

    NodeId op = noId;      ///< That has fired, is blocked or has failed.
    NodeId subject = noId; ///< The same, or the forward op of a backward op. It may have none.
    std::string pass;      ///< The scope of a backward op's pass, without a slash. Otherwise empty.
    bool carriesGradient = false;
    std::string box; ///< The path of the layer, if the user steps by layers.
};

} // namespace flowstep
