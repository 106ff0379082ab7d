#pragma once

#include "engine/graph/node.h"

#include <functional>
#include <map>

namespace flowstep::proto {
class GraphDef;
class NodeDef;
} // namespace flowstep::proto

namespace flowstep {
class Builder;
}

namespace flowstep::formats {

class Substitutes;

/// With `addsShapes`, each node also tells the static shapes of its outputs.
void encodeGraph(const Graph& graph, bool addsShapes, proto::GraphDef& message);
void encodeNodes(const Nodes& nodes, bool addsShapes, proto::GraphDef& message);
void encodeNode(const Node& node, proto::NodeDef& message);
std::string serializeGraph(const Graph& graph, bool addsShapes = false);
std::string serializeNode(const Node& node);

/// An entry of a node's inputs: "name", "name:1" or "^name".
struct InputName {
    explicit InputName(std::string_view text);

    std::string_view node;
    int index = 0;
    bool isControl = false;
};

struct ImportOptions {
    /// Goes before every name: empty, or ending in a slash.
    std::string prefix;
    /// Tensors of the graph that take the place of those that the definition names so.
    std::map<std::string, Output> inputMap;
    /// Names of nodes and tensors that the definition must have.
    Strings wanted;
    /// A serialized OpList, which tells the defaults of attributes that are newer than our ops.
    std::string writersOps;
    bool clearsDevices = false;
};

/// Adds the nodes of a serialized GraphDef, within the open control blocks, branch or loop. A name
/// that is taken gets a suffix. Gives the node of each wanted name. A faulty GraphDef fails before
/// anything is added, unless the fault shows only with the values that the input map computes.
Nodes importGraph(Builder& builder, const std::string& serialized, const ImportOptions& options);

/// For an empty graph. Nodes that cannot be built get stand-ins.
void importWithStandIns(Graph& graph, const proto::GraphDef& definition, Substitutes& substitutes);
/// The same for nodes that may use those which the graph has. `beforeNode` gets the position of
/// each.
void importMore(Graph& graph, proto::GraphDef& definition, Substitutes& substitutes,
                const std::function<void(int)>& beforeNode);

} // namespace flowstep::formats
