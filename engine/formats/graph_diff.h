#pragma once

#include "engine/graph/node.h"

#include <map>

namespace flowstep::formats {

/// How a later graph differs from an earlier one. Nodes are matched by name.
struct GraphDiff {
    Strings added;
    Strings removed;
    /// For each node, what differs, such as "op: Add → Mul".
    std::map<std::string, Strings> changed;

    bool isEmpty() const { return added.empty() && removed.empty() && changed.empty(); }
};

/// Holds op, inputs, device and attributes against each other. The order of nodes and of control
/// inputs does not count, nor does an attribute that one side leaves to its default.
GraphDiff diffGraphs(const Graph& before, const Graph& after);

} // namespace flowstep::formats
