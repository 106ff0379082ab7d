#pragma once

#include "engine/graph/graph.h"
#include "engine/protocol/ids.h"

namespace flowstep {

/// How events and reports name a node.
inline NodeRef refOf(const Node& node) {
    return {node.graph->id(), node.id};
}

} // namespace flowstep
