#include "engine/formats/graph_transforms.h"

#include "engine/formats/attr_proto.h"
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
    node.clear_device();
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
        attrs.erase("dtype");
        attrs.erase("_output_shapes");
        attrs["T"].set_type(type);
        return false;
    }
    const std::string plain = node.op().substr(node.op().starts_with("Ref") ? 3 : 0);
    if (plain != "Identity" && plain != "Switch" && plain != "Enter")
        return false;
    node.set_op(plain);
    if (attrs["T"].type() != type)
        attrs.erase("_output_shapes");
    attrs["T"].set_type(type);
    return true;
}

/// Turns a ResourceGather into a GatherV2, and gives the constant that is its axis.
proto::NodeDef gatherFromConstant(proto::NodeDef& node) {
    if (attrOf(node, "batch_dims").i() != 0 || node.input_size() < 2)
        fail(ErrorCode::Value, "Cannot freeze '{}': it needs indices, and batch_dims must be 0.",
             node.name());
    const proto::DataType valueType = attrOf(node, "dtype").type();
    const proto::DataType indexType = attrOf(node, "Tindices").type();
    proto::NodeDef axis;
    axis.set_name(node.name() + "/axis");
    makeConstant(axis, Tensor::scalar(0).cast(decodeDType(indexType)));
    node.set_op("GatherV2");
    node.add_input(axis.name());
    auto& inputs = *node.mutable_input();
    std::rotate(inputs.begin() + 2, inputs.end() - 1, inputs.end());
    auto& attrs = *node.mutable_attr();
    for (const char* name : {"dtype", "batch_dims", "validate_indices", "_output_shapes"})
        attrs.erase(name);
    attrs["Tparams"].set_type(valueType);
    attrs["Taxis"].set_type(indexType);
    return axis;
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
    *part.mutable_library() = whole.library();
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
    std::map<int, proto::NodeDef> axes;
    for (const int position : index.dependencyOrder()) {
        proto::NodeDef& node = *graph.mutable_node(position);
        if (const auto value = values.find(node.name()); value != values.end()) {
            makeConstant(node, value->second);
            frozen[position] = value->second.dtype();
        } else if (node.input_size() > 0) {
            const DType dtype = frozen[index.positionOf(node.input(0), node.name())];
            if (dtype != DType::Invalid && node.op() == "ResourceGather")
                axes[position] = gatherFromConstant(node);
            else if (dtype != DType::Invalid && takeConstant(node, dtype))
                frozen[position] = dtype;
        }
    }
    // TensorFlow gives a frozen graph no versions.
    proto::GraphDef result;
    *result.mutable_library() = graph.library();
    for (int position = 0; position < graph.node_size(); ++position) {
        if (const auto axis = axes.find(position); axis != axes.end())
            *result.add_node() = axis->second;
        *result.add_node() = std::move(*graph.mutable_node(position));
    }
    return serialize(result);
}

} // namespace flowstep::formats
