#pragma once

#include "engine/graph/node.h"

namespace flowstep::proto {
class GraphDef;
}

namespace flowstep::formats {

/// The function of a dataset lies in the graph here, and in the library of a GraphDef. This writes
/// the nodes in that form.
void encodeWithFunctions(const Nodes& nodes, bool addsShapes, proto::GraphDef& message);

} // namespace flowstep::formats
