#pragma once

#include "engine/formats/graph_def.h"

namespace flowstep::proto {
class MetaGraphDef;
}

// A MetaGraphDef is a graph with its collections and its saver.
namespace flowstep::formats {

/// The names by which a saver's ops are found.
struct SaverDef {
    std::string filenameTensor;
    std::string saveTensor;
    std::string restoreOp;
    int maxToKeep = 5;
    double keepEveryHours = 10000;
};

/// Collections keep their tensors, ops, variables and queue runners. With `keys`, only those are
/// written.
std::string serializeMetaGraph(const Graph& graph, const std::optional<SaverDef>& saver = {},
                               const std::optional<Strings>& keys = {});

/// The MetaGraphDef of a binary or text file, serialized.
std::string readMetaGraph(const std::string& path);

/// Adds the collections to a graph that has the nodes. Items that it lacks are left out.
void importCollectionsAtHand(Graph& graph, const proto::MetaGraphDef& message);

/// Adds the nodes and the collections, and gives the saver if there is one. As in TensorFlow,
/// where a name was taken, collections and saver mean the node that had it first.
std::optional<SaverDef> importMetaGraph(Graph& graph, const std::string& serialized,
                                        const ImportOptions& options);

} // namespace flowstep::formats
