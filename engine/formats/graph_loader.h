#pragma once

#include "engine/formats/graph_file.h"
#include "engine/graph/node.h"

namespace flowstep::formats {

/// Adds all of a file to an empty graph, with its collections, and with the body of each function
/// call. A node that cannot be built gets a stand-in with an obstacle. Gives the faults of
/// structure that had to be mended, as sentences. The file's content is used up.
Strings loadGraph(Graph& graph, proto::MetaGraphDef& content);
inline Strings loadGraph(Graph& graph, GraphFile& file) {
    return loadGraph(graph, file.content());
}

} // namespace flowstep::formats
