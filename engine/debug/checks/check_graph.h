#pragma once

#include "engine/protocol/diagnosis.h"

namespace flowstep {

class Graph;

namespace checks {

/// Checks a graph without running it. Each op that no other op uses is taken as one run.
std::vector<Finding> checkGraph(const Graph& graph);

} // namespace checks
} // namespace flowstep
