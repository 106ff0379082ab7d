#pragma once

#include "engine/graph/graph.h"
#include "engine/protocol/ids.h"

namespace flowstep {

/// The ids by which events and findings name a node.
inline NodeRef refOf(const Node& node) {
    return {node.graph->id(), node.id};
}

} // namespace flowstep
