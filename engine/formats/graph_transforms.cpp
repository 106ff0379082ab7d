#include "engine/formats/graph_transforms.h"

#include "engine/formats/messages.h"
#include "engine/formats/node_index.h"
#include "engine/formats/proto/graph.pb.h"
#include "engine/formats/tensor_proto.h"

namespace flowstep::formats {
namespace {

void makeConstant(proto::NodeDef& node, const Tensor& value) {
    node.set_op("Const");
    node.clear_input();
    node.clear_attr();
    auto& attrs = *node.mutable_attr();
    attrs["dtype"].set_type(static_cast<proto::DataType>(value.dtype()));
    encodeTensor(value, *attrs["value"].mutable_tensor());
}

/// Makes a node that took a variable, or its handle, take the constant that is there now. Tells
/// whether the node passes that on to others in the same position.
bool takeConstant(proto::NodeDef& node, DType dtype) {
    auto& attrs = *node.mutable_attr();
    const auto type = static_cast<proto::DataType>(dtype);
    if (node.op() == "ReadVariableOp") {
        node.set_op("Identity");
        attrs.clear();
        attrs["T"].set_type(type);
        return false;
    }
    if (node.op() == "ResourceGather") {
        node.set_op("Gather");
        attrs["Tparams"].set_type(type);
        attrs.erase("dtype");
        attrs.erase("batch_dims");
        return false;
    }
    const std::string plain = node.op().substr(node.op().starts_with("Ref") ? 3 : 0);
    if (plain != "Identity" && plain != "Switch" && plain != "Enter")
        return false;
    node.set_op(plain);
    attrs["T"].set_type(type);
    attrs.erase("_output_shapes");
    return true;
}

} // namespace

std::string extractSubGraph(const std::string& serialized, const Strings& outputs) {
    const auto whole = parsed<proto::GraphDef>(serialized, "GraphDef");
    const NodeIndex index(whole);
    std::vector<bool> isKept(whole.node_size());
    std::vector<int> open;
    for (const std::string& name : outputs)
        open.push_back(index.positionOf(name, "The list of outputs"));
    while (!open.empty()) {
        const int position = open.back();
        open.pop_back();
        if (isKept[position])
            continue;
        isKept[position] = true;
        for (const std::string& input : whole.node(position).input())
            open.push_back(index.positionOf(input, whole.node(position).name()));
    }
    proto::GraphDef part;
    *part.mutable_versions() = whole.versions();
    for (int position = 0; position < whole.node_size(); ++position)
        if (isKept[position])
            *part.add_node() = whole.node(position);
    return serialize(part);
}

std::string freezeVariables(const std::string& serialized,
                            const std::map<std::string, Tensor>& values) {
    auto graph = parsed<proto::GraphDef>(serialized, "GraphDef");
    NodeIndex index(graph);
    std::vector<DType> frozen(graph.node_size(), DType::Invalid);
    for (const int position : index.dependencyOrder()) {
        proto::NodeDef& node = *graph.mutable_node(position);
        if (const auto value = values.find(node.name()); value != values.end()) {
            makeConstant(node, value->second);
            frozen[position] = value->second.dtype();
        } else if (node.input_size() > 0) {
            const DType dtype = frozen[index.positionOf(node.input(0), node.name())];
            if (dtype != DType::Invalid && takeConstant(node, dtype))
                frozen[position] = dtype;
        }
    }
    return serialize(graph);
}

} // namespace flowstep::formats
