#pragma once

#include "engine/formats/graph_file.h"
#include "engine/graph/node.h"
#include <functional>

namespace flowstep::formats {

/// Adds all of a file to an empty graph, with its collections, and with the body of each function
/// call. A node that cannot be built gets a stand-in with an obstacle. Gives the faults of
/// structure that had to be mended, as sentences. The file's content is used up.
Strings loadGraph(Graph& graph, proto::MetaGraphDef& content);
inline Strings loadGraph(Graph& graph, GraphFile& file) {
    return loadGraph(graph, file.content());
}

/// Adds what a graph in the user's own TensorFlow has gained: a serialized MetaGraphDef of the new
/// nodes and the new items of collections. `reachLine` is called before the nodes of each line.
void extendGraph(Graph& graph, const std::string& serialized,
                 const std::function<void(SourceLine)>& reachLine);

} // namespace flowstep::formats
