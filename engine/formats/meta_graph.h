#pragma once

#include "engine/formats/graph_def.h"

namespace flowstep::proto {
class MetaGraphDef;
}

// A MetaGraphDef is a graph with its collections and its saver.
namespace flowstep::formats {

/// Collections keep their tensors, ops, variables and queue runners. With `keys`, only those are
/// written. A serialized `graphDef` takes the place of the graph's own nodes.
std::string serializeMetaGraph(const Graph& graph, const std::optional<Strings>& keys = {},
                               const std::optional<std::string>& graphDef = {});

/// The collections that hold each variable as a message, and not by its name.
Strings variableCollections();

/// The MetaGraphDef of a binary or text file, serialized.
std::string readMetaGraph(const std::string& path);

/// Parts a serialized MetaGraphDef into its GraphDef, and a MetaGraphDef of all else.
std::pair<std::string, std::string> splitMetaGraph(const std::string& serialized);

/// Adds the collected tensors, ops, variables and runners to a graph that has the nodes. Items that
/// it lacks are left out.
void importCollectionsAtHand(Graph& graph, const proto::MetaGraphDef& message);

/// The same for nodes that were imported under a prefix, where a missing item is an error. As in
/// TensorFlow, where a name was taken, it means the node that had it first.
void importCollections(Graph& graph, const std::string& serialized, const std::string& prefix);

} // namespace flowstep::formats
