#pragma once

#include "engine/graph/node.h"
#include "engine/sketch/kinds.h"

namespace flowstep::sketch {

/// A block for each op, variable and queue runner, all in one place. Fails if the constants take
/// over 256 MiB.
Sketch sketchOf(const Graph& graph, const Kinds& kinds);

} // namespace flowstep::sketch
