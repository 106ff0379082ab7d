#pragma once

#include <vector>

// TensorFlow lists an op before the Switch and Enter nodes that bring its inputs into a branch or a
// loop. Here a node comes after its inputs, so programs and files see the nodes in another order.
namespace flowstep {

class Graph;

/// Notes that the graph's last node is listed before those from `firstId` on.
void listLastNodeBefore(Graph& graph, int firstId);
/// The ids of all nodes, as TensorFlow would list them.
std::vector<int> listingOrder(const Graph& graph);

} // namespace flowstep
