#pragma once

#include "engine/graph/graph.h"

#include <absl/functional/function_ref.h>

#include <initializer_list>
#include <set>

// Ways back through a graph, from an op to what it depends on.
namespace flowstep::checks {

struct OlderNode {
    bool operator()(const Node* a, const Node* b) const { return a->id < b->id; }
};
/// Of one graph, the oldest first.
using OrderedNodes = std::set<const Node*, OlderNode>;
using NodeTest = absl::FunctionRef<bool(const Node&)>;

bool hasType(const Node& node, std::initializer_list<std::string_view> types);

/// The node and all that its inputs lead back to. The walk passes only the nodes that `passes`.
OrderedNodes ancestorsOf(const Node& node, NodeTest passes);
OrderedNodes ancestorsOf(const Node& node);

/// A shortest way back through inputs and control inputs to a node that `isStart`, listed from
/// that node on. Empty if there is none.
Nodes pathTo(const Node& end, NodeTest isStart);
Nodes pathBetween(const Node& start, const Node& end);

/// The variable that the tensor is a plain read of, or null.
const Node* variableBehind(Output tensor);
bool isTrainable(const Node& node);

/// The ops that the op waits for or takes results of, also by way of queues.
OrderedNodes suppliersOf(const Node& op);

} // namespace flowstep::checks
