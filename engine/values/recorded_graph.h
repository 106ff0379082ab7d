#pragma once

#include "engine/recording/moment.h"
#include "engine/values/value_reader.h"

namespace flowstep {

/// The nodes of a recording's graph with all their attributes, to be written to a file. They belong
/// to no graph, and nothing about them is checked. Fails if the recording lacks part of them.
std::deque<Node> recordedNodes(const Moment& moment, GraphId graph, ValueReader& values,
                               const OpRegistry& registry);

} // namespace flowstep
