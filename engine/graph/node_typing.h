#pragma once

#include "engine/graph/graph.h"

namespace flowstep {

/// Holds a new node against its op's signature: completes its attributes, checks its inputs, and
/// works out the dtypes and shapes of its outputs.
void inferTypes(Node& node, std::optional<Graph::Refusal>& refusal);

} // namespace flowstep
