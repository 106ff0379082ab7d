#include "engine/formats/attr_proto.h"
#include "engine/formats/function_export.h"
#include "engine/formats/graph_def.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/tensor_proto.h"
#include "engine/graph/graph.h"
#include "engine/graph/listing_order.h"

#include <algorithm>

namespace flowstep::formats {
namespace {

/// The version of the format that TensorFlow 1.14 writes.
constexpr int producerVersion = 38;

void addOutputShapes(const Node& node, proto::NodeDef& message) {
    for (const OutputType& output : node.outputTypes)
        encodeShape(output.shape,
                    *(*message.mutable_attr())["_output_shapes"].mutable_list()->add_shape());
}

void encodeAttrOf(const Node& node, const Attr& attr, proto::AttrValue& message) {
    if (const auto* tensor = std::get_if<Tensor>(&attr.value))
        encodeTensor(*tensor, *message.mutable_tensor(), node.listedCount);
    else
        encodeAttr(attr.value, message);
}

} // namespace

void encodeNode(const Node& node, proto::NodeDef& message) {
    message.set_name(node.name);
    message.set_op(std::string(node.type()));
    for (const Output input : node.inputs)
        message.add_input(input.index == 0 ? input.node->name : input.name());
    for (const Node* dependency : node.controlInputs)
        message.add_input("^" + dependency->name);
    auto& inputs = *message.mutable_input();
    std::sort(inputs.begin() + std::ssize(node.inputs), inputs.end());
    for (const Attr& attr : node.attrs)
        encodeAttrOf(node, attr, (*message.mutable_attr())[attr.name]);
    for (const std::string& name : node.colocation)
        (*message.mutable_attr())["_class"].mutable_list()->add_s("loc:@" + name);
    message.set_device(node.device);
}

void encodeNodes(const Nodes& nodes, bool addsShapes, proto::GraphDef& message) {
    for (const Node* node : nodes) {
        proto::NodeDef& encoded = *message.add_node();
        encodeNode(*node, encoded);
        if (addsShapes)
            addOutputShapes(*node, encoded);
    }
    message.mutable_versions()->set_producer(producerVersion);
}

void encodeGraph(const Graph& graph, bool addsShapes, proto::GraphDef& message) {
    Nodes listed;
    for (const int id : listingOrder(graph))
        listed.push_back(&graph.node(id));
    encodeWithFunctions(listed, addsShapes, message);
}

std::string serializeGraph(const Graph& graph, bool addsShapes) {
    proto::GraphDef message;
    encodeGraph(graph, addsShapes, message);
    return serialize(message);
}

std::string serializeNode(const Node& node) {
    proto::NodeDef message;
    encodeNode(node, message);
    return serialize(message);
}

} // namespace flowstep::formats
