#pragma once

namespace flowstep {
class Graph;
namespace proto {
class GraphDef;
}

namespace formats {

/// The ops of a staging area share only a name. This makes them the ops of a queue, whose node it
/// adds unless the graph has it already.
void lowerStagingAreas(proto::GraphDef& definition, const Graph& graph);

} // namespace formats
} // namespace flowstep
