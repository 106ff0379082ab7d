#pragma once

#include "engine/graph/variable.h"

#include <map>
#include <set>

namespace flowstep::proto {
class MetaGraphDef;
}

// What a MetaGraphDef says about using its graph, which must have been loaded.
namespace flowstep::formats {

/// A way to run a SavedModel, with its own names for the tensors.
struct Signature {
    std::string name;
    std::map<std::string, Output> inputs;
    std::map<std::string, Output> outputs;
};

/// The default one first, and the others by name. A tensor that the graph lacks is left out.
std::vector<Signature> signaturesOf(const Graph& graph, const proto::MetaGraphDef& content);
/// The ops that fill the graph's lookup tables.
Nodes tableInitializersOf(const Graph& graph, const proto::MetaGraphDef& content);

/// Reads off the saver's restoring ops which entry of a checkpoint goes to which variable.
std::map<int, SavedPlace> savedPlacesOf(const Graph& graph, const proto::MetaGraphDef& content);
/// The ids of the trainable variables of a TensorFlow 2 model. A Keras export has each three times,
/// and only the copy that its signatures use counts.
std::set<int> trainableObjectsOf(const Graph& graph, const proto::MetaGraphDef& content);

} // namespace flowstep::formats
