#include "engine/formats/op_list.h"

#include "engine/formats/attr_proto.h"
#include "engine/formats/messages.h"
#include "engine/formats/proto/meta_graph.pb.h"
#include "engine/graph/op_registry.h"
#include "engine/graph/signature.h"

#include <array>
#include <set>

namespace flowstep::formats {
namespace {

/// In the order of AttrKind.
constexpr std::array attrKindNames{"bool",        "int",          "float",      "string",
                                   "type",        "shape",        "tensor",     "list(int)",
                                   "list(float)", "list(string)", "list(type)", "list(shape)"};

void declareArgument(const ArgumentSpec& argument, proto::OpDef::ArgDef& message) {
    message.set_name(argument.name);
    message.set_type(static_cast<proto::DataType>(argument.dtype));
    *(argument.hasTypeList() ? message.mutable_type_list_attr() : message.mutable_type_attr()) =
        argument.typeAttr;
    message.set_number_attr(argument.countAttr);
    message.set_is_ref(argument.isRef);
}

void declareAttr(const AttrSpec& attr, proto::OpDef::AttrDef& message) {
    message.set_name(attr.name);
    message.set_type(attrKindNames.at(static_cast<std::size_t>(attr.kind)));
    if (attr.defaultValue)
        encodeAttr(*attr.defaultValue, *message.mutable_default_value());
    message.set_has_minimum(attr.minimum.has_value());
    message.set_minimum(attr.minimum.value_or(0));
}

} // namespace

void declareOps(const proto::GraphDef& graph, const OpRegistry& registry, proto::OpList& list) {
    std::set<std::string_view> types;
    for (const proto::NodeDef& node : graph.node())
        types.insert(node.op());
    for (const std::string_view type : types) {
        const OpType* op = registry.find(type);
        if (op == nullptr)
            continue;
        proto::OpDef& message = *list.add_op();
        message.set_name(std::string(type));
        for (const ArgumentSpec& input : op->inputs)
            declareArgument(input, *message.add_input_arg());
        for (const ArgumentSpec& output : op->outputs)
            declareArgument(output, *message.add_output_arg());
        for (const AttrSpec& attr : op->attrs)
            declareAttr(attr, *message.add_attr());
    }
}

void removeNewerDefaults(proto::GraphDef& graph, const OpRegistry& registry,
                         const proto::OpList& writersOps) {
    std::map<std::string_view, std::vector<const proto::OpDef::AttrDef*>> newer;
    for (const proto::OpDef& theirs : writersOps.op())
        if (const OpType* ours = registry.find(theirs.name()))
            for (const proto::OpDef::AttrDef& attr : theirs.attr())
                if (attr.has_default_value() && ours->findAttr(attr.name()) == nullptr)
                    newer[theirs.name()].push_back(&attr);
    for (proto::NodeDef& node : *graph.mutable_node())
        if (const auto found = newer.find(node.op()); found != newer.end())
            for (const proto::OpDef::AttrDef* attr : found->second)
                if (serialize(attrOf(node, attr->name())) == serialize(attr->default_value()))
                    node.mutable_attr()->erase(attr->name());
}

} // namespace flowstep::formats
